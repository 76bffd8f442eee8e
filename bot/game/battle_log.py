"""A battle as a game log, for the page."""

from pathlib import Path

from msgspec.structs import replace

from actors.plugins.scouting import Scouting
from actors.room import Room
from actors.runtime import InlineHost
from actors.wiring import RoomConfig
from bot.game.options import GameError
from protocol.clock import TICK_LOOPS
from protocol.game import Result
from protocol.tick import Stage
from sc2sim.battles import RUNS, Battle, Matchup
from sc2sim.seat import Seat


def record(matchup: Matchup, seed: int, folder: Path) -> Path:
    """The first run of `fight` with this seed, as the first army sees it."""
    battle = Battle(matchup.armies, patch=matchup.patch, seed=seed * RUNS)
    config = RoomConfig(
        plugins={Stage.SCOUTING: Scouting},
        watched=True,
        world="battle",
        seed=seed,
        players=("First army", "Second army"),
        logs=folder,
    )
    with Room(InlineHost(), config) as room:
        seat = Seat(battle, 1, room.game)
        room.start(seat.started())
        while True:
            room.tick(seat.snapshot())
            room.pace()
            if battle.over:
                break
            battle.step()
        # The log keeps every other tick, and must not miss how it ended.
        room.tick(replace(seat.snapshot(), loop=battle.world.loop + TICK_LOOPS))
        room.pace()
        ours, theirs = battle.lost_share
        room.result = (
            Result.TIE if ours == theirs else Result.VICTORY if ours < theirs else Result.DEFEAT
        )
    if room.log is None:
        raise GameError(" ".join(room.summary.notices))
    return room.log
