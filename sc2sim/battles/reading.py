"""Armies as people type them, and files of fights."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from sc2.ids.upgrade_id import UpgradeId

from protocol.catalogue import (
    UNITS,
    UPGRADES,
    Category,
    Patch,
    Product,
    UnitType,
    patch_of,
    spelling,
)
from protocol.errors import WarroomError
from protocol.wording import plural
from sc2sim.battles.army import Army

MOST_UNITS = 1000  # On one side.
MOST_BYTES = 100_000_000
FIGHTERS = (Category.ARMY, Category.WORKER, Category.SUPPORT, Category.SUPPLY)
NICKNAMES = {
    "LING": "ZERGLING", "BANE": "BANELING", "HYDRA": "HYDRALISK", "MUTA": "MUTALISK",
    "ULTRA": "ULTRALISK", "TANK": "SIEGETANK", "MINE": "WIDOWMINE", "BC": "BATTLECRUISER",
    "HT": "HIGHTEMPLAR", "DT": "DARKTEMPLAR", "STIM": "STIMPACK", "STORM": "PSISTORMTECH",
}  # fmt: skip
COUNTED = re.compile(
    r"([0-9]{1,9})\s*(?:[x*]\s+)?(\D+)|(\D+?)\s*(?:\sx|[*:=\s])\s*([0-9]{1,9})", re.I
)
LEVELS = re.compile(r"\+([0-3])|\+?([0-3])\s*/\s*\+?([0-3])")


class BattleError(WarroomError):
    """An army, or a file of fights, cannot be understood."""


class Matchup(NamedTuple):
    armies: tuple[Army, Army]
    patch: Patch


class _Side(msgspec.Struct):
    army: dict[str, int]  # The race follows from it.
    upgrades: list[str] = []
    upgrade: object = None  # Other keys are passed over, but this one is a slip.


class _Line(msgspec.Struct):
    sides: tuple[_Side, _Side]
    patch: str | None = None


def parse_army(text: str) -> Army:
    """Units and upgrades, between commas. "+2" is a level of weapons, and "2/1" adds armour.

    >>> parse_army("20 marines, 2 Medivac, stimpack").units
    {'MARINE': 20, 'MEDIVAC': 2}
    """
    units, upgrades, levels = Counter[str](), [], (0, 0)
    for item in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        if found := LEVELS.fullmatch(item):
            levels = (int(found[1] or found[2]), int(found[3] or 0))
        elif found := COUNTED.fullmatch(item):
            units[_unit(found[2] or found[3]).name] += int(found[1] or found[4])
        elif len(re.findall(r"[0-9]+", item)) > 1 or item.startswith("+"):
            raise BattleError(
                f"'{item[:60]}' is not clear. Write it as in '20 marine, 2 medivac, +1'"
            )
        elif isinstance(named := _find(item, _spellings(), "unit or upgrade"), UnitType):
            units[_unit(item).name] += 1
        else:
            upgrades.append(named.name)
    return _army(units, [*upgrades, *_levels(*levels)])


def read_matchups(path: Path, patch: Patch) -> dict[int, Matchup]:
    """By line number. `patch` is for the lines that name none."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BattleError(f"{path} is larger than {MOST_BYTES // 10**6} MB")
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise BattleError(f"Cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BattleError(
            f"{path} is not text. It should hold one fight a line, as JSON"
        ) from error
    matchups = {}
    for number, line in enumerate(re.split(r"\r\n|[\r\n]", text), 1):
        try:
            if line.strip():
                matchups[number] = _matchup(
                    msgspec.json.decode(line, type=_Line, strict=False), patch
                )
        except (msgspec.DecodeError, WarroomError, RecursionError) as error:
            raise BattleError(f"{path}, line {number}: {error}") from error
    if not matchups:
        raise BattleError(f"{path} holds no fights")
    return matchups


def _matchup(line: _Line, patch: Patch) -> Matchup:
    first, second = map(_side, line.sides)
    return Matchup((first, second), patch_of(line.patch) if line.patch else patch)


def _side(side: _Side) -> Army:
    if side.upgrade is not None:
        raise BattleError("There is no key 'upgrade'. Did you mean 'upgrades'?")
    units = Counter[str]()
    for name, number in side.army.items():
        if number < 0:
            raise BattleError(f"There cannot be {number} of {name}")
        units[_unit(name).name] += number
    # The game has upgrades that the catalogue has not, such as those of other patches.
    upgrades = [
        name if name in UpgradeId.__members__ else _find(name, _upgrades(), "upgrade").name
        for name in side.upgrades
    ]
    return _army(units, upgrades)


def _army(units: Counter[str], upgrades: Iterable[str]) -> Army:
    if not units.total():
        raise BattleError("An army needs at least one unit, as in '8 stalker'")
    if units.total() > MOST_UNITS:
        raise BattleError(f"An army may have {MOST_UNITS:,} units, not {units.total():,}")
    researched = {earlier for name in upgrades for earlier in _with_earlier(name)}
    race = UNITS[units.most_common(1)[0][0]].race
    return Army(race, dict(+units), tuple(sorted(researched)))


def _with_earlier(upgrade: str | None) -> Iterator[str]:
    while upgrade:
        yield upgrade
        upgrade = UPGRADES[upgrade].follows if upgrade in UPGRADES else None


def _levels(weapons: int, armor: int) -> list[str]:
    """Of every line, since each unit heeds only its own."""
    endings = (f"WEAPONSLEVEL{weapons}", f"ARMORSLEVEL{armor}")
    return [name for name in UPGRADES if name.endswith(endings)]


def _unit(name: str) -> UnitType:
    kind = UNITS[UNITS[_find(name, _units(), "unit").name].base]
    if not _can_fight(kind):
        raise BattleError(f"{plural(kind)} cannot be part of an army")
    return kind


def _can_fight(kind: UnitType) -> bool:
    return kind.category in FIGHTERS and not kind.is_structure


@cache
def _units() -> dict[str, Product]:
    return {key: each for key, each in _spellings().items() if isinstance(each, UnitType)}


@cache
def _upgrades() -> dict[str, Product]:
    return {key: each for key, each in _spellings().items() if each.name in UPGRADES}


def _find(name: str, among: Mapping[str, Product], what: str) -> Product:
    if found := among.get(spelling(name)):
        return found
    fitting = [
        key for key, each in among.items() if each.name in UPGRADES or _can_fight(UNITS[each.name])
    ]
    nearest = get_close_matches(spelling(name)[:60], fitting, 1, cutoff=0.5)
    hint = "".join(f" Did you mean '{among[each].title}'?" for each in nearest)
    raise BattleError(f"There is no {what} '{name.strip()[:60]}'.{hint}")


@cache
def _spellings() -> dict[str, Product]:
    """A usual form goes before the others that share its title, and a name before any title."""
    products: list[Product] = [
        *sorted(UNITS.values(), key=lambda kind: (kind.name == kind.base, bool(kind.ability))),
        *UPGRADES.values(),
    ]
    named = {each.name: each for each in products}
    nicknames = {f"{short}{s}": named[name] for short, name in NICKNAMES.items() for s in ("", "S")}
    titled = {
        spelling(word): each
        for each in products
        for word in (f"{each.title}s", plural(each), each.title)
    }
    return nicknames | titled | named
