"""`warroom sim battle`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli.options import Json
from protocol.errors import WarroomError

if TYPE_CHECKING:
    from sc2sim.battles import Matchup


def battle(
    first: Annotated[
        str, Argument(metavar="FILE|ARMY", help='Fights as JSON lines, or an army: "8 stalker".')
    ],
    second: Annotated[
        str | None, Argument(metavar="[ARMY]", help='The other army: "20 marine, stimpack, +1".')
    ] = None,
    patch: Annotated[
        str, Option(metavar="VERSION", help="Whose rules, unless a line of the file says.")
    ] = "5.0.11",
    runs: Annotated[
        int, Option(min=1, max=1000, metavar="N", help="How many times each is fought.")
    ] = 8,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, metavar="N")] = 0,
    line: Annotated[
        int | None, Option(min=1, metavar="N", help="Fight only this line of the file.")
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Fights at once.  [default: one a core]")
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Show the first run in your browser.")] = False,
    json: Json = False,
) -> None:
    """Fight two armies, or each line of a file, and say how much of each army died."""
    from bot.cli.sim.view import print_battle, print_line
    from bot.cli.terminal import print_json
    from bot.game.battles import fight_all

    matchups = _matchups(first, second, patch, line)
    if watch and len(matchups) > 1:
        raise WarroomError(
            f"--watch shows one fight, and {first} has {len(matchups)}. Add --line N"
        )
    outcomes = fight_all(list(matchups.values()), runs=runs, seed=seed, jobs=jobs)
    for (number, matchup), outcome in zip(matchups.items(), outcomes, strict=True):
        if json:
            print_json(outcome)
        elif len(matchups) == 1:
            print_battle(matchup, outcome, runs)
        else:
            print_line(number, matchup, outcome)
    if watch:
        _watch(matchup, seed)


def _matchups(first: str, second: str | None, patch: str, line: int | None) -> "dict[int, Matchup]":
    from protocol.catalogue import patch_of
    from sc2sim.battles import Matchup, parse_army, read_matchups

    if second is not None:
        if line:
            raise WarroomError("--line is for a file of fights")
        return {1: Matchup((parse_army(first), parse_army(second)), patch_of(patch))}
    if " " in first and not Path(first).suffix and not Path(first).exists():
        raise WarroomError(f"There is no file {first}. For a battle, give two armies in quotes")
    matchups = read_matchups(Path(first), patch_of(patch))
    if line and line not in matchups:
        raise WarroomError(f"There is no fight on line {line} of {first}")
    return {line: matchups[line]} if line else matchups


def _watch(matchup: "Matchup", seed: int) -> None:
    import sys
    from tempfile import TemporaryDirectory

    from bot.cli.browser import invite, stay
    from bot.game.battle_log import record
    from bot.web.server import PageServer

    with TemporaryDirectory(prefix="warroom-") as scratch, PageServer() as server:
        server.show(record(matchup, seed, Path(scratch)))
        invite(server.url, person=sys.stdout.isatty())
        stay()
