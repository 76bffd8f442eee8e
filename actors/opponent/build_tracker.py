"""Keeps an `ObservedBuild` in live play. Each enemy is noted once, however often it is seen."""

from actors.analysis.kinds import STRUCTURE_KINDS
from actors.opponent.observed_build import PROXY, ObservedBuild, kinds_of
from protocol.catalogue import UNITS, Race, UnitType
from protocol.game import Map
from protocol.geometry import Point
from protocol.intel import Sighting
from protocol.tick import Situation


def begun(kind: UnitType, seen: int, progress: float = 1) -> int:
    """The latest loop at which a replay could show what was seen at this stage at loop `seen`."""
    built_in_place = kind.is_structure and not kind.morph
    return max(1, seen - round(progress * kind.build_loops)) if built_in_place else seen


class BuildTracker:
    def __init__(self, race: Race, map: Map) -> None:
        self.observed = ObservedBuild(race)
        self.clues = 0  # How many have been added.
        self._map = map
        self._looked_at: set[tuple[int, str, Point | None]] = set()
        self._noted: set[tuple[int | Point, str]] = set()

    def note(self, now: Situation) -> None:
        """From the sightings, which last, because a busy reader is spared some situations."""
        for each in now.intel.sightings:
            look = (each.tag, each.kind, each.pos if each.kind in STRUCTURE_KINDS else None)
            if look not in self._looked_at and each.type.race is self.observed.race:
                self._looked_at.add(look)
                self._enter(each, _progress(each.tag, now))

    def _enter(self, seen: Sighting, progress: float) -> None:
        home = min(self._map.enemy_starts, key=seen.pos.distance)
        # The fog gives a structure a new tag, and a Terran one can fly to a new place.
        names = (seen.tag, seen.pos) if seen.type.is_structure else (seen.tag,)
        for kind in kinds_of(seen.type, seen.pos, home, self._map.start):
            keys = {(name, kind) for name in names}
            if not keys & self._noted:
                self.clues += 1
                self.observed.add(kind, begun(UNITS[kind.removeprefix(PROXY)], seen.loop, progress))
            self._noted |= keys


def _progress(tag: int, now: Situation) -> float:
    return next((unit.progress for unit in now.snapshot.enemy if unit.tag == tag), 1)
