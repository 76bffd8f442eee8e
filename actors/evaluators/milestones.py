"""Evidence about the strategy in play: a little at each milestone, and the rest at the end."""

from actors.evaluators.lead import lead, score
from actors.evaluators.outcome import OUTCOMES
from actors.runtime import Context
from actors.trust.strategies import strategy_subject
from protocol.clock import loops, timestamp
from protocol.game import GameEnded
from protocol.moments import Moment, MomentKind
from protocol.plan import Plan
from protocol.tick import Situation
from protocol.trust import (
    Baselines,
    BaselineSample,
    Dimension,
    Evidence,
    Gains,
)

MILESTONES = (loops(3 * 60), loops(8 * 60))
MILESTONE_WEIGHT = 0.1


class MilestoneEvaluator:
    def __init__(self) -> None:
        self._ahead = list(MILESTONES)
        self._usual: dict[str, Gains] = {}
        self._latest: Situation | None = None
        self._weight_left = 1.0

    def receive(self, message: Situation | Moment | Baselines | GameEnded, ctx: Context) -> None:
        match message:
            case Situation() if message.plan.name != Plan().name:
                self._latest = message
                if self._ahead and message.loop >= self._ahead[0]:
                    self._mark(timestamp(self._ahead.pop(0)), message, ctx)
            case Moment(kind=MomentKind.PHASE_CHANGE) if self._latest:
                self._mark(message.phase, self._latest, ctx)
            case Baselines():
                self._usual = message.usual
            case GameEnded(result=result) if self._latest and result in OUTCOMES:
                self._record(
                    Dimension.OUTCOME, OUTCOMES[result], self._weight_left, self._latest, ctx
                )
                self._latest = None

    def _mark(self, milestone: str, now: Situation, ctx: Context) -> None:
        # By the loop, because a phase can change early or late.
        situation, pace = f"lead/{milestone}", lead(now.snapshot) / max(1, now.loop)
        if (value := score(pace, self._usual.get(situation, ()))) is not None:
            self._record(Dimension.QUALITY, value, MILESTONE_WEIGHT, now, ctx)
        ctx.send(BaselineSample(situation, pace, game=now.game))

    def _record(
        self, dimension: Dimension, value: float, weight: float, now: Situation, ctx: Context
    ) -> None:
        self._weight_left -= weight
        subject = strategy_subject(now.plan.strategy)
        ctx.send(Evidence(subject, dimension, value, weight=weight, game=now.game))
