"""One game of a drill: find its positions, ask every advisor, and play the answers out."""

import gc
import hashlib
from collections.abc import Iterator
from typing import Any

from msgspec import json
from msgspec.structs import replace

from actors.advisors.schema import AdvisorFile
from actors.llm.meter import Meter
from bot.drill.asking import Panel
from bot.drill.bundle import DrillBundle
from bot.drill.positions import Scene, SilentGame
from bot.drill.results import Answer, DrilledGame, Position
from bot.drill.rollouts import play_position
from bot.league.call_log import CallLog
from bot.league.job import ONE_AT_A_TIME, GameJob, JobResult, call_log_of, job_result, play_metered
from protocol.llm import Usage


def drill_game(job: GameJob[Any]) -> JobResult:
    return play_metered(_drill, job)


def _drill(job: GameJob[DrillBundle], meter: Meter | None) -> JobResult:
    bundle, call_log = job.bundle, call_log_of(job, meter)
    gc.collect()  # The copies of an earlier game would pile up.
    with ONE_AT_A_TIME, bundle.arms[0].room_config(job.match, live=job.recorded is None) as config:
        silent = SilentGame(job.match, config, bundle.advisors)
        with silent.game:
            scenes = silent.pick(bundle.positions)
        report = silent.game.report()
        with Panel(config, call_log, meter) as panel:
            asked = [(each, [*_answers(each, bundle, panel, call_log)]) for each in scenes]
        # A game that is halted is not kept, and so is not played out.
        positions = [
            play_position(*each, bundle.plan, rehearsal=bundle.rehearsal)
            for each in ([] if call_log.halt else asked)
        ]
    usages = (replace(c.usage, calls=1, failures=int(bool(c.fault))) for c in call_log.calls)
    played = DrilledGame(
        arm=bundle.arm.name,
        number=job.number,
        report=replace(report, llm=sum(usages, Usage())),
        orders=_digest(positions),
        requests=[],
        entries=[],
        positions=positions,
    )
    return job_result(played, call_log, meter)


def _answers(
    scene: Scene, bundle: DrillBundle, panel: Panel, call_log: CallLog
) -> Iterator[Answer]:
    """An advisor that is in both arms is asked, and paid for, once."""
    asked: list[tuple[AdvisorFile, Answer]] = []
    for arm in bundle.arms:
        for advisor in arm.advisors:
            if advisor.role != scene.question.subject.role or call_log.halt:
                continue
            file = replace(advisor, flaws=())  # These name its path.
            if earlier := next((answer for each, answer in asked if each == file), None):
                yield replace(earlier, arm=arm.arm.name, cost_usd=0)
            else:
                asked.append((file, panel.ask(arm.arm.name, advisor, scene.start, scene.question)))
                yield asked[-1][1]


def _digest(positions: list[Position]) -> str:
    course = [
        (each.question, each.unadvised, [(a.directive, a.rollouts) for a in each.answers])
        for each in positions
    ]
    return hashlib.sha256(json.encode(course)).hexdigest()[:16]
