"""Advancing the game.

Time passes in slices of several loops. Whatever finishes within a slice hands its leftover time
to what comes next, so income and rates of fire do not depend on the length of the slices.
"""

from collections.abc import Sequence

from protocol.catalogue import Category
from protocol.clock import TICK_LOOPS
from sc2sim.engine.blockers import blockers_for
from sc2sim.engine.buffs import PAUSING
from sc2sim.engine.combat import skirmish
from sc2sim.engine.crowding import spread_out
from sc2sim.engine.deaths import remove_dead
from sc2sim.engine.entities import Failure, SimPlayer, SimUnit
from sc2sim.engine.orders import RefusalError
from sc2sim.engine.power import refresh_power
from sc2sim.engine.shots import land_shots
from sc2sim.engine.targeting import find_targets
from sc2sim.engine.upkeep import CHORES, apply_upkeep, run_zones
from sc2sim.engine.vision import update_vision
from sc2sim.engine.world import World

LONGEST_SLICE = TICK_LOOPS
CREEP_PERIOD = 56
CROWDING_PERIOD = 33  # Away from a fight, where it matters less.


def advance(world: World, loops: int, observers: Sequence[SimPlayer]) -> None:
    """Run one slice. Players not in `observers` need `update_vision` before the next."""
    world.begin_slice(loops)
    for player in world.players:
        find_targets(player)
    if world.shots:
        land_shots(world)
    for player in world.players[:: 1 if world.slices % 2 else -1]:
        fields = [(*zone.pos, zone.radius) for zone in world.zones if zone.effect == "FORCEFIELD"]
        world.blockers = blockers_for(world.ground, player, world.enemy_of(player), fields)
        _take_turns(world, player, loops)
    world.blockers = None
    if world.zones:
        run_zones(world)
    _spread_out(world, loops)
    _update_derived_state(world, creep=world.loop % CREEP_PERIOD < loops)
    for player in observers:
        update_vision(world, player)


def settle(world: World) -> None:
    """Update deaths, power, creep and vision, without time passing."""
    _update_derived_state(world, creep=True)
    for player in world.players:
        update_vision(world, player)


def defeated(player: SimPlayer) -> bool:
    return not any(
        unit.kind.footprint and unit.kind.category is not Category.TRANSIENT
        for unit in player.units.values()
    )


def _update_derived_state(world: World, *, creep: bool) -> None:
    remove_dead(world)
    if world.power_changed:
        refresh_power(world)
    if creep:
        world.creep.grow(world.units.values(), world.loop)


def _spread_out(world: World, loops: int) -> None:
    first, second = world.players
    if world.loop % CROWDING_PERIOD < loops:
        spread_out(world, (*first.units.values(), *second.units.values()), CROWDING_PERIOD)
    elif any(unit.engaged for unit in (*first.fighting, *second.fighting)):
        met = dict.fromkeys((*first.fighting, *second.fighting, *first.in_sight, *second.in_sight))
        spread_out(world, (unit for unit in met if unit.alive), loops)


def _take_turns(world: World, player: SimPlayer, loops: int) -> None:
    """Most units are whole, and idle or waiting, so those are passed over at little cost."""
    end = world.loop
    for unit in list(player.units.values()):
        if not unit.alive:
            continue
        stats, kind = unit.stats, unit.kind
        if (
            unit.buffs
            or unit.health < stats.health
            or unit.shields < kind.shields
            or kind.energy
            or unit.expires <= end
            or unit.progress < 1
            or kind.name in CHORES
        ):
            apply_upkeep(world, unit, loops)
            if unit.progress < 1 or (unit.buffs and not PAUSING.isdisjoint(unit.buffs)):
                continue
        if (
            unit.orders[0].waits_until <= end
            if unit.orders
            else unit.nearby or unit.engaged or unit.firm
        ):
            _act(world, unit, loops)
        for passenger in unit.passengers:
            passenger.x, passenger.y = unit.x, unit.y


def _act(world: World, unit: SimUnit, dt: float) -> None:
    orders = unit.orders
    while orders:
        order = orders[0]
        try:
            left = order.ability.run(world, unit, order, dt)
        except RefusalError as refusal:
            unit.player.failures.append(Failure(unit.tag, order.ability.id, refusal.result))
            unit.cancel(order)
            continue
        if left is None:
            return
        if order in orders:
            orders.remove(order)
        if not unit.alive:
            return
        dt = left
    if unit.stats.fights_unbidden:
        if unit.inside is None:
            if not skirmish(world, unit, dt, chase=True):
                unit.firm = False
        elif unit.inside.kind.name == "BUNKER":
            skirmish(world, unit, dt, chase=False)
