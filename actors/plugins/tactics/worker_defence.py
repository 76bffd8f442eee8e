"""Workers fight when the army alone would lose a mineral line, and run when they would lose too."""

from bisect import bisect_left

from actors.analysis.measures import near_to
from actors.plugins.behaviour import Behaviour
from actors.plugins.strength import force_of
from actors.plugins.tactics.battlefield import Battlefield, nearest, within
from protocol.catalogue import Category
from protocol.odds import odds
from protocol.snapshot import Unit

ALARM_RADIUS = 9
LEASH = 13  # Once pulled, workers chase no further than this from their town hall.
CANNON_RADIUS = 18
HELP_RADIUS = 16
SAFE_ODDS = 1.1
WANTED_ODDS = 1.5
HOPELESS_ODDS = 0.6
ON_A_CANNON = 4
WOUNDED = 10  # With no more life than this, a worker goes back to mining.
FLEE_RADIUS = 7


class WorkerDefence(Behaviour[Battlefield]):
    _pulled: frozenset[int] = frozenset()

    def act(self, field: Battlefield) -> None:
        away = set(field.claimed)
        for hall in field.halls if field.intruders else ():
            if hall.ready and within(CANNON_RADIUS, hall.pos, field.intruders):
                workers = within(CANNON_RADIUS, hall.pos, field.snapshot.ours(Category.WORKER))
                free = [u for u in workers if u.tag not in field.claimed and not _is_building(u)]
                self._defend(hall, free, field)
        self._pulled = frozenset(field.claimed - away)

    def _defend(self, hall: Unit, workers: list[Unit], field: Battlefield) -> None:
        radius = LEASH if any(worker.tag in self._pulled for worker in workers) else ALARM_RADIUS
        raiders = [u for u in within(radius, hall.pos, field.intruders) if not u.type.is_structure]
        if not raiders:
            self._stop_cannons(hall, workers, field)
            return
        guards = force_of(within(HELP_RADIUS, hall.pos, (*field.fighters, *field.defences)))
        theirs = force_of(within(HELP_RADIUS, hall.pos, field.intruders))

        def odds_with(number: int) -> float:
            return odds(guards | {self.race_data.worker: number}, theirs)

        if odds_with(0) >= SAFE_ODDS:
            return
        targets = [foe for foe in raiders if not (foe.type.flying or foe.hidden)]
        fit = [worker for worker in workers if worker.health + worker.shields > WOUNDED]
        refuges = [h for h in field.halls if h.ready and not within(LEASH, h.pos, field.intruders)]
        if refuges and (not targets or odds_with(len(fit)) < HOPELESS_ODDS):
            armed = [foe for foe in raiders if foe.type.hits_ground]
            for worker in near_to(armed, workers, FLEE_RADIUS):
                field.order(worker, "MOVE", nearest(hall.pos, refuges).pos)
        elif targets:
            enough = max(2, bisect_left(range(len(fit)), WANTED_ODDS, key=odds_with))
            for worker in self._best_defenders(fit, targets)[:enough]:
                field.order(worker, "ATTACK", nearest(worker.pos, targets).pos)

    def _stop_cannons(self, hall: Unit, workers: list[Unit], field: Battlefield) -> None:
        near = within(CANNON_RADIUS, hall.pos, field.intruders)
        for site in (foe for foe in near if foe.type.is_structure and not foe.ready):
            free = [worker for worker in workers if worker.tag not in field.claimed]
            for worker in self._best_defenders(free, [site])[:ON_A_CANNON]:
                field.order(worker, "ATTACK", site.tag)

    def _best_defenders(self, workers: list[Unit], targets: list[Unit]) -> list[Unit]:
        """Those already fighting, then the nearest."""
        return sorted(
            workers,
            key=lambda unit: (unit.tag not in self._pulled, unit.pos.distance(targets[0].pos)),
        )


def _is_building(worker: Unit) -> bool:
    return bool(worker.orders and worker.orders[0].product)
