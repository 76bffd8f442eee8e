"""What happens to units with no order given: growth, recovery and lingering spells."""

from protocol.catalogue import Race
from protocol.clock import LOOPS_PER_SECOND, loops
from sc2sim.engine.buffs import PAUSING, take_off
from sc2sim.engine.damage import restore, wound
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.hangars import fly_sortie, work_hangar
from sc2sim.engine.healing import heal, recharge
from sc2sim.engine.larvae import HATCHERIES, INJECT, breed, finish_inject, wither
from sc2sim.engine.summons import SUMMONS_CHORES
from sc2sim.engine.world import World

ENERGY_GAIN = 0.7875 / LOOPS_PER_SECOND
SHIELD_GAIN = 2.8 / LOOPS_PER_SECOND
SHIELD_DELAY = loops(7.14)
ZERG_HEALING = 0.38 / LOOPS_PER_SECOND
QUICK_HEALING = {"ROACHBURROWED": 7.0, "MUTALISK": 1.4, "REAPER": 2.8}  # A second.
BURNING = 3 / LOOPS_PER_SECOND
# Energy a second, for what lasts until it is switched off.
DRAINS = {"BANSHEECLOAK": 1.3, "GHOSTCLOAK": 1.3, "ORACLEWEAPON": 1.96}
CHRONO, CHRONO_GAIN = "CHRONOBOOSTENERGYCOST", 0.5
TRANSFUSION_LOOPS = loops(7.14)


def apply_upkeep(world: World, unit: SimUnit, dt: float) -> None:
    kind = unit.kind
    if unit.progress < 1:
        if unit.growth:
            world.build_up(unit, unit.growth * dt)
        return
    if unit.buffs:
        _expire_buffs(world, unit, dt)
    if unit.energy < kind.energy:
        unit.energy = min(kind.energy, unit.energy + ENERGY_GAIN * dt)
    if (unit.health < unit.stats.health or unit.shields < kind.shields) and (
        unit.stats.speed or unit.stats.reach or not kind.footprint
    ):
        unit.player.hurt_in = world.slices
    if unit.shields < kind.shields and world.loop - unit.hurt_at >= SHIELD_DELAY:
        unit.shields = min(kind.shields, unit.shields + SHIELD_GAIN * dt)
    if 0 < unit.health < unit.stats.health:
        _regenerate(world, unit, dt)
    if world.loop >= unit.expires:
        world.dying.setdefault(unit, None)
    if (chore := CHORES.get(kind.name)) and (not unit.buffs or PAUSING.isdisjoint(unit.buffs)):
        chore(world, unit, dt)


def run_zones(world: World) -> None:
    for zone in world.zones:
        while zone.repeats and zone.due <= world.loop:
            if zone.strike:
                zone.strike(world, zone)
            zone.repeats -= 1
            zone.due += zone.period
    world.zones = [zone for zone in world.zones if zone.repeats]


def _expire_buffs(world: World, unit: SimUnit, dt: float) -> None:
    for buff, end in list(unit.buffs.items()):
        if buff in DRAINS:
            unit.energy -= (DRAINS[buff] / LOOPS_PER_SECOND + ENERGY_GAIN) * dt
            if unit.energy < 0:
                unit.energy, end = 0, 0
        elif buff == CHRONO and "WARP" in unit.cooldowns:
            unit.cooldowns["WARP"] -= CHRONO_GAIN * dt
        elif buff == "GUARDIANSHIELD" and unit.kind.name == "SENTRY":
            _guard(world, unit)
        elif buff == "TRANSFUSION":
            mending = world.patch.mechanics.transfusion_over_time / TRANSFUSION_LOOPS
            restore(unit, health=mending * dt)
        if end <= world.loop:
            take_off(unit, buff)
            if buff == INJECT:
                finish_inject(world, unit, end)


def _guard(world: World, sentry: SimUnit) -> None:
    for unit in world.near(sentry.x, sentry.y, world.patch.mechanics.guardian_radius):
        if unit.player is sentry.player and unit.kind.name != "SENTRY":
            unit.buffs["GUARDIANSHIELD"] = world.loop + loops(1)


def _regenerate(world: World, unit: SimUnit, dt: float) -> None:
    kind = unit.kind
    if kind.name in QUICK_HEALING:
        resting = kind.race is Race.ZERG or world.loop - unit.hurt_at >= SHIELD_DELAY
        gain = QUICK_HEALING[kind.name] / LOOPS_PER_SECOND * resting
        unit.health = min(unit.stats.health, unit.health + gain * dt)
    elif kind.race is Race.ZERG:
        unit.health = min(unit.stats.health, unit.health + ZERG_HEALING * dt)
    elif kind.race is Race.TERRAN and kind.footprint and unit.health < unit.stats.health / 3:
        wound(world, unit, BURNING * dt, world.enemy_of(unit.player))


def _burrow_tumour(world: World, tumour: SimUnit, dt: float) -> None:
    world.transform(tumour, "CREEPTUMORBURROWED")
    tumour.cooldowns["BUILD_CREEPTUMOR_TUMOR"] = world.loop + loops(13.6)


CHORES = {
    **SUMMONS_CHORES,
    **dict.fromkeys(HATCHERIES, breed),
    **dict.fromkeys(("CREEPTUMOR", "CREEPTUMORQUEEN"), _burrow_tumour),
    "LARVA": wither,
    "CARRIER": work_hangar,
    "INTERCEPTOR": fly_sortie,
    "MEDIVAC": heal,
    "SHIELDBATTERY": recharge,
}
