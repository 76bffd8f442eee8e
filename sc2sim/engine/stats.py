"""What a kind of unit can do once its owner's upgrades are counted."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from s2clientprotocol import data_pb2
from sc2 import constants

from protocol.catalogue import Category, Patch, Race, UnitType, Weapon
from protocol.copying import shared
from sc2sim.engine.weapons import (
    AIR_MISSILES,
    AIR_SPLASH,
    DAMAGE_POINTS,
    GROUND_DAMAGE_POINTS,
    GROUND_SPLASH,
    MELEE_RANGE,
    MISSILES,
    TURRETED,
    USUAL_DAMAGE_POINT,
    WeaponStats,
)

# By the kind of unit: an upgrade and what it gives, or that figure's name in the patch's mechanics.
Gains = Mapping[str, tuple[str, float | str]]


def _by_name(table: dict[Any, Any]) -> dict[str, Any]:
    return {kind.name: entry for kind, entry in table.items()}


DAMAGE_PER_LEVEL = _by_name(constants.DAMAGE_BONUS_PER_UPGRADE)
CREEP_SPEED = _by_name(constants.SPEED_INCREASE_ON_CREEP_DICT)
OFF_CREEP_SPEED: Gains = {
    "HYDRALISK": ("EVOLVEMUSCULARAUGMENTS", "hydralisk_speed"),
    "ULTRALISK": ("ANABOLICSYNTHESIS", 1.2),
}
SPEED: Gains = {
    **{
        kind.name: (upgrade.name, constants.SPEED_INCREASE_DICT[kind])
        for kind, upgrade in constants.SPEED_UPGRADE_DICT.items()
    },
    "ZEALOT": ("CHARGE", "charge_speed"),
}
RATE_OF_FIRE = {"ZERGLING": ("ZERGLINGATTACKSPEED", 1.4), "ADEPT": ("ADEPTPIERCINGATTACK", 1.45)}
EXTRA_RANGE = {
    "COLOSSUS": ("EXTENDEDTHERMALLANCE", 2.0),
    "PHOENIX": ("PHOENIXRANGEUPGRADE", 2.0),
    "HYDRALISK": ("EVOLVEGROOVEDSPINES", 1.0),
    "LURKERMP": ("LURKERRANGE", 2.0),
    **dict.fromkeys(
        ("MISSILETURRET", "PLANETARYFORTRESS", "AUTOTURRET"), ("HISECAUTOTRACKING", 1.0)
    ),
}
EXTRA_HEALTH: Gains = {
    "MARINE": ("SHIELDWALL", 10.0),
    "BANELING": ("CENTRIFICALHOOKS", "hooks_health"),
}
EXTRA_ARMOR = {"ULTRALISK": ("CHITINOUSPLATING", 2.0)}
EXTRA_AGAINST_LIGHT = {"HELLION": ("HIGHCAPACITYBARRELS", 5.0)}
MINE_MISSILE = Weapon(True, True, damage=125, attacks=1, range=5, cooldown=640, bonus={})
NOVA, SHADE = "DISRUPTORPHASED", "ADEPTPHASESHIFT"
PHASED = (NOVA, SHADE)  # They are steered like units, but have no body and cannot be hurt.
TUNNELLING_SPEED = 0.125
# How much further a unit would go for an armed enemy than for each of these.
UNARMED_DEPTH, WORKER_DEPTH, STRUCTURE_DEPTH, LARVA_DEPTH = 2.0, 3.0, 9.0, 11.0
INTERCEPTOR_DEPTH = 1.0


@shared
@dataclass(slots=True, frozen=True, eq=False)
class Stats:
    health: float
    armor: float
    speed: float
    creep_speed: float
    ground: WeaponStats | None
    air: WeaponStats | None
    reach: float  # Of its longest weapon; 0 if it has none.
    turns: bool  # Whether it must face its target.
    fights_unbidden: bool
    depth: float  # How little it matters as a target.
    attack_level: int
    armor_level: int
    shield_level: int


def stats_of(patch: Patch, kind: UnitType, upgrades: Collection[str]) -> Stats:
    mechanics = patch.mechanics

    def gain(table: Gains, otherwise: float = 0) -> float:
        upgrade, amount = table.get(kind.base, ("", 0))
        if upgrade not in upgrades:
            return otherwise
        return getattr(mechanics, amount) if isinstance(amount, str) else amount

    def level(line: str) -> int:
        return sum(f"{line}LEVEL{number}" in upgrades for number in (1, 2, 3))

    def arms(weapon: Weapon, *, air: bool) -> WeaponStats:
        steps = _damage_per_level(kind, weapon)
        bonus = {
            name: extra + attack_level * steps.get(data_pb2.Attribute.Value(name.title()), 0)
            for name, extra in weapon.bonus.items()
        }
        if "light" in bonus:
            bonus["light"] += gain(EXTRA_AGAINST_LIGHT)
        if kind.name == "BANELING":
            bonus["light"] = (
                weapon.bonus["light"] + attack_level * mechanics.baneling_light_per_level
            )
            bonus["structure"] = 64 + 3 * attack_level
        return WeaponStats(
            damage=weapon.damage + attack_level * steps.get(None, 1),
            bonus=tuple(bonus.items()),
            attacks=weapon.attacks,
            range=weapon.range + gain(EXTRA_RANGE),
            min_range=2 if kind.name == "SIEGETANKSIEGED" else 0,
            cooldown=weapon.cooldown / gain(RATE_OF_FIRE, 1),
            damage_point=(DAMAGE_POINTS if air else GROUND_DAMAGE_POINTS).get(
                kind.base, USUAL_DAMAGE_POINT
            ),
            flies=kind.base in (AIR_MISSILES if air else MISSILES) and kind.name != "THORAP",
            splash=(AIR_SPLASH if air else GROUND_SPLASH).get(kind.name),
        )

    attack_level, armor_level = map(level, _upgrade_lines(kind))
    weapons = (MINE_MISSILE,) if kind.name == "WIDOWMINEBURROWED" else kind.weapons
    if kind.base == "CHANGELING":  # It only looks armed.
        weapons = ()
    ground = next((arms(weapon, air=False) for weapon in weapons if weapon.ground), None)
    air = next((arms(weapon, air=True) for weapon in weapons if weapon.air), None)
    plated = kind.is_structure and kind.race is Race.TERRAN and "TERRANBUILDINGARMOR" in upgrades
    speed = kind.speed * gain(SPEED, 1)
    if kind.name == "ROACHBURROWED" and "TUNNELINGCLAWS" in upgrades:
        speed = TUNNELLING_SPEED
    return Stats(
        health=kind.health + gain(EXTRA_HEALTH),
        armor=kind.armor + armor_level + gain(EXTRA_ARMOR) + 2 * plated,
        speed=speed * gain(OFF_CREEP_SPEED, 1),
        creep_speed=speed * CREEP_SPEED.get(kind.base, 1),
        ground=ground,
        air=air,
        reach=max((each.range for each in (ground, air) if each), default=0),
        turns=kind.base not in TURRETED and not kind.is_structure,
        fights_unbidden=bool(weapons) and kind.category is not Category.WORKER,
        depth=_depth(kind, armed=bool(weapons)),
        attack_level=attack_level,
        armor_level=armor_level,
        shield_level=level("PROTOSSSHIELDS") if kind.shields else 0,
    )


def _depth(kind: UnitType, *, armed: bool) -> float:
    if kind.name == "INTERCEPTOR":
        return INTERCEPTOR_DEPTH
    if armed:
        return WORKER_DEPTH if kind.category is Category.WORKER else 0
    if kind.category is Category.TRANSIENT:
        return LARVA_DEPTH
    return STRUCTURE_DEPTH if kind.footprint and kind.name != "BUNKER" else UNARMED_DEPTH


def _damage_per_level(kind: UnitType, weapon: Weapon) -> dict[int | None, float]:
    """By the API's attribute; the key None is for the base damage."""
    steps: dict[int | None, float] = DAMAGE_PER_LEVEL.get(kind.name, {}).get(aims_at(weapon), {})
    return steps


