"""The catalogue as each balance patch had it, from the changes listed in `patches.toml`."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from protocol.catalogue.entries import UnitType, Upgrade
from protocol.catalogue.mechanics import Mechanics
from protocol.catalogue.tables import UNITS, UPGRADES, P
from protocol.errors import WarroomError

Version = tuple[int, ...]
Edits = dict[str, Any]  # The new value of each field.


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """Every unit, upgrade and spell as one balance patch had it. Get one from `patch_of`.

    >>> patch = patch_of("4.10.2")
    >>> patch.version, patch.units["QUEEN"].weapons[0].range, patch.mechanics.charge_damage
    ('4.10.1', 8.0, 8.0)
    """

    version: str
    units: Mapping[str, UnitType] = field(repr=False)
    upgrades: Mapping[str, Upgrade] = field(repr=False)
    mechanics: Mechanics = field(repr=False)

    def product(self, name: str) -> UnitType | Upgrade:
        return self.units.get(name) or self.upgrades[name]

    def __reduce__(self) -> tuple[Callable[[str], "Patch"], tuple[str]]:
        """Copies of a game share their patch, and a pickle holds only its version."""
        return patch_of, (self.version,)


DEFAULT_PATCH = Patch("5.0.11", UNITS, UPGRADES, Mechanics())


class Change(NamedTuple):
    """One line of `patches.toml`."""

    subject: str  # A unit, an upgrade or "mechanics".
    figure: str  # A field of the subject, or of one of its weapons: "health", "air.range".
    before: Any
    after: Any


@cache
def patch_of(version: str) -> Patch:
    """The balance patch in force in a version of the game, or the nearest that is known.

    >>> patch_of("5.0.14.93333").units["QUEEN"].minerals
    175
    >>> patch_of("3.19").version
    '4.8.0'
    """
    wanted, known = _parse(version), list(history())
    in_force = [each for each in known if _parse(each) <= wanted]
    return _build(in_force[-1] if in_force else known[0])


@cache
def history() -> Mapping[str, tuple[Change, ...]]:
    """What each balance patch changed, earliest first."""
    patches = msgspec.toml.decode(files(__package__).joinpath("patches.toml").read_bytes())
    return {
        version: tuple(
            Change(subject, figure, *values)
            for subject, figures in patches[version].items()
            for figure, values in _flatten(figures)
        )
        for version in sorted(patches, key=_parse)
    }


def _parse(version: str) -> Version:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9}){1,3}", version.strip()):
        raise WarroomError(f"{version!r} is not a version of the game. Write one like 5.0.14.")
    return (*map(int, version.split(".")), 0)[:3]


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def _build(version: str) -> Patch:
    if version == DEFAULT_PATCH.version:
        return DEFAULT_PATCH
    edits = _edits_to_reach(version)
    mechanics = msgspec.convert(edits.pop("mechanics", {}), Mechanics)
    units = {name: _edited(unit, _unit_edits(unit, edits)) for name, unit in UNITS.items()}
    upgrades = {name: _edited(each, edits.get(name, {})) for name, each in UPGRADES.items()}
    return Patch(version, units, upgrades, mechanics)


def _edits_to_reach(version: str) -> dict[str, Edits]:
    """From the catalogue's own patch, later changes are made and earlier ones are undone."""
    versions, changes = list(history()), list(history().values())
    start, end = versions.index(DEFAULT_PATCH.version), versions.index(version)
    edits: dict[str, Edits] = {}
    for patch in changes[start + 1 : end + 1] or changes[start:end:-1]:
        for subject, figure, before, after in patch:
            edits.setdefault(subject, {})[figure] = after if end > start else before
    return edits


def _unit_edits(unit: UnitType, edits: Mapping[str, Edits]) -> Edits:
    """Its own edits, those of its usual form that it shares, and what they do to its value."""
    own = _with_shared(unit, edits)
    weapons = tuple(
        replace(weapon, **_under("ground." if weapon.ground else "air.", own))
        for weapon in unit.weapons
    )
    minerals, gas = _price_rise(UNITS[unit.base], edits)
    return {
        "weapons": weapons,
        "value": unit.value + minerals + gas,
        "gas_value": unit.gas_value + gas,
    } | {figure: value for figure, value in own.items() if "." not in figure}


def _with_shared(unit: UnitType, edits: Mapping[str, Edits]) -> Edits:
    base = UNITS[unit.base]
    shared = {
        figure: value
        for figure, value in edits.get(unit.base, {}).items()
        if "." not in figure and getattr(unit, figure) == getattr(base, figure)
    }
    return shared | edits.get(unit.name, {})


def _under(prefix: str, edits: Edits) -> Edits:
    return {key.removeprefix(prefix): new for key, new in edits.items() if key.startswith(prefix)}


def _price_rise(unit: UnitType, edits: Mapping[str, Edits]) -> tuple[int, int]:
    """In minerals and in gas, with that of whatever it is morphed from."""
    own = edits.get(unit.name, {})
    minerals, gas = _price_rise(UNITS[unit.made_by[0]], edits) if unit.morph else (0, 0)
    return (
        minerals + own.get("minerals", unit.minerals) - unit.minerals,
        gas + own.get("gas", unit.gas) - unit.gas,
    )


def _edited(entry: P, edits: Edits) -> P:
    """The entry itself if nothing differs. Going through plain values checks the edits' types."""
    if all(getattr(entry, figure) == value for figure, value in edits.items()):
        return entry
    return msgspec.convert(msgspec.to_builtins(replace(entry, **edits)), type(entry))
