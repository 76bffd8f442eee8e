"""Quality: did our lead grow more after the advice than it usually does in that situation?"""

from collections.abc import Sequence
from typing import NamedTuple

from actors.advisors.schema import AdvisorFile
from actors.runtime import Context
from protocol.advice import Ruling, Status
from protocol.clock import seconds
from protocol.consultation import AdvisorReloaded, Answered, Question
from protocol.game import GameEnded
from protocol.llm import Fault
from protocol.snapshot import Snapshot
from protocol.tick import Situation
from protocol.trust import Baselines, BaselineSample, Dimension, Evidence, Gains

QUALITY_WINDOW = 200
LONG_WINDOW_SHARE = 0.75  # Of one observation.
BANK_DISCOUNT = 0.5  # Money in the bank is worth less than money spent.
WORKER_WORTH = 200  # What one mines in a few minutes, most of it after any window has closed.
SMALLEST_BASELINE = 3  # Fewer gains than this cannot show what is usual.
BEHIND, AHEAD = 0.7, 1.4  # Army ratios.


def lead(state: Snapshot) -> float:
    """As much of the lead as can be known under fog."""
    spent = state.score.collected - BANK_DISCOUNT * (state.minerals + state.gas)
    return spent + WORKER_WORTH * state.workers + state.score.killed - state.score.lost


def score(gain: float, usual: Sequence[float]) -> float | None:
    """From 0 to 1, by its rank among the usual gains, or None if there are too few of those.

    A mean would be at the mercy of one rout.
    """
    if len(usual) < SMALLEST_BASELINE:
        return None
    beaten = sum(1 if each < gain else 0.5 if each == gain else 0 for each in usual)
    rank = (beaten + 0.5) / (len(usual) + 1)
    return rank**2 * (3 - 2 * rank)  # An S-curve, so that a small, steady edge shows sooner.


class QualityWindow(NamedTuple):
    question: Question
    opened: Snapshot
    length: int
    weight: float

    @property
    def situation(self) -> str:
        features = self.question.features
        ratio = features.army_ratio
        odds = "behind" if ratio < BEHIND else "ahead" if ratio > AHEAD else "level"
        return f"{self.question.subject.role}/{features.phase}/{odds}/{self.length}"


class QualityEvaluator:
    def __init__(self, advisors: Sequence[AdvisorFile]) -> None:
        self._horizons = {advisor.name: advisor.horizon_loops for advisor in advisors}
        self._usual: dict[str, Gains] = {}
        self._unruled: dict[str, Question] = {}
        self._windows: list[QualityWindow] = []
        self._latest: Snapshot | None = None

    def receive(
        self,
        message: Answered | Ruling | Situation | Baselines | AdvisorReloaded | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case Answered(fault=Fault.UNUSABLE):
                ctx.send(_quality(message.question, 0))
            case Answered() if message.advice:
                self._unruled[message.advice.id] = message.question
            case Ruling() if message.advice.id in self._unruled:
                self._follow(self._unruled.pop(message.advice.id), message, ctx)
            case Situation():
                self._latest = now = message.snapshot
                self._close([w for w in self._windows if now.loop >= w.opened.loop + w.length], ctx)
            case Baselines():
                self._usual = message.usual
            case AdvisorReloaded():
                self._horizons[message.name] = message.horizon_loops
            case GameEnded():  # Or advice given just before a loss would escape.
                self._close(list(self._windows), ctx)

    def _follow(self, question: Question, ruling: Ruling, ctx: Context) -> None:
        if ruling.status is Status.REJECTED and not ruling.blameless:
            ctx.send(_quality(question, 0))
        elif ruling.status is Status.APPLIED and self._latest:
            horizon = self._horizons[question.subject.name]
            shares = {QUALITY_WINDOW: 1 - LONG_WINDOW_SHARE, horizon: LONG_WINDOW_SHARE}
            self._windows += [
                QualityWindow(question, self._latest, *each) for each in shares.items()
            ]

    def _close(self, windows: list[QualityWindow], ctx: Context) -> None:
        for window in windows:
            self._windows.remove(window)
            if self._latest and self._latest.loop > window.opened.loop:
                self._score(window, self._latest, ctx)

    def _score(self, window: QualityWindow, now: Snapshot, ctx: Context) -> None:
        before, elapsed = window.opened, now.loop - window.opened.loop
        # Mining goes on whatever the advice, so what it would have brought anyway is no gain.
        income = (before.score.mineral_income + before.score.gas_income) * seconds(elapsed) / 60
        gain = lead(now) - lead(before) - income
        part = min(1, elapsed / window.length)
        usual = [each * part for each in self._usual.get(window.situation, ())]
        if (value := score(gain, usual)) is not None:
            ctx.send(_quality(window.question, value, window.weight))
        if elapsed >= window.length:
            ctx.send(BaselineSample(window.situation, gain, game=now.game))


def _quality(question: Question, value: float, weight: float = 1) -> Evidence:
    temper = question.features.enemy_temper.value
    return Evidence(
        question.subject, Dimension.QUALITY, value, temper, weight, question.id, game=question.game
    )
