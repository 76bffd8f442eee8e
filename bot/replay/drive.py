"""A replay played to a war room, as if the game were live."""

from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from actors.room import Observer, Room
from actors.runtime import InlineHost
from actors.wiring import RoomConfig
from bot.replay.record import Replay
from bot.replay.views import start_of
from protocol.clock import TICK_LOOPS, seconds
from protocol.playbook import OpponentRead, Read
from protocol.snapshot import Snapshot


def drive(
    replay: Replay,
    player: int,
    config: RoomConfig,
    *observers: Observer,
    snapshots: Iterable[Snapshot],
    reads: Iterable[tuple[int, Read]] = (),
) -> Room:
    """Returns the closed room. `reads` of the opponent are announced as their loops are reached."""
    host = InlineHost(latency=lambda _: 0)  # A replay waits, so no reply is too late.
    unheard = deque(reads)
    with Room(host, config, *observers) as room:
        room.start(start_of(replay, player, game=room.game))
        for snapshot in snapshots:
            host.skip(seconds(max(0, snapshot.loop - room.loop - TICK_LOOPS)))
            while unheard and unheard[0][0] <= snapshot.loop:
                room.send(OpponentRead(*unheard.popleft(), game=room.game))
            room.tick(replace(snapshot, game=room.game))
            room.pace()
        room.result = replay.player(player).result
    return room
