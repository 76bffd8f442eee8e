"""An advisor's rules: tests on named features, and the advice that follows. No code is run."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from types import NoneType
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, defstruct, field, structs

from actors.directives.counting import COUNTABLE
from actors.directives.predicates import OPPOSITES, Check, Group, Keys, Number, Range, given, listed
from actors.directives.vocabulary import ARMY, RESEARCH, STRUCTURES, Vocabulary
from protocol.advice import Directive, Expansion, Stance, Value
from protocol.catalogue import PRODUCTS, Race
from protocol.features import Features

MOST_WORKERS = 100
ANYTHING = Vocabulary({}, PRODUCTS)
GROUPS = {"any_of": "any", "all_of": "all", "none_of": "not"}  # Each field's key in a file.

# The type of each feature that a rule can test, where it has been measured.
FEATURE_TYPES: dict[str, Any] = {
    each.name: get_args(each.type)[0] if NoneType in get_args(each.type) else each.type
    for each in structs.fields(Features)
    if each.name not in ("counter", "strong", "next_counter", "strategy", "extra")
}


def type_of_test(feature: Any) -> Any:
    """What a file may write to test a feature of this type."""
    if feature is bool:
        return bool
    if feature in (int, float):
        return Range | Number
    if feature == dict[str, int]:
        return dict[str, Range | Number]
    choice = str if feature == tuple[str, ...] else feature
    return choice | tuple[choice, ...]  # type: ignore[valid-type]


_FeatureTests: Any = defstruct(
    "_FeatureTests",
    [(name, type_of_test(kind) | None, None) for name, kind in FEATURE_TYPES.items()],
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
)


class Tests(_FeatureTests):  # type: ignore[misc]
    """A test for any of the built-in features. A list passes if any of its values does."""

    lacks: str | tuple[str, ...] | None = None
    enemy_lacks: str | tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        for key in (*OPPOSITES.values(), *OPPOSITES):
            _check_names(key, listed(getattr(self, key)), ANYTHING)
        for key, vocabulary in COUNTABLE.items():
            _check_names(key, getattr(self, key) or (), vocabulary)


class When(Tests):
    """Tests that must all pass.

    `any`, `all` and `not` each take a mapping of tests, or a list of mappings. `not` passes unless
    its whole mapping does, or if nothing in its list does.
    """

    any_of: "When | tuple[When, ...] | None" = field(default=None, name="any")
    all_of: "When | tuple[When, ...] | None" = field(default=None, name="all")
    none_of: "When | tuple[When, ...] | None" = field(default=None, name="not")
    extra: dict[str, Any] | None = None  # Tests of the features that extensions add.

    def tree(self, keys: Keys = ()) -> Group:
        return Group(keys, "all", tuple(self._parts(keys)))

    def holds(self, features: Features) -> bool:
        """Never if it tests what was not measured, or `not` would turn a failure into advice."""
        tree = self.tree()
        is_measured = all(check.value(features) is not None for check in tree.checks())
        return is_measured and tree.passes(features)

    def _parts(self, keys: Keys) -> Iterator[Check | Group]:
        for name, test in given(self).items():
            if name in GROUPS:
                yield _group(GROUPS[name], test, (*keys, GROUPS[name]))
            elif name == "extra":
                yield from (Check((*keys, key), key, test[key], is_added=True) for key in test)
            elif name in COUNTABLE and test:
                yield from (Check((*keys, name, key), name, test[key]) for key in test)
            elif name in COUNTABLE:
                yield Group((*keys, name), "all", ())
            else:
                yield Check((*keys, name), name, test)


def _group(word: Any, inner: When | tuple[When, ...], keys: Keys) -> Group:
    if isinstance(inner, tuple):
        return Group(keys, word, tuple(each.tree((*keys, n)) for n, each in enumerate(inner)))
    whole = inner.tree(keys)
    return Group(keys, word, (whole,) if word == "not" else whole.parts)


class Then(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    stance: Stance | None = None
    units: str | tuple[str, ...] | None = None
    build: str | None = None
    upgrade: str | None = None
    expand: Expansion | None = None
    workers: Annotated[int, Meta(ge=0, le=MOST_WORKERS)] | None = None

    def __post_init__(self) -> None:
        if not given(self):
            raise ValueError(f"give at least one of {', '.join(self.__struct_encode_fields__)}")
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
    counter: bool | Literal["strong", "next"] | None = None  # The playbook fills the gaps.
    carry_on: bool | None = None  # An answer with no change, so that no rival is asked.


class RuleThen(ThenOrCounter, frozen=True):
    extra: dict[str, Value] | None = None  # The fields that extensions add.

    def directive(self, race: Race, have: Collection[str] = ()) -> Directive:
        return structs.replace(super().directive(race, have), extra=dict(self.extra or {}))


# The keys of `when` and `then`, which an extension's feature or field may not take for its name.
RESERVED_WORDS = frozenset(
    {*When.__struct_encode_fields__, *RuleThen.__struct_fields__, "when", "then", "why"}
)


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    then: RuleThen
    why: str
    when: When = field(default_factory=When)
    also: bool = False  # Later rules may fill what it leaves out.

    def directive(self, race: Race, features: Features) -> Directive:
        own = self.then.directive(race, features.have)
        match self.then.counter:
            case "strong":
                return filled(own, Directive(units=features.strong))
            case "next":
                return filled(own, features.next_counter)
        return filled(own, features.counter) if self.then.counter else own


def filled(directive: Directive, later: Directive) -> Directive:
    """With each field that it leaves out taken from the later one."""
    return structs.replace(later, **directive.asked() | {"extra": later.extra | directive.extra})


def matches(
    rules: Iterable[Rule], race: Race, features: Features
) -> Iterator[tuple[Directive, Rule]]:
    """A rule with nothing left to ask for, such as an upgrade that is done, does not match."""
    for rule in rules:
        if rule.when.holds(features):
            wanted = rule.directive(race, features)
            if wanted != Directive() or rule.then.carry_on:
                yield wanted, rule


def _check_names(key: str, names: Iterable[str], vocabulary: Vocabulary) -> None:
    for name in names:
        if not vocabulary.knows(name):
            near = get_close_matches(name.lower(), vocabulary.names(), 1)
            hint = f" Did you mean '{near[0]}'?" if near else ""
            allowed = ", ".join([*vocabulary.words, "a name that `warroom advisors --names` lists"])
            raise ValueError(f"{key}: unknown name '{name}'.{hint} Allowed: {allowed}")
