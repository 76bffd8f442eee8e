"""Write actors/evaluators/base_rates.json: python scripts/derive_base_rates.py DATA/replays/pro"""

import argparse
from bisect import bisect_left
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from msgspec import json
from split import training_replays

from actors.coach.predicates import outcome_of
from actors.evaluators.base_rates import WINDOWS, BaseRates
from bot.replay import Player, Replay, map_replays, starts
from bot.review.advice import coach_room_config, coached
from protocol.catalogue import PRODUCTS, UNITS, Category, missing_for, staple
from protocol.coaching import COMPLIANCE, WINDOW_LOOPS, Topic
from protocol.errors import WarroomError

TABLE = Path(__file__).parent.parent / "actors" / "evaluators" / "base_rates.json"
NUMBERS = range(1, 7)
FEWEST_CASES = 20


class Side(NamedTuple):
    advice: list[tuple[Topic, float]]
    windows: Counter[tuple[str, int, int]]  # By product, length, and how many were started.


def sides(replay: Replay) -> list[Side]:
    return [Side(unheard_advice(replay, each.id), windows(each)) for each in replay.players]


def unheard_advice(replay: Replay, player: int) -> list[tuple[Topic, float]]:
    ended, _ = coached(replay, player, coach_room_config())
    return [(e.command.topic, COMPLIANCE[e.outcome]) for e in ended if e.outcome in COMPLIANCE]


def windows(player: Player) -> Counter[tuple[str, int, int]]:
    order = starts(player)
    times = {name: [s.loop for s in order if s.kind == name] for name in UNITS}
    ours = [name for name, unit in UNITS.items() if unit.race is player.race and unit.ability]
    found: Counter[tuple[str, int, int]] = Counter()
    for loop in range(0, player.samples[-1].loop - max(WINDOWS), WINDOW_LOOPS):
        tech = {s.kind for s in order if s.finished and s.finished <= loop}
        tech.add(staple(player.race, Category.TOWNHALL).name)
        for name in (name for name in ours if not missing_for(name, tech)):
            before = bisect_left(times[name], loop)
            found.update((name, w, bisect_left(times[name], loop + w) - before) for w in WINDOWS)
    return found


def rates(started: Counter[int]) -> list[float]:
    scores = ([COMPLIANCE[outcome_of(made / asked)] for made in started] for asked in NUMBERS)
    return [round(fmean(each, list(started.values())), 2) for each in scores]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=Path, help="a folder with a folder of replays per event")
    parser.add_argument("--every", type=int, default=8, help="use one game in this many")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    paths = training_replays(options.events)
    results = map_replays(sides, paths[:: options.every], cache=options.cache, jobs=options.jobs)
    played = [side for _, both in results if not isinstance(both, WarroomError) for side in both]

    by_topic: dict[Topic, list[float]] = defaultdict(list)
    started: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    for side in played:
        for topic, score in side.advice:
            by_topic[topic].append(score)
        for (name, window, made), cases in side.windows.items():
            started[name, window][made] += cases
    topics = {t: round(fmean(by_topic[t]), 2) for t in Topic if len(by_topic[t]) >= FEWEST_CASES}
    products = {
        name: [rates(started[name, window]) for window in WINDOWS]
        for name in sorted(PRODUCTS)
        if started[name, WINDOW_LOOPS].total() >= FEWEST_CASES
    }
    encoded = json.encode(BaseRates(1, len(played), topics, products))
    TABLE.write_bytes(encoded.replace(b']],"', b']],\n"').replace(b'},"', b'},\n"') + b"\n")
    print(len(played), "players:", {str(t): (rate, len(by_topic[t])) for t, rate in topics.items()})


if __name__ == "__main__":
    main()
