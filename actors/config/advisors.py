"""Advisor files: one advisor each. `actors.advisory.roster` reads a folder of them."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import category

from msgspec import Meta, Struct

from actors.advisory.rules import Rule
from actors.config.yaml_file import ConfigError, read_yaml
from protocol.advice import Role
from protocol.playbook import UNKNOWN

LATENCY_LIMIT_S = {Role.CRISIS: 2.0, Role.STRATEGIC: 5.0, Role.ECONOMIC: 4.0}
# Advice stands for longer than the first, short window, and pays off later still.
HORIZON_LOOPS = {Role.CRISIS: 672, Role.STRATEGIC: 1280, Role.ECONOMIC: 1280}

Archetypes = Callable[[], Collection[str]]


class Disposition(Struct, frozen=True, forbid_unknown_fields=True):
    risk: Literal["bold", "measured"]
    rule_following: Literal["strict", "flexible"]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    latency_s: Annotated[float, Meta(gt=0, le=600)] | None = None
    horizon_loops: Annotated[int, Meta(gt=200, le=10_000)] | None = None


class AdvisorFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    role: Role
    disposition: Disposition
    persona: str
    rules: tuple[Rule, ...] = ()
    limits: Limits = Limits()
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        if any(category(each) in ("Cc", "Zl", "Zp") for each in self.name):
            raise ValueError("name: only one line of printable text is allowed")

    @property
    def latency_limit_s(self) -> float:
        return self.limits.latency_s or LATENCY_LIMIT_S[self.role]

    @property
    def horizon_loops(self) -> int:
        return self.limits.horizon_loops or HORIZON_LOOPS[self.role]


def read_advisor(path: Path, archetypes: Archetypes | None) -> AdvisorFile:
    """`archetypes` gives the playbook's names, and is called only if a rule uses one."""
    advisor = read_yaml(path, AdvisorFile)
    if archetypes:
        _check_archetypes(path, advisor, archetypes)
    return advisor


def _check_archetypes(path: Path, advisor: AdvisorFile, known: Archetypes) -> None:
    for index, rule in enumerate(advisor.rules):
        for key, name in rule.when.archetypes():
            if name != UNKNOWN and name not in known():
                hint = "".join(f" Did you mean '{n}'?" for n in get_close_matches(name, known(), 1))
                raise ConfigError(
                    f"{path}: rules[{index}].when.{key}: unknown archetype '{name}'.{hint} "
                    f"Allowed: {UNKNOWN}, or a name that `warroom playbook` lists"
                )
