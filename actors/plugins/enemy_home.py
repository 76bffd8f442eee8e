"""Whether we have looked at the enemy's main and natural, even if nothing stood there."""

from math import dist

from actors.analysis.kinds import kinds_in
from actors.plugins.walking_map import walking_map
from protocol.catalogue import UNITS, Category
from protocol.game import Map
from protocol.geometry import Point, is_near
from protocol.snapshot import Snapshot, Unknowable

AT_THE_PLACE = 6  # A town hall this near to a base's place is that base's.
TOWNHALLS = kinds_in(Category.TOWNHALL)
LONGEST_SIGHT = max(kind.sight for kind in UNITS.values())


class EnemyHome:
    def __init__(self, game_map: Map) -> None:
        self._naturals = walking_map(game_map).naturals
        self._unseen = {*self._naturals, *self._naturals.values()}
        self._starts = list(self._naturals)  # Where they may have begun.

    @property
    def seen(self) -> tuple[bool, bool]:
        """Their main, and their natural. Neither, until we know where they began."""
        if len(self._starts) != 1:
            return False, False
        (start,) = self._starts
        return start not in self._unseen, self._naturals[start] not in self._unseen

    def look(self, snapshot: Snapshot) -> None:
        if all(self.seen):
            return
        halls = [unit.pos for unit in snapshot.enemy if unit.kind in TOWNHALLS]
        for place in sorted(self._unseen):
            is_taken = is_near(place, halls, AT_THE_PLACE)
            if is_taken or _in_sight(place, snapshot):
                self._unseen.remove(place)
                if place in self._starts and len(self._starts) > 1:
                    others = [start for start in self._starts if start != place]
                    self._starts = [place] if is_taken else others


def _in_sight(place: Point, snapshot: Snapshot) -> bool:
    if not snapshot.knows(Unknowable.VISION):
        return True  # Then nothing of theirs is hidden.
    near = [unit for unit in snapshot.own if dist(place, unit.pos) < LONGEST_SIGHT]
    return any(dist(place, unit.pos) < unit.type.sight for unit in near)
