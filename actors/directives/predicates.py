"""A rule's `when` as a tree of tests, and whether it holds for some features."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct, structs

from actors.directives.counting import COUNTABLE, count_of
from protocol.catalogue import PRODUCTS, find
from protocol.features import Features

Keys = tuple[str | int, ...]  # The way from `when` to a part of it, as in the file.
Number = Annotated[float, Meta(ge=-1e6, le=1e6)]  # Bounded, because .nan would never match.

OPPOSITES = {"lacks": "have", "enemy_lacks": "enemy_has"}


class Range(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    below: Number | None = None
    above: Number | None = None
    at_most: Number | None = None
    at_least: Number | None = None

    def __post_init__(self) -> None:
        if not given(self):
            raise ValueError("give at least one of below, above, at_most, at_least")

    def holds(self, value: float) -> bool:
        return (
            (self.below is None or value < self.below)
            and (self.above is None or value > self.above)
            and (self.at_most is None or value <= self.at_most)
            and (self.at_least is None or value >= self.at_least)
        )


class Check(NamedTuple):
    """One test of one feature."""

    keys: Keys
    feature: str
    wanted: Any
    is_added: bool = False  # The feature is an extension's.

    @property
    def counted(self) -> str:
        """The name whose number a `count` or an `enemy_count` tests."""
        return str(self.keys[-1])

    def checks(self) -> Iterator["Check"]:
        yield self

    def value(self, features: Features) -> Any:
        """None where the feature was not measured."""
        if self.is_added:
            return features.extra.get(self.feature)
        value = getattr(features, OPPOSITES.get(self.feature, self.feature))
        is_count = self.feature in COUNTABLE and value is not None
        return count_of(self.counted, value) if is_count else value

    def saw(self, features: Features) -> Any:
        """As `value`, but of a list such as `have`, only the names that this test asks about."""
        if not isinstance(value := self.value(features), tuple):
            return value
        held = {key: PRODUCTS[key] for key in value if key in PRODUCTS}
        return tuple(each for each in listed(self.wanted) if find(each, held))

    def passes(self, features: Features) -> bool:
        saw = self.saw(features)
        if self.feature == "opponent":
            return any(_name_parts(each) <= _name_parts(saw) for each in listed(self.wanted))
        if isinstance(saw, tuple):
            return bool(saw) != (self.feature in OPPOSITES)
        return accepts(self.wanted, saw)


class Group(NamedTuple):
    """All of its parts pass, or any, or (`not`) none."""

    keys: Keys
    word: Literal["all", "any", "not"]
    parts: tuple["Check | Group", ...]

    def checks(self) -> Iterator[Check]:
        for part in self.parts:
            yield from part.checks()

    def passes(self, features: Features) -> bool:
        outcomes = (part.passes(features) for part in self.parts)
        return all(outcomes) if self.word == "all" else any(outcomes) == (self.word == "any")


def accepts(wanted: Any, value: Any) -> bool:
    if isinstance(wanted, Range):
        return isinstance(value, int | float) and wanted.holds(value)
    return value in listed(wanted)


def given(struct: Struct) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(struct).items() if value is not None}


def listed(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else () if value is None else (value,)


def _name_parts(opponent: str) -> set[str]:
    """Of `zerg:rush/hard`, so that `zerg`, `zerg:rush` and `zerg/hard` all name it."""
    return set(re.split("[:/]", opponent.casefold()))
