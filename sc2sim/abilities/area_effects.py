"""What the spells do that strike an area, or linger. Times are seconds on the game's clock."""

from protocol.clock import TICK_LOOPS, loops
from sc2sim.abilities.spell import Cast, hostile
from sc2sim.engine.blockers import has_body
from sc2sim.engine.buffs import put_on
from sc2sim.engine.combat import is_armed
from sc2sim.engine.damage import wound
from sc2sim.engine.displacing import teleport
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.shots import strike
from sc2sim.engine.targeting import can_aim_at
from sc2sim.engine.world import World, Zone

STORM_STRIKES = 8
BILE_RADIUS = 0.5
FUNGAL_RADIUS = 2.25
CLOUD_RADIUS = 2
BOMB_RADIUS, BOMB_STRIKES = 3, 15
ANTI_ARMOR_RADIUS = 2.9
FORCE_FIELD_RADIUS = 1.7
SHROUD_RADIUS, TIME_WARP_RADIUS, REVELATION_RADIUS = 3.5, 4, 6
KNOCK_BACK = 2
RENEWAL = 4  # Loops from one to the next, of a buff that holds while a unit is in a zone.
LOCK_ON_SHOTS, LOCK_ON_PERIOD = 20, 16
LOCKING = "LOCKING"  # On the Cyclone.


def storm(cast: Cast) -> None:
    mechanics = cast.mechanics
    zone = cast.hang(mechanics.storm_radius, 0, _storm, "PSISTORMPERSISTENT")
    zone.damage = mechanics.storm_damage / STORM_STRIKES
    zone.repeats, zone.period = STORM_STRIKES, loops(mechanics.storm_s) / STORM_STRIKES


def corrosive_bile(cast: Cast) -> None:
    cast.hang(BILE_RADIUS, 2.5, _bile, "RAVAGERCORROSIVEBILECP").damage = 60


def kd8_charge(cast: Cast) -> None:
    cast.hang(1.25, 1, _blast, "KD8CHARGE").damage = 5


def force_field(cast: Cast) -> None:
    """Units walk round it as they do round a body."""
    cast.hang(FORCE_FIELD_RADIUS, 11, None, "FORCEFIELD")


def blinding_cloud(cast: Cast) -> None:
    _linger(cast.hang(CLOUD_RADIUS, 0, _blind, "BLINDINGCLOUDCP"), 5.7)


def microbial_shroud(cast: Cast) -> None:
    """The API has no effect for it, and shows only the buff."""
    _linger(cast.hang(SHROUD_RADIUS, 0, _shroud), cast.mechanics.shroud_s)


def time_warp(cast: Cast) -> None:
    growing = "TEMPORALFIELDGROWINGBUBBLECREATEPERSISTENT"
    _linger(cast.hang(TIME_WARP_RADIUS, cast.mechanics.time_warp_delay_s, _slow, growing), 7)


def revelation(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, REVELATION_RADIUS):
        if hostile(cast.caster, unit):
            cast.buff(unit, "ORACLEREVELATION", cast.mechanics.revelation_s)
            unit.revealed_until = unit.buffs["ORACLEREVELATION"]


def parasitic_bomb(cast: Cast) -> None:
    cast.buff(cast.target, "PARASITICBOMB", 7)
    zone = cast.hang(BOMB_RADIUS, 0.5, _bomb)
    zone.damage = 120 / BOMB_STRIKES
    zone.repeats, zone.period = BOMB_STRIKES, loops(7) / BOMB_STRIKES


def lock_on(cast: Cast) -> None:
    """The Cyclone fires on the move, so the shots come from a zone that follows its victim."""
    mechanics, zone = cast.mechanics, cast.hang(0, 0, _locked)
    cast.buff(cast.caster, LOCKING, 1)
    plain, bonus = mechanics.lock_on_damage, mechanics.lock_on_armored_bonus
    if "CYCLONELOCKONDAMAGEUPGRADE" in cast.caster.player.upgrades:
        plain, bonus = mechanics.lock_on_upgrade_damage, mechanics.lock_on_upgrade_armored_bonus
    zone.damage = plain + bonus * ("armored" in cast.target.kind.attributes)
    zone.repeats, zone.period = LOCK_ON_SHOTS, LOCK_ON_PERIOD
    if mechanics.lock_on_fires_weapon and (arms := cast.caster.weapon_stats_against(cast.target)):
        zone.damage, zone.repeats, zone.period = 0, 1000, arms.cooldown


