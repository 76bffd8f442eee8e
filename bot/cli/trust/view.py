"""Trust in the terminal: the figures in a table, then the reasons in sentences."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType, group

from actors.trust.overview import Row, StrategyRow
from bot.cli.terminal import hanging, plain, table
from bot.game.options import GameKind
from protocol.advice import RULES
from protocol.catalogue import Race
from protocol.trust import TrustPhase

PHASE_STYLES = {
    TrustPhase.QUALIFIED: "green",
    TrustPhase.BORDERLINE: "yellow",
    TrustPhase.EXCLUDED: "red",
}
GAME_NAMES = {GameKind.SIM: "simulated games", GameKind.SC2: "StarCraft II"}


@group()
def trust_report(
    game: GameKind,
    advisors: Sequence[Row],
    strategies: Sequence[StrategyRow],
    *,
    race: Race | None = None,
    earlier_rules: int | None = None,
) -> Iterator[RenderableType]:
    under = f", under version {earlier_rules} of the rules" if earlier_rules else ""
    playing, option = (f" as {race}", f" --race {race.lower()}") if race else ("", "")
    yield plain(f"Trust earned{playing} in {GAME_NAMES[game]}{under}", "bold")
    if advisors:
        yield ""
        yield table(
            ["advisor", "phase", "tries", "on time", "quality", "results"], map(_cells, advisors)
        )
    if tried := [row for row in advisors if row.observations]:
        yield ""
        yield hanging((plain(_title(row), "bold"), plain(row.reason)) for row in tried)
        yield ""
        yield plain("Quality: how our lead moved after the advice, where 0.50 is as usual.", "dim")
        yield plain("Results: a win counts 100%, and a tie 50%.", "dim")
    else:
        yield ""
        if earlier_rules:
            yield "No advisor was asked under those rules."
        else:
            yield f"No advisor has been asked yet. Try: warroom play --game {game}{option}"
    if strategies:
        yield ""
        rows = ([s.name, round(s.games), _percent(s.won), f"{s.trust:.2f}"] for s in strategies)
        yield table(["strategy", "games", "results", "trust"], rows)


def _title(row: Row) -> str:
    return row.name if row.source == RULES else f"{row.name} ({row.source})"


def _cells(row: Row) -> list[object]:
    phase = plain(row.phase, PHASE_STYLES.get(row.phase, ""))
    quality = "-" if row.quality is None else f"{row.quality:.2f}"
    return [_title(row), phase, row.tries, _percent(row.latency), quality, _percent(row.outcome)]


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
