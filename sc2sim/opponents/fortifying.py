"""Static defence and detectors, for the threats that an opponent knows of."""

from protocol.catalogue import Race
from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.opponents.builds import RaceBuilds
from sc2sim.opponents.buyer import Buyer
from sc2sim.opponents.side import Side

GUARDS_UNTIL = loops(480)
COVERED = 10


class Fortifying:
    def __init__(self, side: Side, buyer: Buyer, race_builds: RaceBuilds, keep: Point) -> None:
        self._side, self._buyer, self._race_builds, self._keep = side, buyer, race_builds, keep

    def guard(self, number: int) -> None:
        """Where an early attack will come."""
        side, guard = self._side, self._race_builds.guard
        if side.player.halls and side.count(guard) < number and side.world.loop < GUARDS_UNTIL:
            hall = side.player.halls[: 1 if side.shut_in else 2][-1].pos
            at_ramp = hall == side.player.start and side.player.race is not Race.ZERG
            facing = self._keep if hall == side.player.start else side.enemy_start
            self._buyer.make(guard, self._keep if at_ramp else hall.towards(facing, 5))

    def detect(self, number: int) -> None:
        self._buyer.want(self._race_builds.detector, number)

    def cover_workers(self) -> None:
        """A tower at each base, against flyers and what is cloaked."""
        side, tower = self._side, self._race_builds.tower
        if self._buyer.unlock(tower) and not side.coming[tower]:
            for hall in side.player.halls:
                fields = side.world.fields_near(hall)
                if fields and all(each.distance(hall) > COVERED for each in side.units[tower]):
                    self._buyer.make(tower, hall.pos)
                    return
