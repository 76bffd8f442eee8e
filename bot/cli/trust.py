"""`warroom trust`."""

from bot.cli.common import Advisors, Config, Data, Game, Json
from bot.game.options import GameKind

PHASE_STYLES = {"QUALIFIED": "green", "BORDERLINE": "yellow", "EXCLUDED": "red"}


def trust(
    advisors: Advisors = None,
    game: Game = GameKind.SIM,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Show where each advisor stands, and why."""
    from actors.trust.overview import overview
    from bot.cli.terminal import console, plain, print_json, table
    from bot.game.staffing import advisors_in, ledger_path, world_of

    files, named = advisors_in(advisors, config), bool(advisors or config)
    rows = overview(ledger_path(data), world_of(game), files, only_these=named)
    if json:
        print_json(rows)
        return
    cells = (
        [
            row.name if row.source == "rules" else f"{row.name} ({row.source})",
            plain(row.phase, PHASE_STYLES.get(row.phase, "")),
            *("-" if score is None else f"{score:.2f}" for score in row.scores),
            row.reason,
        ]
        for row in rows
    )
    venue = "simulated games" if game is GameKind.SIM else "StarCraft II"
    console().print(f"Trust earned in {venue}. A quality of 0.50 is what usually happens.\n")
    console().print(table(["advisor", "phase", "on time", "quality", "won", "why"], cells))
