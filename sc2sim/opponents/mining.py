"""Assigns workers to minerals and gas."""

from protocol.catalogue import Category
from sc2sim.abilities.harvest import staffing
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import BASE_RADIUS
from sc2sim.opponents.side import Side, nearest_free

MOVES_AT_ONCE = 6
GATHER = "HARVEST_GATHER"


class OpponentMining:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._unsafe: list[SimUnit] = []

    def evacuate(self, halls: list[SimUnit]) -> None:
        """Their workers mine elsewhere until the next call that leaves them out."""
        self._unsafe = halls
        havens = self._havens()
        for hall in halls if havens else ():
            haven = min(havens, key=lambda each: each.distance(self._side.player.start))
            for worker in self._side.workers:
                at_risk = worker.source and worker.source.distance(hall) < BASE_RADIUS
                if at_risk and worker.orders and worker.orders[0].ability.harvests:
                    self._mine_at(worker, haven)

    def _havens(self) -> list[SimUnit]:
        halls, world = self._side.player.halls, self._side.world
        return [hall for hall in halls if hall not in self._unsafe and world.fields_near(hall)]

    def assign_idle(self) -> None:
        side = self._side
        for worker in side.workers:
            if not worker.orders and worker.alive and worker not in side.busy:
                self._mine_at(worker, min(self._havens(), key=worker.distance, default=None))

    def balance(self, on_gas: int) -> None:
        """With at most `on_gas` workers on gas."""
        side = self._side
        staffed = staffing(side.world, side.player)
        halls = {
            p: s.ideal - s.assigned
            for p, s in staffed.items()
            if p.kind.category is not Category.GAS and p not in self._unsafe
        }
        for place, (assigned, ideal) in staffed.items():
            if place.kind.category is Category.GAS:
                served = any(place.distance(hall) < 12 for hall in halls)
                wanted = min(ideal * served, on_gas)
                on_gas -= wanted
                self._staff_gas(place, wanted - assigned)
        for _ in range(MOVES_AT_ONCE if halls and not side.shut_in else 0):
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
                self._mine_at(worker, min(self._havens(), key=worker.distance, default=None))

    def _mine_at(self, worker: SimUnit, hall: SimUnit | None) -> None:
        world = self._side.world
        if fields := hall and world.fields_near(hall):
            self._side.order(worker, GATHER, min(fields, key=lambda field: field.free_at))
        elif world.minerals and self._side.player.halls:
            self._side.order(worker, GATHER, min(world.minerals, key=worker.distance))
