"""The bot as burnysc2 sees it: it passes snapshots to a war room, and its commands back."""

from collections.abc import Sequence

from msgspec.structs import replace
from sc2.bot_ai import BotAI

from actors.perception import Perception, data_at, frames_in
from actors.room import Room
from bot.game.client import TolerantClient
from protocol.game import GameStarted
from protocol.orders import OrderBook
from protocol.snapshot import Snapshot
from protocol.tick import Command


class WarroomBot(BotAI):
    client: TolerantClient

    def __init__(self, room: Room) -> None:
        super().__init__()
        self.begun = False
        self._room = room

    async def on_step(self, iteration: int) -> None:
        # Not in on_start, where burnysc2 would turn any error into a silent defeat.
        if not self.begun:
            self.begun = True
            self._perception = Perception(self, await data_at(self.client), self._room.game)
            self._orders = OrderBook(self._perception.ids)
            self.begin(self._perception.start)
        failures = (
            (error.unit_tag, error.ability_id, error.result)
            for frame in frames_in(self.state)
            for error in frame.action_errors
        )
        self._shown = replace(
            self._perception.snapshot(self.state),
            upgrades=self._perception.ids.researched(self.client.upgrade_ids),
            refused=self._orders.refusals(failures),
        )
        await self.act(self._shown)

    def _prepare_units(self) -> None:  # type: ignore[misc]
        """Nothing here uses burnysc2's units, which raise on a type that it has no data for."""

    def _prepare_first_step(self) -> None:  # type: ignore[misc]
        """Nor its ramps and bases, which take it long to find."""

    async def issue_events(self) -> None:  # type: ignore[misc]
        """Nor its events."""

    def begin(self, start: GameStarted) -> None:
        self._room.start(start)

    async def act(self, snapshot: Snapshot) -> None:
        await self.order(self._room.tick(snapshot))
        self.client.game_step = self._room.pace(realtime=self.realtime)

    async def order(self, commands: Sequence[Command]) -> None:
        if commands:
            orders = self._orders.orders(commands, self._shown)
            self._orders.note_results(orders, await self.client.give(orders))
