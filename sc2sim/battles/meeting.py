"""Where and how two armies meet, which no record of a fight says."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import ceil, pi, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from protocol.catalogue import UNITS, Patch, Race, UnitType
from protocol.geometry import Point
from sc2sim.battles.army import Army
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.hangars import FULL
from sc2sim.engine.step import settle
from sc2sim.engine.targeting import LIBERATOR_ZONE
from sc2sim.engine.world import World
from sc2sim.maps.layout import Area, Layout

WIDTHS = (24, 24, 38, 38, 14, 14, 24, 24)  # Of the ground between two cliffs, in each run.
APART = 15  # From front to front.
RETREAT = 24  # The room behind an army.
VERGE = 6  # Beyond each cliff, for what flies.
GAP = 0.1  # Between neighbours.
STRAGGLING = 1  # How far behind its place the attacker's average unit is.
MOST_ENERGY = 200  # That a caster has gathered since it was made.
DETECTION = 0.75  # The chance that a side has a detector with it.
FAR_CREEP = 0.3  # The chance that a Zerg attacker has creep too.
SPELL_REACH = 8
DUG_IN = {
    "SIEGETANK": "SIEGETANKSIEGED",
    "LURKERMP": "LURKERMPBURROWED",
    "WIDOWMINE": "WIDOWMINEBURROWED",
    "LIBERATOR": "LIBERATORAG",
}


class Meeting(Struct, frozen=True, kw_only=True):
    """The defaults are fitted to tournament fights by `scripts/fit_battles.py`."""

    readiness: float = 0.36  # The chance that a defender's Siege Tank, or the like, is dug in.
    disorder: float = 50  # How far from its place by range, in cells of range, a unit may stand.
    chase_s: float = 1.45  # For which the winner follows an army that runs.


MEETING = Meeting()


class Place(NamedTuple):
    kind: UnitType
    behind: float  # Its army's front.
    aside: float


def meet(armies: Sequence[Army], patch: Patch, seed: int, meeting: Meeting) -> tuple[World, int]:
    """A world with the armies face to face, and which of them defends."""
    names = [sorted(Counter(army.units).elements()) for army in armies]
    kinds = [[patch.units[name] for name in side] for side in names]
    random, run = Random(f"{seed} {names}"), seed % len(WIDTHS)
    defender = run % 2
    formations = [_form_up(side, WIDTHS[run], meeting.disorder, random) for side in kinds]
    depth = max(place.behind for places in formations for place in places) + 4 * STRAGGLING
    layout = _field(WIDTHS[run], 8 * ceil(depth / 8))
    first, second = (
        SimPlayer(side + 1, armies[side].race, layout.starts[side], patch=patch) for side in (0, 1)
    )
    world = World(layout, (first, second), random.getrandbits(32))
    for side, player in enumerate(world.players):
        player.cheats.add("show_map")
        player.detects_all = random.random() < DETECTION
        player.upgrades += armies[side].upgrades
        for place in formations[side]:
            _deploy(world, player, place, meeting.readiness if side == defender else None)
    settle(world)
    if armies[defender].race is Race.ZERG or random.random() < FAR_CREEP:
        world.creep.cover()
    return world, defender


def _deploy(world: World, player: SimPlayer, place: Place, readiness: float | None) -> None:
    """An attacker has no `readiness`: it comes on the march."""
    random, (kind, behind, aside) = world.random, place
    if readiness is None:
        behind += STRAGGLING * min(4, random.expovariate(1))
    elif kind.name in DUG_IN and random.random() < readiness:
        kind = world.patch.units[DUG_IN[kind.name]]
    middle = Point(world.ground.width / 2, player.start.y + aside)
    pos = middle.towards(Point(player.start.x, middle.y), APART / 2 + behind)
    unit = world.spawn(kind, player, pos)
    unit.facing, unit.docked = pi * (pos.x > middle.x), FULL
    unit.energy = min(kind.energy, unit.energy + random.uniform(0, MOST_ENERGY))
    if kind.name == "LIBERATORAG":
        unit.zone = pos.towards(middle, LIBERATOR_ZONE)


@cache
def _field(width: int, depth: int) -> Layout:
    """A flat strip. `depth` is the room that each army needs."""
    length, height = 2 * (depth + RETREAT) + APART, width + 2 * VERGE
    walkable = np.zeros((height, length), bool)
    walkable[VERGE:-VERGE] = True
    ends = (Point(2, height / 2), Point(length - 2, height / 2))
    heights = np.where(walkable, 191, 175).astype(np.uint8)
    area = Area(1, 1, length - 1, height - 1)
    return Layout("Battlefield", walkable, walkable, heights, area, ends, (), ())


def _form_up(kinds: list[UnitType], width: float, disorder: float, random: Random) -> list[Place]:
    """In rows, with the shorter weapons tending to the front, and flyers overhead."""
    walkers = sorted(
        (kind for kind in kinds if not kind.flying),
        key=lambda kind: _reach(kind) + random.uniform(0, disorder),
    )
    front = min(width - 2, ceil(1.6 * sqrt(sum(_size(kind) ** 2 for kind in kinds))))
    places, behind = [], 0.0
    while walkers:
        row = [walkers.pop(0)]
        while walkers and sum(map(_size, row)) + _size(walkers[0]) <= front:
            row.append(walkers.pop(0))
        random.shuffle(row)
        depth, left = max(map(_size, row)), -sum(map(_size, row)) / 2
        for kind in row:
            places.append(Place(kind, behind + depth / 2, left + _size(kind) / 2))
            left += _size(kind)
        behind += depth
    flyers = [kind for kind in kinds if kind.flying]
    depth = max(behind, sum(_size(kind) ** 2 for kind in flyers) / front / 2)
    return places + [
        Place(kind, random.uniform(1, 2 + depth), random.uniform(-front, front) / 2)
        for kind in flyers
    ]


def _size(kind: UnitType) -> float:
    return 2 * kind.radius + GAP


def _reach(kind: UnitType) -> float:
    weapons = UNITS[DUG_IN.get(kind.name, kind.name)].weapons
    return max((weapon.range for weapon in weapons), default=SPELL_REACH)
