"""The words that advisors may use in one room: the built-in ones, and those that extensions add."""

from collections.abc import Callable
from typing import NamedTuple

from protocol.roles import BUILT_IN_ROLES, RoleSpec
from protocol.tick import Situation


class AddedFeature(NamedTuple):
    """Rules test it under `when`. Its value is in `Features.extra`, unless measuring it failed."""

    name: str
    type: type  # bool, int, float or str.
    measure: Callable[[Situation], object]


class AddedField(NamedTuple):
    """Rules give it under `then`, and models are offered it. Its value is in `Directive.extra`."""

    name: str
    type: type  # bool, int, float or str.
    meaning: str


class Language(NamedTuple):
    roles: tuple[RoleSpec, ...] = BUILT_IN_ROLES
    features: tuple[AddedFeature, ...] = ()
    fields: tuple[AddedField, ...] = ()

    @property
    def moments(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(moment for role in self.roles for moment in role.moments))

    def role(self, name: str) -> RoleSpec:
        return {role.name: role for role in self.roles}[name]


BUILT_IN = Language()
