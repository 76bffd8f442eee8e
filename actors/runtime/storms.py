"""Which message led to which, so that a storm of them can be traced to the actor that drives it."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

A = TypeVar("A", bound=Hashable)

STORM_MESSAGES = 1000  # From one actor, all as a result of one outside event.
NO_PAUSE_S = 0.001  # After a longer wait, a message counts as a new event.
BYSTANDER_SHARE = 0.1  # Of the busiest actor's part in the chain.


class Cause(Generic[A]):
    """One actor's handling of one message, in a chain that leads back to an outside event."""

    __slots__ = ("_actor", "_before", "_sent", "_totals")

    def __init__(self, actor: A, before: "Cause[A] | None") -> None:
        self._actor = actor
        self._before = before
        self._sent = 0
        self._totals: dict[A, int] = before._totals if before else {}

    def count_message(self) -> bool:
        """Count one that this handler sent. True if that makes a storm."""
        self._sent += 1
        total = self._totals[self._actor] = self._totals.get(self._actor, 0) + 1
        if total > STORM_MESSAGES:
            self._totals.clear()  # Those who only answered start afresh.
        return total > STORM_MESSAGES

    def culprit(self, suspicion: Callable[[A], int]) -> A:
        """Of those who kept the chain going: the most suspect, the busiest, then the first."""
        chain = [self]
        while before := chain[-1]._before:
            chain.append(before)
        sent: Counter[A] = Counter()
        for cause in reversed(chain):
            sent[cause._actor] += cause._sent
        least = BYSTANDER_SHARE * max(sent.values())
        drivers = [actor for actor in sent if sent[actor] >= least]
        return max(drivers, key=lambda actor: (suspicion(actor), sent[actor]))
