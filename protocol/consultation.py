"""The router's question to one advisor, and how it was answered."""

from protocol.advice import Advice
from protocol.features import Features
from protocol.llm import Fault
from protocol.message import GameMessage
from protocol.moments import Moment
from protocol.trust import Subject


class Question(GameMessage, frozen=True):
    id: str
    subject: Subject
    loop: int
    moment: Moment
    features: Features
    summary: str
    reasons: tuple[str, ...]  # Why this advisor was chosen.


class Answered(GameMessage, frozen=True):
    """Each question's one reply. With neither advice nor a fault, no rule matched."""

    question: Question
    advice: Advice | None
    latency_s: float = 0
    fault: Fault | None = None


class AdvisorReloaded(GameMessage, frozen=True):
    """An advisor's file was edited or added during the game. These are its limits now."""

    name: str
    latency_limit_s: float
    horizon_loops: int


class Waiting(GameMessage, frozen=True):
    """How many questions are in flight whose answers could change orders."""

    questions: int
    by: str = "router"  # The name of the actor that waits.
