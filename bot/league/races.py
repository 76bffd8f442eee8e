"""The races of a league, which all its arms share so that their games stay paired."""

from collections.abc import Sequence
from pathlib import Path

from bot.game.options import RaceChoice
from bot.game.races import races_to_play
from bot.league.design import Arm, LeagueError


def shared_races(asked: Sequence[str], arms: Sequence[Arm]) -> tuple[RaceChoice, ...]:
    """Those asked for, or else that of the arms' strategies."""
    wanted = {
        races_to_play(asked, arm.strategy, Path(arm.config) if arm.config else None): arm
        for arm in arms
        if arm.strategy
    }
    if len(wanted) > 1:
        whose = (f"{arm.name}'s is for {race.title()}" for (race,), arm in wanted.items())
        raise LeagueError(
            f"All arms play the same race, but their strategies differ: {', '.join(whose)}. "
            "To compare races, leave out the strategies and repeat --race"
        )
    return tuple(map(RaceChoice, next(iter(wanted), races_to_play(asked))))
