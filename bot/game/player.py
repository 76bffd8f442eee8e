"""The bot as burnysc2 sees it: it passes snapshots to a war room, and its commands back."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from sc2.bot_ai import BotAI
from sc2.ids.ability_id import AbilityId
from sc2.position import Point2
from sc2.unit_command import UnitCommand

from actors.perception import snapshot_from, start_from
from actors.room import Room
from protocol.game import GameStarted
from protocol.snapshot import Snapshot
from protocol.tick import Command

Spectator = Callable[[Snapshot], object]


class Player(BotAI):
    distance_calculation_method = 0  # No distance tables: the plugins never see burnysc2's units.

    def __init__(self, room: Room, spectator: Spectator | None = None) -> None:
        super().__init__()
        self.begun = False
        self._room = room
        self._spectator = spectator

    async def on_step(self, iteration: int) -> None:
        # Not in on_start, where burnysc2 would turn any error into a silent defeat.
        if not self.begun:
            self.begun = True
            self.begin(start_from(self, self._room.game))
        await self.act(snapshot_from(self, self._room.game))

    async def issue_events(self) -> None:  # type: ignore[misc]
        """Nothing here listens to burnysc2's events, and finding them is a twentieth of a step."""

    def begin(self, start: GameStarted) -> None:
        self._room.start(start)

    async def act(self, snapshot: Snapshot) -> None:
        await self.order(self._room.tick(snapshot))
        if self._spectator:
            self._spectator(snapshot)
        self.client.game_step = self._room.pace(realtime=self.realtime)

    async def order(self, commands: Sequence[Command]) -> None:
        # Straight to the client: `do` reads Unit.orders, which raises on a new patch's abilities.
        if commands:
            await self.client.actions(list(self._translate(commands)))

    def _translate(self, commands: Iterable[Command]) -> Iterator[UnitCommand]:
        """Commands whose unit or target is gone are left out."""
        units = {unit._proto.tag: unit for unit in self.all_units}
        for command in commands:
            unit, ability, aim = units.get(command.unit), AbilityId[command.ability], command.target
            target = units.get(aim) if isinstance(aim, int) else aim and Point2(aim)
            if unit and (aim is None or target is not None):
                yield UnitCommand(ability, unit, target, command.queue)
