"""The names and race-neutral words that `count` and `enemy_count` take, and what each adds up."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from actors.directives.vocabulary import ARMY, Vocabulary, is_armed_flyer
from protocol.catalogue import UNITS, Category, UnitType, find


def _kinds(test: Callable[[UnitType], bool]) -> str:
    """Without a Lair and the like, which are already counted as what they were made from."""
    plain = (unit for unit in UNITS.values() if unit.base == unit.name and not unit.counts_as)
    return " ".join(unit.name for unit in plain if test(unit))


# Each takes in what the same word makes under `then`, so a rule that asks for more is satisfied.
_GROUPS = {
    "worker": _kinds(lambda unit: unit.category is Category.WORKER),
    "townhall": _kinds(lambda unit: unit.category is Category.TOWNHALL),
    "supply": _kinds(lambda unit: unit.category is Category.SUPPLY),
    "gas": _kinds(lambda unit: unit.category is Category.GAS),
    "production": _kinds(lambda unit: unit.category is Category.PRODUCTION) + " HATCHERY",
    "static_defence": _kinds(lambda unit: unit.category is Category.DEFENCE),
    "air_defence": _kinds(lambda unit: unit.category is Category.DEFENCE and unit.hits_air),
    "anti_air": _kinds(lambda unit: unit.category is Category.ARMY and unit.hits_air),
    "air": _kinds(lambda unit: unit.category is Category.ARMY and is_armed_flyer(unit)),
    "detector": _kinds(lambda unit: unit.detector),
}
# The other words of `then` are the bot's pick of one unit, which says little of an enemy's army.
OURS = Vocabulary({**ARMY.words, **_GROUPS}, UNITS)
THEIRS = Vocabulary(
    _GROUPS, {name: unit for name, unit in UNITS.items() if unit.category is not Category.TRANSIENT}
)
COUNTABLE = {"count": OURS, "enemy_count": THEIRS}


@lru_cache(maxsize=1024)
def kinds_counted(name: str) -> tuple[str, ...]:
    if words := OURS.words.get(name.lower()):
        return tuple(words.split())
    unit = find(name, UNITS)
    if unit and unit.category is Category.ADDON:  # A Tech Lab is one on any building, or on none.
        return tuple(each for each in UNITS if each.endswith(unit.name))
    return (unit.base,) if unit else ()


def count_of(name: str, counts: Mapping[str, int]) -> int:
    return sum(counts.get(kind, 0) for kind in kinds_counted(name))
