"""`warroom trust`."""

from typing import Annotated

from typer import Option

from bot.cli.options import Advisors, Config, Data, Json
from bot.game.options import GameKind, PlayedRace
from protocol.errors import WarroomError


def trust(
    reset: Annotated[
        str | None,
        Option(metavar="NAME", help="Start this advisor or strategy afresh, and keep the rest."),
    ] = None,
    game: Annotated[
        GameKind, Option(help="Trust from the simulator, or from real games.")
    ] = GameKind.SIM,
    race: Annotated[
        PlayedRace | None,
        Option(
            case_sensitive=False,
            help="Only what was learned as this race.  [default: each that has played]",
        ),
    ] = None,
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

    from msgspec.structs import asdict

    from actors.advisors.standings import advisor_rows
    from actors.config.mistakes import not_one_of
    from actors.trust.ledger import Ledger
    from actors.trust.overview import recorded, strategy_rows
    from actors.trust.worlds import race_world, simulated_world
    from bot.cli.terminal import console, print_json, prints_aside, tell
    from bot.cli.trust.view import trust_report
    from bot.game.room_config import advisors_in, ledger_path, world_of
    from protocol.catalogue import Race
    from sc2sim.launch import RULES_VERSION

    if rules and game is not GameKind.SIM:
        raise WarroomError("--rules is for simulated games: leave it out with --game sc2")
    if rules and rules > RULES_VERSION:
        raise WarroomError(f"--rules {rules}: the simulator's rules are at version {RULES_VERSION}")
    with prints_aside():
        files = advisors_in(advisors, config)
    path, world = ledger_path(data), simulated_world(rules) if rules else world_of(game)
    races = [Race(each.title()) for each in ([race] if race else PlayedRace)]
    standings = {each: recorded(path, race_world(world, each)) for each in races}
    shown = [each for each in races if standings[each]] or races[:1]
    if reset is not None:
        tried = {each: {one.subject.name for one in standings[each]} for each in races}
        if reset not in (names := {advisor.name for advisor in files}.union(*tried.values())):
            raise WarroomError(f"--reset: {not_one_of(reset, sorted(names), noun='name')}")
        for each in races:
            if reset in tried[each]:
                with closing(Ledger(path, race_world(world, each))) as ledger:
                    ledger.reset(reset)
                    standings[each] = ledger.standings()
        tell(f"{reset} starts afresh{f' as {races[0]}' if race else ''}.")
    only_these = bool(advisors or config)
    rows = {each: advisor_rows(standings[each], files, only_these=only_these) for each in shown}
    if json:
        print_json([asdict(row) | {"race": each.lower()} for each in shown for row in rows[each]])
    else:
        earlier = rules if rules != RULES_VERSION else None
        # A host bot of one race, whichever it is, learns where Protoss does.
        named = bool(race) or shown != [Race.PROTOSS]
        for each in shown:
            strategies, name = strategy_rows(standings[each]), each if named else None
            report = trust_report(game, rows[each], strategies, race=name, earlier_rules=earlier)
            console().print(*([] if each is shown[0] else [""]), report)
    if game is GameKind.SIM and not rules:
        for version in range(1, RULES_VERSION):
            if any(recorded(path, race_world(simulated_world(version), each)) for each in races):
                tell(
                    f"Trust earned under version {version} of the simulator's rules is kept, but "
                    f"no longer counts. To see it, add --rules {version}."
                )
