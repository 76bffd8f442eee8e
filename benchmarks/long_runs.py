"""Do memory and threads stay flat, and does a slow model cost only the time that it takes?

uv run python benchmarks/long_runs.py hour|games|worker|model
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
import psutil

from actors.llm.models import Model, ModelEntry
from actors.plugins.strategy import Strategy
from actors.testing import ModelServer, advises
from bot.game.interpreter import tune_interpreter
from bot.game.launchers import attached
from bot.game.match import play
from bot.game.options import Difficulty, Match, OpponentChoice
from bot.game.room_config import room_config_for
from protocol.advice import Stance
from protocol.clock import loops, timestamp
from protocol.llm import Completion, Prompt
from protocol.tick import Situation, Stage
from sc2sim.launch import simulator


class Homebody(Strategy):
    """It never attacks, so that the game does not end."""

    def play(self, turn):
        return msgspec.structs.replace(super().play(turn), stance=Stance.HOLD)


def footprint(label):
    us = psutil.Process()
    ours, server = (each.memory_info().rss / 2**20 for each in (us, *us.children()))
    threads = us.num_threads()
    print(f"{label:>10}: {ours:.0f} MB, {threads} threads; simulator {server:.0f} MB", flush=True)


def hour(data, url):
    match = Match(
        opponent=OpponentChoice("zerg", "macro"), difficulty=Difficulty.EASY, max_minutes=60
    )
    room_config = room_config_for(match, data=data)
    room_config = replace(room_config, plugins={**room_config.plugins, Stage.STRATEGY: Homebody})
    due = [loops(60 * minute) - 11 for minute in range(10, 61, 10)]

    def watch(now):
        if due and now.loop >= due[0]:
            footprint(timestamp(due.pop(0) + 11))

    report = play(
        match,
        room_config,
        lambda room: room.subscribe(Situation, watch),
        launcher=partial(attached, url),
    )
    print(f"{report.result} at {timestamp(report.loops)}; {report.late_ticks} ticks late")


def games(data, url):
    room_config = room_config_for(Match(), data=data)
    for number in range(1, 201):
        match = Match(seed=number, max_minutes=0.5)
        play(match, replace(room_config, seed=number), launcher=partial(attached, url))
        if number == 1 or number % 40 == 0:
            footprint(f"game {number}")


def worker(data, _url):
    """A league of 500 short games on one worker. Any further arguments are the league's."""
    line = [sys.executable, "-m", "bot.cli", "league", "--games", "500", "--jobs", "1", "--json"]
    line += ["--out", str(data / "league"), "--max-minutes", "0.25", *sys.argv[2:]]
    peak, due = 0, 100
    with psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as league:
        while league.poll() is None:
            with suppress(psutil.Error):
                now = max((each.memory_info().rss for each in league.children()), default=0) / 2**20
                peak = max(peak, now)
                if len(list(data.glob("league/arms/*/games/*.json"))) >= due:
                    print(f"After {due} games: {now:.0f} MB", flush=True)
                    due += 100
            time.sleep(0.5)
    print(f"The league's exit code was {league.returncode}; its worker took {peak:.0f} MB at most")


def model(data, url):
    match = Match(opponent=OpponentChoice("terran", "macro"), seed=1, max_minutes=4)
    room_config = replace(room_config_for(match, data=data, strategy="gateway-robo"), frozen=True)
    alone = play(match, room_config, launcher=partial(attached, url)).wall_s
    open_calls, since, in_flight = set(), 0.0, 0.0

    def note(message):
        nonlocal since, in_flight
        in_flight += (time.perf_counter() - since) * bool(open_calls)
        since = time.perf_counter()
        (open_calls.add if isinstance(message, Prompt) else open_calls.discard)(message.id)

    def observe(room):
        room.subscribe(Prompt, note)
        room.subscribe(Completion, note)

    with ModelServer(advises(stance="hold")._replace(delay_s=3)) as server:
        room_config = replace(room_config, model=server.model())
        slow = play(match, room_config, observe, launcher=partial(attached, url)).wall_s
    print(f"No model: {alone:.1f} s. A 3 s model: {slow:.1f} s, {in_flight:.1f} s of it in calls")
    print(f"That is {slow / (alone + in_flight) - 1:+.1%} on their sum")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    runs = {each.__name__: each for each in (hour, games, worker, model)}
    parser.add_argument("what", choices=runs)
    what = parser.parse_known_args()[0].what
    tune_interpreter(Model("any", ModelEntry("any"), "", None) if what == "model" else None)
    with tempfile.TemporaryDirectory() as data, simulator() as url:
        runs[what](Path(data), url)


if __name__ == "__main__":
    main()
