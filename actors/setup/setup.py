"""What an `install(setup)` function can add to a room."""

import re
import sys
from collections.abc import Callable, Collection
from functools import partial
from inspect import signature
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

import msgspec
from msgspec.structs import replace

from actors.config.mistakes import not_one_of
from actors.directives.language import BUILT_IN, AddedFeature, AddedField
from actors.directives.rules import RESERVED_WORDS
from actors.runtime import Actor
from actors.runtime.signature import hears
from actors.setup.config import BaseConfig
from protocol.clock import loops
from protocol.errors import WarroomError
from protocol.llm import MODEL_ROLES
from protocol.roles import NON_ADVISOR_ROLES, RoleSpec
from protocol.tick import Situation

C_co = TypeVar("C_co", bound=BaseConfig, covariant=True)
P = ParamSpec("P")

WORD = re.compile(r"[a-z][a-z0-9_]{0,39}")
VALUE_TYPES = (bool, int, float, str)
LONGEST_S = 600


class ActorSpec(NamedTuple):
    name: str
    build: Callable[[], Actor]
    origin: str  # The file and line that added it.
    foreign: bool = False  # Whether it is a user's.


class Setup(Generic[C_co]):
    """What `install` is handed. It is called for every room, and once before to check configs.

    `config` is the room's `RoomConfig`, and is blank during that check.

        def install(setup):
            setup.role("scouting", duty="where to look next", latency_s=3)
            setup.moment("alarm", role="scouting")
            setup.feature("loop", float, lambda situation: situation.loop)
            setup.directive("harass", bool, "send a few units to their workers")
            setup.actor("alarm", Alarm)
    """

    def __init__(self, config: C_co) -> None:
        self.config = config
        self.language = BUILT_IN
        self.actors: list[ActorSpec] = []
        self.reply_shapes: dict[str, type] = {}

    def actor(
        self, name: str, build: Callable[P, Actor], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Start `build(*args, **kwargs)` under this name, and again at each restart."""
        if not (isinstance(name, str) and name and name.isprintable()):
            raise WarroomError(f"an actor's name is one line of text, and not {name!r}")
        if first := next((each for each in self.actors if each.name == name), None):
            raise WarroomError(f"{first.origin}: another actor is also named '{name}'")
        if not callable(build):
            raise WarroomError(f"actor '{name}': give its class, and not an instance")
        if isinstance(build, type):
            hears(build)  # It refuses a mistake in `receive`.
            signature(build).bind(*args, **kwargs)
        caller = sys._getframe(1)
        origin = f"{caller.f_code.co_filename}, line {caller.f_lineno}"
        self.actors.append(ActorSpec(name, partial(build, *args, **kwargs), origin))

    def role(
        self,
        name: str,
        *,
        duty: str,
        latency_s: float = 5,
        lifetime_s: float = 60,
        cooldown_s: float = 20,
    ) -> None:
        """Add a role for advisors. Where directives conflict, it yields to the earlier roles.

        `duty` ends the sentence "You advise a StarCraft II player on ...". An answer is late after
        `latency_s`. Advice stands for `lifetime_s`, and questions are `cooldown_s` apart.
        """
        taken = (*self._role_names, *self.reply_shapes, *MODEL_ROLES, *NON_ADVISOR_ROLES)
        _check_word("role", name, taken)
        _check_text(f"role '{name}': duty", duty)
        times = {"latency_s": latency_s, "lifetime_s": lifetime_s, "cooldown_s": cooldown_s}
        for key, value in times.items():
            if not (isinstance(value, int | float) and 0 < value <= LONGEST_S):
                raise WarroomError(f"role '{name}': {key} must be above 0 and at most {LONGEST_S}")
        role = RoleSpec(
            name=name,
            duty=duty,
            latency_s=latency_s,
            lifetime_loops=loops(lifetime_s),
            cooldown_loops=loops(cooldown_s),
        )
        self.language = self.language._replace(roles=(*self.language.roles, role))

    def moment(self, name: str, *, role: str) -> None:
        """Ask this role whenever an actor sends a `Moment` of this name, new or built in."""
        if role not in self._role_names:
            raise WarroomError(
                f"moment '{name}': {not_one_of(role, self._role_names, noun='role')}"
            )
        _check_word("moment", name, self.language.role(role).moments)
        roles = (
            replace(each, moments=(*each.moments, name)) if each.name == role else each
            for each in self.language.roles
        )
        self.language = self.language._replace(roles=tuple(roles))

    def feature(self, name: str, kind: type, measure: Callable[[Situation], object]) -> None:
        """Let rules test `measure(situation)`, a bool, int, float or str, or None for no value."""
        features = self.language.features
        _check_word("feature", name, (*RESERVED_WORDS, *(each.name for each in features)))
        _check_type(f"feature '{name}'", kind)
        if not callable(measure):
            raise WarroomError(f"feature '{name}': give a function of the situation")
        added = AddedFeature(name, kind, measure)
        self.language = self.language._replace(features=(*features, added))

    def directive(self, name: str, kind: type, meaning: str) -> None:
        """Let rules and models give this field, which is read as `directive.extra[name]`."""
        fields = self.language.fields
        taken = (*RESERVED_WORDS, "why", "extra", *(each.name for each in fields))
        _check_word("directive field", name, taken)
        _check_type(f"directive field '{name}'", kind)
        _check_text(f"directive field '{name}': its meaning", meaning)
        self.language = self.language._replace(fields=(*fields, AddedField(name, kind, meaning)))

    def reply_shape(self, role: str, shape: type) -> None:
        """Let actors ask the model under this role, whose replies must fit the struct `shape`."""
        _check_word("model role", role, self.reply_shapes)
        if not (isinstance(shape, type) and issubclass(shape, msgspec.Struct)):
            raise WarroomError(f"model role '{role}': give a msgspec Struct for its replies")
        self.reply_shapes[role] = shape

    @property
    def _role_names(self) -> list[str]:
        return [str(role.name) for role in self.language.roles]


def _check_word(kind: str, name: Any, taken: Collection[str]) -> None:
    if not (isinstance(name, str) and WORD.fullmatch(name)):
        raise WarroomError(f"{kind} {name!r}: use up to 40 small letters, digits and underscores")
    if name in taken:
        raise WarroomError(f"{kind} '{name}': that name is taken")


def _check_type(what: str, kind: type) -> None:
    if kind not in VALUE_TYPES:
        raise WarroomError(f"{what}: its type must be bool, int, float or str")


def _check_text(what: str, text: Any) -> None:
    if not (isinstance(text, str) and text.strip()):
        raise WarroomError(f"{what} must be a few words of text")
