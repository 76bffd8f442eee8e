"""Latency: was the answer in time?"""

from collections.abc import Sequence

from actors.advisors.schema import AdvisorFile
from actors.runtime import Context
from actors.trust.latency import score_latency
from protocol.consultation import AdvisorReloaded, Answered


class LatencyEvaluator:
    def __init__(self, advisors: Sequence[AdvisorFile]) -> None:
        self._limits = {advisor.name: advisor.latency_limit_s for advisor in advisors}

    def receive(self, answer: Answered | AdvisorReloaded, ctx: Context) -> None:
        if isinstance(answer, AdvisorReloaded):
            self._limits[answer.name] = answer.latency_limit_s
        elif answer.advice or answer.fault:  # With neither, it had nothing to say.
            subject, id = answer.question.subject, answer.question.id
            late = answer.latency_s > self._limits[subject.name]
            score_latency(subject, answer.fault, ctx, game=answer.game, late=late, about=id)
