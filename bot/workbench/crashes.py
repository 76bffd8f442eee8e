"""Adding to a game's report what the simulator cannot know of why a bot left."""

from msgspec.structs import replace

from protocol.game import Result
from sc2sim.bot_process import BotProcess
from sc2sim.launch import PARTING_S
from sc2sim.report import Departure, RunReport, SideReport


def explained(report: RunReport, processes: dict[int, BotProcess]) -> RunReport:
    """`processes` are by player."""
    sides = [
        _explained(side, processes[side.player], report.loops) if side.player in processes else side
        for side in report.sides
    ]
    return replace(report, sides=tuple(sides))


def interrupted(report: RunReport) -> RunReport:
    """Nobody has won a game that Ctrl-C cut short."""
    if not any(side.departure in (Departure.VANISHED, Departure.LEFT) for side in report.sides):
        return report
    sides = [
        replace(side, result=Result.UNKNOWN, departure=Departure.STOPPED) for side in report.sides
    ]
    return replace(report, sides=tuple(sides))


def _explained(side: SideReport, process: BotProcess, loop: int) -> SideReport:
    if side.crash and not side.crash.traceback:
        return replace(side, crash=replace(side.crash, traceback=process.stack()))
    if side.departure is Departure.VANISHED and process.exit_code(PARTING_S):
        crash = process.crash()
        return replace(side, departure=Departure.CRASHED, crash=crash and replace(crash, loop=loop))
    return side
