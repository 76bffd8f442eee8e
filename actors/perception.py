"""What a burnysc2 bot can see, as the messages that a war room takes in."""

from msgspec.structs import replace
from s2clientprotocol import sc2api_pb2 as api
from sc2 import data
from sc2.bot_ai import BotAI
from sc2.client import Client
from sc2.game_state import GameState

from actors.trust.worlds import REAL_WORLD, simulated_world
from protocol.clock import loops
from protocol.game import Result
from protocol.ids import GameIds
from protocol.observation import snapshot_of, start_of
from protocol.snapshot import Snapshot

SIMULATOR = "sc2sim-"
LADDER_LOOPS = 80_640
LAST_STEP_LOOPS = loops(5)
RESULTS: dict[data.Result | None, Result] = {
    data.Result.Victory: Result.VICTORY,
    data.Result.Defeat: Result.DEFEAT,
    data.Result.Tie: Result.TIE,
}


class Perception:
    """One game, read by the ids and figures in its own data."""

    def __init__(self, bot: BotAI, game_data: api.ResponseData, game: str) -> None:
        self.ids = GameIds(game_data)
        self.start = start_of(
            game_data, bot.game_info._proto, bot.state.observation, self.ids, game=game
        )
        self._supply_costs = {name: each.supply for name, each in self.start.changed.items()}

    def snapshot(self, state: GameState) -> Snapshot:
        snapshot = snapshot_of(state.observation, self.ids, game=self.start.game)
        events = (frame.observation.raw_data.event for frame in frames_in(state))
        dead = tuple(tag for event in events for tag in event.dead_units)
        return replace(snapshot, dead=dead, supply_costs=self._supply_costs)


def frames_in(state: GameState) -> list[api.ResponseObservation]:
    """With the one before, when a real-time game has skipped it."""
    return [each for each in (state.previous_observation, state.response_observation) if each]


def result_from(result: data.Result | None) -> Result:
    return RESULTS.get(result, Result.UNKNOWN)


def ladder_result(result: data.Result | None, last_loop: int) -> Result:
    """A ladder calls a tie at its time limit by hanging up, with no word of a result."""
    timed_out = abs(last_loop - LADDER_LOOPS) <= LAST_STEP_LOOPS
    return RESULTS.get(result, Result.TIE if timed_out else Result.UNKNOWN)


async def data_at(client: Client) -> api.ResponseData:
    """Asked for afresh: burnysc2 keeps no buffs, and no ability whose id is new to it."""
    wanted = api.RequestData(ability_id=True, unit_type_id=True, upgrade_id=True, buff_id=True)
    return (await client._execute(data=wanted)).data


async def world_at(client: Client) -> str:
    """The world of a game that somebody else launched: the simulator names itself when pinged."""
    response = await client._execute(ping=api.RequestPing())
    version: str = response.ping.game_version
    if version.startswith(SIMULATOR):
        return simulated_world(version.removeprefix(SIMULATOR))
    return REAL_WORLD
