"""Automatic healing by Medivacs and Shield Batteries."""

from collections.abc import Callable

from protocol.clock import LOOPS_PER_SECOND, loops
from sc2sim.engine.damage import restore
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import World

HEAL_RANGE, HEAL_RATE = 4, 12.6 / LOOPS_PER_SECOND
BATTERY_RANGE, BATTERY_RATE = 6, 50.4 / LOOPS_PER_SECOND
LOOK_AGAIN = loops(0.9)


def heal(world: World, medivac: SimUnit, dt: float) -> None:
    if patient := _tend(world, medivac, HEAL_RANGE, _unattended):
        patient.healer = medivac
        medivac.energy -= restore(patient, health=min(HEAL_RATE * dt, medivac.energy * 4)) / 4


def recharge(world: World, battery: SimUnit, dt: float) -> None:
    if battery.powered and (unit := _tend(world, battery, BATTERY_RANGE, rechargeable)):
        if "BATTERYOVERCHARGE" in battery.buffs:
            restore(unit, shields=BATTERY_RATE * world.patch.mechanics.overcharge_rate * dt)
        else:
            battery.energy -= restore(unit, shields=min(BATTERY_RATE * dt, battery.energy * 3)) / 3


def healable(medivac: SimUnit, unit: SimUnit) -> bool:
    hurt = 0 < unit.health < unit.stats.health
    return hurt and unit.player is medivac.player and "biological" in unit.kind.attributes


def _unattended(medivac: SimUnit, unit: SimUnit) -> bool:
    """Two cannot heal the same unit."""
    other = unit.healer
    taken = other and other is not medivac and other.alive and other.engaged is unit
    return not taken and healable(medivac, unit)


def rechargeable(battery: SimUnit, unit: SimUnit) -> bool:
    drained = unit.shields < unit.kind.shields and unit.player is battery.player
    return drained and unit.ready and (not unit.rooted or unit.stats.reach > 0)


def _tend(
    world: World, carer: SimUnit, reach: float, needs: Callable[[SimUnit, SimUnit], bool]
) -> SimUnit | None:
    """It stays with one unit until that is well. Finding none, it waits before it looks again."""
    unit = carer.engaged
    if unit and unit.alive and not unit.inside and needs(carer, unit) and carer.gap(unit) <= reach:
        return unit
    carer.engaged = None
    if carer.toggled:  # Its one autocast is off.
        return None
    if carer.seeks_heal_target_at <= world.loop and carer.player.hurt_in >= world.slices - 1:
        nearby = world.near(carer.x, carer.y, reach + carer.extent)
        carer.engaged = next((unit for unit in nearby if needs(carer, unit)), None)
        carer.seeks_heal_target_at = 0 if carer.engaged else world.loop + LOOK_AGAIN
    return carer.engaged
