"""Assigns workers to minerals and gas."""

from protocol.catalogue import Category
from sc2sim.abilities.harvest import staffing
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.side import Side, nearest_free

MOVES_AT_ONCE = 4
GATHER = "HARVEST_GATHER"


class OpponentMining:
    def __init__(self, side: Side) -> None:
        self._side = side

    def assign_idle(self) -> None:
        side = self._side
        for worker in side.workers:
            if not worker.orders and worker.alive and worker not in side.busy:
                halls = [hall for hall in side.player.halls if side.world.fields_near(hall)]
                self._mine_at(worker, min(halls, key=worker.distance, default=None))

    def balance(self, on_gas: int) -> None:
        """With at most `on_gas` workers on gas."""
        side = self._side
        room_config = staffing(side.world, side.player)
        halls = {
            p: s.ideal - s.assigned
            for p, s in room_config.items()
            if p.kind.category is not Category.GAS
        }
        for place, (assigned, ideal) in room_config.items():
            if place not in halls:
                served = any(place.distance(hall) < 12 for hall in halls)
                wanted = min(ideal * served, on_gas)
                on_gas -= wanted
                self._staff_gas(place, wanted - assigned)
        for _ in range(MOVES_AT_ONCE if halls else 0):
            crowded, empty = min(halls, key=halls.__getitem__), max(halls, key=halls.__getitem__)
            if halls[crowded] >= 0 or halls[empty] <= 0:
                return
            fields = side.world.fields_near(crowded)
            spare = (w for w in side.miners() if w.source in fields and not w.carried)
            if worker := next(spare, None):
                self._mine_at(worker, empty)
            halls[crowded] += 1
            halls[empty] -= 1

    def _staff_gas(self, refinery: SimUnit, lacking: int) -> None:
        side = self._side
        if lacking > 0:
            for worker in nearest_free(side.miners(), refinery)[:lacking]:
                side.order(worker, GATHER, refinery)
        elif lacking < 0:
            gas_workers = [
                w for w in side.workers if w.source is refinery and not (w.inside or w.carried)
            ]
            for worker in gas_workers[:-lacking]:
                self._mine_at(worker, min(side.player.halls, key=worker.distance, default=None))

    def _mine_at(self, worker: SimUnit, hall: SimUnit | None) -> None:
        world = self._side.world
        if fields := hall and world.fields_near(hall):
            self._side.order(worker, GATHER, min(fields, key=lambda field: field.free_at))
        elif world.minerals and self._side.player.halls:
            self._side.order(worker, GATHER, min(world.minerals, key=worker.distance))
