"""Evidence about advisors, and the standing that it adds up to."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from protocol.message import GameMessage

STRATEGY = "strategy"  # The role of a subject that is a plan of play, and not an advisor.

Gains = tuple[float, ...]


class Subject(Struct, frozen=True, order=True):
    """Whom evidence is about. Change any part, and trust starts afresh."""

    name: str
    role: str
    source: str  # "rules", or a model's id.
    fingerprint: str  # Of whatever shapes its answers.


class Dimension(StrEnum):
    LATENCY = "latency"
    QUALITY = "quality"
    OUTCOME = "outcome"


class TrustPhase(StrEnum):
    BOOTSTRAP = "BOOTSTRAP"
    QUALIFIED = "QUALIFIED"
    BORDERLINE = "BORDERLINE"
    EXCLUDED = "EXCLUDED"


class Evidence(GameMessage, frozen=True):
    subject: Subject
    dimension: Dimension
    value: float  # From 0, bad, to 1, good.
    situation: str = ""  # Also tallied apart, so that fit can be learned.
    weight: float = 1  # The parts of one observation add up to 1.
    about: str = ""  # The id of the question that it judges, if it judges just one.


class Tally(Struct, frozen=True):
    """A running mean in which old observations weigh less."""

    total: float = 0
    weight: float = 0
    count: float = 0  # Of all observations, however old.

    def mean(self, prior: float = 0.5, prior_weight: float = 2) -> float:
        return (self.total + prior * prior_weight) / (self.weight + prior_weight)


class Standing(Struct, frozen=True):
    subject: Subject
    latency: Tally = Tally()
    quality: Tally = Tally()
    outcome: Tally = Tally()
    fit: dict[str, Tally] = {}  # Quality, by situation.
    record: dict[str, Tally] = {}  # Outcome, by the enemy's race.


class Standings(GameMessage, frozen=True):
    """Sent when a game starts, and after each new piece of evidence."""

    latest_only: ClassVar[bool] = True

    standings: tuple[Standing, ...]


class BaselineSample(GameMessage, frozen=True):
    """How far our lead moved after advice in one kind of situation."""

    situation: str
    gain: float


class Baselines(GameMessage, frozen=True):
    """The latest gains in each kind of situation."""

    latest_only: ClassVar[bool] = True

    usual: dict[str, Gains]
