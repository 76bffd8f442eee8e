"""How much the coach says on real replays: python benchmarks/coach_replays.py FOLDER..."""

import argparse
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from timeit import timeit
from typing import NamedTuple

from actors.coach.predicates import fulfilment
from actors.coach.progress import Progress, Tracker
from actors.testing import HOME, snapshot, units
from bot.replay import Replay, find_replays, map_replays
from bot.review.advice import coach_room_config, coached
from protocol.clock import loops, seconds
from protocol.coaching import (
    ArmyMoves,
    CoachCommand,
    CountDelta,
    Expands,
    Predicate,
    UnitsNear,
    Urgency,
)
from protocol.errors import WarroomError


class Side(NamedTuple):
    groups: tuple[str, ...]
    minutes: float
    said: list[CoachCommand]
    notices: list[str]
    cpu_s: float

    @property
    def busiest_minute(self) -> int:
        calm = [each.loop for each in self.said if each.urgency is not Urgency.CRISIS]
        return max((sum(0 <= b - a < loops(60) for b in calm) for a in calm), default=0)


def sides(replay: Replay) -> list[Side]:
    found = []
    for player in replay.players:
        began = time.process_time()
        ended, notices = coached(replay, player.id, coach_room_config())
        groups, minutes = ("all", player.race, player.result), seconds(player.samples[-1].loop) / 60
        said = [each.command for each in ended]
        found.append(Side(groups, minutes, said, notices, time.process_time() - began))
    return found


def predicate_times() -> dict[str, float]:
    """Microseconds for one check, with 150 units on the map."""
    state = snapshot(own=[*units(4, "NEXUS"), *units(70, "PROBE"), *units(76, "STALKER")])
    tracker = Tracker()
    before = tracker.see(state)

    def check(predicate: Predicate) -> float:
        return fulfilment(predicate, before, Progress(state, before.starts))

    kinds = (CountDelta(("STALKER",), 3), ArmyMoves(HOME, 20), Expands(), UnitsNear(HOME, 18, 9))
    work = {type(each).__name__: partial(check, each) for each in kinds}
    work["counting starts"] = partial(tracker.see, state)
    return {
        name: round(timeit(job, timer=time.process_time, number=1000) * 1000, 1)
        for name, job in work.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--most", type=int, default=100, help="games from each folder")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    print("microseconds:", predicate_times())
    for folder in options.folders:
        paths = find_replays([folder])[: options.most]
        groups = defaultdict(list)
        for _, both in map_replays(sides, paths, cache=options.cache, jobs=options.jobs):
            for side in () if isinstance(both, WarroomError) else both:
                for group in side.groups:
                    groups[group].append(side)
        everyone = groups["all"]
        print(f"{folder.name}: {len(everyone)} players")
        for group, members in sorted(groups.items()):
            rate = sum(len(each.said) for each in members) / sum(each.minutes for each in members)
            print(f"  {group}: {rate:.2f} lines a minute")
        print("  busiest minute:", max(each.busiest_minute for each in everyone))
        print("  notices:", [notice for each in everyone for notice in each.notices])
        print(f"  median CPU: {median(each.cpu_s for each in everyone) * 1000:.0f} ms a game")
        print(" ", dict(Counter(str(said.topic) for each in everyone for said in each.said)))


if __name__ == "__main__":
    main()
