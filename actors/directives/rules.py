"""An advisor's rules: tests on named features, and the advice that follows. No code is run."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct, field, structs

from actors.directives.vocabulary import ARMY, RESEARCH, STRUCTURES, Vocabulary
from protocol.advice import Directive, Expansion, Stance
from protocol.catalogue import PRODUCTS, Race, find
from protocol.features import Features
from protocol.moments import MomentKind

MOST_WORKERS = 100
ANYTHING = Vocabulary({}, PRODUCTS)

Number = Annotated[float, Meta(ge=-1e6, le=1e6)]  # Bounded, because .nan would never match.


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


def _test_for(feature: Any) -> Any:
    """What a file may write to test a feature of this type."""
    if feature is bool:
        return bool
    if feature is float:
        return Range | Number
    choice = str if feature == tuple[str, ...] else feature
    return choice | tuple[choice, ...]  # type: ignore[valid-type]


_Tests: Any = defstruct(
    "_Tests",
    [
        (each.name, _test_for(MomentKind if each.name == "moment" else each.type) | None, None)
        for each in structs.fields(Features)
        if each.name not in ("counter", "extra")
    ],
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
)


class When(_Tests):  # type: ignore[misc]
    """A test for any of the features. All must pass; a list passes if any of its values does."""

    lacks: str | tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        for key in ("have", "lacks", "enemy_has"):
            _check_names(key, listed(getattr(self, key)), ANYTHING)

    def archetypes(self) -> list[tuple[str, str]]:
        keys = ("enemy_archetype", "enemy_next")
        return [(key, name) for key in keys for name in listed(getattr(self, key))]

    def holds(self, features: Features) -> bool:
        return all(_passes(name, test, features) for name, test in given(self).items())


class Then(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    stance: Stance | None = None
    units: str | tuple[str, ...] | None = None
    build: str | None = None
    upgrade: str | None = None
    expand: Expansion | None = None
    workers: Annotated[int, Meta(ge=0, le=MOST_WORKERS)] | None = None

    def __post_init__(self) -> None:
        if not given(self):
            raise ValueError(f"give at least one of {', '.join(self.__struct_fields__)}")
        _check_names("units", listed(self.units), ARMY)
        _check_names("build", listed(self.build), STRUCTURES)
        _check_names("upgrade", listed(self.upgrade), RESEARCH)

    def directive(self, race: Race, have: Collection[str] = ()) -> Directive:
        return Directive(
            stance=self.stance,
            units=tuple(filter(None, (ARMY.resolve(name, race) for name in listed(self.units)))),
            build=self.build and STRUCTURES.resolve(self.build, race),
            upgrade=self.upgrade and RESEARCH.resolve(self.upgrade, race, have),
            expand=self.expand,
            workers=self.workers,
        )


class ThenOrCounter(Then, frozen=True):
    counter: bool | None = None  # Whatever is left out comes from the playbook.


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    then: ThenOrCounter
    why: str
    when: When = field(default_factory=When)

    def directive(self, race: Race, features: Features) -> Directive:
        own = self.then.directive(race, features.have)
        asked = {key: value for key, value in given(own).items() if value not in ((), {})}
        return structs.replace(features.counter, **asked) if self.then.counter else own


def first_match(
    rules: Iterable[Rule], race: Race, features: Features
) -> tuple[Directive, str] | None:
    """A rule with nothing left to ask for, such as an upgrade that is done, does not match."""
    for rule in rules:
        if rule.when.holds(features) and (wanted := rule.directive(race, features)) != Directive():
            return wanted, rule.why
    return None


def given(struct: Struct) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(struct).items() if value is not None}


def listed(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else () if value is None else (value,)


def _passes(name: str, test: Any, features: Features) -> bool:
    if name == "lacks":
        return not _passes("have", test, features)
    value = getattr(features, name)
    if isinstance(test, Range):
        return test.holds(value)
    if isinstance(value, tuple):
        held = {key: PRODUCTS[key] for key in value}
        return any(find(each, held) for each in listed(test))
    return value in listed(test)


def _check_names(key: str, names: Iterable[str], vocabulary: Vocabulary) -> None:
    for name in names:
        if not vocabulary.knows(name):
            near = get_close_matches(name.lower(), vocabulary.names(), 1)
            hint = f" Did you mean '{near[0]}'?" if near else ""
            allowed = ", ".join([*vocabulary.words, "a name that `warroom advisors --names` lists"])
            raise ValueError(f"{key}: unknown name '{name}'.{hint} Allowed: {allowed}")
