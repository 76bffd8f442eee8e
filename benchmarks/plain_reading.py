"""A replay as mpyq and Blizzard's s2protocol read it, with none of Warroom's own reading.

Only the catalogue is shared, to say what a kind of unit is and costs.
"""

import hashlib
import pickle
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist, inf
from pathlib import Path
from typing import Any

import mpyq

from bot.replay.decode import s2protocol
from protocol.catalogue import UNITS, UPGRADES, Race, UnitType, patch_of

Event = dict[str, Any]
Place = tuple[float, float]

GHOSTS = {"GHOSTALTERNATE": "GHOST", "GHOSTNOVA": "GHOST"}
BESIDE_ITS_MAKER = 8


@dataclass(slots=True)
class PlainUnit:
    tag: int
    owner: int
    place: Place
    forms: list[tuple[int, str]]  # The first is how and when it appeared.
    finished: float = inf
    died: float = inf
    died_at: Place = (0, 0)
    killer: int | None = None
    killed_by: str | None = None
    fake: bool = False

    @property
    def appeared(self) -> int:
        return self.forms[0][0]

    def form(self, loop: float) -> str:
        return [form for since, form in self.forms if since <= max(loop, self.appeared)][-1]

    @property
    def was_lost(self) -> bool:
        """Its owner is named as the killer of what it cancels, and of Banelings that burst."""
        if self.killer == self.owner:
            return self.finished < inf and not UNITS[self.forms[0][1]].is_structure
        return self.killer is not None


@dataclass(eq=False)
class PlainReading:
    version: str
    stats: dict[int, dict[int, dict[str, float]]] = field(default_factory=dict)  # Player, loop.
    upgrades: list[tuple[int, int, str]] = field(default_factory=list)  # Loop, player, name.
    units: dict[int, PlainUnit] = field(default_factory=dict)

    def type_of(self, form: str) -> UnitType:
        return patch_of(self.version).units[form]

    def units_of(self, player: int) -> list[PlainUnit]:
        return _units_of(self, player, len(self.units))

    def stats_at(self, player: int, loop: int) -> dict[str, float]:
        readings = self.stats[player]
        return readings[max((at for at in readings if at <= loop), default=min(readings))]

    def home(self, player: int) -> Place:
        units = self.units_of(player)
        return next(unit.place for unit in units if UNITS[unit.forms[0][1]].is_structure)


@lru_cache(maxsize=4)
def _units_of(reading: PlainReading, player: int, known: int) -> list[PlainUnit]:
    """`known` tells a reading from what it was while it was being read."""
    return [unit for unit in reading.units.values() if unit.owner == player and not unit.fake]


def read_plainly(path: Path, cache: Path | None = None) -> PlainReading:
    """s2protocol is slow, so a sweep may keep its readings in `cache`."""
    if cache is None:
        return _read(path)
    kept = cache / f"{hashlib.sha256(path.read_bytes()).hexdigest()[:32]}.pickle"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(".part")
        draft.write_bytes(pickle.dumps(_read(path)))
        draft.replace(kept)
    return pickle.loads(kept.read_bytes())


def _read(path: Path) -> PlainReading:
    with path.open("rb") as file:
        archive = mpyq.MPQArchive(file, listfile=False)
        header = s2protocol()["decode_replay_header"](archive.header["user_data_header"]["content"])
        stream = archive.read_file("replay.tracker.events")
    reading = PlainReading("{m_major}.{m_minor}.{m_revision}".format_map(header["m_version"]))
    for event in s2protocol()["decode_replay_tracker_events"](stream):
        name, loop = event["_event"].rpartition(".S")[2], event["_gameloop"]
        if name == "PlayerStatsEvent":
            reading.stats.setdefault(event["m_playerId"], {})[loop] = _stats(event["m_stats"])
        elif name == "UpgradeEvent":
            upgrade = event["m_upgradeTypeName"].decode().upper()
            if upgrade in UPGRADES and event["m_count"] > 0:
                reading.upgrades.append((loop, event["m_playerId"], upgrade))
        elif name in ("UnitBornEvent", "UnitInitEvent"):
            _appear(reading, event, finished=name == "UnitBornEvent")
        elif "m_unitTagIndex" in event and (unit := reading.units.get(_tag(event, "m_unit"))):
            _change(reading, unit, name, event)
    return reading


def _stats(stats: Event) -> dict[str, float]:
    def both(name: str) -> int:
        return stats[f"m_scoreValueMinerals{name}"] + stats[f"m_scoreValueVespene{name}"]

    return {
        "workers": stats["m_scoreValueWorkersActiveCount"],
        "minerals": stats["m_scoreValueMineralsCurrent"],
        "gas": stats["m_scoreValueVespeneCurrent"],
        "bank": both("Current"),
        "income": both("CollectionRate"),
        "army": both("UsedCurrentArmy"),
        "supply_used": stats["m_scoreValueFoodUsed"] / 4096,
        "supply_made": stats["m_scoreValueFoodMade"] / 4096,
    }


def _appear(reading: PlainReading, event: Event, *, finished: bool) -> None:
    form, owner, loop = _form(event), event["m_upkeepPlayerId"], event["_gameloop"]
    if not owner or form not in UNITS:
        return
    unit = PlainUnit(_tag(event, "m_unit"), owner, (event["m_x"], event["m_y"]), [(loop, form)])
    if finished:
        unit.finished = loop
        ability, kind = event.get("m_creatorAbilityName"), UNITS[form]
        if ability:
            unit.fake = ability.startswith(b"Hallucination")
        elif loop and kind.race is Race.PROTOSS and kind.made_by and not kind.is_structure:
            unit.fake = not any(
                maker.forms[0][1] in kind.made_by
                and dist(maker.place, unit.place) < BESIDE_ITS_MAKER
                for maker in reading.units_of(owner)
            )
    reading.units[unit.tag] = unit


def _change(reading: PlainReading, unit: PlainUnit, name: str, event: Event) -> None:
    loop = event["_gameloop"]
    if name == "UnitDoneEvent":
        unit.finished = loop
    elif name == "UnitTypeChangeEvent" and _form(event) in UNITS:
        unit.forms.append((loop, _form(event)))
    elif name == "UnitDiedEvent":
        unit.died, unit.died_at = loop, (event["m_x"], event["m_y"])
        unit.killer = event["m_killerPlayerId"]
        if event.get("m_killerUnitTagIndex") is not None and unit.killer != unit.owner:
            killer = reading.units.get(_tag(event, "m_killerUnit"))
            unit.killed_by = killer and UNITS[killer.form(loop)].base


def _tag(event: Event, prefix: str) -> int:
    return (event[f"{prefix}TagIndex"] << 18) + event[f"{prefix}TagRecycle"]


def _form(event: Event) -> str:
    name = event["m_unitTypeName"].decode().upper()
    return GHOSTS.get(name, name)
