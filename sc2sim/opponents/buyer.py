"""Buying things by name, with whatever they need first, at the pace of a difficulty."""

from protocol.catalogue import UNITS, missing_for
from protocol.geometry import Point
from sc2sim.opponents.composition import trained_as
from sc2sim.opponents.side import Side
from sc2sim.opponents.workshop import Attempt, Workshop


class Buyer:
    def __init__(self, side: Side, workshop: Workshop, orders_at_once: int) -> None:
        self._side, self.workshop, self._orders_at_once = side, workshop, orders_at_once
        self.open()

    def open(self) -> None:
        """Start a round of spending."""
        self.workshop.open()
        self._orders_left = self._orders_at_once
        self._owned: set[str] | None = None
        self._failed: set[str] = set()  # Asking again would put its price by twice.

    def make(self, name: str, near: Point | None = None) -> bool:
        if self._orders_left <= 0 or name in self._failed:
            return False
        outcome = self.workshop.make(name, near)
        if outcome is Attempt.ORDERED:
            self._orders_left -= 1
            return True
        self._failed.add(name)
        unpowered = outcome is Attempt.NO_ROOM and UNITS[name].needs_power
        if unpowered and not self._side.unfinished("PYLON"):
            self.make("PYLON", near)
        return False

    def want(self, name: str, count: int = 1) -> None:
        """Make it, or else the first thing that it needs."""
        if self._side.count(name) < count and self.unlock(name):
            self.make(name)

    def unlock(self, name: str) -> bool:
        """Returns whether nothing is missing."""
        self._owned = self._owned or self._side.owned()
        missing = missing_for(trained_as(name), self._owned)
        if missing and not self._side.count(missing[0]):
            self.make(missing[0])
        return not missing

    def unlock_in_turn(self, names: list[str]) -> None:
        """One new line of tech at a time."""
        for name in names:
            if not self.unlock(name):
                return
