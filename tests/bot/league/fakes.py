"""Games that take no time, but whose course still depends on what they were handed."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random

from actors.recording.summary import TickTimes
from bot.game.report import GameReport
from bot.league.config_bundle import pack
from bot.league.design import Arm, Fixtures
from bot.league.folder import Folder
from bot.league.job import AdvisorRequest, JobResult, PlayedGame
from bot.league.run import LeagueRun
from bot.league.summary import subjects
from bot.league.workers import GameWorkers
from protocol.game import Result
from protocol.llm import Usage
from protocol.trust import Dimension, Evidence

FIXTURES = Fixtures(wave=4)


def fake(job):
    """An arm with advisors wins wherever one without does, and on every third seed too."""
    random = Random(repr((job.match.seed, job.learned)))
    won = job.number % 2 == 0 or (bool(job.bundle.advisors) and job.number % 3 == 0)
    asked = subjects(job.bundle)[:2]
    report = GameReport(
        game=job.match.game,
        result=Result.VICTORY if won else Result.DEFEAT,
        race=job.match.played_race,
        map=job.match.map or "Sample",
        opponent=str(job.match.opponent),
        difficulty=job.match.difficulty,
        seed=job.match.seed,
        loops=random.randrange(10_000),
        wall_s=1,
        ticks=1,
        late_ticks=0,
        tick_ms=TickTimes(1, 1, 1),
        advice=[],
        strategies=[],
        reads=[],
        llm=Usage(),
        notices=[],
    )
    played = PlayedGame(
        arm=job.bundle.arm.name,
        number=job.number,
        report=report,
        orders=str(random.random()),
        requests=[AdvisorRequest(each) for each in asked + asked[:1] * 2],
        entries=[Evidence(each, Dimension.QUALITY, random.random(), game="") for each in asked],
    )
    return JobResult(played, [])


def dies_in_game_1(job):
    if job.number == 1:
        os._exit(1)
    return fake(job)


@contextmanager
def threads(play=fake, jobs=1):
    with ThreadPoolExecutor(jobs) as pool:
        yield GameWorkers(partial(pool.submit, play), jobs)


@cache
def bundle(**arm):
    return pack(Arm(**arm))


def league_run(path, games, *, bundles=None, workers=None, fixtures=FIXTURES, **options):
    with (
        workers or threads() as hired,
        Folder.open(path, fixtures, bundles or [bundle()], **options) as folder,
    ):
        return folder, LeagueRun(folder, games).play(hired)


def contents(folder):
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
