"""Features that extensions add. Each has an actor, so that its faults are never the router's."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any, cast

from actors.directives.language import AddedFeature
from actors.runtime import Context
from protocol.advice import Value
from protocol.clock import loops
from protocol.errors import WarroomError
from protocol.message import GameMessage
from protocol.tick import Situation

STALE_AFTER = loops(2)


def measurer_of(feature: str) -> str:
    return f"feature {feature}"


class FeatureMeasured(GameMessage, frozen=True):
    name: str
    loop: int
    value: Value | None


class FeatureMeasurer:
    foreign = True

    def __init__(self, feature: AddedFeature) -> None:
        self._feature = feature

    def receive(self, message: Situation, ctx: Context) -> None:
        name, kind, measure = self._feature
        value = _as(kind, measure(message))
        ctx.send(FeatureMeasured(name, message.loop, value, game=message.game))


def _as(kind: type, measured: Any) -> Value | None:
    """NaN is no value. Any collection will do for a bool."""
    if measured is None or (isinstance(measured, Real) and not math.isfinite(measured)):
        return None
    fits = {
        bool: not isinstance(measured, str),
        int: isinstance(measured, Real) and measured == math.floor(measured),
        float: isinstance(measured, Real),
        str: isinstance(measured, str),
    }
    if not fits[kind]:
        raise WarroomError(f"it gave {measured!r:.40}, which is no {kind.__name__}")
    return cast(Value, kind(measured))


class FeatureValues:
    """The latest of each, as the router has heard them."""

    def __init__(self, features: Iterable[AddedFeature]) -> None:
        self._names = {measurer_of(each.name): each.name for each in features}
        self._latest: dict[str, FeatureMeasured] = {}
        self._failed: set[str] = set()

    def note(self, measured: FeatureMeasured) -> None:
        self._latest[measured.name] = measured
        self._failed.discard(measured.name)

    def note_failure(self, actor: str) -> None:
        if name := self._names.get(actor):
            self._latest.pop(name, None)
            self._failed.add(name)

    def have_reached(self, loop: int) -> bool:
        return all(
            name in self._failed or (name in self._latest and self._latest[name].loop >= loop)
            for name in self._names.values()
        )

    def at(self, loop: int) -> dict[str, Value]:
        fresh = (each for each in self._latest.values() if loop - each.loop <= STALE_AFTER)
        return {each.name: each.value for each in fresh if each.value is not None}
