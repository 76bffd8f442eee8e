"""Quality: did our lead grow more after the advice than it does with none, in that situation?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from actors.advisors.schema import AdvisorFile
from actors.evaluators.lead import lead, score
from actors.runtime import Context
from protocol.advice import Directive, Ruling, Status
from protocol.clock import seconds
from protocol.consultation import AdvisorReloaded, Answered, Question
from protocol.game import GameEnded
from protocol.llm import Fault
from protocol.plan import Plan
from protocol.snapshot import Snapshot
from protocol.tick import Situation
from protocol.trust import Baselines, BaselineSample, Dimension, Evidence, Gains

# Army ratios. In a rout, whoever is asked when there is least left to lose would score best.
ROUTED, BEHIND, AHEAD = 0.4, 0.7, 1.4
USUALLY_KEPT = 0.8  # The part of its income that a player turns into lead.
ENOUGH_UNADVISED = 8
# Workers at which a stage of the economy begins. Early gains are larger, whoever advises.
STAGES = (0, 22, 30, 42, 60)
NO_EFFECT = 0.5
TRIFLE = 700  # Quiet minutes are so alike that buying one structure would rank last among them.
ADVISED, UNADVISED = "advised", "unadvised"


def usual_gains(situation: str, baselines: Mapping[str, Gains]) -> Gains:
    """With no advice, or else with any: advisors that always act leave nothing to compare with."""
    unadvised = baselines.get(f"{situation}/{UNADVISED}", ())
    if len(unadvised) >= ENOUGH_UNADVISED:
        return unadvised
    return unadvised + baselines.get(f"{situation}/{ADVISED}", ())


def sways(directive: Directive, plan: Plan) -> bool:
    """Whether any of it is in force, and is not what the strategy would do anyway."""
    return any(
        name not in plan.agreed and getattr(plan.advised, name) == wanted
        for name, wanted in directive.asked().items()
    )


@dataclass(eq=False)
class QualityWindow:
    question: Question
    directive: Directive
    opened: Snapshot
    length: int
    acted: bool = False
    unadvised: bool = True  # No role's advice has changed the plan.

    def note(self, plan: Plan) -> None:
        self.acted = self.acted or sways(self.directive, plan)
        self.unadvised = self.unadvised and not (self.acted or sways(plan.advised, plan))

    @property
    def situation(self) -> str:
        features = self.question.features
        ratio = features.army_ratio
        odds = "behind" if ratio < BEHIND else "ahead" if ratio > AHEAD else "level"
        place = "attacked" if features.under_attack else "quiet"
        stage = max(each for each in STAGES if each <= features.workers)
        return f"{stage} workers/{odds}/{place}/{self.length}"


class QualityEvaluator:
    def __init__(self, advisors: Sequence[AdvisorFile]) -> None:
        self._horizons = {advisor.name: advisor.horizon_loops for advisor in advisors}
        self._usual: dict[str, Gains] = {}
        self._unruled: dict[str, Question] = {}
        self._windows: list[QualityWindow] = []
        self._latest: Situation | None = None
        self._seen_unadvised: set[tuple[str, str]] = set()  # Games and situations.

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
                self._watch(message, ctx)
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
            self._open(question, ruling.advice.directive, self._latest)

    def _open(self, question: Question, directive: Directive, now: Situation) -> None:
        if question.features.army_ratio >= ROUTED:
            length = self._horizons[question.subject.name]
            window = QualityWindow(question, directive, now.snapshot, length)
            # A host bot, or a user's own strategy plugin, may not say what advice it follows.
            window.note(Plan(advised=directive) if now.plan.advised == Directive() else now.plan)
            self._windows.append(window)

    def _watch(self, now: Situation, ctx: Context) -> None:
        before, plan, self._latest = self._latest and self._latest.plan, now.plan, now
        if before and (before.advised, before.agreed) != (plan.advised, plan.agreed):
            for window in self._windows:
                window.note(plan)
        self._close([w for w in self._windows if now.loop >= w.opened.loop + w.length], ctx)

    def _close(self, windows: list[QualityWindow], ctx: Context) -> None:
        for window in windows:
            self._windows.remove(window)
            if self._latest and self._latest.loop > window.opened.loop:
                self._score(window, self._latest.snapshot, ctx)

    def _score(self, window: QualityWindow, now: Snapshot, ctx: Context) -> None:
        before, elapsed = window.opened, now.loop - window.opened.loop
        # Mining goes on whatever the advice, so what it would have brought anyway is no gain.
        income = (before.score.mineral_income + before.score.gas_income) * seconds(elapsed) / 60
        gain = lead(now) - lead(before) - USUALLY_KEPT * income
        part = min(1, elapsed / window.length)
        usual = [each * part for each in usual_gains(window.situation, self._usual)]
        if (value := score(gain, usual, TRIFLE) if window.acted else NO_EFFECT) is not None:
            ctx.send(_quality(window.question, value))
        if elapsed >= window.length:
            self._sample(window, gain, now.game, ctx)

    def _sample(self, window: QualityWindow, gain: float, game: str, ctx: Context) -> None:
        """Late windows with no advice are rare, so one walkover's would set the bar for ever."""
        if not window.unadvised:
            ctx.send(BaselineSample(f"{window.situation}/{ADVISED}", gain, game=game))
        elif (game, window.situation) not in self._seen_unadvised:
            self._seen_unadvised.add((game, window.situation))
            ctx.send(BaselineSample(f"{window.situation}/{UNADVISED}", gain, game=game))


def _quality(question: Question, value: float) -> Evidence:
    temper = question.features.enemy_temper.value
    return Evidence(
        question.subject, Dimension.QUALITY, value, temper, about=question.id, game=question.game
    )
