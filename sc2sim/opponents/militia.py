"""Workers that fight: against workers, against buildings in the base, and as a last resort."""

from protocol.catalogue import Category
from protocol.clock import loops
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill

EARLY = loops(330)
MINERAL_LINE = 9
LEASH = 26
TO_A_STRUCTURE = 4
TOO_HURT = 11
WORTH = 35  # What a worker is worth in a fight, in the price of army units.


class OpponentMilitia:
    def __init__(self, side: Side, intel: OpponentIntel, skill: Skill) -> None:
        self._side, self._intel, self._skill = side, intel, skill
        self._members: list[SimUnit] = []

    def muster(self) -> None:
        side = self._side
        needs = self._needs()
        if not needs and not self._members:
            return
        pool = [unit for unit in self._members if unit.alive]
        side.busy.difference_update(self._members)
        pool += [worker for worker in side.miners() if worker not in pool]
        fit = [worker for worker in pool if worker.health + worker.shields > TOO_HURT]
        pool = fit if len(fit) >= sum(number for _, number in needs) else pool
        called = []
        for foe, number in needs:
            pool.sort(key=foe.distance)
            squad = [worker for worker in pool[:number] if worker.distance(foe) < LEASH]
            pool = pool[len(squad) :]
            called += squad
            for worker in squad:
                if foe.rooted:
                    side.order(worker, "ATTACK_ATTACK", foe)
                elif not worker.engaged:
                    side.order(worker, "ATTACK_ATTACK", foe.pos)
        for worker in self._members:
            if worker not in called:
                side.order(worker, "STOP")
        self._members = called
        side.busy.update(called)

    def _needs(self) -> list[tuple[SimUnit, int]]:
        """Each enemy to go for, with how many workers."""
        side = self._side
        intruders = [unit for unit in self._intel.intruders if not unit.kind.flying]
        if not intruders:
            return []
        needs = []
        if self._skill.judges and side.world.loop < EARLY and side.army_supply < 6:
            rising = [unit for unit in intruders if unit.rooted and not unit.ready]
            rising.sort(key=lambda unit: unit.kind.category is not Category.DEFENCE)
            if not any(unit.rooted and unit.ready and unit.stats.ground for unit in intruders):
                needs = [
                    (u, TO_A_STRUCTURE) for u in rising[:3] if u.kind.category is not Category.GAS
                ]
        inside = [
            unit
            for unit in intruders
            if unit.stats.ground
            and not unit.rooted
            and any(unit.distance(hall) < MINERAL_LINE for hall in side.player.halls)
        ]
        theirs = sum(unit.kind.value for unit in inside)
        if len(inside) == 1 and inside[0].kind.category is Category.WORKER:
            return needs + [(inside[0], 2)] * (inside[0].engaged is not None)
        ours = sum(u.kind.value for u in side.army if inside and u.distance(inside[0]) < 15)
        number = round((1.2 * theirs - ours) / WORTH)
        hopeless = number > 1.6 * len(side.workers) and len(side.player.halls) > 1
        if theirs > ours and not hopeless:
            needs.insert(0, (inside[0], number))
        return needs
