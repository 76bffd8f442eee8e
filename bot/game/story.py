"""The facts that explain a result, gathered from the bot's own view of its game."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from actors.analysis.measures import value
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.snapshot import Snapshot, Unit

LULL = loops(12)  # With no army unit dying for this long, a fight is over.


class Size(NamedTuple):
    workers: int = 0
    bases: int = 0
    army: float = 0  # In supply.

    @classmethod
    def of(cls, state: Snapshot) -> Self:
        bases = sum(hall.ready for hall in state.ours(Category.TOWNHALL))
        return cls(state.workers, bases, _supply(_army(state.own)))


@dataclass
class KeyFight:
    """From the first death of an army unit to the last."""

    began: int
    ended: int
    our_army: float  # The supply that we had as it began.
    their_army: float = 0  # The most supply that was in sight at once.
    killed: list[Unit] = field(default_factory=list)
    lost: list[Unit] = field(default_factory=list)

    @property
    def margin(self) -> int:
        return value(self.killed) - value(self.lost)


class Story:
    """Show it every snapshot of one game."""

    def __init__(self) -> None:
        self.latest: Snapshot | None = None
        self.fights: list[KeyFight] = []
        self.peak = Size()
        self.blocked_loops = 0
        self._highest_cap = 0

    def see(self, now: Snapshot) -> None:
        before, self.latest = self.latest, now
        self.peak = Size._make(map(max, self.peak, Size.of(now)))
        self._highest_cap = max(self._highest_cap, now.supply_cap)
        if before is None:
            return
        # A block that comes of losing Pylons is an effect of losing, and no cause.
        if before.supply_blocked and now.supply_blocked and now.supply_cap == self._highest_cap:
            self.blocked_loops += now.loop - before.loop
        if now.dead:
            self._count_the_dead(before, now)

    def _count_the_dead(self, before: Snapshot, now: Snapshot) -> None:
        ours, theirs = _army(before.own), _army(before.enemy)
        # Templar that merge are gone too, but the score does not move.
        lost = [u for u in ours if u.tag in now.dead and now.score.lost > before.score.lost]
        killed = [u for u in theirs if u.tag in now.dead and now.score.killed > before.score.killed]
        if not (lost or killed):
            return
        if not self.fights or now.loop - self.fights[-1].ended > LULL:
            self.fights.append(KeyFight(now.loop, now.loop, _supply(ours)))
        fight = self.fights[-1]
        fight.ended = now.loop
        fight.killed += killed
        fight.lost += lost
        fight.their_army = max(fight.their_army, _supply(theirs))


def _army(units: tuple[Unit, ...]) -> list[Unit]:
    return [u for u in units if u.type.category is Category.ARMY and not u.hallucination]


def _supply(units: list[Unit]) -> float:
    return sum(unit.type.supply for unit in units)
