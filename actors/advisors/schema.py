"""Advisor files: one advisor each. `actors.advisors.folder` reads a folder of them."""

from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct
from msgspec.structs import asdict, force_setattr, replace

from actors.advisors.rule_flaws import rule_flaws
from actors.advisors.rule_reader import RuleReader, WrittenRule, one_of
from actors.config.flaws import Flaw, flaws_at
from actors.config.mistakes import Key, check_name, spell
from actors.config.yaml_file import Source, read_with_source
from actors.directives.language import BUILT_IN, Language
from actors.directives.predicates import listed
from actors.directives.rules import GROUPS, Rule, When
from protocol.playbook import UNKNOWN
from protocol.roles import ROLES, RoleSpec

NEVER = When(moment=())
NULL_TEST = "null is no test, so the rule never fires. Give a value, or leave the key out"
NULL = "null does nothing. Give a value, or leave the key out"

Archetypes = Callable[[], Collection[str]]


class Disposition(Struct, frozen=True, forbid_unknown_fields=True):
    risk: Literal["bold", "measured"]
    rule_following: Literal["strict", "flexible"]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    latency_s: Annotated[float, Meta(gt=0, le=600)] | None = None
    horizon_loops: Annotated[int, Meta(gt=200, le=10_000)] | None = None


class _Written(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    role: str
    disposition: Disposition
    persona: str
    rules: tuple[Rule, ...] = ()
    limits: Limits = Limits()
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        check_name(self.name)


class AdvisorFile(_Written, frozen=True):
    """What a file says, and which of its rules cannot work as meant."""

    flaws: tuple[Flaw, ...] = ()
    added_role: RoleSpec | None = None  # Where its role is an extension's.

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "role", self.role_spec.name)  # A built-in one is a `Role`.

    @property
    def role_spec(self) -> RoleSpec:
        return self.added_role or ROLES[self.role]

    @property
    def is_strict(self) -> bool:
        return self.disposition.rule_following == "strict"

    @property
    def latency_limit_s(self) -> float:
        return self.limits.latency_s or self.role_spec.latency_s

    @property
    def horizon_loops(self) -> int:
        return self.limits.horizon_loops or self.role_spec.horizon_loops


def read_advisor(
    path: Path, archetypes: Archetypes | None, language: Language = BUILT_IN
) -> AdvisorFile:
    """`archetypes` gives the playbook's names, and is called only if a rule uses one."""
    written, source = read_with_source(path, _shape(tuple(each.name for each in language.roles)))
    reader, role = RuleReader(source, language), language.role(written.role)
    as_read = [reader.rule(index, rule) for index, rule in enumerate(written.rules)]
    if archetypes:
        _check_archetypes(source, as_read, archetypes)
    nulls = list(_nulls(source.data.get("rules", []), ("rules",)))
    # To drop a test that is null would let its rule fire more often than was meant.
    off = {int(keys[1]) for keys in nulls if _is_test(keys)}
    rules = tuple(replace(rule, when=NEVER) if n in off else rule for n, rule in enumerate(as_read))
    complaints = [(keys, NULL_TEST if _is_test(keys) else NULL) for keys in nulls]
    return AdvisorFile(
        **asdict(replace(written, role=role.name, rules=rules)),
        flaws=flaws_at(source, [*complaints, *rule_flaws(as_read, role.name, off, language)]),
        added_role=None if role.name in ROLES else role,
    )


@lru_cache(maxsize=8)
def _shape(roles: tuple[str, ...]) -> Any:
    fields: Any = [("role", one_of(roles)), ("rules", tuple[WrittenRule, ...], ())]
    return defstruct("WrittenAdvisor", fields, bases=(_Written,))


def _nulls(value: object, keys: tuple[Key, ...]) -> Iterator[tuple[Key, ...]]:
    if value is None:
        yield keys
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _nulls(inner, (*keys, key))


def _is_test(keys: tuple[Key, ...]) -> bool:
    """Rather than one bound of a test, or a part of `then`."""
    within = keys[-2]
    return keys[2] == "when" and (within in ("when", *GROUPS.values()) or isinstance(within, int))


def _check_archetypes(source: Source, rules: list[Rule], names: Archetypes) -> None:
    known = cache(names)
    named = (
        (check.keys, name)
        for index, rule in enumerate(rules)
        for check in rule.when.tree(("rules", index, "when")).checks()
        if check.feature in ("enemy_archetype", "enemy_next")
        for name in listed(check.wanted)
    )
    for keys, name in named:
        if name != UNKNOWN and name not in known():
            hint = "".join(f" Did you mean '{n}'?" for n in get_close_matches(name, known(), 1))
            raise source.error(
                keys,
                f"{spell(keys)}: unknown archetype '{name}'.{hint} "
                f"Allowed: {UNKNOWN}, or a name that `warroom playbook` lists",
            )
