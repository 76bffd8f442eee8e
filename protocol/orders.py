"""Commands as a game takes them, grouped and in its own numbers, and its refusals of them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from s2clientprotocol import error_pb2
from sc2.constants import COMBINEABLE_ABILITIES

from protocol.geometry import Point
from protocol.ids import GameIds
from protocol.snapshot import Refusal, Snapshot
from protocol.tick import Command

# Given to several units at once, any other ability would be carried out by only one of them.
FOR_GROUPS = frozenset(each.name for each in COMBINEABLE_ABILITIES)
REASONS: dict[int, str] = {number: name for name, number in error_pb2.ActionResult.items()}


class GroupOrder(NamedTuple):
    ability: int
    tags: tuple[int, ...]
    target: Point | int | None
    queue: bool
    commands: list[Command]


class OrderBook:
    """One player's commands, from before they are given until any refusal has been told."""

    def __init__(self, ids: GameIds) -> None:
        self._ids = ids
        self._latest: dict[int, Command] = {}
        self._refused: list[Refusal] = []

    def orders(self, commands: Sequence[Command], shown: Snapshot) -> list[GroupOrder]:
        """What to give the game. Commands whose unit or target is gone are left out."""
        numbers, possible = self._ids.ability_numbers, []
        tags = {unit.tag for unit in shown.own + shown.enemy} | {r.tag for r in shown.resources}
        for each in commands:
            if each.ability not in numbers:
                self._refuse(each, error_pb2.NotSupported)
            elif each.unit in tags and (not isinstance(each.target, int) or each.target in tags):
                self._latest[each.unit] = each
                possible.append(each)
        orders = []
        for (name, target, queue), run in groupby(
            possible, lambda c: (c.ability, c.target, c.queue)
        ):
            alike = list(run)
            for group in [alike] if name in FOR_GROUPS else [[each] for each in alike]:
                units = tuple(dict.fromkeys([each.unit for each in group]))
                orders.append(GroupOrder(numbers[name], units, target, queue, group))
        return orders

    def note_results(self, orders: Iterable[GroupOrder], results: Iterable[int]) -> None:
        """A game that has just ended gives none."""
        for order, result in zip(orders, results, strict=False):
            for each in order.commands if result != error_pb2.Success else ():
                self._refuse(each, result)

    def refusals(self, failures: Iterable[tuple[int, int, int]]) -> tuple[Refusal, ...]:
        """Since the last call.

        `failures` are the unit, ability and result of orders that the game took, and gave up later.
        """
        names, numbers = self._ids.abilities, self._ids.ability_numbers
        for unit, ability, result in failures:
            given = self._latest.get(unit)
            if given and names.get(numbers[given.ability]) == names.get(ability):
                self._refuse(given, result)
        refused, self._refused = tuple(self._refused), []
        return refused

    def _refuse(self, command: Command, result: int) -> None:
        reason = REASONS.get(result, "Error")
        self._refused.append(Refusal(command.unit, command.ability, command.target, reason))
