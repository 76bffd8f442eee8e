"""Commands as the API's actions, in one game's own numbers, and the game's refusals of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from s2clientprotocol import error_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.constants import COMBINEABLE_ABILITIES

from bot.game.client import TolerantClient
from protocol.ids import GameIds
from protocol.snapshot import Refusal
from protocol.tick import Command

# Given to several units at once, any other ability would be carried out by only one of them.
FOR_GROUPS = frozenset(each.name for each in COMBINEABLE_ABILITIES)
REASONS: dict[int, str] = {number: name for name, number in error_pb2.ActionResult.items()}


class OrderSender:
    def __init__(self, client: TolerantClient, ids: GameIds) -> None:
        self._client = client
        self._ids = ids
        self._latest: dict[int, Command] = {}
        self._refused: list[Refusal] = []

    async def send(self, commands: Sequence[Command], observation: api.Observation) -> None:
        """Commands whose unit or target is gone are left out."""
        tags = {unit.tag for unit in observation.raw_data.units}
        possible = []
        for each in commands:
            if each.ability not in self._ids.ability_numbers:
                self._refuse(each, error_pb2.NotSupported)
            elif each.unit in tags and (not isinstance(each.target, int) or each.target in tags):
                self._latest[each.unit] = each
                possible.append(each)
        groups = list(_grouped(possible))
        results = await self._client.give([self._action(group) for group in groups])
        for group, result in zip(groups, results, strict=False):
            for each in group if result != error_pb2.Success else ():
                self._refuse(each, result)

    def refusals(self, errors: Iterable[api.ActionError]) -> tuple[Refusal, ...]:
        """Since the last call. `errors` are of orders that the game took, and gave up later."""
        names, numbers = self._ids.abilities, self._ids.ability_numbers
        for error in errors:
            given = self._latest.get(error.unit_tag)
            if given and names.get(numbers[given.ability]) == names.get(error.ability_id):
                self._refuse(given, error.result)
        refused, self._refused = tuple(self._refused), []
        return refused

    def _refuse(self, command: Command, result: int) -> None:
        reason = REASONS.get(result, "Error")
        self._refused.append(Refusal(command.unit, command.ability, command.target, reason))

    def _action(self, group: Sequence[Command]) -> api.Action:
        first = group[0]
        order = raw_pb2.ActionRawUnitCommand(
            ability_id=self._ids.ability_numbers[first.ability],
            unit_tags={each.unit for each in group},
            queue_command=first.queue,
        )
        if isinstance(first.target, int):
            order.target_unit_tag = first.target
        elif first.target:
            order.target_world_space_pos.x, order.target_world_space_pos.y = first.target
        return api.Action(action_raw=raw_pb2.ActionRaw(unit_command=order))


def _grouped(commands: Iterable[Command]) -> Iterator[list[Command]]:
    for (ability, *_), alike in groupby(commands, lambda c: (c.ability, c.target, c.queue)):
        group = list(alike)
        yield from [group] if ability in FOR_GROUPS else [[each] for each in group]
