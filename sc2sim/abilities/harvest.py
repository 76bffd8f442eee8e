"""Mining. A resource serves one worker at a time, and saturation follows from the queue."""

from collections import Counter
from typing import NamedTuple

from protocol.catalogue import Category
from sc2sim.abilities.mining_trips import walk_to
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimOrder, SimPlayer, SimUnit, Target
from sc2sim.engine.orders import Ability, require, unit_in
from sc2sim.engine.world import World

MINERAL_LOOPS, GAS_LOOPS, MULE_LOOPS = 46.0, 33.5, 100.0
# Workers here have no inertia. Turning and gathering speed are one pause before the way home, and
# slowing down is one at each end, which a worker that is moved there ("speed mining") is spared.
MINERAL_PAUSE, GAS_PAUSE, BRAKING = 26.0, 18.0, 6.0
LOADED_PAUSE = 8.0  # At a field, before one that came with a load turns for home.
MINERAL_LOAD, RICH_MINERAL_LOAD, MULE_LOAD, GAS_LOAD, RICH_GAS_LOAD = 5, 7, 25, 4, 8
PATIENCE = 8.0  # A worker that would wait longer looks for a quieter field.


class Staffing(NamedTuple):
    assigned: int
    ideal: int


def is_gas(source: SimUnit) -> bool:
    return source.kind.category is Category.GAS


def deposit_of(source: SimUnit) -> SimUnit:
    """What holds the resources: the field itself, or the geyser under a gas building."""
    return source.geyser or source


def harvestable(world: World, worker: SimUnit, target: SimUnit) -> bool:
    if is_gas(target):
        return target.player is worker.player and worker.kind.name != "MULE"
    return target in world.minerals


def nearest_hall(player: SimPlayer, place: SimUnit) -> SimUnit | None:
    return min(player.halls, key=place.distance, default=None)


def staffing(world: World, player: SimPlayer) -> dict[SimUnit, Staffing]:
    """For each finished town hall and gas building."""
    working = _count_miners(player)
    places = {
        unit: Staffing(working[unit], 3 if deposit_of(unit).contents else 0)
        for unit in player.units.values()
        if unit.geyser and unit.ready
    }
    taken: set[SimUnit] = set()
    for hall in player.halls:
        fields = [field for field in world.fields_near(hall) if field not in taken]
        taken.update(fields)
        places[hall] = Staffing(sum(working[field] for field in fields), 2 * len(fields))
    return places


