"""What the coach tells a player, how it is checked, and how each commitment ends."""

from enum import StrEnum

from msgspec import Struct

from protocol.facts import AnyFact
from protocol.geometry import Point
from protocol.message import GameMessage
from protocol.trust import Subject

WINDOW_LOOPS = 450

# Spells that are counted like products, by the buff that each leaves on a structure.
INJECT = "QUEENSPAWNLARVATIMER"
CHRONO = "CHRONOBOOSTENERGYCOST"


class Urgency(StrEnum):
    """Highest first."""

    CRISIS = "CRISIS"
    STRATEGIC = "STRATEGIC"
    ECONOMIC = "ECONOMIC"

    def outranks(self, other: "Urgency") -> bool:
        tiers = list(Urgency)
        return tiers.index(self) < tiers.index(other)


class Domain(StrEnum):
    BUILD = "build"
    MILITARY = "military"
    EXPAND = "expand"
    TECH = "tech"


class Topic(StrEnum):
    """Why the coach spoke. Within an urgency, the earlier topic is raised first."""

    DEFEND = "defend"
    RETREAT = "retreat"
    DETECTION = "detection"
    ANTI_AIR = "anti_air"
    READ = "read"  # The playbook's counter to their build.
    ARMY = "army"
    COUNTER = "counter"
    ATTACK = "attack"
    SCOUT = "scout"
    SUPPLY = "supply"
    WORKERS = "workers"
    PRODUCTION = "production"
    SPEND = "spend"
    EXPAND = "expand"
    MACRO = "macro"  # Injects, MULEs and Chrono Boost, and whatever casts them.
    UPGRADE = "upgrade"
    BUILD = "build"  # A step of the build that is being practised.
    OPEN = "open"  # A model's own idea, when the rules have nothing to say.


class CountDelta(Struct, frozen=True, tag=True):
    """Start this many more, of these products taken together."""

    products: tuple[str, ...]
    number: int = 1


class ArmyMoves(Struct, frozen=True, tag=True):
    """The army's centre comes this much nearer to a place: an advance, or a retreat."""

    toward: Point
    distance: float
    retreat: bool = False


class Expands(Struct, frozen=True, tag=True):
    """A town hall is placed at a base that had none."""


class UnitsNear(Struct, frozen=True, tag=True):
    """This many units are at a place."""

    place: Point
    radius: float
    number: int
    army_only: bool = True


class Kills(Struct, frozen=True, tag=True):
    """Enemies of this worth are killed."""

    value: int


Predicate = CountDelta | ArmyMoves | Expands | UnitsNear | Kills


class VoiceChosen(GameMessage, frozen=True):
    voice: str
    reason: str


class CoachCommand(GameMessage, frozen=True, kw_only=True):
    """Advice that opens a commitment. With no predicate, the judge decides how it ends."""

    id: str
    voice: Subject
    loop: int
    urgency: Urgency
    domain: Domain
    topic: Topic
    text: str
    predicate: Predicate | None
    window: int = WINDOW_LOOPS
    about_enemy: bool = False  # It rests on what is known of them: in a replay, on hindsight.
    facts: tuple[AnyFact, ...] = ()  # The rules' grounds, whoever chose the words.


class Declined(GameMessage, frozen=True):
    """The player said no. There is no message for yes: only what they do counts."""

    id: str


class Outcome(StrEnum):
    ENDORSED = "ENDORSED"
    PARTIAL = "PARTIAL"
    CHALLENGED = "CHALLENGED"
    DECLINED = "DECLINED"
    NEUTRAL = "NEUTRAL"
    SUPERSEDED = "SUPERSEDED"
    WITHDRAWN = "WITHDRAWN"


# The other outcomes are no evidence.
COMPLIANCE = {
    Outcome.ENDORSED: 1.0,
    Outcome.PARTIAL: 0.5,
    Outcome.CHALLENGED: 0.0,
    Outcome.DECLINED: 0.0,
}


class Resolution(GameMessage, frozen=True):
    """How a commitment ended. Each command gets exactly one."""

    command: CoachCommand
    outcome: Outcome
    loop: int
    detail: str  # What happened, to follow a colon: "started 2 of 3".


class Verdict(StrEnum):
    COMPLIED = "COMPLIED"
    PARTIALLY = "PARTIALLY"
    IGNORED = "IGNORED"


class JudgeRequest(GameMessage, frozen=True):
    correlation_id: str
    advice: str
    evidence: str  # The BEFORE / AFTER / CHANGES block.


class Judged(GameMessage, frozen=True):
    correlation_id: str
    verdict: Verdict | None  # None when the judge failed.
    why: str = ""
