"""Bots whose games take no time: a script is simply run, and sets how its side fared."""

import runpy
import sys
import traceback
from pathlib import Path

from protocol.game import Result
from sc2sim.report import Crash, Departure, RunReport, SideReport

WINS, LOSES = "result = 'victory'\n", "result = 'defeat'\n"
NASTY = "=1+<b>Ω</b>\x1b[31m[red]"
# It wins on seeds 0, 4, 8..., and crashes in two ways.
FLAWED = f"""
from sc2sim.report import RefusalGroup, RefusedOrder, StepTimes
result = "victory" if seed % 4 == 0 else "tie"
if seed % 4 == 1:
    raise KeyError(seed)
if seed % 4 == 2:
    raise ValueError({NASTY + "W" * 200!r})
first = RefusedOrder(224, 7, None, None)
side = dict(
    withheld={{"Raven": ("MATRIX",) if seed else ("MISSILE",)}},
    unmodelled={{"a replay": 2}},
    refusals=(RefusalGroup("BUILD_PYLON", "Probe", "CantBuildThere", 10 + seed, [first]),),
    steps=StepTimes(
        start_ms=1, count=100, median_ms=seed, p99_ms=2 * seed, worst_ms=50 - seed, worst_loop=448
    ),
)
"""


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")
    return Path(path)


def play_bot(bot, match, against=None, *, seat=1):
    """In place of the workbench's. A missing module is a failure to join."""
    programs = [bot, against] if seat == 1 else [against, bot]
    sides = tuple(_side(each, player, match) for player, each in enumerate(programs, 1))
    began = not any(side.crash and "ModuleNotFound" in side.crash.cause for side in sides)
    log = str(write(match.logs / "game.jsonl.gz", f"seed {match.seed}")) if began else None
    return RunReport(
        game="id" * began, map=match.map, seed=match.seed, loops=448, sides=sides, log=log
    )


def _side(program, player, match):
    if program is None:
        return SideReport(player=player, name="built-in", bot=False, result=Result.TIE)
    given = {"seed": match.seed, "player": player, "home": program.script.parent, "side": {}}
    try:
        ran = runpy.run_path(str(program.script), given)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        frames = "".join(traceback.format_exception(sys.exception()))
        failure = {"departure": Departure.CRASHED, "crash": Crash(cause, frames)}
        ran = {"result": "defeat", "side": failure}
    return SideReport(player=player, name="", result=Result(ran["result"]), **ran["side"])
