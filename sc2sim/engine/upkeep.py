"""What happens to units with no order given: growth, recovery, larvae and lingering spells."""

from collections.abc import Callable
from math import cos, sin, tau

from protocol.catalogue import Race
from protocol.clock import LOOPS_PER_SECOND, loops
from protocol.geometry import Point
from sc2sim.engine.damage import restore, wound
from sc2sim.engine.unit import Unit
from sc2sim.engine.world import World

ENERGY_GAIN = 0.7875 / LOOPS_PER_SECOND
SHIELD_GAIN = 2.8 / LOOPS_PER_SECOND
SHIELD_DELAY = loops(7.14)
ZERG_HEALING = 0.38 / LOOPS_PER_SECOND
QUICK_HEALING = {"ROACHBURROWED": 7.0, "MUTALISK": 1.4, "REAPER": 2.8}  # A second.
BURNING = 3 / LOOPS_PER_SECOND
# Energy a second, for what lasts until it is switched off.
DRAINS = {"BANSHEECLOAK": 1.3, "GHOSTCLOAK": 1.3, "ORACLEWEAPON": 1.96}
CLOAKS = ("BANSHEECLOAK", "GHOSTCLOAK")
CHRONO, CHRONO_GAIN = "CHRONOBOOSTENERGYCOST", 0.5
INJECT, INJECT_LOOPS, INJECTED_LARVAE = "QUEENSPAWNLARVATIMER", 640, 3
LARVA_LOOPS, IDLE_LARVAE, MOST_LARVAE = 240, 3, 19
GUARDIAN_RADIUS = 4.5
HEAL_RANGE, HEAL_RATE = 4, 12.6 / LOOPS_PER_SECOND
BATTERY_RANGE, BATTERY_RATE = 6, 50.4 / LOOPS_PER_SECOND
LOOK_AGAIN = loops(1)
HATCHERIES = ("HATCHERY", "LAIR", "HIVE")


def keep_up(world: World, unit: Unit, dt: float) -> None:
    kind = unit.kind
    if unit.progress < 1:
        if unit.growth:
            world.build_up(unit, unit.growth * dt)
        return
    if unit.buffs:
        _wear_off(world, unit, dt)
    if unit.energy < kind.energy:
        unit.energy = min(kind.energy, unit.energy + ENERGY_GAIN * dt)
    if unit.shields < kind.shields and world.loop - unit.hurt_at >= SHIELD_DELAY:
        unit.shields = min(kind.shields, unit.shields + SHIELD_GAIN * dt)
    if 0 < unit.health < unit.stats.health:
        _mend(world, unit, dt)
    if world.loop >= unit.expires:
        world.dying.setdefault(unit, None)
    if chore := CHORES.get(kind.name):
        chore(world, unit, dt)


def run_zones(world: World) -> None:
    for zone in world.zones:
        while zone.repeats and zone.due <= world.loop:
            if zone.strike:
                zone.strike(world, zone)
            zone.repeats -= 1
            zone.due += zone.period
    world.zones = [zone for zone in world.zones if zone.repeats]


def hatch_larva(world: World, hatchery: Unit) -> None:
    angle = tau * world.random.uniform(0.65, 0.85)
    place = Point(hatchery.x + 3 * cos(angle), hatchery.y + 3 * sin(angle))
    world.spawn("LARVA", hatchery.player, world.ground.clamp(*place)).parent = hatchery


def switch_off(unit: Unit, buff: str) -> None:
    del unit.buffs[buff]
    if buff in CLOAKS:
        unit.cloaked = False


def _wear_off(world: World, unit: Unit, dt: float) -> None:
    for buff, end in list(unit.buffs.items()):
        if buff in DRAINS:
            unit.energy -= (DRAINS[buff] / LOOPS_PER_SECOND + ENERGY_GAIN) * dt
            if unit.energy < 0:
                unit.energy, end = 0, 0
        elif buff == CHRONO and "WARP" in unit.cooldowns:
            unit.cooldowns["WARP"] -= CHRONO_GAIN * dt
        elif buff == "GUARDIANSHIELD" and unit.kind.name == "SENTRY":
            _guard(world, unit)
        if end <= world.loop:
            switch_off(unit, buff)
            if buff == INJECT:
                _finish_inject(world, unit, end)


