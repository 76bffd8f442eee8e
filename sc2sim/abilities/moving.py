"""Move, attack, patrol, hold and stop."""

from protocol.geometry import Point
from sc2sim.abilities.mining_trips import end_of_trip, hurry_to
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.combat import engage, skirmish
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import travel
from sc2sim.engine.orders import Ability, RefusalError, require
from sc2sim.engine.targeting import can_aim_at
from sc2sim.engine.world import World

FOLLOW_GAP = 0.3


class BasicOrder(Ability):
    def check(self, world: World, unit: SimUnit) -> None:
        """A unit that is warping in, or an Archon that is forming, keeps it for when it is done."""
        if unit.kind.footprint:
            super().check(world, unit)


class Move(BasicOrder):
    aim = Aim.POINT_OR_UNIT

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        target = order.target
        if isinstance(target, Point):
            if unit.source and (end := end_of_trip(world, unit, target)):
                return hurry_to(world, unit, end, target, dt)
            return travel(world, unit, target, dt)
        if target is None or not (can_aim_at(unit, target) or target in world.towers):
            return dt
        left = travel(world, unit, target, dt, unit.extent + target.extent + FOLLOW_GAP)
        return left if target.rooted or len(unit.orders) > 1 else None


class Attack(BasicOrder):
    aim = Aim.POINT_OR_UNIT
    fights = True

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        if isinstance(target, SimUnit) and unit.stats.reach:
            require(target is not unit, "CantTargetCaster")
            require(not (target.contents or target.invulnerable), "CantTargetInvulnerableUnits")
            other = "MustTargetGroundUnits" if target.kind.flying else "MustTargetAirUnits"
            require(unit.weapon_stats_against(target), other)
            known = can_aim_at(unit, target) or target.tag in unit.player.remembered
            require(known, "MustTargetVisibleUnit")

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        target = order.target
        if not isinstance(target, SimUnit):
            if target is None or not unit.stats.speed:
                return dt
            return None if occupied(world, unit, dt) else travel(world, unit, target, dt)
        if not (can_aim_at(unit, target) and unit.weapon_stats_against(target)):
            if target.alive and target.health > 0:  # Out of sight: go to where it was.
                order.target = target.pos
                return self.run(world, unit, order, dt)
            return dt
        unit.engaged = target
        engage(world, unit, target, dt, chase=unit.stats.speed > 0)
        out_of_reach = not unit.stats.speed and unit.gap(target) > unit.stats.reach
        return dt if out_of_reach else None


class Charge(Attack):
    """An attack by another name: Zealots charge by themselves."""

    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.player.has("CHARGE"), "TechRequirementsNotMet")
        require(unit.cooldowns.get("CHARGE", 0) <= world.loop, "Cooldown")


class FullHangar(Ability):
    """A Carrier builds its Interceptors by itself."""

    def check(self, world: World, unit: SimUnit) -> None:
        raise RefusalError("CantHoldAnyMoreAmmo")


class Patrol(BasicOrder):
    aim = Aim.POINT_OR_UNIT
    fights = True

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        place = target.pos if isinstance(target, SimUnit) else target
        super().issue(world, unit, place, queue=queue)
        if len(unit.orders) == 1:
            unit.orders.append(self.order(world, unit.pos))

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if order.target is None or occupied(world, unit, dt):
            return None
        if travel(world, unit, order.target, dt) is not None:
            unit.orders.append(unit.orders.pop(0))
        return None


class Hold(BasicOrder):
    fights = holds = True

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        world.stand_firm(unit)
        skirmish(world, unit, dt, chase=False)
        return dt if len(unit.orders) > 1 else None


class Stop(BasicOrder):
    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if not queue:
            unit.drop_orders()


def occupied(world: World, unit: SimUnit, dt: float) -> bool:
    """Whether it has stopped on its way, to fight or to heal."""
    if unit.stats.reach:
        return skirmish(world, unit, dt, chase=True)
    return unit.engaged is not None


MOVE = Move("MOVE_MOVE")
ATTACK = Attack("ATTACK_ATTACK")
PATROL = Patrol("PATROL_PATROL")
HOLD = Hold("HOLDPOSITION_HOLD")
STOP = Stop("STOP_STOP")
