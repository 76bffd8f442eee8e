"""One player's orders, by the API's numbers: which units take them, and which are refused."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import isfinite
from typing import TypeAlias

from s2clientprotocol import error_pb2
from sc2.ids.ability_id import AbilityId

from protocol.geometry import Point
from sc2sim.abilities import command, modelled
from sc2sim.abilities.autocast import toggle_autocast
from sc2sim.abilities.unloading import unload_one
from sc2sim.engine.entities import Failure, SimPlayer, SimUnit, Target
from sc2sim.engine.orders import RefusalError, require
from sc2sim.engine.world import World

ActionResult: TypeAlias = error_pb2.ActionResult.ValueType
Aimed: TypeAlias = Point | int | None  # An order's target, with a unit by its tag.
OnRefusal: TypeAlias = Callable[[SimUnit | None, str, Aimed, str], None]  # With ability and reason.
ABILITY_NAMES = {ability.value: ability.name for ability in AbilityId}


class Controls:
    def __init__(
        self, world: World, player: SimPlayer, on_refusal: OnRefusal | None = None
    ) -> None:
        self.unmodelled: Counter[str] = Counter()
        self._on_refusal = on_refusal
        self._world = world
        self._player = player
        self._selected: Sequence[int] = ()

    def order(
        self, ability: int, tags: Iterable[int], target: Aimed, *, queue: bool
    ) -> ActionResult:
        """An order also selects its units, and ability 0 does nothing else."""
        self._selected = tuple(tags)
        if not ability:
            return self._each(ability, self._selected, lambda _: None)

        def give(unit: SimUnit) -> bool:
            return command(self._world, unit, ability, self._target(target), queue=queue).exclusive

        return self._each(ability, self._selected, give, target)

    def toggle_autocast(self, ability: int, tags: Iterable[int]) -> ActionResult:
        return self._each(ability, tags, lambda unit: toggle_autocast(unit, ability))

    def unload_selected(self, index: int) -> ActionResult:
        """A click on one passenger of the selected carrier: the only way to let out just that."""
        ability, carrier = AbilityId.UNLOADUNIT.value, self._selected[:1]
        return self._each(ability, carrier, lambda unit: unload_one(self._world, unit, index))

    def controlled(self, tag: int) -> SimUnit | None:
        unit = self._player.units.get(tag)
        if unit is None and "control_enemy" in self._player.cheats:
            return self._world.enemy_of(self._player).units.get(tag)
        return unit

    def note_failure(self, failure: Failure) -> None:
        reason = error_pb2.ActionResult.Name(ActionResult(failure.result))
        if self._on_refusal:
            unit = self._player.units.get(failure.unit)
            self._on_refusal(unit, ability_name(failure.ability), None, reason)

    def _each(
        self,
        ability: int,
        tags: Iterable[int],
        act: Callable[[SimUnit], bool | None],
        target: Aimed = None,
    ) -> ActionResult:
        """As in the game, it is a success if any unit takes it. `act` says if one is enough."""
        results = []
        for unit in [self.controlled(tag) for tag in tags] or [None]:
            try:
                if unit is None:
                    raise RefusalError("YouCantControlThatUnit")
                enough = act(unit)
            except RefusalError as refusal:
                results.append(refusal.result)
                self._note_refusal(unit, ability, target, refusal)
            else:
                results.append(error_pb2.Success)
                if enough:
                    break
        return error_pb2.Success if error_pb2.Success in results else results[0]

    def _note_refusal(
        self, unit: SimUnit | None, ability: int, target: Aimed, refusal: RefusalError
    ) -> None:
        name = ability_name(ability)
        if (
            unit
            and refusal.result == error_pb2.NotSupported
            and not modelled(unit.kind.name, ability)
        ):
            self.unmodelled[name] += 1
        elif self._on_refusal:
            self._on_refusal(unit, name, target, str(refusal))

    def _target(self, target: Aimed) -> Target:
        if not isinstance(target, int):
            return target and finite(target)
        world = self._world
        unit, memory = world.units.get(target), self._player.remembered.get(target)
        if unit and (unit.player is not world.enemy_of(self._player) or unit.exposed):
            return unit
        if memory is None:
            raise RefusalError("MustTargetVisibleUnit")
        return memory.pos


def finite(point: Point) -> Point:
    require(isfinite(point.x) and isfinite(point.y), "MustTargetWalkableLocation")
    return point


def ability_name(ability: int) -> str:
    return ABILITY_NAMES.get(ability, f"the ability {ability}")
