"""Playing an answer out from a copy, on the same random numbers as every other answer."""

import time
from math import ceil
from pathlib import Path
from random import Random
from statistics import fmean

from msgspec import json
from msgspec.structs import replace

from bot.drill.judge import fitted_judge
from bot.drill.positions import Scene
from bot.drill.results import Answer, Position, Rollout
from bot.league.design import DrillPlan
from protocol.advice import RULES, Advice, Directive, Ruling
from protocol.clock import TICK_LOOPS, loops
from protocol.consultation import AdvisorReloaded, Answered
from protocol.roles import RoleSpec
from protocol.trust import BaselineSample, Dimension, Evidence

NO_ADVICE = "No advice."
# The simulator draws few random numbers, so new ones alone often give the same game again. Each
# repeat also shifts the bot's ticks by fewer than this many loops.
SHIFTS = 5
# Of the time for which advice is followed. A move to Tempests looks like a loss for six minutes.
PLAYED_FOR = 1.25
SETTLED = 0.02  # A chance this near to 0 or 1 hardly ever turns, so the rollout ends.
LOOK_EVERY = loops(60)


def play_position(
    scene: Scene, answers: list[Answer], plan: DrillPlan, *, rehearsal: bool = False
) -> Position:
    """Answers that ask for the same on the same tick share their rollouts.

    Where none asks for anything there are no rollouts, but for those that a `rehearsal` times.
    """
    began, question = time.perf_counter(), scene.question
    played: dict[bytes, list[Rollout]] = {}

    def rollouts_of(answer: Answer | None) -> list[Rollout]:
        key = json.encode(answer and (answer.directive, ticks_late(answer)), order="sorted")
        if key not in played:
            played[key] = [play_out(scene, answer, n, plan) for n in range(plan.repeats)]
        return played[key]

    def judged(answer: Answer) -> Answer:
        rollouts = rollouts_of(answer if answer.advises else None)
        gain = fmean(a.chance - b.chance for a, b in zip(rollouts, unadvised, strict=True))
        return replace(answer, rollouts=rollouts, gain=round(100 * gain, 3))

    unadvised: list[Rollout] = []
    if rehearsal or any(each.advises for each in answers):
        unadvised = rollouts_of(None)
        answers = [*map(judged, answers)]
    return Position(
        question=question.id,
        loop=question.loop,
        role=question.subject.role,
        news=question.moment.text,
        features=question.features,
        chance=round(scene.chance, 5),
        unadvised=unadvised,
        answers=answers,
        rollout_s=round((time.perf_counter() - began) / max(1, len(played) * plan.repeats), 3),
    )


def ticks_late(answer: Answer) -> int:
    """Advice is read on the first tick after it lands, and at best on that after the question."""
    return max(0, ceil(loops(answer.latency_s) / TICK_LOOPS) - 1)


def _length(role: RoleSpec, plan: DrillPlan) -> int:
    if plan.rollout_minutes is None:
        return round(PLAYED_FOR * role.lifetime_loops)
    return loops(60 * plan.rollout_minutes)


def play_out(
    scene: Scene, answer: Answer | None, repeat: int, plan: DrillPlan, log: Path | None = None
) -> Rollout:
    """With no answer it gives empty advice, since any advice makes the strategy plan afresh.

    `log` is a folder in which to write the game.
    """
    question = scene.question
    evidence: list[Evidence] = []
    samples: list[BaselineSample] = []
    rulings: list[Ruling] = []
    seed = Random(f"{scene.game.match.seed} {question.id} {repeat}").getrandbits(64)
    if answer:
        question = replace(question, subject=answer.subject, reasons=("drilled",))
    subject, game_id = question.subject, question.game
    with scene.game.copy(seed=seed) as game:
        room = game.room
        role = next(each for each in room.roles if each.name == subject.role)
        end = game.loop + _length(role, plan)
        looks = (*range(game.loop + LOOK_EVERY, end, LOOK_EVERY), end)
        game.simulation.run(repeat % SHIFTS)
        if log:
            room.start_log(log, scene.start, *scene.reads, question)
        room.subscribe(Evidence, evidence.append)
        room.subscribe(BaselineSample, samples.append)
        room.subscribe(Ruling, rulings.append)
        # Its role's limits and not its own, as another advisor may share this rollout.
        room.send(AdvisorReloaded(subject.name, role.latency_s, role.horizon_loops, game=game_id))
        game.run(min(end - game.loop, TICK_LOOPS * ticks_late(answer)) if answer else 0)
        advice = Advice(
            question.id,
            subject.name,
            subject.role,
            RULES if answer is None or answer.fault else subject.source,
            question.loop,
            (answer and answer.directive) or Directive(),
            answer.why if answer else NO_ADVICE,
            game=game_id,
        )
        room.send(Answered(question, advice, answer.latency_s if answer else 0, game=game_id))
        for look in looks:
            game.run(look - game.loop)
            if not SETTLED < (chance := fitted_judge().chance_in(game)) < 1 - SETTLED:
                break
    return Rollout(
        chance=round(chance, 5),
        status=next((each.status for each in rulings if each.advice.id == question.id), None),
        quality=[
            (each.value, each.weight)
            for each in evidence
            if each.dimension is Dimension.QUALITY and each.about == question.id
        ],
        samples=[(each.situation, round(each.gain, 2)) for each in samples],
    )
