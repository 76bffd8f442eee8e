"""Which messages an actor hears, read off the signature of its `receive`."""

import inspect
from functools import cache
from pathlib import Path
from types import SimpleNamespace, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from protocol.errors import WarroomError
from protocol.message import Message

EXAMPLE = "def receive(self, message: Situation | Moment, ctx: Context) -> None"


class ActorSignatureError(WarroomError):
    """A class cannot be an actor, because its `receive` is missing or wrongly declared."""


@cache
def hears(actor: type) -> tuple[type[Message], ...]:
    """The types of message that an actor's class is annotated to receive.

    Raises `ActorSignatureError` if it could not receive any. Example::

        hears(MomentDetector)  # (GameStarted, Situation)
    """
    kinds = _members(_annotation(actor, _message_parameter(actor)))
    for kind in kinds:
        if not (isinstance(kind, type) and issubclass(kind, Message)):
            name = inspect.formatannotation(kind)
            raise _refusal(actor, f"`receive` takes {name}, which is not a Message")
    return kinds


def _message_parameter(actor: Any) -> inspect.Parameter:
    receive = getattr(actor, "receive", None)
    if not callable(receive):
        raise _refusal(actor, "it has no `receive` method")
    if inspect.iscoroutinefunction(receive) or inspect.isasyncgenfunction(receive):
        raise _refusal(actor, "`receive` must not be async")
    if inspect.isgeneratorfunction(receive):
        raise _refusal(actor, "`receive` must send with `ctx.send`, not yield")
    signature = inspect.signature(receive)
    bound = isinstance(inspect.getattr_static(actor, "receive"), staticmethod | classmethod)
    passed = ("message", "ctx") if bound else ("self", "message", "ctx")
    try:
        signature.bind(*passed)
        return list(signature.parameters.values())[passed.index("message")]
    except (TypeError, IndexError):
        raise _refusal(actor, "`receive` must take a message and a context") from None


def _annotation(actor: Any, parameter: inspect.Parameter) -> object:
    if parameter.annotation is parameter.empty:
        raise _refusal(actor, f"`{parameter.name}` in `receive` has no annotation")
    # Only this one is resolved: `Context` may have been imported for type checkers alone.
    alone = SimpleNamespace(__annotations__={"message": parameter.annotation})
    try:
        return get_type_hints(alone, inspect.unwrap(actor.receive).__globals__)["message"]
    except Exception as error:
        mistake = f"the annotation of `{parameter.name}` cannot be resolved ({error})"
        raise _refusal(actor, mistake) from error


def _members(annotation: Any) -> tuple[Any, ...]:
    annotation = getattr(annotation, "__value__", annotation)  # From a `type` statement.
    if get_origin(annotation) in (Union, UnionType):
        return tuple(kind for each in get_args(annotation) for kind in _members(each))
    return (annotation,)


def _refusal(actor: type, mistake: str) -> ActorSignatureError:
    named = actor.__name__ + _place_of(actor)
    return ActorSignatureError(f"{named} cannot be an actor: {mistake}. Write `{EXAMPLE}`.")


def _place_of(actor: Any) -> str:
    if code := getattr(inspect.unwrap(getattr(actor, "receive", actor)), "__code__", None):
        return f" ({Path(code.co_filename).name}, line {code.co_firstlineno})"
    try:
        return f" ({Path(inspect.getfile(actor)).name}, line {inspect.getsourcelines(actor)[1]})"
    except (OSError, TypeError):  # It has no source.
        return ""
