"""One game of someone's bot, unattended."""

import secrets
import time
from contextlib import ExitStack
from dataclasses import replace

from bot.workbench.bench import Bench
from bot.workbench.crashes import explained
from bot.workbench.options import BotMatch
from protocol.game import Result
from sc2sim.bot_process import BotProcess, BotProgram, Output, started_bot
from sc2sim.launch import GENERATED_MAPS, PARTING_S, SimulatorError
from sc2sim.report import Crash, Departure, RunReport, SideReport


def play_bot(
    bot: BotProgram, match: BotMatch, against: BotProgram | None = None, *, seat: int = 1
) -> RunReport:
    """`bot` is the first of the report's sides. The second is `against`, or a built-in player.

    With `against` and a `seat` of 2, they change places. The log is still of what `bot` sees.

    A bot that crashes or hangs loses, and its side has a `crash`. Each runs in its script's
    folder, and its output is not shown. Raises `SimulatorError` if the simulator is at fault.

    Example::

        program = BotProgram.find(Path("examples/bots/worker_rush.py"))
        print(play_bot(program, BotMatch(seed=1, max_minutes=1)).sides[0].result)
    """
    seed = secrets.randbits(31) if match.seed is None else match.seed
    programs = [bot, against][:: 1 if seat == 1 else -1] if against else [bot]
    settings = replace(replace(match, seed=seed).settings(), players=len(programs), one_game=True)
    settings = replace(settings, viewpoint=seat)
    notes: list[str] = []
    with Bench(settings, match.logs, notes.append) as bench, ExitStack() as stack:
        processes: dict[int, BotProcess] = {}
        for player, program in enumerate(programs, 1):  # One by one, as seats go in that order.
            processes[player] = stack.enter_context(
                started_bot(
                    program,
                    bench.address,
                    seed=seed + player - 1,
                    output=Output.KEPT,
                    cwd=program.script.parent,
                    one_game=True,
                )
            )
            if failure := _failure_to_join(bench, processes, match.start_limit_s):
                sides = _forfeit(programs, *failure)
                name = match.map or GENERATED_MAPS[0]
                return RunReport(map=name, seed=seed, loops=0, sides=sides)
        while (report := bench.poll()) is None:
            pass
        if any(side.departure is Departure.FAULT for side in report.sides):
            raise SimulatorError(f"The simulator failed with seed {seed}: {notes[-1]}")
        report = bench.finish(explained(report, processes))
        for player, process in processes.items():  # It may be saving what it has learned.
            process.exit_code(0 if report.sides[player - 1].crash else PARTING_S)
        return report


def _failure_to_join(
    bench: Bench, processes: dict[int, BotProcess], limit_s: float | None
) -> tuple[int, Departure, Crash] | None:
    """Wait for the last of them to have its seat. One before it can die as it waits."""
    began, newest = time.monotonic(), len(processes)
    while bench.joined < newest:
        ended = [player for player, each in processes.items() if each.exit_code() is not None]
        bench.poll()
        if bench.joined == newest or not bench.idle:
            continue
        if ended:
            process = processes[ended[0]]
            crash = process.crash() or Crash("it ended without playing a game", process.output)
            return ended[0], Departure.CRASHED, crash
        if limit_s and time.monotonic() - began > limit_s:
            cause = f"it had not joined a game after {limit_s:g} s"
            return newest, Departure.HUNG, Crash(cause, processes[newest].stack())
    return None


def _forfeit(
    programs: list[BotProgram], loser: int, departure: Departure, crash: Crash
) -> tuple[SideReport, ...]:
    names = [*(program.name for program in programs), "built-in"][:2]
    return tuple(
        SideReport(
            player=player,
            name=name,
            bot=player <= len(programs),
            result=Result.DEFEAT if player == loser else Result.VICTORY,
            departure=departure if player == loser else None,
            crash=crash if player == loser else None,
        )
        for player, name in enumerate(names, 1)
    )
