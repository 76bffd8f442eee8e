"""Scanning for cloaked units that the army could then shoot."""

from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.side import Side

BETWEEN_SCANS = 200


class Scanner:
    def __init__(self, side: Side, intel: OpponentIntel) -> None:
        self._side, self._intel = side, intel
        self._scanned_at = 0

    def scan(self) -> None:
        side, loop = self._side, self._side.world.loop
        if not self._intel.hidden or loop < self._scanned_at + BETWEEN_SCANS:
            return
        orbital = next((u for u in side.units["ORBITALCOMMAND"] if u.energy >= 50), None)
        for hidden in self._intel.hidden if orbital else ():
            hunters = (
                u for u in side.army if u.distance(hidden) < 8 and u.weapon_stats_against(hidden)
            )
            if orbital and hidden.stats.reach and any(hunters):
                side.order(orbital, "SCANNERSWEEP_SCAN", hidden.pos)
                self._scanned_at = loop
                return