def _finish_inject(world: World, hatchery: Unit, loop: float) -> None:
    for _ in range(min(INJECTED_LARVAE, MOST_LARVAE - _larvae(world, hatchery))):
        hatch_larva(world, hatchery)
    hatchery.player.alerts.append("LarvaHatched")
    hatchery.injects -= 1
    if hatchery.injects:
        hatchery.buffs[INJECT] = loop + INJECT_LOOPS


def _guard(world: World, sentry: Unit) -> None:
    for unit in world.near(sentry.x, sentry.y, GUARDIAN_RADIUS):
        if unit.player is sentry.player and unit.kind.name != "SENTRY":
            unit.buffs["GUARDIANSHIELD"] = world.loop + loops(1)


def _mend(world: World, unit: Unit, dt: float) -> None:
    kind = unit.kind
    if kind.name in QUICK_HEALING:
        resting = kind.race is Race.ZERG or world.loop - unit.hurt_at >= SHIELD_DELAY
        gain = QUICK_HEALING[kind.name] / LOOPS_PER_SECOND * resting
        unit.health = min(unit.stats.health, unit.health + gain * dt)
    elif kind.race is Race.ZERG:
        unit.health = min(unit.stats.health, unit.health + ZERG_HEALING * dt)
    elif kind.race is Race.TERRAN and kind.footprint and unit.health < unit.stats.health / 3:
        wound(world, unit, BURNING * dt, world.enemy_of(unit.player))


def _larvae(world: World, hatchery: Unit) -> int:
    around = world.near(hatchery.x, hatchery.y, 4)
    return sum(unit.parent is hatchery and unit.kind.name == "LARVA" for unit in around)


def _breed(world: World, hatchery: Unit, dt: float) -> None:
    """The clock for the next larva stands still while there are three."""
    if hatchery.free_at > world.loop:
        return
    if _larvae(world, hatchery) >= IDLE_LARVAE:
        hatchery.free_at = 0
    elif hatchery.free_at or hatchery.born == world.loop:
        hatch_larva(world, hatchery)
        full = _larvae(world, hatchery) >= IDLE_LARVAE
        hatchery.free_at = 0 if full else (hatchery.free_at or world.loop) + LARVA_LOOPS
    else:
        hatchery.free_at = world.loop - dt + LARVA_LOOPS


def _heal(world: World, medivac: Unit, dt: float) -> None:
    if patient := _tend(world, medivac, HEAL_RANGE, healable):
        medivac.energy -= restore(patient, health=min(HEAL_RATE * dt, medivac.energy * 4)) / 4


def _recharge(world: World, battery: Unit, dt: float) -> None:
    if battery.powered and (unit := _tend(world, battery, BATTERY_RANGE, rechargeable)):
        battery.energy -= restore(unit, shields=min(BATTERY_RATE * dt, battery.energy * 3)) / 3


def healable(medivac: Unit, unit: Unit) -> bool:
    hurt = 0 < unit.health < unit.stats.health
    return hurt and unit.player is medivac.player and "biological" in unit.kind.attributes


def rechargeable(battery: Unit, unit: Unit) -> bool:
    drained = unit.shields < unit.kind.shields and unit.player is battery.player
    return drained and unit.ready and (not unit.rooted or unit.stats.reach > 0)


def _tend(
    world: World, carer: Unit, reach: float, needs: Callable[[Unit, Unit], bool]
) -> Unit | None:
    """It stays with one unit until that is well. Finding none, it waits before it looks again."""
    unit = carer.engaged
    if unit and unit.alive and not unit.inside and needs(carer, unit) and carer.gap(unit) <= reach:
        return unit
    carer.engaged = None
    if carer.free_at <= world.loop:
        nearby = world.near(carer.x, carer.y, reach + carer.extent)
        carer.engaged = next((unit for unit in nearby if needs(carer, unit)), None)
        carer.free_at = 0 if carer.engaged else world.loop + LOOK_AGAIN
    return carer.engaged


def _take_root(world: World, tumour: Unit, dt: float) -> None:
    world.transform(tumour, "CREEPTUMORBURROWED")
    tumour.cooldowns["BUILD_CREEPTUMOR_TUMOR"] = world.loop + loops(13.6)


def _wither(world: World, larva: Unit, dt: float) -> None:
    if larva.parent and not larva.parent.alive:
        world.dying.setdefault(larva, None)


CHORES = {
    **dict.fromkeys(HATCHERIES, _breed),
    **dict.fromkeys(("CREEPTUMOR", "CREEPTUMORQUEEN"), _take_root),
    "LARVA": _wither,
    "MEDIVAC": _heal,
    "SHIELDBATTERY": _recharge,
}
