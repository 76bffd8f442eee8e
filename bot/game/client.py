"""burnysc2's client, made to outlast what a new patch or an odd ending can do to it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.client import Client
from sc2.protocol import ProtocolError

from actors.storage.outputs import OutputError, write_file
from protocol.orders import GroupOrder


class NoResultError(Exception):
    """The game is over, and does not say who won."""


class TolerantClient(Client):
    upgrade_ids: tuple[int, ...] = ()  # Of the latest observation, from which they are taken out.
    _game_info: api.Response | None = None

    async def _execute(self, **request: Any) -> api.Response:  # type: ignore[override]
        """burnysc2 asks for the whole map at every step, for a grid that nothing here reads."""
        if "game_info" not in request:
            return await super()._execute(**request)
        self._game_info = self._game_info or await super()._execute(**request)
        return self._game_info

    async def observation(self, game_loop: int | None = None) -> api.Response:
        try:
            response: api.Response = await super().observation(game_loop)
        except AssertionError as error:
            raise NoResultError from error
        # BotAI raises on any upgrade whose id it does not know, so it is shown none.
        upgrades = response.observation.observation.raw_data.player.upgrade_ids
        self.upgrade_ids = tuple(upgrades)
        del upgrades[:]
        return response

    async def give(self, orders: Sequence[GroupOrder]) -> Sequence[int]:
        """The game's result for each order, unless it has just ended."""
        with suppress(ProtocolError):
            response = await self._execute(action=api.RequestAction(actions=map(_action, orders)))
            return response.action.result
        return ()

    async def chat_send(self, message: str, team_only: bool) -> None:
        with suppress(ProtocolError):  # A real-time game can end in the middle of a step.
            await super().chat_send(message, team_only)

    async def keep_replay(self, path: Path) -> None:
        """The game's result matters more, so a replay that cannot be had is no error."""
        with suppress(ProtocolError, OSError, OutputError):
            response = await self._execute(save_replay=api.RequestSaveReplay())
            if replay := response.save_replay.data:
                write_file(path, replay)


def _action(order: GroupOrder) -> api.Action:
    raw = raw_pb2.ActionRawUnitCommand(
        ability_id=order.ability, unit_tags=order.tags, queue_command=order.queue
    )
    if isinstance(order.target, int):
        raw.target_unit_tag = order.target
    elif order.target:
        raw.target_world_space_pos.x, raw.target_world_space_pos.y = order.target
    return api.Action(action_raw=raw_pb2.ActionRaw(unit_command=raw))