def emp(cast: Cast) -> None:
    upgraded = "ENHANCEDSHOCKWAVES" in cast.caster.player.upgrades
    radius = cast.mechanics.emp_upgrade_radius if upgraded else cast.mechanics.emp_radius
    for unit in cast.world.near(*cast.place, radius):
        if unit.invulnerable:
            continue
        unit.shields, unit.energy = max(0, unit.shields - 100), max(0, unit.energy - 100)
        unit.hurt_at = cast.world.loop
        cast.buff(unit, "EMPDECLOAK", 7)


def fungal_growth(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, FUNGAL_RADIUS):
        if hostile(cast.caster, unit) and not (unit.rooted or unit.invulnerable):
            cast.buff(unit, "FUNGALGROWTH", 3)
            wound(cast.world, unit, cast.mechanics.fungal_damage, cast.caster.player)


def shred_armor(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, ANTI_ARMOR_RADIUS):
        cast.buff(unit, "RAVENSHREDDERMISSILETINT", 21)
        cast.buff(unit, "RAVENSHREDDERMISSILEARMORREDUCTION", 21)


def _linger(zone: Zone, lasts_s: float) -> None:
    zone.repeats, zone.period = round(loops(lasts_s) / RENEWAL), RENEWAL


def _renew(world: World, zone: Zone, unit: SimUnit, buff: str) -> None:
    put_on(unit, buff, world.loop, zone.period + TICK_LOOPS)  # To outlast the longest slice.


def _storm(world: World, zone: Zone) -> None:
    """Storms do not add up: a unit is hurt by the oldest that it is in."""
    older = [each for each in world.zones[: world.zones.index(zone)] if each.strike is _storm]
    for unit in world.near(*zone.pos, zone.radius):
        twice = any(unit.distance(each.pos) <= each.radius + unit.kind.radius for each in older)
        if not (unit.kind.footprint or twice):
            _renew(world, zone, unit, "PSISTORM")
            wound(world, unit, zone.damage, zone.player)


def _bile(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, zone.radius):
        wound(world, unit, zone.damage, zone.player)
    for field in world.zones:
        if field.effect == "FORCEFIELD" and field.pos.distance(zone.pos) <= field.radius:
            field.repeats = 0


def _blast(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, zone.radius):
        if unit.kind.flying or unit.invulnerable:
            continue
        wound(world, unit, zone.damage, zone.player)
        thrown = world.ground.clamp(*unit.pos.towards(zone.pos, -KNOCK_BACK))
        loose = unit.stats.speed and has_body(unit) and "massive" not in unit.kind.attributes
        if loose and world.ground.clear(unit.x, unit.y, *thrown):
            teleport(world, unit, thrown)


def _blind(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, zone.radius):
        if not unit.kind.flying:
            _renew(world, zone, unit, "BLINDINGCLOUD")


def _shroud(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, zone.radius):
        if not (unit.kind.flying or unit.rooted):
            _renew(world, zone, unit, "AMORPHOUSARMORCLOUD")


def _slow(world: World, zone: Zone) -> None:
    zone.effect = "TEMPORALFIELDAFTERBUBBLECREATEPERSISTENT"
    for unit in world.near(*zone.pos, zone.radius):
        if unit.player is not zone.player and unit.kind.base != "ULTRALISK":
            _renew(world, zone, unit, "TEMPORALFIELD")


def _bomb(world: World, zone: Zone) -> None:
    """It is shown as a buff on its victim, and once that is dead as a thing in itself."""
    if zone.victim and zone.victim.alive:
        zone.pos = zone.victim.pos
    else:
        zone.effect = "PARASITICBOMBDUMMY"
    for unit in world.near(*zone.pos, zone.radius):
        if unit.kind.flying and unit.player is not zone.player:
            wound(world, unit, zone.damage, zone.player)


def _locked(world: World, zone: Zone) -> None:
    cyclone, target = zone.caster, zone.victim
    if not (cyclone and target and _keeps_lock(world, cyclone, target)):
        zone.repeats = 1
        if cyclone:
            cyclone.buffs.pop(LOCKING, None)
        return
    if zone.damage:
        wound(world, target, zone.damage, cyclone.player)
    elif arms := cyclone.weapon_stats_against(target):
        strike(world, cyclone, arms, target)
    cyclone.fires_at = target.buffs["LOCKON"] = zone.due + 2 * zone.period
    cyclone.buffs[LOCKING] = world.loop + 2 * zone.period
    cyclone.cooldowns["LOCKON_LOCKON"] = zone.due + loops(4)


def _keeps_lock(world: World, cyclone: SimUnit, target: SimUnit) -> bool:
    able = cyclone.alive and LOCKING in cyclone.buffs and is_armed(cyclone) and not cyclone.inside
    in_reach = cyclone.gap(target) <= world.patch.mechanics.lock_on_leash
    return able and in_reach and hostile(cyclone, target) and can_aim_at(cyclone, target)
