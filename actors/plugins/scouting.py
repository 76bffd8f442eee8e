"""Scouting: what we have seen, and when."""

from collections.abc import Iterable

from actors.analysis.kinds import STRUCTURE_KINDS, TRANSIENT_KINDS, kinds_in
from actors.analysis.measures import near_to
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


class Scouting:
    def __init__(self, start: GameStarted) -> None:
        self._enemy_race = start.enemy_race
        self._enemy_home = EnemyHome(start.map)
        self._units: dict[int, Sighting] = {}
        self._structures: dict[int, Sighting] = {}
        self._first_seen: dict[str, int] = {}
        self._last_attacked: int | None = None
        self._previous: Snapshot | None = None
        self._casualties: tuple[Casualty, ...] = ()

    def play(self, turn: Turn) -> Intel:
        snapshot = turn.snapshot
        enemies = _counted(snapshot.enemy)
        self._remember(enemies, snapshot)
        self._count_the_dead(snapshot)
        intruders = _intruders(enemies, snapshot)
        if intruders:
            self._last_attacked = snapshot.loop
        self._enemy_home.look(snapshot)
        seen_main, seen_natural = self._enemy_home.seen
        return Intel(
            enemy_race=self._enemy_race,
            sightings=(*self._structures.values(), *self._units.values()),
            first_seen=dict(self._first_seen),
            intruders=intruders,
            last_attacked=self._last_attacked,
            casualties=self._casualties,
            seen_main=seen_main,
            seen_natural=seen_natural,
        )

    def _remember(self, enemies: list[Unit], snapshot: Snapshot) -> None:
        now = snapshot.loop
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

    def _count_the_dead(self, snapshot: Snapshot) -> None:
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
        self._casualties = tuple(recent)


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
