"""Does a seed give the same game by both routes: direct, and through the server and burnysc2?

    uv run python benchmarks/routes.py [--minutes 40] [--map FILE.sc2rec ...] [--rounds 1]

Each opponent is met once a round, on the maps in turn, and every other game has no advisors. Every
snapshot and every order is compared. It exits with 1 if any game differs.
"""

import argparse
import sys
import time
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import cycle, zip_longest

import msgspec

from bot.game import direct, match
from bot.game.launchers import attached
from bot.game.options import Difficulty, Match, OpponentChoice, Runtime
from bot.game.room_config import room_config_for
from bot.league.design import EVERY_OPPONENT
from protocol.clock import timestamp
from protocol.game import GameStarted
from protocol.snapshot import Snapshot
from protocol.tick import Intents
from sc2sim.launch import GENERATED_MAPS, simulator


def course(play, game, advisors):
    """The kind, loop and digest of all that the room was shown and ordered; and the report."""
    steps = []

    def note(message):
        text = msgspec.json.encode(msgspec.structs.replace(message, game=""))
        content = msgspec.json.encode(message.commands) if isinstance(message, Intents) else text
        steps.append(
            (type(message).__name__, getattr(message, "loop", 0), sha256(content).digest())
        )

    def observe(room):
        for kind in (GameStarted, Snapshot, Intents):
            room.subscribe(kind, note)

    config = replace(room_config_for(game, advisors=advisors), ledger=None, logs=None)
    report = play(game, config, observe)
    return [*steps, ("the result", report.loops, report.result)], report


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=40)
    parser.add_argument("--map", nargs="*", default=[], help="Besides the generated maps.")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--first", type=int, default=0, help="The seed to begin at.")
    args = parser.parse_args()
    opponents = [*EVERY_OPPONENT, OpponentChoice()] * args.rounds
    games = list(enumerate(zip(opponents, cycle([*args.map, *GENERATED_MAPS]))))[args.first :]
    differed, began = 0, time.perf_counter()
    with simulator() as url:
        served = partial(match.play, launcher=partial(attached, url))
        for seed, (opponent, name) in games:
            game = Match(
                opponent=opponent,
                difficulty=Difficulty.HARD,
                map=name,
                seed=seed,
                max_minutes=args.minutes,
                runtime=Runtime.INLINE,
            )
            advisors = "none" if (seed + seed // 16) % 2 else None
            (ours, report), (theirs, _) = (course(p, game, advisors) for p in (direct.play, served))
            odd = next((a or b for a, b in zip_longest(ours, theirs) if a != b), None)
            differed += bool(odd)
            verdict = f"DIFFERS in {odd[0]} at loop {odd[1]}" if odd else "the same"
            ending = f"{report.result} at {timestamp(report.loops)}"
            print(f"Seed {seed}, {opponent} on {report.map}, {ending}: {verdict}", flush=True)
    print(f"{differed} of {len(games)} games differ ({time.perf_counter() - began:.0f} s)")
    sys.exit(bool(differed))


if __name__ == "__main__":
    main()
