"""Questions to advisors, their advice, and what became of it."""

from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from protocol.message import GameMessage

RULES = "rules"  # The source of advice that no model gave.
STALE_AFTER_LOOPS = 400

Value = bool | int | float | str  # Of a feature or a field that an extension adds.


class Role(StrEnum):
    """The names of the built-in roles. `protocol.roles` says what each one is."""

    CRISIS = "crisis"
    STRATEGIC = "strategic"
    ECONOMIC = "economic"


class Stance(StrEnum):
    ATTACK = "attack"  # Take the army to the enemy, but not past a raid on our bases.
    HOLD = "hold"  # Gather in front of our bases and meet whatever comes.
    DEFEND = "defend"  # Break off, and fight only at home, beside static defence.


class Expansion(StrEnum):
    NOW = "now"
    HOLD = "hold"


class Directive(Struct, frozen=True, omit_defaults=True):
    """What an advisor wants, in catalogue names. An empty field changes nothing."""

    stance: Stance | None = None
    units: tuple[str, ...] = ()  # Favour these in the army's mix.
    build: str | None = None  # One more of this structure, or one more Overlord.
    upgrade: str | None = None
    expand: Expansion | None = None
    workers: int | None = None  # Make workers up to this many, and no more.
    extra: dict[str, Value] = {}  # The fields that extensions add.

    def asked(self) -> dict[str, Any]:
        """The fields that are not empty."""
        return {name: each for name, each in asdict(self).items() if each not in (None, (), {})}


class LeftOut(Struct, frozen=True):
    """A part of the advice that cannot be carried out."""

    field: str  # Of `Directive`.
    why: str


class Advice(GameMessage, frozen=True):
    id: str
    advisor: str
    role: str
    source: str
    asked_loop: int
    directive: Directive
    why: str
    left_out: tuple[LeftOut, ...] = ()  # What was asked for, and is not in `directive`.

    @property
    def is_withheld(self) -> bool:
        """Whether all that a strict advisor's rules asked for lay outside the strategy."""
        return self.source == RULES and bool(self.left_out) and self.directive == Directive()


class Status(StrEnum):
    APPLIED = "applied"  # All of it, or all but its `left_out`.
    STALE = "stale"
    REJECTED = "rejected"  # None of it can be carried out.
    SUPERSEDED = "superseded"  # Newer advice in its role arrived before it was used.
    FAILED = "failed"  # The model gave no usable answer.


class Ruling(GameMessage, frozen=True):
    """What became of a piece of advice. Each gets exactly one."""

    advice: Advice
    status: Status
    loop: int
    reason: str = ""
    blameless: bool = False  # A host bot's refusal, or withheld advice, is no fault.


class HostRuled(GameMessage, frozen=True):
    """A bot that embeds the advisors has ruled on their advice."""

    ruling: Ruling
