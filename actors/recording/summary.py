"""What a war room has to tell of its game: tick times, advice and model use."""

from statistics import quantiles

from msgspec import Struct

from protocol.advice import RULES, Advice, Directive, LeftOut, Ruling, Status
from protocol.cases import StrategyChosen
from protocol.consultation import Answered, Question
from protocol.llm import Spent, Usage
from protocol.message import ActorFailed, Message, Notice
from protocol.playbook import OpponentRead, Tier


class AdviceRecord(Struct, frozen=True):
    advisor: str
    role: str
    source: str
    asked_loop: int
    answered_loop: int
    status: Status
    status_reason: str
    moment: str
    news: str
    chosen_because: tuple[str, ...]
    directive: Directive = Directive()
    why: str = ""
    left_out: tuple[LeftOut, ...] = ()

    @property
    def carries_on(self) -> bool:
        """Whether a rule answered that nothing need change."""
        return self.source == RULES and self.directive == Directive() and not self.left_out


class ReadRecord(Struct, frozen=True):
    loop: int
    archetype: str
    confidence: float
    tier: Tier


class StrategyRecord(Struct, frozen=True):
    loop: int
    name: str
    why: str


class TickTimes(Struct, frozen=True):
    p50: float
    p99: float
    max: float


class GameSummary:
    """Kept on the driver's thread."""

    HEARS = (Answered, Ruling, OpponentRead, StrategyChosen, Spent, Notice, ActorFailed)

    def __init__(self, *, model_name: str) -> None:
        self.advice: list[AdviceRecord] = []
        self.reads: list[ReadRecord] = []
        self.strategies: list[StrategyRecord] = []
        self.notices: list[str] = []
        self.usage = Usage()
        self.tick_ms: list[float] = []
        self.late_ticks = 0
        self._model_name = model_name
        self._unruled: dict[str, Question] = {}
        self._failed_actors: set[str] = set()

    def note(self, message: Message, loop: int) -> AdviceRecord | Notice | None:
        """Returns what the message amounts to for a user, where that is something new."""
        match message:
            case Answered(advice=advice, question=question) if advice:
                self._unruled[advice.id] = question
            case Answered(fault=fault, question=question) if fault:
                return self._record(question, None, loop, Status.FAILED, fault)
            case Ruling(advice=advice) if advice.id in self._unruled:
                question = self._unruled.pop(advice.id)
                return self._record(question, advice, message.loop, message.status, message.reason)
            case OpponentRead(read=read):
                self.reads.append(
                    ReadRecord(message.loop, read.archetype, read.confidence, read.tier)
                )
            case StrategyChosen(strategy=strategy):
                self.strategies.append(StrategyRecord(message.loop, strategy.name, message.why))
            case Spent():
                self.usage = message.usage
            case Notice():
                self.notices.append(message.text)
            case ActorFailed(quarantined=True):
                return self._tell(f"The {message.actor} actor is switched off: {message.error}.")
            case ActorFailed() if message.actor not in self._failed_actors:
                self._failed_actors.add(message.actor)
                return self._tell(f"The {message.actor} actor failed: {message.error}.")
        return None

    def time_tick(self, seconds: float, budget_s: float) -> None:
        self.tick_ms.append(seconds * 1000)
        self.late_ticks += seconds > budget_s

    def tick_times(self) -> TickTimes:
        times = self.tick_ms or [0.0]
        cuts = quantiles(times, n=100, method="inclusive") if len(times) > 1 else times * 99
        return TickTimes(round(cuts[49], 2), round(cuts[98], 2), round(max(times), 2))

    def _record(
        self, question: Question, advice: Advice | None, loop: int, status: Status, reason: str
    ) -> AdviceRecord:
        record = AdviceRecord(
            advisor=question.subject.name,
            role=question.subject.role,
            source=advice.source if advice else self._model_name,
            asked_loop=question.loop,
            answered_loop=loop,
            status=status,
            status_reason=reason,
            moment=question.moment.kind,
            news=question.moment.text,
            chosen_because=question.reasons,
            directive=advice.directive if advice else Directive(),
            why=advice.why if advice else "",
            left_out=advice.left_out if advice else (),
        )
        self.advice.append(record)
        return record

    def _tell(self, text: str) -> Notice:
        self.notices.append(text)
        return Notice(text)
