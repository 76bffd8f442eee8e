"""Rules' tests as sets of game states, so that one can ask what they leave for a later rule.

A `Box` is the states in which each of some features has one of some values. A `when` is a few
boxes. A number needs only a few values to stand for all: those at and beside the rules' bounds.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import floor, inf
from typing import Any, NamedTuple, get_args

from msgspec import structs

from actors.directives.rules import Range, When, given, listed
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Product, find
from protocol.features import Features

Box = dict[str, int]  # For each feature that is tested, one bit for each value that passes.

YES, NO = 0b10, 0b01  # For "have PYLON", and the like.
MOST_COMPARISONS = 20_000  # A file is also checked in mid game.


class Scale(NamedTuple):
    """The values that a number can have."""

    what: str
    low: float = 0
    high: float = inf
    step: float | None = None
    usual: tuple[float, ...] | None = None  # If given, it is hardly ever exactly anything else.


_COUNT = Scale("a whole number, from 0", step=1)
_BANK = _COUNT._replace(usual=(0,))
_SUPPLY = Scale("from 0 to 200", high=200, step=0.5)
_RATIO = Scale("a ratio above 0, with 1 for even", low=1e-3, usual=())
_SHARE = Scale("a share from 0 to 1", high=1, usual=(0, 1))
SCALES = {
    "minute": Scale("game time in minutes, not seconds", high=120, usual=()),
    "minerals": _BANK,
    "gas": _BANK,
    "supply_used": _SUPPLY,
    "supply_left": Scale("at most 200", low=-200, high=200, step=0.5),
    "workers": Scale("a whole number, from 0 to 200", high=200, step=1),
    "bases": _COUNT,
    "saturation": Scale("a ratio, with 1 for full", high=10, usual=(0,)),
    "production_per_base": Scale("0 or more"),
    "static_defence": _COUNT,
    "army_supply": _SUPPLY,
    "anti_air_share": _SHARE,
    "army_ratio": _RATIO,
    "fight_ratio": _RATIO,
    "enemy_bases": Scale("a whole number, from 1", low=1, step=1),
    "enemy_air_share": _SHARE,
    "enemy_armored_share": _SHARE,
    "enemy_light_share": _SHARE,
}
# A unit counts under its usual form, and research cannot be scouted.
_SEEN = {unit.base: PRODUCTS[unit.base] for unit in UNITS.values()}
_IMPLIED = {name for unit in UNITS.values() for name in unit.counts_as}
_OURS = {name: PRODUCTS[name] for name in (*_SEEN, *sorted(_IMPLIED), *UPGRADES)}
NAMEABLE = {"have": _OURS, "lacks": _OURS, "enemy_has": _SEEN}
_TYPES = {field.name: field.type for field in structs.fields(Features)}


class States:
    """Every game state, as finely as these tests can tell one from another."""

    def __init__(self, whens: Iterable[When]) -> None:
        tests: dict[str, list[Any]] = {}
        for when in whens:
            for feature, test in given(when).items():
                tests.setdefault(feature, []).append(test)
        self._values = {
            feature: values_of(feature, tests[feature]) for feature in tests.keys() - NAMEABLE
        }

    def boxes(self, when: When) -> list[Box]:
        """Those in which all of its tests pass."""
        choices = [self._passing(feature, test) for feature, test in given(when).items()]
        return [box for parts in product(*choices) if (box := self._overlap(parts)) is not None]

    def covers(self, covering: Sequence[Box], boxes: Iterable[Box]) -> bool:
        """Whether no state of `boxes` is outside `covering`. If that is too hard to tell, False."""
        waiting, effort = [(box, covering) for box in boxes], 0
        while waiting:
            box, candidates = waiting.pop()
            effort += len(candidates)
            touching = sorted((each for each in candidates if overlaps(each, box)), key=len)
            if not touching or effort > MOST_COMPARISONS:
                return False
            for feature, inside in touching[0].items():
                values = box.get(feature, self._all(feature))
                if values & ~inside:
                    waiting.append((box | {feature: values & ~inside}, touching[1:]))
                box = box | {feature: values & inside}
        return True

    def _passing(self, feature: str, test: Any) -> list[Box]:
        if feature == "lacks":
            return [{f"have {each.name}": NO for each in products(feature, test)}]
        if feature in NAMEABLE:
            return [{f"{feature} {each.name}": YES} for each in products(feature, test)]
        values = enumerate(self._values[feature])
        return [{feature: sum(1 << bit for bit, value in values if passes(test, value))}]

    def _overlap(self, boxes: Iterable[Box]) -> Box | None:
        common: Box = {}
        for box in boxes:
            common |= {feature: bits & common.get(feature, bits) for feature, bits in box.items()}
        return common if all(common.values()) else None

    def _all(self, feature: str) -> int:
        return (1 << len(self._values[feature])) - 1 if feature in self._values else YES | NO


def overlaps(one: Box, other: Box) -> bool:
    return all(bits & other.get(feature, bits) for feature, bits in one.items())


def passes(test: Any, value: Any) -> bool:
    return test.holds(value) if isinstance(test, Range) else value in listed(test)


def products(feature: str, test: Any) -> list[Product]:
    """Those of a test's names that the feature can ever hold."""
    return [*filter(None, (find(name, NAMEABLE[feature]) for name in listed(test)))]


def bounds(test: Range | float) -> list[float]:
    return list(given(test).values()) if isinstance(test, Range) else [test]


def values_of(feature: str, tests: Iterable[Any]) -> list[Any]:
    """One value for each way in which the tests can come out."""
    kind = _TYPES[feature]
    if kind is float:
        return numbers(SCALES[feature], [bound for test in tests for bound in bounds(test)])
    if kind is str:
        return [*{name for test in tests for name in listed(test)}, "any other"]
    return [False, True] if kind is bool else list(get_args(kind) or kind)


def numbers(scale: Scale, bounds: Iterable[float]) -> list[float]:
    marks = sorted({scale.low, min(scale.high, 1e9), *bounds})
    if step := scale.step:
        near = {(floor(mark / step) + shift) * step for mark in marks for shift in (-1, 0, 1)}
    else:
        near = {*marks, *((lower + upper) / 2 for lower, upper in pairwise(marks))}
    return sorted(value for value in near if scale.low <= value <= scale.high)
