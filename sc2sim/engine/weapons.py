"""How each weapon is fired and what it hits, which the catalogue does not say.

Times are in loops. The game's data gives them in seconds at normal speed, of 16 loops.
"""

from dataclasses import dataclass
from math import pi, radians
from typing import NamedTuple

from protocol.catalogue import UnitType
from protocol.copying import shared

MELEE_RANGE = 1
MISSILE_SPEED = 18.75 / 16
TURN_RATE = radians(1000) / 16
# These aim a turret, or need not face their target.
TURRETED = {
    "BATTLECRUISER", "CARRIER", "COLOSSUS", "CYCLONE", "HELLION", "IMMORTAL", "LIBERATOR",
    "LURKERMP", "MOTHERSHIP", "PHOENIX", "SIEGETANK", "WIDOWMINE",
}  # fmt: skip
# Whose shots fly. All others hit at once, and so are never wasted on the dead.
MISSILES = {
    "ADEPT", "BANSHEE", "BROODLORD", "CORRUPTOR", "CYCLONE", "HIGHTEMPLAR", "HYDRALISK", "LOCUSTMP",
    "MARAUDER", "MISSILETURRET", "MUTALISK", "PHOENIX", "PHOTONCANNON", "RAVAGER", "ROACH",
    "SPORECRAWLER", "STALKER", "TEMPEST", "WIDOWMINE",
}  # fmt: skip
AIR_MISSILES = MISSILES | {"INFESTORTERRAN", "LIBERATOR", "QUEEN", "THOR", "VIKINGFIGHTER"}
# From the start of an attack to its shot.
USUAL_DAMAGE_POINT = 2.67
DAMAGE_POINTS = {
    **dict.fromkeys(
        ("BANELING", "BATTLECRUISER", "LURKERMP", "MARAUDER", "MUTALISK", "REAPER", "ZEALOT"), 0.0
    ),
    "MARINE": 0.8,
    "CORRUPTOR": 1.0,
    "COLOSSUS": 1.33,
    "GHOST": 1.33,
    "RAVAGER": 3.2,
    "HYDRALISK": 3.33,
    "HELLION": 4.0,
    "ULTRALISK": 5.33,
    "DARKTEMPLAR": 5.78,
    "WIDOWMINE": 24.0,
}
GROUND_DAMAGE_POINTS = DAMAGE_POINTS | {"THOR": 13.3}


class Rings(NamedTuple):
    """Circles about the target: each radius, smallest first, with its share of the damage."""

    rings: tuple[tuple[float, float], ...]
    hurts_friends: bool = False


class Burst(NamedTuple):
    """A circle about the attacker."""

    radius: float


class Line(NamedTuple):
    """From the attacker, through the target."""

    length: float
    half_width: float


class Spines(NamedTuple):
    """One in each cell from the attacker to the end of its range, rising one after another."""

    radius: float
    period: float


class Sweep(NamedTuple):
    """A line across the target, at right angles to the shot."""

    half_length: float
    half_width: float


class Cone(NamedTuple):
    """From the attacker's edge, about the way to the target."""

    radius: float
    half_angle: float
    share: float = 1


class Bounces(NamedTuple):
    """On from each victim to the nearest other."""

    reach: float
    shares: tuple[float, ...]


Splash = Rings | Burst | Line | Spines | Sweep | Cone | Bounces

_ON_BOTH_LAYERS: dict[str, Splash] = {
    "ARCHON": Rings(((0.25, 1), (0.5, 0.5), (1, 0.25))),
    "MUTALISK": Bounces(3, (1 / 3, 1 / 9)),
}
GROUND_SPLASH: dict[str, Splash] = _ON_BOTH_LAYERS | {
    "SIEGETANKSIEGED": Rings(((0.47, 1), (0.78, 0.5), (1.25, 0.25)), hurts_friends=True),
    "PLANETARYFORTRESS": Rings(((0.5, 1), (0.8, 0.75), (1.25, 0.375))),
    "BANELING": Burst(2.2),
    "HELLION": Line(6.5, 0.15),
    "LURKERMPBURROWED": Spines(0.5, 2),
    "COLOSSUS": Sweep(1.25, 0.15),
    "HELLIONTANK": Cone(2, pi / 8),
    "ULTRALISK": Cone(1.25, pi / 2, 0.33),
}
AIR_SPLASH: dict[str, Splash] = _ON_BOTH_LAYERS | {
    "THOR": Rings(((0.5, 1),)),
    "LIBERATOR": Rings(((1.5, 1),)),
}


@shared
@dataclass(slots=True, frozen=True, eq=False)
class WeaponStats:
    """A weapon as it is fired, upgrades and all."""

    damage: float
    bonus: tuple[tuple[str, float], ...]  # Extra damage a hit, by the target's attribute.
    attacks: int
    range: float
    min_range: float
    cooldown: float
    damage_point: float
    flies: bool
    splash: Splash | None

    def damage_to(self, target: UnitType) -> float:
        """Damage a hit, before armour."""
        damage = self.damage
        for attribute, extra in self.bonus:
            if attribute in target.attributes:
                damage += extra
        return damage
