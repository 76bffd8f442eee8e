"""What a kind of unit can do once its owner's upgrades are counted."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from s2clientprotocol import data_pb2
from sc2 import constants

from protocol.catalogue import Category, Race, UnitType, Weapon


def _by_name(table: dict[Any, Any]) -> dict[str, Any]:
    return {kind.name: entry for kind, entry in table.items()}


DAMAGE_PER_LEVEL = _by_name(constants.DAMAGE_BONUS_PER_UPGRADE)
CREEP_SPEED = _by_name(constants.SPEED_INCREASE_ON_CREEP_DICT)
OFF_CREEP_SPEED = {
    "HYDRALISK": ("EVOLVEMUSCULARAUGMENTS", 1.25),
    "ULTRALISK": ("ANABOLICSYNTHESIS", 1.2),
}
SPEED = {
    kind.name: (upgrade.name, constants.SPEED_INCREASE_DICT[kind])
    for kind, upgrade in constants.SPEED_UPGRADE_DICT.items()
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
EXTRA_HEALTH = {"MARINE": ("SHIELDWALL", 10.0), "BANELING": ("CENTRIFICALHOOKS", 5.0)}
EXTRA_ARMOR = {"ULTRALISK": ("CHITINOUSPLATING", 2.0)}
EXTRA_AGAINST_LIGHT = {"HELLION": ("HIGHCAPACITYBARRELS", 5.0)}
MINE_MISSILE = Weapon(True, True, damage=125, attacks=1, range=5, cooldown=640, bonus={})
MELEE_RANGE = 1


class Splash(NamedTuple):
    """Lines, cones and bounces are all stood in for by a circle about the target."""

    radius: float
    share: float = 1
    hurts_friends: bool = False


GROUND_SPLASH = {
    "SIEGETANKSIEGED": Splash(1.0, 0.6, hurts_friends=True),
    "WIDOWMINEBURROWED": Splash(1.5, 0.32, hurts_friends=True),
    "PLANETARYFORTRESS": Splash(1.0, 0.7),
    "HELLION": Splash(0.6),
    "HELLIONTANK": Splash(0.8),
    "COLOSSUS": Splash(0.9),
    "ARCHON": Splash(0.7, 0.6),
    "BANELING": Splash(1.8),
    "LURKERMPBURROWED": Splash(1.0),
    "ULTRALISK": Splash(1.2, 0.33),
    "MUTALISK": Splash(1.0, 0.15),
}
AIR_SPLASH = {
    **{kind: GROUND_SPLASH[kind] for kind in ("WIDOWMINEBURROWED", "ARCHON", "MUTALISK")},
    "THOR": Splash(0.5),
    "LIBERATOR": Splash(1.2),
}


class WeaponStats(Weapon, frozen=True):
    """A weapon as it is fired, upgrades and all."""

    min_range: float
    splash: Splash | None


@dataclass(slots=True, frozen=True, eq=False)
class Stats:
    health: float
    armor: float
    speed: float
    creep_speed: float
    ground: WeaponStats | None
    air: WeaponStats | None
    reach: float  # Of its longest weapon; 0 if it has none.
    attack_level: int
    armor_level: int
    shield_level: int


def stats_of(kind: UnitType, upgrades: Collection[str]) -> Stats:
    def gain(table: dict[str, tuple[str, float]], otherwise: float = 0) -> float:
        upgrade, amount = table.get(kind.base, ("", 0))
        return amount if upgrade in upgrades else otherwise

    def level(line: str) -> int:
        return sum(f"{line}LEVEL{number}" in upgrades for number in (1, 2, 3))

    def arms(weapon: Weapon, splash: Splash | None) -> WeaponStats:
        steps = _damage_per_level(kind, weapon)
        bonus = {
            name: extra + attack_level * steps.get(data_pb2.Attribute.Value(name.title()), 0)
            for name, extra in weapon.bonus.items()
        }
        if "light" in bonus:
            bonus["light"] += gain(EXTRA_AGAINST_LIGHT)
        if kind.name == "BANELING":
            bonus["structure"] = 64 + 3 * attack_level
        return WeaponStats(
            ground=weapon.ground,
            air=weapon.air,
            damage=weapon.damage + attack_level * steps.get(None, 1),
            bonus=bonus,
            attacks=weapon.attacks,
            range=weapon.range + gain(EXTRA_RANGE),
            min_range=2 if kind.name == "SIEGETANKSIEGED" else 0,
            cooldown=weapon.cooldown / gain(RATE_OF_FIRE, 1),
            splash=splash,
        )

    attack_level, armor_level = map(level, _upgrade_lines(kind))
    weapons = (MINE_MISSILE,) if kind.name == "WIDOWMINEBURROWED" else kind.weapons
    ground = next((arms(w, GROUND_SPLASH.get(kind.name)) for w in weapons if w.ground), None)
    air = next((arms(w, AIR_SPLASH.get(kind.name)) for w in weapons if w.air), None)
    plated = kind.is_structure and kind.race is Race.TERRAN and "TERRANBUILDINGARMOR" in upgrades
    speed = kind.speed * gain(SPEED, 1)
    return Stats(
        health=kind.health + gain(EXTRA_HEALTH),
        armor=kind.armor + armor_level + gain(EXTRA_ARMOR) + 2 * plated,
        speed=speed * gain(OFF_CREEP_SPEED, 1),
        creep_speed=speed * CREEP_SPEED.get(kind.base, 1),
        ground=ground,
        air=air,
        reach=max((each.range for each in (ground, air) if each), default=0),
        attack_level=attack_level,
        armor_level=armor_level,
        shield_level=level("PROTOSSSHIELDS") if kind.shields else 0,
    )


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
