"""How much the coach says on real replays: python benchmarks/coach_replays.py FOLDER..."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.replay import Replay, find_replays, map_replays
from bot.review.advice import coached, staff_of
from protocol.clock import loops, seconds
from protocol.coaching import CoachCommand, Urgency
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
        ended, notices = coached(replay, player.id, staff_of())
        groups, minutes = ("all", player.race, player.result), seconds(player.samples[-1].loop) / 60
        said = [each.command for each in ended]
        found.append(Side(groups, minutes, said, notices, time.process_time() - began))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--most", type=int, default=100, help="games from each folder")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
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
