"""Builds each player's samples, upgrades and unit histories from tracker events."""

from collections import defaultdict
from functools import lru_cache
from operator import itemgetter

from msgspec.structs import replace

from bot.replay.record import Change, Death, Deposit, Life, Sample
from bot.replay.tracker import Event, Fields, events
from protocol.catalogue import UNITS, UPGRADES, Race
from protocol.geometry import Point

SUPPLY_UNIT = 4096
SPAWN_RADIUS = 8
LOST, KILLED = itemgetter(*range(17, 23)), itemgetter(*range(23, 29))
# What replays call things that the catalogue knows by another name.
ALIASES = {"GHOSTALTERNATE": "GHOST", "GHOSTNOVA": "GHOST"}
PROTOSS_STRUCTURES = {
    name for name, unit in UNITS.items() if unit.race is Race.PROTOSS and unit.is_structure
}


class PlayerHistories:
    """Field numbers are those of the `NNet.Replay.Tracker` structs in s2protocol."""

    def __init__(self, stream: bytes, version: str) -> None:
        self._version = version
        self.samples: defaultdict[int, dict[int, Sample]] = defaultdict(dict)
        self.upgrades: defaultdict[int, list[Change]] = defaultdict(list)
        self.lives: dict[int, Life] = {}
        self.deposits: dict[int, Deposit] = {}
        self._protoss_structures: list[int] = []
        handlers = {
            Event.STATS.value: self._stats,
            Event.BORN.value: self._born,
            Event.DIED.value: self._died,
            Event.TYPE_CHANGED.value: self._type_changed,
            Event.UPGRADE.value: self._upgrade,
            Event.STARTED.value: self._started,
            Event.FINISHED.value: self._finished,
        }
        for loop, event, fields in events(stream):
            if event in handlers:
                handlers[event](loop, fields)

    def _stats(self, loop: int, fields: Fields) -> None:
        stat = fields[1]
        self.samples[fields[0]][loop] = Sample(
            loop=loop,
            minerals=stat[0],
            gas=stat[1],
            mineral_income=stat[2],
            gas_income=stat[3],
            workers=stat[4],
            army_in_progress=stat[5] + stat[8],
            economy_in_progress=stat[6] + stat[9],
            technology_in_progress=stat[7] + stat[10],
            army=stat[11] + stat[14],
            economy=stat[12] + stat[15],
            technology=stat[13] + stat[16],
            lost=sum(LOST(stat)),
            killed=sum(KILLED(stat)),
            supply_used=stat[29] / SUPPLY_UNIT,
            supply_made=stat[30] / SUPPLY_UNIT,
        )

    def _born(self, loop: int, fields: Fields) -> None:
        tag, kind, owner, pos = (
            _tag(fields, 0),
            _kind(fields[2]),
            fields[4],
            _point(fields[5], fields[6]),
        )
        if owner and kind in UNITS:
            producer = _tag(fields, 7) if fields.get(7) is not None else None
            if ability := fields.get(9):
                fake = ability.startswith(b"Hallucination")
            else:
                fake = loop > 0 and self._is_hallucination(kind, owner, pos)
            self._add(
                Life(tag, owner, kind, pos, loop, loop, (), None, producer, fake, self._version)
            )
        elif "MINERALFIELD" in kind or kind.endswith("GEYSER"):
            self.deposits[tag] = Deposit(tag, pos, kind.endswith("GEYSER"))

    def _started(self, loop: int, fields: Fields) -> None:
        if (kind := _kind(fields[2])) in UNITS:
            tag, pos = _tag(fields, 0), _point(fields[5], fields[6])
            self._add(Life(tag, fields[4], kind, pos, loop, None, version=self._version))

    def _finished(self, loop: int, fields: Fields) -> None:
        if life := self.lives.get(_tag(fields, 0)):
            self.lives[life.tag] = replace(life, finished=loop)

    def _type_changed(self, loop: int, fields: Fields) -> None:
        life, kind = self.lives.get(_tag(fields, 0)), _kind(fields[2])
        if life and kind in UNITS:
            self.lives[life.tag] = replace(life, morphs=(*life.morphs, Change(loop, kind)))

    def _died(self, loop: int, fields: Fields) -> None:
        tag = _tag(fields, 0)
        if life := self.lives.get(tag):
            killer = fields.get(5) is not None and self.lives.get(_tag(fields, 5))
            by = killer.type_at(loop).base if killer else None
            self.lives[tag] = replace(
                life, death=Death(loop, _point(fields[3], fields[4]), fields[2], by)
            )
        elif tag in self.deposits:
            self.deposits[tag] = replace(self.deposits[tag], mined_out=loop)

    def _upgrade(self, loop: int, fields: Fields) -> None:
        if (kind := _kind(fields[1])) in UPGRADES and fields[2] > 0:
            self.upgrades[fields[0]].append(Change(loop, kind))

    def _add(self, life: Life) -> None:
        self.lives[life.tag] = life
        if life.kind in PROTOSS_STRUCTURES:
            self._protoss_structures.append(life.tag)

    def _is_hallucination(self, kind: str, owner: int, pos: Point) -> bool:
        """Older builds do not mark hallucinations, but a real unit appears beside its maker."""
        unit = UNITS[kind]
        if unit.race is not Race.PROTOSS or unit.is_structure or not unit.made_by:
            return False
        return not any(
            maker.kind in unit.made_by
            and maker.owner == owner
            and maker.pos.distance(pos) < SPAWN_RADIUS
            for maker in map(self.lives.__getitem__, self._protoss_structures)
        )


def _tag(fields: dict[int, int], first: int) -> int:
    return (fields[first] << 18) + fields[first + 1]


@lru_cache(maxsize=2**15)
def _point(x: int, y: int) -> Point:
    return Point(float(x), float(y))


@lru_cache(maxsize=1024)
def _kind(name: bytes) -> str:
    kind = name.decode(errors="replace").upper()
    return ALIASES.get(kind, kind)
