"""Setting aside what the game keeps refusing, for longer each time."""

from collections.abc import Hashable
from typing import NamedTuple

from protocol.clock import loops

TRIES = 3  # One refusal is ordinary: the target has died, or something stood in the way.
FIRST_PAUSE = loops(10)
FORGET_AFTER = loops(60)


class Strikes(NamedTuple):
    number: int
    until: int


class Backoff:
    def __init__(self) -> None:
        self._strikes: dict[Hashable, Strikes] = {}

    def refused(self, what: Hashable, loop: int) -> None:
        self._strikes = {k: v for k, v in self._strikes.items() if loop < v.until + FORGET_AFTER}
        if self.allows(what, loop):  # Or it was on its way before the pause began.
            number = self._strikes.get(what, Strikes(0, 0)).number + 1
            pause = FIRST_PAUSE << (number - TRIES) if number >= TRIES else 0
            self._strikes[what] = Strikes(number, loop + pause)

    def paused(self, loop: int) -> set[Hashable]:
        return {what for what in self._strikes if not self.allows(what, loop)}

    def allows(self, what: Hashable, loop: int) -> bool:
        return what not in self._strikes or loop >= self._strikes[what].until
