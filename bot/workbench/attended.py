"""Games that a person starts from a terminal, and ends with Ctrl-C."""

from collections.abc import Callable

from bot.workbench.bench import Bench
from bot.workbench.crashes import explained, interrupted
from sc2sim.bot_process import BotProcess
from sc2sim.launch import PARTING_S
from sc2sim.report import Departure, RunReport

OnReport = Callable[[RunReport], None]
KILLED = 1  # As an exit code.


def follow_script(bench: Bench, process: BotProcess, on_report: OnReport) -> int:
    """Report on each game of a script, until it ends or hangs. Gives its exit code."""

    def finish(report: RunReport) -> None:
        processes = {side.player: process for side in report.sides if side.bot}
        on_report(bench.finish(explained(report, processes)))

    try:
        while (code := process.exit_code()) is None or not bench.idle:
            if report := bench.poll():
                finish(report)
                if any(side.departure is Departure.HUNG for side in report.sides):
                    return KILLED
    except KeyboardInterrupt:
        process.exit_code(PARTING_S)  # It has had the Ctrl-C too.
        for report in bench.stop():
            on_report(bench.finish(interrupted(report)))
        raise
    for report in bench.stop():
        finish(report)
    return code


def follow_guests(bench: Bench, on_report: OnReport) -> None:
    """Report on the games of whatever bots join, until Ctrl-C."""
    try:
        while True:
            if report := bench.poll():
                on_report(bench.finish(report))
    finally:
        for report in bench.stop():
            on_report(bench.finish(interrupted(report)))
