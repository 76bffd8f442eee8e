"""What an opponent has seen of its enemy. The other parts know no more than this and its sight."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from protocol.catalogue import Category, UnitType
from protocol.clock import loops
from protocol.geometry import Point, is_near
from protocol.odds import Force
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.vision import detects
from sc2sim.opponents.side import Side

HOME_RADIUS = 18
OUTER_RADIUS = 25  # For structures, and for what shoots from afar.
RAMP_RADIUS = 34  # From its start, for structures.
FORGOTTEN_AFTER = loops(200)
STILL_THERE_FOR = loops(10)
CLOAK_TECH = ("DARKSHRINE", "LURKERDENMP")
PER_LEVEL = 0.05  # What a level of weapons or armour adds to a unit's worth.
UNDETECTED = 2  # How many a unit counts for while it cannot be shot at.
FADING = 0.97  # Of what it has lately killed, at each look.


class Sighting(NamedTuple):
    kind: UnitType
    pos: Point
    loop: int
    strength: float


def strength_of(unit: SimUnit) -> float:
    """1 for one that is whole and has no upgrades."""
    kind, stats = unit.kind, unit.stats
    left = (unit.health + unit.shields) / (kind.health + kind.shields)
    return left * (1 + PER_LEVEL * (stats.attack_level + stats.armor_level))


def force_of(units: Iterable[SimUnit]) -> Force:
    return _added_up((unit.kind, strength_of(unit)) for unit in units)


def _added_up(strengths: Iterable[tuple[UnitType, float]]) -> Force:
    force: dict[str, float] = {}
    for kind, strength in strengths:
        force[kind.name] = force.get(kind.name, 0) + strength
    return force


class OpponentIntel:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._seen: dict[int, Sighting] = {}
        self.fighters: list[SimUnit] = []  # In sight now.
        self.intruders: list[SimUnit] = []  # Whatever is in sight near something of ours.
        self.hidden: list[SimUnit] = []  # Cloaked and undetected, so not to be aimed at.
        self.lurking: list[Point] = []  # Where those are, and where spines have lately come from.
        self._spines: dict[int, Sighting] = {}
        self._fakes: set[int] = set()
        self.fears_cloak = False
        self.army_value = 0
        self.lately_killed = 0.0
        self.found_undefended = False  # Whether the enemy's main base is in sight, and no army.

    def update(self) -> None:
        side = self._side
        player, loop = side.player, side.world.loop
        self.lately_killed *= FADING
        for tag in player.deaths:
            self._spines.pop(tag, None)
            if dead := self._seen.pop(tag, None):
                self.lately_killed += dead.kind.value
        for news in (player.deaths, player.failures, player.alerts):
            news.clear()
        self.fighters, self.intruders, self.hidden = [], [], []
        homes = [hall.pos for hall in side.halls] or [unit.pos for unit in side.structures[:3]]
        for unit in player.in_sight:
            if unit.alive and not (unit.invulnerable or self._is_fake(unit)):
                self._note(unit, homes)
        self._seen = {tag: s for tag, s in self._seen.items() if s.loop + FORGOTTEN_AFTER > loop}
        self.army_value = sum([s.kind.value for s in self._seen.values() if s.kind.base != "QUEEN"])
        self.lurking = [unit.pos for unit in self.hidden if unit.stats.reach]
        self.lurking += [s.pos for s in self._spines.values() if s.loop + STILL_THERE_FOR > loop]
        self.found_undefended = not self.army_value and side.world.sees(player, *side.enemy_start)
        if len(side.enemy_starts) > 1:
            self._narrow_starts()

    def watch_for_spines(self) -> None:
        """They show where a burrowed Lurker is, and are too brief to be left to `update`."""
        world = self._side.world
        for zone in world.zones:
            lurker = zone.caster if zone.effect == "LURKERMP" else None
            if lurker and not lurker.exposed and lurker.player is not self._side.player:
                sighting = Sighting(lurker.kind, zone.line[0], world.loop, UNDETECTED)
                self._seen[lurker.tag] = self._spines[lurker.tag] = sighting
                self.fears_cloak = True

    def army(self) -> Force:
        """All that it has seen and not seen die, as if healed."""
        return Counter(s.kind.name for s in self._seen.values() if s.kind.base != "QUEEN")

    def force_near(self, place: Point, radius: float) -> Force:
        """With what has only just gone out of sight, and the defences that are known to stand."""
        since = self._side.world.loop - STILL_THERE_FOR
        units = [
            (s.kind, s.strength)
            for s in self._seen.values()
            if s.loop > since and s.pos.distance(place) < radius
        ]
        defences = [
            (memory.kind, 1.0)
            for memory in self._side.player.remembered.values()
            if (memory.kind.category is Category.DEFENCE or memory.kind.weapons)
            and memory.progress >= 1
            and memory.pos.distance(place) < 0.7 * radius
        ]
        return _added_up(units + defences)

    def _is_fake(self, unit: SimUnit) -> bool:
        """A hallucination that has once been detected stays known."""
        if unit.hallucination and detects(self._side.world, self._side.player, unit):
            self._fakes.add(unit.tag)
            self._seen.pop(unit.tag, None)
        return unit.tag in self._fakes

    def _note(self, unit: SimUnit, homes: list[Point]) -> None:
        kind, stats, pos = unit.kind, unit.stats, unit.pos
        if kind.category is Category.ARMY:
            strength = strength_of(unit) if unit.exposed else UNDETECTED
            self._seen[unit.tag] = Sighting(kind, pos, self._side.world.loop, strength)
        if kind.name in CLOAK_TECH or (unit.cloaked and kind.category is Category.ARMY):
            self.fears_cloak = True
        if not unit.exposed:
            self.hidden.append(unit)
            return
        armed = stats.fights_unbidden or kind.category is Category.ARMY or kind.name == "BUNKER"
        if armed and unit.progress >= 1 and kind.name != "INTERCEPTOR":
            self.fighters.append(unit)
        radius = OUTER_RADIUS if kind.footprint or stats.reach > 7 else HOME_RADIUS
        if kind.category is Category.TRANSIENT:
            return
        by_the_ramp = unit.rooted and pos.distance(self._side.player.start) < RAMP_RADIUS
        if by_the_ramp or is_near(pos, homes, radius):
            self.intruders.append(unit)

    def _narrow_starts(self) -> None:
        side = self._side
        built = [memory.pos for memory in side.player.remembered.values()]
        for start in side.enemy_starts:
            if is_near(start, built, HOME_RADIUS):
                side.enemy_starts = [start]
                return
        unseen = [start for start in side.enemy_starts if not side.world.sees(side.player, *start)]
        side.enemy_starts = unseen or side.enemy_starts[:1]
