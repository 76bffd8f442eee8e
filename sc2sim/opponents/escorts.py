"""What goes with an army and does not fight: detectors, scans and a Warp Prism."""

from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.side import Side

DETECTORS = ("OBSERVER", "OVERSEER", "RAVEN")
BETWEEN_SCANS = loops(9)
ANSWERS_FROM = 45
PRISM_BEHIND, PRISM_LEFT_BEHIND = 9, 22


class Escorts:
    def __init__(self, side: Side, intel: OpponentIntel) -> None:
        self._side, self._intel = side, intel
        self._scanned_at = 0

    def follow(self, front: Point, *, attacking: bool) -> None:
        side, lurking = self._side, self._intel.lurking
        for escort in (unit for name in DETECTORS for unit in side.units[name]):
            place = min(lurking, key=escort.distance, default=None)
            if place and (not attacking or place.distance(front) < ANSWERS_FROM):
                side.send(escort, place.towards(escort.pos, 5), fighting=False)
            elif escort.kind.base != "RAVEN" and escort not in side.busy:
                side.send(escort, front, fighting=False)
        for prism in side.units["WARPPRISM"]:
            behind = front.towards(side.player.start, PRISM_BEHIND)
            if not prism.stats.speed:
                if not attacking or prism.distance(front) > PRISM_LEFT_BEHIND:
                    side.order(prism, "MORPH_WARPPRISMTRANSPORTMODE")
            elif attacking and self._intel.fighters and prism.distance(behind) < 4:
                side.order(prism, "MORPH_WARPPRISMPHASINGMODE")
            else:
                side.send(prism, behind, fighting=False)
        if lurking and side.world.loop >= self._scanned_at + BETWEEN_SCANS:
            self._scan()

    def _scan(self) -> None:
        """Only where the army could then shoot."""
        side = self._side
        orbital = next((u for u in side.units["ORBITALCOMMAND"] if u.energy >= 50), None)
        for place in self._intel.lurking if orbital else ():
            flies = any(unit.kind.flying and unit.pos == place for unit in self._intel.hidden)
            hunters = (u for u in side.army if (u.stats.air if flies else u.stats.ground))
            if orbital and any(unit.distance(place) < 10 for unit in hunters):
                side.order(orbital, "SCANNERSWEEP_SCAN", place)
                self._scanned_at = side.world.loop
                return
