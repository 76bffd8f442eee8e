"""burnysc2's client, made to outlast what a new patch or an odd ending can do to it."""

from contextlib import suppress
from pathlib import Path

from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.client import Client
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId
from sc2.protocol import ProtocolError

UNIT_IDS = frozenset(each.value for each in UnitTypeId)
UPGRADE_IDS = frozenset(each.value for each in UpgradeId)


class NoResultError(Exception):
    """The game is over, and does not say who won."""


class TolerantClient(Client):
    async def observation(self, game_loop: int | None = None) -> api.Response:
        try:
            response: api.Response = await super().observation(game_loop)
        except AssertionError as error:
            raise NoResultError from error
        # BotAI raises on any unit or upgrade of ours that it has no name for.
        raw = response.observation.observation.raw_data
        for unit in [each for each in raw.units if each.unit_type not in UNIT_IDS]:
            if unit.alliance == raw_pb2.Self:
                raw.units.remove(unit)
        raw.player.upgrade_ids[:] = [each for each in raw.player.upgrade_ids if each in UPGRADE_IDS]
        return response

    async def chat_send(self, message: str, team_only: bool) -> None:
        with suppress(ProtocolError):  # A real-time game can end in the middle of a step.
            await super().chat_send(message, team_only)

    async def keep_replay(self, path: Path) -> None:
        """The game's result matters more, so a replay that cannot be had is no error."""
        with suppress(ProtocolError, OSError):
            response = await self._execute(save_replay=api.RequestSaveReplay())
            if replay := response.save_replay.data:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(replay)
