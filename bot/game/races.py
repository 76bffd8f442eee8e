"""Which races are played, given `--race` and `--strategy`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from actors.config.folder import locate
from actors.plugins.strategy.schema import choose_strategy, offered_strategies
from bot.game.options import GameError, Match, PlayedRace
from protocol.catalogue import Race


def races_to_play(
    asked: Sequence[str], strategy: str | None = None, config: Path | None = None
) -> tuple[str, ...]:
    """With none asked for, the strategy's race, or else the usual one."""
    races = tuple(dict.fromkeys(map(str, asked)))
    if not strategy:
        return races or (Match.race,)
    folder = locate("strategies", config)
    its_race = choose_strategy(folder, strategy).race
    if races in ((), (its_race.lower(),)):
        return (its_race.lower(),)
    if len(possible := possible_races(races)) > 1:
        raise GameError(
            f"The strategy '{strategy}' is for {its_race} alone. Leave out --race to play it, "
            "or leave out the strategy, and memory chooses one for each race"
        )
    names = [name for name, each in offered_strategies(folder).items() if each.race in possible]
    raise GameError(
        f"The strategy '{strategy}' is for {its_race}. Leave out --race, "
        f"or for {possible[0]} give one of {', '.join(names)}"
    )


def possible_races(choices: Iterable[str]) -> list[Race]:
    """All that these values of `--race` may turn out to be."""
    chosen = set(choices)
    return [Race(each.title()) for each in PlayedRace if chosen & {each.value, "random"}]
