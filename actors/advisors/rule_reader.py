"""Reading an advisor's rules, in a language that extensions may have added words to.

The shapes that check the added words are made here and thrown away. The rules that come out are
of the plain classes, so they can be compared, and sent to a process that has no extension.
"""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct, field

from actors.config.mistakes import Key
from actors.config.yaml_file import Source
from actors.directives.language import Language
from actors.directives.predicates import Number, given
from actors.directives.rules import GROUPS, Rule, RuleThen, Tests, ThenOrCounter, When, type_of_test

_ADDED = "added_"  # Before a field's name, which could otherwise hide a method of its shape.
_NUMBERS = {float: Number, int: Annotated[int, Meta(ge=-(10**9), le=10**9)]}


class WrittenRule(Struct, frozen=True, forbid_unknown_fields=True):
    then: Any
    why: str
    when: Any = {}
    also: bool = False


class RuleReader:
    def __init__(self, source: Source, language: Language) -> None:
        self._source = source
        features = tuple((each.name, each.type) for each in language.features)
        self._when_shape = _when_shape(language.moments, features)
        self._then_shape = _then_shape(tuple((each.name, each.type) for each in language.fields))

    def rule(self, index: int, written: WrittenRule) -> Rule:
        when = self._when(written.when, ("rules", index, "when"))
        then = self._source.convert(written.then, self._then_shape, ("rules", index, "then"))
        return Rule(RuleThen(**_with_extra(then)), written.why, when, written.also)

    def _when(self, written: Any, keys: tuple[Key, ...]) -> When:
        tests = _with_extra(self._source.convert(written, self._when_shape, keys))
        for name, word in GROUPS.items():
            if isinstance(inner := tests.get(name), tuple):
                tests[name] = tuple(self._when(e, (*keys, word, n)) for n, e in enumerate(inner))
            elif inner is not None:
                tests[name] = self._when(inner, (*keys, word))
        if (moment := tests.get("moment")) is not None:
            tests["moment"] = tuple(map(str, moment)) if isinstance(moment, tuple) else str(moment)
        return When(**tests)


def one_of(names: tuple[str, ...]) -> Any:
    """A type for these names. A `Literal` would lose their order in a message."""
    return StrEnum("Name", {f"name_{n}": str(name) for n, name in enumerate(names)})


@lru_cache(maxsize=8)
def _when_shape(moments: tuple[str, ...], features: tuple[tuple[str, type], ...]) -> Any:
    group = dict[Any, Any] | tuple[Any, ...]
    fields = [
        _optional("moment", type_of_test(one_of(moments)), "moment"),
        *(_optional(name, group, word) for name, word in GROUPS.items()),
        *(_optional(_ADDED + name, type_of_test(kind), name) for name, kind in features),
    ]
    return defstruct("WrittenWhen", fields, bases=(Tests,))


@lru_cache(maxsize=8)
def _then_shape(added: tuple[tuple[str, type], ...]) -> Any:
    fields = [_optional(_ADDED + name, _NUMBERS.get(kind, kind), name) for name, kind in added]
    return defstruct("WrittenThen", fields, bases=(ThenOrCounter,))


def _optional(name: str, kind: Any, key: str) -> tuple[str, Any, Any]:
    return name, kind | None, field(default=None, name=key)


def _with_extra(written: Struct) -> dict[str, Any]:
    values = given(written)
    added = [name for name in values if name.startswith(_ADDED)]
    extra = {name.removeprefix(_ADDED): values.pop(name) for name in added}
    return values | {"extra": extra or None}
