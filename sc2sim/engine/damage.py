"""Hits, and the deaths that follow."""

from protocol.catalogue import Category
from protocol.clock import loops
from sc2sim.engine.addons import detach
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.placement import exit_point
from sc2sim.engine.stats import Splash, WeaponStats
from sc2sim.engine.world import World

LEAST_DAMAGE = 0.5
GUARDIAN_ARMOR = SHREDDED_ARMOR = 2
BROODLING_LIFE = loops(3.6)
ALERT_PAUSE = loops(15)
REVEALED_FOR = loops(1)  # After a shot from the fog.


def wound(
    world: World,
    target: SimUnit,
    amount: float,
    by: SimPlayer | None,
    *,
    hits: int = 1,
    armor: float | None = None,
) -> None:
    """`armor` is added to the target's own. Spells pass None, and ignore armour altogether."""
    if "god" in target.player.cheats:
        return
    health, shields = target.health, target.shields
    least = 0 if armor is None else LEAST_DAMAGE
    shield_armor = 0 if armor is None else armor + target.stats.shield_level
    armor = 0 if armor is None else armor + target.stats.armor
    for _ in range(hits):
        left = amount
        if target.shields > 0:
            target.shields -= max(least, amount - shield_armor)
            if target.shields >= 0:
                continue
            left, target.shields = -target.shields, 0
        target.health -= max(least, left - armor)
    target.player.score.record_damage("taken", health - target.health, shields - target.shields)
    if by:
        by.score.record_damage("dealt", health - target.health, shields - target.shields)
    if world.loop - target.hurt_at > ALERT_PAUSE and target.player is not world.neutral:
        target.player.alerts.append("BuildingUnderAttack" if target.rooted else "UnitUnderAttack")
    target.hurt_at = world.loop
    if target.health <= 0:
        world.dying.setdefault(target, by)


def restore(unit: SimUnit, *, health: float = 0, shields: float = 0) -> float:
    """Returns how much of it was needed."""
    health = min(health, unit.stats.health - unit.health)
    shields = min(shields, unit.kind.shields - unit.shields)
    unit.health, unit.shields = round(unit.health + health, 6), round(unit.shields + shields, 6)
    unit.player.score.by_heading["total_healed", "life" if health else "shields"] += (
        health + shields
    )
    return health + shields


def strike(world: World, attacker: SimUnit, arms: WeaponStats, target: SimUnit) -> None:
    _hit(world, attacker, arms, target, 1)
    if arms.splash:
        _splash(world, attacker, arms, arms.splash, target)
    attacker.revealed_until = world.loop + REVEALED_FOR
    if target.engaged is None and not attacker.inside and target.weapon_stats_against(attacker):
        target.engaged = attacker
    match attacker.kind.name:
        case "BANELING":
            world.dying.setdefault(attacker, None)
        case "MARAUDER" if "PUNISHERGRENADES" in attacker.player.upgrades:
            if "massive" not in target.kind.attributes and not target.rooted:
                target.buffs["SLOW"] = world.loop + loops(1.1)
        case "BROODLORD":
            place = world.ground.nearest_open(*target.pos.towards(attacker.pos, target.extent))
            world.spawn("BROODLING", attacker.player, place).expires = world.loop + BROODLING_LIFE


def remove_dead(world: World) -> None:
    """Deaths wait for the end of a slice, so that neither side gains by acting first."""
    while world.dying:
        unit = next(iter(world.dying))
        killer = world.dying.pop(unit)
        if not unit.alive:
            continue
        for passenger in unit.passengers:
            passenger.inside = None
            if unit.kind.flying:
                world.dying.setdefault(passenger, killer)
            else:
                passenger.x, passenger.y = exit_point(world, unit, None)
        if killer is not None and unit.kind.category is not Category.TRANSIENT:
            unit.player.score.record("lost", unit.kind)
            killer.score.record("friendly_fire" if killer is unit.player else "killed", unit.kind)
        if unit.addon:
            detach(world, unit)
        unit.health = 0
        world.remove(unit)


def _hit(world: World, attacker: SimUnit, arms: WeaponStats, target: SimUnit, share: float) -> None:
    damage = arms.damage_to(target.kind) if arms.bonus else arms.damage  # Most have none.
    if "VOIDRAYSWARMDAMAGEBOOST" in attacker.buffs and "armored" in target.kind.attributes:
        damage += 6
    armor = 0
    if target.buffs:
        armor += GUARDIAN_ARMOR * ("GUARDIANSHIELD" in target.buffs and arms.range >= 2)
        armor -= SHREDDED_ARMOR * ("RAVENSHREDDERMISSILETINT" in target.buffs)
    wound(world, target, damage * share, attacker.player, hits=arms.attacks, armor=armor)


def _splash(
    world: World, attacker: SimUnit, arms: WeaponStats, splash: Splash, target: SimUnit
) -> None:
    for unit in world.near(target.x, target.y, splash.radius):
        caught = splash.hurts_friends or unit.player is not attacker.player
        if caught and unit.kind.flying == target.kind.flying and unit not in (target, attacker):
            _hit(world, attacker, arms, unit, splash.share)
