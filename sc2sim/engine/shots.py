"""Shots, from leaving the weapon to landing."""

from dataclasses import dataclass, field
from math import ceil, inf

from protocol.clock import loops
from sc2sim.engine.damage import wound
from sc2sim.engine.entities import Shot, SimUnit
from sc2sim.engine.splash import caught_in
from sc2sim.engine.weapons import MISSILE_SPEED, Burst, Spines, WeaponStats
from sc2sim.engine.world import World, Zone

GUARDIAN_ARMOR = 2
ALIGNED_BONUS = 6
MINE_SHIELD_BONUS, MINE_SPLASH_DAMAGE = 35, 40
REVEALED_FOR = loops(1)  # After a shot from the fog.
SLOWED_FOR = loops(1.1)
SHROUDED_SHARE = 0.5  # Of a flyer's damage.


@dataclass(slots=True, eq=False, kw_only=True)
class RisingSpines(Zone):
    """A Lurker's shot, which runs out along its `line` and so can be stepped away from."""

    arms: WeaponStats
    struck: list[SimUnit] = field(default_factory=list)


def launch(world: World, unit: SimUnit, arms: WeaponStats, target: SimUnit, moment: float) -> None:
    if unit.revealed_until < world.loop + REVEALED_FOR:
        unit.revealed_until = world.loop + REVEALED_FOR
    if unit.hallucination or unit.kind.name == "CARRIER":  # Its Interceptors do the shooting.
        return
    if isinstance(spines := arms.splash, Spines):
        cells = range(1, ceil(arms.range + unit.extent) + 1)
        line = tuple(unit.pos.towards(target.pos, cell) for cell in cells)
        world.zones.append(
            RisingSpines(
                unit.player, line[0], spines.radius, moment + spines.period, "LURKERMP", _rise,
                len(line), spines.period, caster=unit, line=line, arms=arms,
            )
        )  # fmt: skip
    elif not arms.flies:
        strike(world, unit, arms, target)
    elif (lands_at := moment + max(0, unit.gap(target)) / MISSILE_SPEED) < world.loop:
        strike(world, unit, arms, target, lands_at)
    else:
        world.shots.append(Shot(lands_at, unit, arms, target))


def land_shots(world: World) -> None:
    """Those from earlier slices that arrive in this one."""
    shots, world.shots = world.shots, []
    for shot in shots:
        if shot.lands_at >= world.loop:
            world.shots.append(shot)
        elif shot.target.alive and not shot.target.inside:
            strike(world, shot.attacker, shot.arms, shot.target, shot.lands_at)


def strike(
    world: World, attacker: SimUnit, arms: WeaponStats, target: SimUnit, at: float = -inf
) -> None:
    """Until a missile lands `at` its moment, others go on shooting at the unit that it kills."""
    if isinstance(arms.splash, Burst):
        detonate(world, attacker)
        return
    _hit(world, attacker, arms, target, 1, at)
    if arms.splash:
        for unit, share in caught_in(world, arms.splash, attacker, target):
            _hit(world, attacker, arms, unit, share, at)
    _provoke(target, attacker)
    if rider := RIDERS.get(attacker.kind.name):
        rider(world, attacker, target)


def detonate(world: World, baneling: SimUnit) -> None:
    """One that has been shot bursts as it is taken away."""
    if baneling.health > 0:
        baneling.health, baneling.dies_at = 0, -inf
        world.dying[baneling] = None
        burst(world, baneling)


def burst(world: World, baneling: SimUnit) -> None:
    arms = baneling.player.stats(baneling.player.patch.units["BANELING"]).ground
    if arms and arms.splash:
        for unit, share in caught_in(world, arms.splash, baneling, baneling):
            _hit(world, baneling, arms, unit, share, -inf)


def _rise(world: World, spines: Zone) -> None:
    if isinstance(spines, RisingSpines) and spines.caster:
        for unit in world.near(*spines.line[-spines.repeats], spines.radius):
            if not (unit.kind.flying or unit.player is spines.player or unit in spines.struck):
                spines.struck.append(unit)
                _hit(world, spines.caster, spines.arms, unit, 1, -inf)
                _provoke(unit, spines.caster)


def _provoke(target: SimUnit, attacker: SimUnit) -> None:
    hostile = target.player is not attacker.player and not attacker.inside
    if target.engaged is None and hostile and target.weapon_stats_against(attacker):
        target.engaged = attacker


def _hit(
    world: World, attacker: SimUnit, arms: WeaponStats, target: SimUnit, share: float, at: float
) -> None:
    damage = arms.damage_to(target.kind) if arms.bonus else arms.damage  # Most have none.
    if "VOIDRAYSWARMDAMAGEBOOST" in attacker.buffs and "armored" in target.kind.attributes:
        damage += ALIGNED_BONUS
    armor = 0.0
    if buffs := target.buffs:
        armor += GUARDIAN_ARMOR * ("GUARDIANSHIELD" in buffs and arms.range >= 2)
        armor -= world.patch.mechanics.anti_armor_reduction * ("RAVENSHREDDERMISSILETINT" in buffs)
        if "AMORPHOUSARMORCLOUD" in buffs and attacker.kind.flying:
            share *= SHROUDED_SHARE
    wound(world, target, damage * share, attacker.player, arms.attacks, armor, at)


def _slow(world: World, marauder: SimUnit, target: SimUnit) -> None:
    light_enough = "massive" not in target.kind.attributes and not target.rooted
    if light_enough and "PUNISHERGRENADES" in marauder.player.upgrades:
        target.buffs["SLOW"] = world.loop + SLOWED_FOR


def _charge_home(world: World, zealot: SimUnit, target: SimUnit) -> None:
    if zealot.buffs.pop("CHARGING", None) and (damage := world.patch.mechanics.charge_damage):
        wound(world, target, damage, zealot.player, armor=0)


def _strip_shields(world: World, sentry: SimUnit, target: SimUnit) -> None:
    if extra := min(target.shields, world.patch.mechanics.sentry_shield_bonus):
        wound(world, target, extra, sentry.player)


def _leave_broodling(world: World, lord: SimUnit, target: SimUnit) -> None:
    place = world.ground.nearest_open(*target.pos.towards(lord.pos, target.extent + 0.4))
    life = loops(world.patch.mechanics.broodling_life_s)
    world.spawn("BROODLING", lord.player, place).expires = world.loop + life


def _mine_blast(world: World, mine: SimUnit, target: SimUnit) -> None:
    mechanics = world.patch.mechanics
    if extra := min(target.shields, MINE_SHIELD_BONUS):
        wound(world, target, extra, mine.player)
    for unit in world.near(target.x, target.y, mechanics.mine_splash_radius):
        if unit is not target and unit is not mine and not unit.rooted:
            extra = min(unit.shields, mechanics.mine_splash_shield_bonus)
            wound(world, unit, MINE_SPLASH_DAMAGE + extra, mine.player)


# What else a hit does, by the kind of attacker.
RIDERS = {
    "MARAUDER": _slow,
    "ZEALOT": _charge_home,
    "SENTRY": _strip_shields,
    "BROODLORD": _leave_broodling,
    "WIDOWMINEBURROWED": _mine_blast,
}
