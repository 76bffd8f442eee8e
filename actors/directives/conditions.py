"""Rules' tests as sets of game states, so that one can ask what they leave for a later rule.

A `Box` is the states in which each of some features has one of some values. A `when` is a few
boxes. A number needs only a few values to stand for all: those at and beside the rules' bounds.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import floor, inf
from typing import Any, NamedTuple, get_args

from actors.directives.counting import COUNTABLE, kinds_counted
from actors.directives.language import Language
from actors.directives.predicates import OPPOSITES, Check, Group, Range, accepts, given, listed
from actors.directives.rules import FEATURE_TYPES, When
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Product, find

Box = dict[str, int]  # For each feature that is tested, one bit for each value that passes.

YES, NO = 0b10, 0b01  # For "have PYLON", and the like.
# A file is also checked in mid game, so whatever takes more than this is left unjudged.
MOST_BOXES = 256  # For one rule.
MOST_COMPARISONS = 20_000  # For one question.
MOST_EFFORT = 1_000_000  # For one file.


class TooHardError(Exception):
    """The tests are too many, or nested too richly, to be judged in good time."""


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
    "odds": Scale("from 0.1 to 10, with 1 for even", low=0.1, high=10, usual=(0.1, 10)),
    "trade": Scale("a whole number", low=-2e6, step=1, usual=(0,)),
    "enemy_army_age": Scale("in seconds, from 0", usual=(0,)),
    "weak_share": _SHARE,
    "count": _COUNT,
    "enemy_count": _COUNT,
}
ANY_NUMBER = Scale("any number", low=-2e6)
_ADDED_SCALES = {float: ANY_NUMBER, int: Scale("a whole number", low=-2e6, step=1)}
# A unit counts under its usual form, and research cannot be scouted.
_SEEN = {unit.base: PRODUCTS[unit.base] for unit in UNITS.values()}
_IMPLIED = {name for unit in UNITS.values() for name in unit.counts_as}
_OURS = {name: PRODUCTS[name] for name in (*_SEEN, *sorted(_IMPLIED), *UPGRADES)}
NAMEABLE = {"have": _OURS, "lacks": _OURS, "enemy_has": _SEEN, "enemy_lacks": _SEEN}


class States:
    """Every game state, as finely as these tests can tell one from another.

    Features are taken to be independent. That adds states which no game reaches, so a rule may
    be wrongly thought alive, but never wrongly thought dead.
    """

    def __init__(self, whens: Iterable[When], language: Language) -> None:
        self._types = FEATURE_TYPES | {each.name: each.type for each in language.features}
        self._effort = 0
        checks: dict[str, list[Check]] = {}
        for check in (check for when in whens for check in when.tree().checks()):
            if check.feature not in (*NAMEABLE, "opponent"):
                checks.setdefault(_axis(check), []).append(check)
        self._values = {axis: self._values_for(each) for axis, each in checks.items()}

    def scale(self, check: Check) -> Scale | None:
        if check.is_added:
            return _ADDED_SCALES.get(self._types[check.feature])
        return SCALES.get(check.feature)

    def boxes(self, when: When) -> list[Box]:
        """Those in which it holds. Raises TooHardError."""
        tree = when.tree()
        measured = {f"measured {check.feature}": YES for check in tree.checks() if check.is_added}
        return self._in_both([measured], self._where(tree, passes=True))

    def covers(self, covering: Sequence[Box], boxes: Iterable[Box]) -> bool:
        """Whether no state of `boxes` is outside `covering`. If that is too hard to tell, False."""
        waiting, limit = [(box, covering) for box in boxes], self._effort + MOST_COMPARISONS
        while waiting:
            box, candidates = waiting.pop()
            self._effort += len(candidates)
            if self._effort > min(limit, MOST_EFFORT):
                return False
            touching = sorted((each for each in candidates if overlaps(each, box)), key=len)
            if not touching:
                return False
            for feature, inside in touching[0].items():
                values = box.get(feature, self._all(feature))
                if values & ~inside:
                    waiting.append((box | {feature: values & ~inside}, touching[1:]))
                box = box | {feature: values & inside}
        return True

    def _where(self, part: Check | Group, *, passes: bool) -> list[Box]:
        """The states in which it passes, or else those in which it fails."""
        if isinstance(part, Check):
            return self._where_check(part, passes=passes)
        inner = passes != (part.word == "not")
        choices = [self._where(each, passes=inner) for each in part.parts]
        if inner != (part.word == "all"):
            return [box for each in choices for box in each]
        boxes: list[Box] = [{}]
        for each in choices:
            boxes = self._in_both(boxes, each)
        return boxes

    def _where_check(self, check: Check, *, passes: bool) -> list[Box]:
        if (axis := _axis(check)) in self._values:
            self._spend(len(self._values[axis]))
            values = enumerate(self._values[axis])
            bits = sum(1 << n for n, value in values if accepts(check.wanted, value) == passes)
            return [{axis: bits}] if bits else []
        feature, names = OPPOSITES.get(check.feature, check.feature), listed(check.wanted)
        self._spend(len(names))
        if feature in NAMEABLE:
            names = tuple(each.name for each in products(feature, names))
        if passes != (check.feature in OPPOSITES):
            return [{f"{feature} {name}": YES} for name in names]
        return [{f"{feature} {name}": NO for name in names}]

    def _in_both(self, these: list[Box], those: list[Box]) -> list[Box]:
        if len(these) * len(those) > MOST_BOXES:
            raise TooHardError
        self._spend(len(these) * len(those))
        return [
            one | {feature: bits & one.get(feature, bits) for feature, bits in other.items()}
            for one in these
            for other in those
            if overlaps(other, one)
        ]

    def _spend(self, effort: int) -> None:
        self._effort += effort
        if self._effort > MOST_EFFORT:
            raise TooHardError

    def _all(self, feature: str) -> int:
        return (1 << len(self._values[feature])) - 1 if feature in self._values else YES | NO

    def _values_for(self, checks: list[Check]) -> list[Any]:
        """One value for each way in which these tests of one feature can come out."""
        if scale := self.scale(checks[0]):
            return numbers(scale, [bound for check in checks for bound in bounds(check.wanted)])
        kind: Any = self._types[checks[0].feature]
        if kind is str:
            return [*dict.fromkeys(name for each in checks for name in listed(each.wanted)), None]
        return [False, True] if kind is bool else list(get_args(kind) or kind)


def _axis(check: Check) -> str:
    is_count = check.feature in COUNTABLE
    return f"{check.feature} {kinds_counted(check.counted)}" if is_count else check.feature


def overlaps(one: Box, other: Box) -> bool:
    return all(bits & other.get(feature, bits) for feature, bits in one.items())


def products(feature: str, test: Any) -> list[Product]:
    """Those of a test's names that the feature can ever hold."""
    return [*filter(None, (find(name, NAMEABLE[feature]) for name in listed(test)))]


def bounds(test: Range | float) -> list[float]:
    return list(given(test).values()) if isinstance(test, Range) else [test]


def numbers(scale: Scale, bounds: Iterable[float]) -> list[float]:
    marks = sorted({scale.low, min(scale.high, 1e9), *bounds})
    if step := scale.step:
        near = {(floor(mark / step) + shift) * step for mark in marks for shift in (-1, 0, 1)}
    else:
        near = {*marks, *((lower + upper) / 2 for lower, upper in pairwise(marks))}
    return sorted(value for value in near if scale.low <= value <= scale.high)