def aims_at(weapon: Weapon) -> "data_pb2.Weapon.TargetType.ValueType":
    if weapon.ground and weapon.air:
        return data_pb2.Weapon.Any
    return data_pb2.Weapon.Ground if weapon.ground else data_pb2.Weapon.Air


def _upgrade_lines(kind: UnitType) -> tuple[str, str]:
    """The names of its weapon and armour upgrades, less their level."""
    flies = kind.flying or kind.base == "VIKINGFIGHTER"
    if kind.is_structure or kind.base == "WIDOWMINE":
        return "", "" if kind.is_structure else "TERRANVEHICLEANDSHIPARMORS"
    if kind.race is Race.PROTOSS:
        line = "PROTOSSAIR" if flies else "PROTOSSGROUND"
        return f"{line}WEAPONS", f"{line}ARMORS"
    if kind.race is Race.ZERG:
        ranged = any(weapon.range > MELEE_RANGE for weapon in kind.weapons)
        line = "FLYER" if flies else "MISSILE" if ranged else "MELEE"
        return f"ZERG{line}WEAPONS", "ZERGFLYERARMORS" if flies else "ZERGGROUNDARMORS"
    if kind.category is Category.WORKER or "mechanical" not in kind.attributes:
        return "TERRANINFANTRYWEAPONS", "TERRANINFANTRYARMORS"
    return "TERRANSHIPWEAPONS" if flies else "TERRANVEHICLEWEAPONS", "TERRANVEHICLEANDSHIPARMORS"