class Gather(Ability):
    aim = Aim.UNIT
    harvests = True

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        source = unit_in(target)
        require(source not in world.geysers or source.gas_building, "MustBuildRefineryFirst")
        require(harvestable(world, unit, source.gas_building or source), "MustTargetResources")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        source = unit_in(target).gas_building or unit_in(target)
        super().issue(world, unit, source, queue=queue)
        if unit.orders[0].target is source:
            unit.source = source

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if not order.begun:
            left = self._queue_up(world, unit, order, dt)
            if not order.begun:
                return left
        source = unit_in(order.target)
        if order.until > world.loop:
            if source.geyser and order.until - GAS_LOOPS <= world.loop:
                unit.inside = source
            enters = source.geyser and not unit.inside
            order.waits_until = order.until - GAS_LOOPS if enters else order.until
            return None
        unit.inside = None
        if source.alive and deposit_of(source).contents:
            _take(world, unit, source)
            unit.sets_off_at = order.until + (GAS_PAUSE if source.geyser else MINERAL_PAUSE)
        if len(unit.orders) == 1:
            unit.orders.append(SimOrder(RETURN[unit.kind.name], world, direct=True))
        return min(dt, world.loop - order.until)

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        source = unit_in(order.target)
        if order.begun and source.free_at == order.until:
            source.free_at = world.loop
        if unit.inside is source:
            unit.inside = None

    def _queue_up(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        source = unit.source = unit_in(order.target)
        if not (source.alive and deposit_of(source).contents):
            others = [] if is_gas(source) else world.fields_near(source)
            if not others:
                return dt
            source = order.target = unit.source = min(others, key=lambda field: field.free_at)
        left = walk_to(world, unit, order, source, dt)
        if left is None or not source.ready:
            return None
        now = world.loop - left + BRAKING * order.brakes
        if unit.carried and unit.carried_resource == _resource_of(source):  # The other is dropped.
            order.until = order.until or now + LOADED_PAUSE
            if order.until > world.loop:
                return None
            unit.orders.insert(1, SimOrder(RETURN[unit.kind.name], world, direct=True))
            return min(left, world.loop - order.until)
        if unit.kind.name == "MULE":
            order.begun, order.until = True, now + MULE_LOOPS
            return None
        if source.free_at > now + PATIENCE and not source.geyser and not order.until:
            order.until = now  # It looks round only once a trip.
            order.target = _quieter_field(world, unit, source)
            if order.target is not source:
                return self._queue_up(world, unit, order, left)
        order.begun = True
        work = GAS_LOOPS if source.geyser else MINERAL_LOOPS
        order.until = source.free_at = max(now, source.free_at) + work
        return None


class Return(Ability):
    harvests = True

    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.carried, "CantFindDropOff")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if queue or not (unit.orders and unit.orders[0].ability is self):
            super().issue(world, unit, target, queue=queue)

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if unit.carried and not order.begun:
            hall = order.target
            if not (isinstance(hall, SimUnit) and hall.alive and hall.rooted):
                hall = order.target = nearest_hall(unit.player, unit)
            if hall is None or unit.sets_off_at >= world.loop:
                order.waits_until = unit.sets_off_at
                return None
            left = walk_to(world, unit, order, hall, min(dt, world.loop - unit.sets_off_at))
            if left is None:
                return None
            order.begun, order.until = True, world.loop - left + BRAKING * order.brakes
        if order.begun:
            if order.until > world.loop:
                order.waits_until = order.until
                return None
            dt = min(dt, world.loop - order.until)
            _deliver(unit, order.until)
        if len(unit.orders) == 1 and unit.source:
            unit.orders.append(SimOrder(GATHER[unit.kind.name], world, unit.source, direct=True))
        return dt


def _quieter_field(world: World, worker: SimUnit, field: SimUnit) -> SimUnit:
    """The nearest that would still have fewer workers than this one, or else this one."""
    player = worker.player
    if player.miners_counted_at != world.slices:
        player.miners_on, player.miners_counted_at = _count_miners(player), world.slices
    miners_on = player.miners_on
    quieter = (
        other for other in world.fields_near(field) if miners_on[other] + 1 < miners_on[field]
    )
    chosen = min(
        quieter, key=lambda other: (miners_on[other], worker.distance(other)), default=field
    )
    miners_on[field] -= 1
    miners_on[chosen] += 1
    return chosen


def _count_miners(player: SimPlayer) -> Counter[SimUnit]:
    return Counter(
        unit.source
        for unit in player.units.values()
        if unit.source and unit.orders and unit.orders[0].ability.harvests and unit.kind.supply
    )


def _resource_of(source: SimUnit) -> str:
    return "vespene" if is_gas(source) else "minerals"


def _take(world: World, worker: SimUnit, source: SimUnit) -> None:
    deposit = deposit_of(source)
    rich = "RICH" in deposit.kind.name
    if is_gas(source):
        load = RICH_GAS_LOAD if rich else GAS_LOAD
    else:
        load = RICH_MINERAL_LOAD if rich else MINERAL_LOAD
    worker.carried_resource = _resource_of(source)
    worker.carried = min(deposit.contents, MULE_LOAD if worker.kind.name == "MULE" else load)
    deposit.contents -= worker.carried
    if not deposit.contents:
        worker.player.alerts.append("VespeneExhausted" if is_gas(source) else "MineralsExhausted")
        if not is_gas(source):
            world.remove(deposit)


def _deliver(worker: SimUnit, loop: float) -> None:
    player = worker.player
    if worker.carried_resource == "vespene":
        player.gas += worker.carried
    else:
        player.minerals += worker.carried
    player.score.collect(worker.carried_resource, worker.carried, loop)
    worker.carried = 0


HARVESTERS = ("PROBE", "SCV", "DRONE", "MULE")
GATHER = {kind: Gather(f"HARVEST_GATHER_{kind}") for kind in HARVESTERS}
RETURN = {kind: Return(f"HARVEST_RETURN_{kind}") for kind in HARVESTERS}
