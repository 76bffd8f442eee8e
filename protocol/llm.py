"""Calls to a language model, through the gateway."""

from enum import StrEnum
from typing import ClassVar

from msgspec import Struct

from protocol.advice import Role
from protocol.message import GameMessage

COACH, JUDGE, PLAYBOOK, COMMENTARY = "coach", "judge", "playbook", "commentary"
REVIEW = "review"  # It answers `review --ask`.
MODEL_ROLES = (*(role.value for role in Role), COACH, JUDGE, PLAYBOOK, COMMENTARY, REVIEW)
RULES_STAND_IN = " Rules answer in its place."  # How the notice of a failed call ends.


class Fault(StrEnum):
    TIMEOUT = "timeout"
    UNUSABLE = "unusable"  # A refusal, a cut-off reply, or one that does not fit the schema.
    PROVIDER = "provider"  # Rate limits, outages and broken connections.
    ACCOUNT = "account"  # The key, the model's name or the request: a retry cannot help.
    CAP = "cap"  # One of the game's caps, or the budget.
    CANCELLED = "cancelled"  # It lost its turn to other calls of ours.


class Usage(Struct, frozen=True):
    calls: int = 0
    failures: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0
    unreported_tokens: int = (
        0  # The most that calls with no count can have used. It is in the cost.
    )

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.failures + other.failures,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cost_usd + other.cost_usd,
            self.unreported_tokens + other.unreported_tokens,
        )

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens + self.unreported_tokens


class Prompt(GameMessage, frozen=True):
    id: str
    reply_to: str
    role: str  # One of MODEL_ROLES: it picks the model, the caps and the shape of the reply.
    system: str
    text: str
    urgent: bool = False  # Like any prompt of the crisis role, it then goes before all others.
    limit_s: float | None = None  # After this, its reply is no use to the asker.
    choices: dict[str, tuple[str, ...]] = {}  # By field, all the names that the reply may use.

    @property
    def is_crisis(self) -> bool:
        return self.urgent or self.role == Role.CRISIS


class CallAbandoned(GameMessage, frozen=True):
    """Its asker will not use the reply to this prompt, if one is still to come."""

    prompt: Prompt


class Completion(GameMessage, frozen=True):
    """The one reply to a prompt: JSON that fits the role's schema, or a fault and its cause."""

    id: str
    text: str
    fault: Fault | None = None
    queued_s: float = 0  # How long it waited for its turn, which says nothing of the model.


class Spent(GameMessage, frozen=True):
    """What the game's calls have come to so far."""

    latest_only: ClassVar[bool] = True

    usage: Usage


class WarmUp(GameMessage, frozen=True):
    """Sent before the game is launched, since a real one does not wait."""


class GatewayReady(GameMessage, frozen=True):
    """Every schema has had its slow first call."""
