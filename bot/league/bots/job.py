"""One game of a league of bots, each in a fresh copy of its folder."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from actors.recording.summary import TickTimes
from bot.game.report import GameReport
from bot.league.bots.bundle import BotBundle
from bot.league.design import LeagueBot, seating
from bot.league.job import BotGame, GameJob, JobResult, PlayedGame
from bot.workbench.options import START_LIMIT_S, BotMatch
from bot.workbench.play import play_bot
from protocol.game import Result
from protocol.llm import Usage
from sc2sim.bot_process import BotProgram
from sc2sim.launch import GENERATED_MAPS
from sc2sim.report import SideReport


def play_bot_job(job: GameJob[BotBundle]) -> JobResult:
    bundle, match, began = job.bundle, job.match, time.monotonic()
    rival, seat = seating(job.number, bundle.rivals) if bundle.rivals else (None, 1)
    with TemporaryDirectory(prefix="warroom-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        program = bundle.unpack(bundle.bot, scratch / "own")
        against = bundle.unpack(rival, scratch / "rival") if rival else None
        wanted = BotMatch(
            map=match.map or GENERATED_MAPS[0],
            opponent=None if rival else match.opponent,
            difficulty=None if rival else match.difficulty,
            seed=match.seed,
            max_minutes=match.max_minutes,
            start_limit_s=max(START_LIMIT_S, bundle.step_limit_s or 0),
            step_limit_s=bundle.step_limit_s,
            logs=scratch / "logs",
        )
        run = play_bot(program, wanted, against, seat=seat)
        own, other = run.sides[seat - 1], run.sides[2 - seat]
        worth_watching = own.result is not Result.VICTORY
        log = Path(run.log).read_bytes() if run.log and worth_watching else b""
    report = GameReport(
        game=match.game,
        result=own.result,
        map=run.map,
        opponent=rival.name if rival else str(match.opponent),
        difficulty="" if rival else match.difficulty,
        seed=match.seed,
        loops=run.loops,
        wall_s=round(time.monotonic() - began, 2),
        ticks=own.steps.count if own.steps else 0,
        late_ticks=0,
        tick_ms=_tick_times(own),
        advice=[],
        reads=[],
        strategies=[],
        llm=Usage(),
        notices=[],
    )
    game = BotGame(
        own=_with_own_paths(own, program, bundle.bot),
        rival=_with_own_paths(other, against, rival) if against and rival else None,
        began=bool(run.game),
    )
    played = PlayedGame(
        arm=bundle.arm.name,
        number=job.number,
        report=report,
        orders="",
        requests=[],
        entries=[],
        bot=game,
    )
    return JobResult(played, [], log=log)


def _tick_times(side: SideReport) -> TickTimes:
    if steps := side.steps:
        return TickTimes(steps.median_ms, steps.p99_ms, steps.worst_ms)
    return TickTimes(0, 0, 0)


def _with_own_paths(side: SideReport, copy: BotProgram, bot: LeagueBot) -> SideReport:
    """A traceback is to name the user's files, and not a copy that is gone."""
    if not (crash := side.crash):
        return side
    cause, traceback = (
        text.replace(str(copy.script.parent), bot.folder) for text in (crash.cause, crash.traceback)
    )
    return replace(side, crash=replace(crash, cause=cause, traceback=traceback))
