"""What a burnysc2 bot can see, as the messages that a war room takes in."""

from msgspec.structs import replace
from s2clientprotocol import sc2api_pb2 as api
from sc2 import data
from sc2.bot_ai import BotAI
from sc2.client import Client

from actors.trust.worlds import REAL_WORLD, simulated_world
from protocol.game import GameStarted, Result
from protocol.observation import snapshot_of, start_of
from protocol.snapshot import Snapshot

SIMULATOR = "sc2sim-"
RESULTS: dict[data.Result | None, Result] = {
    data.Result.Victory: Result.VICTORY,
    data.Result.Defeat: Result.DEFEAT,
    data.Result.Tie: Result.TIE,
}


def start_from(bot: BotAI, game: str) -> GameStarted:
    prices = api.ResponseData(
        units=[unit._proto for unit in bot.game_data.units.values()],
        upgrades=[upgrade._proto for upgrade in bot.game_data.upgrades.values()],
    )
    return start_of(prices, bot.game_info._proto, bot.state.observation, game=game)


def snapshot_from(bot: BotAI, game: str) -> Snapshot:
    snapshot = snapshot_of(bot.state.observation, game=game)
    if bot.state.previous_observation:  # A real-time game skipped a frame, and its deaths.
        return replace(snapshot, dead=tuple(sorted(bot.state.dead_units)))
    return snapshot


def result_from(result: data.Result | None) -> Result:
    return RESULTS.get(result, Result.UNKNOWN)


async def world_at(client: Client) -> str:
    """The world of a game that somebody else launched: the simulator names itself when pinged."""
    response = await client._execute(ping=api.RequestPing())
    version: str = response.ping.game_version
    if version.startswith(SIMULATOR):
        return simulated_world(version.removeprefix(SIMULATOR))
    return REAL_WORLD
