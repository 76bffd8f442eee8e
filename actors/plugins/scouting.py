"""Scouting: what we have seen, and when."""

from collections.abc import Iterable
from typing import Any

from actors.analysis.kinds import STRUCTURE_KINDS, TRANSIENT_KINDS, kinds_in
from actors.analysis.measures import near_to
from actors.plugins.behaviour import Behaviour, Behaviours
from actors.plugins.enemy_home import EnemyHome
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.game import GameStarted
from protocol.intel import Casualty, Intel, Sighting
from protocol.snapshot import Snapshot, Unit, Unknowable
from protocol.tick import Turn

# Units die and morph out of sight, so one that stays unseen this long is no longer counted.
FORGET_AFTER = loops(240)
MOURN_FOR = loops(60)
HOME_RADIUS = 14
WORKER_RUSH = 3  # Fewer workers than this are scouts.
THREATS = kinds_in(Category.ARMY, Category.WORKER, Category.DEFENCE)


class Findings:
    """This turn's snapshot, and the fields of `Intel` that the behaviours have filled in."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.enemies = _counted(snapshot.enemy)
        self.intel: dict[str, Any] = {}


class Sightings(Behaviour[Findings]):
    def begin(self) -> None:
        self._enemy_race = self.start.enemy_race
        self._units: dict[int, Sighting] = {}
        self._structures: dict[int, Sighting] = {}
        self._first_seen: dict[str, int] = {}

    def act(self, found: Findings) -> None:
        snapshot, enemies, now = found.snapshot, found.enemies, found.snapshot.loop
        # The game itself remembers structures, though under a new tag once they are fogged.
        last_in_view = {each.pos: each.loop for each in self._structures.values()}
        self._structures = {
            u.tag: Sighting(u.tag, u.kind, u.pos, last_in_view.get(u.pos, now) if u.fogged else now)
            for u in enemies
            if u.kind in STRUCTURE_KINDS
        }
        remembered = self._units.items() if snapshot.knows(Unknowable.VISION) else ()
        self._units = {tag: each for tag, each in remembered if now - each.loop < FORGET_AFTER}
        for tag in (*snapshot.dead, *self._structures):  # A structure may have been a Drone.
            self._units.pop(tag, None)
        self._units |= {
            u.tag: Sighting(u.tag, u.kind, u.pos, now)
            for u in enemies
            if u.kind not in STRUCTURE_KINDS
        }
        for kind in dict.fromkeys([unit.kind for unit in enemies]):
            self._first_seen.setdefault(UNITS[kind].base, now)
        if enemies and self._enemy_race is Race.UNKNOWN:
            self._enemy_race = enemies[0].type.race
        found.intel.update(
            enemy_race=self._enemy_race,
            sightings=(*self._structures.values(), *self._units.values()),
            first_seen=dict(self._first_seen),
        )


class Casualties(Behaviour[Findings]):
    _previous: Snapshot | None = None
    _casualties: tuple[Casualty, ...] = ()

    def act(self, found: Findings) -> None:
        snapshot = found.snapshot
        before, self._previous = self._previous, snapshot
        recent = [each for each in self._casualties if snapshot.loop - each.loop < MOURN_FOR]
        if dead := set(snapshot.dead):
            own, enemy = (before.own, before.enemy) if before else ((), ())
            sides = ((True, own + snapshot.dead_own), (False, enemy + snapshot.dead_enemy))
            last_seen = {
                unit.tag: (unit, ours) for ours, side in sides for unit in side if unit.tag in dead
            }
            recent += [
                Casualty(unit.kind, unit.pos, snapshot.loop, ours)
                for unit, ours in last_seen.values()
                if _counted([unit])
            ]
        found.intel["casualties"] = self._casualties = tuple(recent)


class Intruders(Behaviour[Findings]):
    _last_attacked: int | None = None

    def act(self, found: Findings) -> None:
        if intruders := _intruders(found.enemies, found.snapshot):
            self._last_attacked = found.snapshot.loop
        found.intel.update(intruders=intruders, last_attacked=self._last_attacked)


class BasesSeen(Behaviour[Findings]):
    def begin(self) -> None:
        self._enemy_home = EnemyHome(self.start.map)

    def act(self, found: Findings) -> None:
        self._enemy_home.look(found.snapshot)
        found.intel["seen_main"], found.intel["seen_natural"] = self._enemy_home.seen


class Scouting:
    behaviours: dict[str, type[Behaviour[Findings]]] = {
        "sightings": Sightings,
        "casualties": Casualties,
        "intruders": Intruders,
        "bases_seen": BasesSeen,
    }

    def __init__(self, start: GameStarted) -> None:
        self._behaviours = Behaviours(self.behaviours, start)

    def play(self, turn: Turn) -> Intel:
        found = Findings(turn.snapshot)
        self._behaviours.act(found, turn.snapshot.loop)
        return Intel(**found.intel)


def _counted(units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.kind not in TRANSIENT_KINDS and not unit.hallucination]


def _intruders(enemies: list[Unit], snapshot: Snapshot) -> tuple[int, ...]:
    if not snapshot.knows(Unknowable.UNIT_POSITIONS):
        return ()
    if not (armed := [unit for unit in enemies if unit.kind in THREATS and not unit.fogged]):
        return ()
    near = near_to(_counted(snapshot.structures()), armed, HOME_RADIUS)
    if len(near) < WORKER_RUSH and all(unit.type.category is Category.WORKER for unit in near):
        return ()
    return tuple(unit.tag for unit in near)
