"""What the runtime itself costs in a tick: routing, mailboxes, timers, the tick and the room.

    uv run python benchmarks/runtime.py [--minutes 8] [--rounds 5] [--host inline]

One game is recorded. Its snapshots then go through a room whose plugins repeat what they said,
and whose other actors hear all that they usually do, and do nothing.
"""

import argparse
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from unittest.mock import patch

from actors.plugins.plugin import PluginActor
from actors.room import Room
from actors.runtime import InlineHost, ThreadHost, hears
from actors.tick.tick import Tick
from actors.wiring import RoomConfig, set_up
from bot.game.direct import DirectMatch
from bot.game.options import Match, OpponentChoice
from protocol.game import GameStarted
from protocol.snapshot import Snapshot
from protocol.tick import TurnPlayed

HOSTS = {"inline": InlineHost, "threads": ThreadHost}


def record(config, minutes):
    heard = {GameStarted: [], Snapshot: [], TurnPlayed: []}

    def listen(room):
        for kind, messages in heard.items():
            room.subscribe(kind, messages.append)

    match = Match(opponent=OpponentChoice("terran", "macro"), seed=1, max_minutes=minutes)
    with DirectMatch(match, config, listen) as game:
        game.run()
    return heard[GameStarted][0], heard[Snapshot], heard[TurnPlayed]


def repeat(outputs, turn):
    return outputs[turn.snapshot.loop]


def idle_actors(config, played):
    patches = ExitStack()
    for kind in {actor.build.func for actor in set_up(config).actors} - {Tick, PluginActor}:
        hears(kind)  # It is remembered from before the patch.
        patches.enter_context(patch.object(kind, "receive", lambda self, message, ctx: None))
    for stage, plugin in config.plugins.items():
        outputs = {each.loop: each.output for each in played if each.stage is stage}
        patches.enter_context(patch.object(plugin, "play", staticmethod(partial(repeat, outputs))))
    return patches


def tick_us(room, start, snapshots):
    room.start(start)
    began = time.process_time()
    for snapshot in snapshots:
        room.tick(snapshot)
        room.pace()
    return (time.process_time() - began) / len(snapshots) * 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=8)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--host", choices=HOSTS)
    args = parser.parse_args()
    config = replace(RoomConfig.load(), advisor_folder=None)
    start, snapshots, played = record(config, args.minutes)
    for name in [args.host] if args.host else HOSTS:
        costs = []
        for _ in range(args.rounds):
            with ExitStack() as stack:
                room = stack.enter_context(Room(HOSTS[name](), config))
                stack.enter_context(idle_actors(config, played))
                costs.append(tick_us(room, start, snapshots))
        print(f"{name}: {min(costs):.0f} to {max(costs):.0f} microseconds of CPU a tick")


if __name__ == "__main__":
    main()
