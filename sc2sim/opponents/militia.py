"""Workers that fight: against workers, against buildings in the base, and as a last resort."""

from protocol.catalogue import Category
from protocol.clock import loops
from protocol.geometry import is_near
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.side import Side, value_of
from sc2sim.opponents.skill import Skill

EARLY = loops(330)
MINERAL_LINE = 10
LEASH = 26
LEASH_TO_A_STRUCTURE = 42
TO_A_STRUCTURE = 4
COVERED = 10
TOO_HURT = 11
WORTH = 35  # What a worker is worth in a fight, in the price of army units.


class OpponentMilitia:
    def __init__(self, side: Side, intel: OpponentIntel, skill: Skill) -> None:
        self._side, self._intel, self._skill = side, intel, skill
        self._members: list[SimUnit] = []
        self.given_up: list[SimUnit] = []  # The town halls whose workers had better run.

    def muster(self) -> None:
        side = self._side
        needs = self._needs()
        if not needs and not self._members:
            return
        pool = [unit for unit in self._members if unit.alive]
        side.busy.difference_update(self._members)
        pool += [worker for worker in side.miners() if worker not in pool]
        wanted = sum(number for _, number in needs)
        if wanted > len(pool):
            pool += self._down_tools([each for each in side.workers if each not in pool])
        fit = [worker for worker in pool if worker.health + worker.shields > TOO_HURT]
        pool = fit if len(fit) >= wanted else pool
        called = []
        for foe, number in needs:
            pool.sort(key=foe.distance)
            leash = LEASH_TO_A_STRUCTURE if foe.rooted else LEASH
            squad = [worker for worker in pool[:number] if worker.distance(foe) < leash]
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

    def _down_tools(self, workers: list[SimUnit]) -> list[SimUnit]:
        """Against a worker rush, builders and gas miners fight too."""
        side = self._side
        if any(unit.kind.category is not Category.WORKER for unit in self._intel.intruders):
            return []
        able = [each for each in workers if each.alive and not (each.inside or each in side.busy)]
        for worker in able:
            if worker.orders and worker.orders[0].site:
                side.order(worker, "HALT_TERRANBUILD")
        return able

    def _needs(self) -> list[tuple[SimUnit, int]]:
        """Each enemy to go for, with how many workers."""
        intruders = self._intel.intruders
        self.given_up = []
        if not intruders:
            return []
        needs = [need for hall in self._side.player.halls for need in self._to_hold(hall)]
        return needs + self._to_pull_down(intruders)

    def _to_pull_down(self, intruders: list[SimUnit]) -> list[tuple[SimUnit, int]]:
        """Pylons, and whatever is still rising, unless a finished Cannon or the like covers it."""
        side = self._side
        if not self._skill.judges or side.world.loop > EARLY or side.army_supply >= 6:
            return []
        known = side.player.remembered.values()
        guns = [each.pos for each in known if each.kind.hits_ground and each.progress >= 1]
        rising = [
            unit
            for unit in intruders
            if unit.rooted
            and (not unit.ready or unit.kind.name == "PYLON")
            and unit.kind.category is not Category.GAS
            and not is_near(unit.pos, guns, COVERED)
        ]
        rising.sort(key=lambda unit: unit.kind.category is not Category.DEFENCE)
        return [(unit, TO_A_STRUCTURE) for unit in rising[:3]]

    def _to_hold(self, hall: SimUnit) -> list[tuple[SimUnit, int]]:
        side, intel = self._side, self._intel
        inside = [
            unit
            for unit in (*intel.intruders, *intel.hidden)
            if unit.stats.ground and not unit.rooted and unit.distance(hall) < MINERAL_LINE
        ]
        if not inside:
            return []
        if len(inside) == 1 and inside[0].kind.category is Category.WORKER:
            return [(inside[0], 2)] * (inside[0].engaged is not None)
        theirs = value_of(inside)
        ours = value_of(u for u in side.army if u.distance(inside[0]) < 15)
        walkers = [unit for unit in inside if unit.exposed and not unit.kind.flying]
        if theirs <= ours and all(unit.exposed for unit in inside):
            return []
        number = round((1.2 * theirs - ours) / WORTH)
        can_run = len(side.player.halls) > 1
        at_hand = sum(worker.distance(hall) < LEASH for worker in side.workers)
        hopeless = not walkers or number > (0.9 if self._skill.adapts else 1.6) * at_hand
        if not (hopeless and (can_run or not walkers)):
            return [(walkers[0], number)]
        if self._skill.adapts and can_run:
            self.given_up.append(hall)
        return []
