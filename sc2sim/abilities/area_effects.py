"""What the spells do that strike an area, or linger. Times are seconds on the game's clock."""

from protocol.clock import loops
from sc2sim.abilities.moving import MOVE
from sc2sim.abilities.spell import Cast, hostile
from sc2sim.engine.combat import is_armed
from sc2sim.engine.damage import wound
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.shots import strike
from sc2sim.engine.stats import NOVA
from sc2sim.engine.world import World, Zone

STORM_STRIKES = 8
BILE_RADIUS = 0.5
FUNGAL_RADIUS = 2.25
CLOUD_RADIUS = 2
BOMB_RADIUS, BOMB_STRIKES = 3, 15
ANTI_ARMOR_RADIUS = 2.9
FORCE_FIELD_RADIUS = 1.7
LOCK_ON_SHOTS, LOCK_ON_PERIOD = 20, 16


def storm(cast: Cast) -> None:
    mechanics = cast.mechanics
    zone = _hang(cast, mechanics.storm_radius, 0, "PSISTORMPERSISTENT")
    zone.strike, zone.damage = _storm, mechanics.storm_damage / STORM_STRIKES
    zone.repeats, zone.period = STORM_STRIKES, loops(mechanics.storm_s) / STORM_STRIKES


def corrosive_bile(cast: Cast) -> None:
    zone = _hang(cast, BILE_RADIUS, 2.5, "RAVAGERCORROSIVEBILECP")
    zone.strike, zone.damage = _bile, 60


def kd8_charge(cast: Cast) -> None:
    zone = _hang(cast, 1.25, 1, "KD8CHARGE")
    zone.strike, zone.damage = _hurt_the_ground, 5


def force_field(cast: Cast) -> None:
    """Units walk round it as they do round a body."""
    _hang(cast, FORCE_FIELD_RADIUS, 11, "FORCEFIELD")


def blinding_cloud(cast: Cast) -> None:
    zone = _hang(cast, CLOUD_RADIUS, 0, "BLINDINGCLOUDCP")
    zone.strike, zone.repeats, zone.period = _blind, 16, 8


def parasitic_bomb(cast: Cast) -> None:
    cast.buff(cast.target, "PARASITICBOMB", 7)
    zone = _hang(cast, BOMB_RADIUS, 0.5)
    zone.strike, zone.damage = _bomb, 120 / BOMB_STRIKES
    zone.repeats, zone.period = BOMB_STRIKES, loops(7) / BOMB_STRIKES


def lock_on(cast: Cast) -> None:
    """The Cyclone fires on the move, so the shots come from a zone that follows its victim."""
    mechanics, zone = cast.mechanics, _hang(cast, 0, 0)
    plain, bonus = mechanics.lock_on_damage, mechanics.lock_on_armored_bonus
    if "CYCLONELOCKONDAMAGEUPGRADE" in cast.caster.player.upgrades:
        plain, bonus = mechanics.lock_on_upgrade_damage, mechanics.lock_on_upgrade_armored_bonus
    zone.strike, zone.damage = _locked, plain + bonus * ("armored" in cast.target.kind.attributes)
    zone.repeats, zone.period = LOCK_ON_SHOTS, LOCK_ON_PERIOD
    if mechanics.lock_on_fires_weapon and (arms := cast.caster.weapon_stats_against(cast.target)):
        zone.damage, zone.repeats, zone.period = 0, 1000, arms.cooldown


def emp(cast: Cast) -> None:
    upgraded = "ENHANCEDSHOCKWAVES" in cast.caster.player.upgrades
    radius = cast.mechanics.emp_upgrade_radius if upgraded else cast.mechanics.emp_radius
    for unit in cast.world.near(*cast.place, radius):
        unit.shields, unit.energy = max(0, unit.shields - 100), max(0, unit.energy - 100)
        unit.hurt_at = cast.world.loop
        cast.buff(unit, "EMPDECLOAK", 7)


def fungal_growth(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, FUNGAL_RADIUS):
        if hostile(cast.caster, unit) and not unit.rooted:
            cast.buff(unit, "FUNGALGROWTH", 3)
            wound(cast.world, unit, cast.mechanics.fungal_damage, cast.caster.player)


def shred_armor(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, ANTI_ARMOR_RADIUS):
        cast.buff(unit, "RAVENSHREDDERMISSILETINT", 21)
        cast.buff(unit, "RAVENSHREDDERMISSILEARMORREDUCTION", 21)


def send_nova(cast: Cast) -> SimUnit:
    nova = cast.world.spawn(NOVA, cast.caster.player, cast.caster.pos)
    MOVE.issue(cast.world, nova, cast.place, queue=False)
    return nova


def end_nova(world: World, nova: SimUnit, bursts: bool) -> None:
    mechanics = world.patch.mechanics
    for unit in world.near(nova.x, nova.y, mechanics.nova_radius) if bursts else ():
        if not unit.kind.flying:
            extra = min(unit.shields, mechanics.nova_shield_bonus)
            wound(world, unit, mechanics.nova_damage + extra, nova.player)
    world.dying.setdefault(nova, None)


def _hang(cast: Cast, radius: float, delay_s: float, shown_as: str | None = None) -> Zone:
    due = cast.world.loop + loops(delay_s)
    zone = Zone(cast.caster.player, cast.place, radius, due, shown_as)
    zone.caster, zone.victim = cast.caster, cast.target
    cast.world.zones.append(zone)
    return zone


def _storm(world: World, zone: Zone) -> None:
    """Storms do not add up: a unit is hurt by the oldest that it is in."""
    older = [each for each in world.zones[: world.zones.index(zone)] if each.strike is _storm]
    for unit in world.near(*zone.pos, zone.radius):
        twice = any(unit.distance(each.pos) <= each.radius + unit.kind.radius for each in older)
        if not (unit.kind.footprint or twice):
            wound(world, unit, zone.damage, zone.player)


def _bile(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, zone.radius):
        wound(world, unit, zone.damage, zone.player)
    for field in world.zones:
        if field.effect == "FORCEFIELD" and field.pos.distance(zone.pos) <= field.radius:
            field.repeats = 0


def _hurt_the_ground(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, zone.radius):
        if not unit.kind.flying:
            wound(world, unit, zone.damage, zone.player)


def _blind(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, zone.radius):
        if not unit.kind.flying:
            unit.buffs["BLINDINGCLOUD"] = world.loop + zone.period + 4


def _bomb(world: World, zone: Zone) -> None:
    if zone.victim and zone.victim.alive:
        zone.pos = zone.victim.pos
    for unit in world.near(*zone.pos, zone.radius):
        if unit.kind.flying and unit.player is not zone.player:
            wound(world, unit, zone.damage, zone.player)


def _locked(world: World, zone: Zone) -> None:
    cyclone, target = zone.caster, zone.victim
    if not (cyclone and target and _keeps_lock(world, cyclone, target)):
        zone.repeats = 1
        return
    if zone.damage:
        wound(world, target, zone.damage, cyclone.player)
    elif arms := cyclone.weapon_stats_against(target):
        strike(world, cyclone, arms, target)
    cyclone.fires_at = target.buffs["LOCKON"] = zone.due + 2 * zone.period
    cyclone.cooldowns["LOCKON_LOCKON"] = zone.due + loops(4)


def _keeps_lock(world: World, cyclone: SimUnit, target: SimUnit) -> bool:
    able = cyclone.alive and is_armed(cyclone) and not cyclone.inside
    in_reach = cyclone.gap(target) <= world.patch.mechanics.lock_on_leash
    return able and in_reach and target.alive and target.exposed
