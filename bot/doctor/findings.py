"""What a check comes to."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from protocol.errors import WarroomError


class State(StrEnum):
    OK = "ok"
    ABSENT = "absent"  # Warroom works without it.
    WARNING = "warning"
    SLOW = "slow"
    FAILED = "failed"


class Finding(Struct, frozen=True):
    subject: str
    state: State
    text: str


def attempt(subject: str, check: Callable[[], str], otherwise: State = State.FAILED) -> Finding:
    try:
        return Finding(subject, State.OK, check())
    except WarroomError as error:
        return Finding(subject, otherwise, str(error))
