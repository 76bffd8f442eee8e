"""A game server that only repeats one recorded frame: the ceiling on any client's speed.

uv run python benchmarks/frozen_server.py RECORDING.sc2rec --port 8168
"""

import argparse
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aiohttp import web
from s2clientprotocol import sc2api_pb2 as api

from sc2sim.maps.recording import Recording, read_recording


@contextmanager
def frozen_server(recording: Path) -> Iterator[str]:
    """Yield the address of one, in a process of its own."""
    command = [sys.executable, __file__, str(recording)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stdout.readline().strip() if process.stdout else ""
        finally:
            process.kill()


class FrozenGame:
    def __init__(self, recording: Recording) -> None:
        self._frame = api.Response(status=api.in_game)
        self._frame.observation.observation.CopyFrom(recording.observation)
        self._frame.observation.observation.game_loop = 0
        player = recording.observation.player_common.player_id
        fixed = {
            "join_game": api.ResponseJoinGame(player_id=player),
            "data": recording.data,
            "game_info": recording.game_info,
        }
        self._fixed = {
            name: api.Response(status=api.in_game, **{name: body}).SerializeToString()
            for name, body in fixed.items()
        }

    def answer(self, request: api.Request) -> bytes:
        name = request.WhichOneof("request")
        if name == "observation":
            return self._frame.SerializeToString()
        if name == "step":
            self._frame.observation.observation.game_loop += request.step.count
        return self._fixed.get(name) or api.Response(status=api.in_game).SerializeToString()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recording", type=Path)
    parser.add_argument("--port", type=int, default=0)
    args = parser.parse_args()
    recording = read_recording(args.recording)

    async def serve(request: web.Request) -> web.WebSocketResponse:
        game, client = FrozenGame(recording), web.WebSocketResponse(compress=False)
        await client.prepare(request)
        async for message in client:
            await client.send_bytes(game.answer(api.Request.FromString(message.data)))
        return client

    app = web.Application()
    app.router.add_get("/sc2api", serve)
    listener = socket.create_server(("127.0.0.1", args.port))
    print(f"ws://127.0.0.1:{listener.getsockname()[1]}/sc2api", flush=True)
    web.run_app(app, sock=listener, print=None)


if __name__ == "__main__":
    main()
