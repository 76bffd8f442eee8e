"""`warroom trust`."""

from typing import Annotated

from typer import Option

from bot.cli.options import Advisors, Config, Data, Json
from bot.game.options import GameKind
from protocol.errors import WarroomError


def trust(
    reset: Annotated[
        str | None,
        Option(metavar="NAME", help="Start this advisor or strategy afresh, and keep the rest."),
    ] = None,
    game: Annotated[
        GameKind, Option(help="Trust from the simulator, or from real games.")
    ] = GameKind.SIM,
    rules: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="Trust from this version of the simulator's rules.  [default: the latest]",
        ),
    ] = None,
    advisors: Advisors = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Show where each advisor stands, and why."""
    from contextlib import closing

    from actors.advisors.standings import advisor_rows
    from actors.config.mistakes import not_one_of
    from actors.trust.ledger import Ledger
    from actors.trust.overview import recorded, strategy_rows
    from actors.trust.worlds import simulated_world
    from bot.cli.terminal import console, print_json, prints_aside, tell
    from bot.cli.trust.view import trust_report
    from bot.game.room_config import advisors_in, ledger_path, world_of
    from sc2sim.launch import RULES_VERSION

    if rules and game is not GameKind.SIM:
        raise WarroomError("--rules is for simulated games: leave it out with --game sc2")
    if rules and rules > RULES_VERSION:
        raise WarroomError(f"--rules {rules}: the simulator's rules are at version {RULES_VERSION}")
    with prints_aside():
        files = advisors_in(advisors, config)
    path, world = ledger_path(data), simulated_world(rules) if rules else world_of(game)
    standings = recorded(path, world)
    if reset is not None:
        tried = {each.subject.name for each in standings}
        if reset not in (names := tried | {advisor.name for advisor in files}):
            raise WarroomError(f"--reset: {not_one_of(reset, sorted(names), noun='name')}")
        if reset in tried:
            with closing(Ledger(path, world)) as ledger:
                ledger.reset(reset)
                standings = ledger.standings()
        tell(f"{reset} starts afresh.")
    rows = advisor_rows(standings, files, only_these=bool(advisors or config))
    if json:
        print_json(rows)
    else:
        earlier = rules if rules != RULES_VERSION else None
        console().print(trust_report(game, rows, strategy_rows(standings), earlier_rules=earlier))
    if game is GameKind.SIM and not rules:
        for version in range(1, RULES_VERSION):
            if recorded(path, simulated_world(version)):
                tell(
                    f"Trust earned under version {version} of the simulator's rules is kept, but "
                    f"no longer counts. To see it, add --rules {version}."
                )
