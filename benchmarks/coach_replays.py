"""How much the coach says on real replays, and whether it is so.

python -m benchmarks.coach_replays FOLDER...
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from timeit import timeit
from typing import NamedTuple

from actors.coach.predicates import fulfilment
from actors.coach.progress import Progress, Tracker
from actors.testing import HOME, snapshot, units
from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.reading.opponent import reads_of
from bot.replay import find_replays, load
from bot.review.advice import advice_of, coached
from bot.review.game import ReviewedGame
from bot.review.reviewer import prepared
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
    facts: int
    untrue: list[str]

    @property
    def busiest_minute(self) -> int:
        calm = [each.loop for each in self.said if each.urgency is not Urgency.CRISIS]
        return max((sum(0 <= b - a < loops(60) for b in calm) for a in calm), default=0)


def sides(path: Path, cache: Path | None) -> Iterator[Side]:
    try:
        replay = load(path, cache and cache / "replays")
    except WarroomError:
        return
    reading, (room_config, classifiers) = read_plainly(path, cache and cache / "plain"), prepared()
    for player in replay.players:
        reads, game = (
            reads_of(replay, player.id, classifiers.playbook),
            ReviewedGame(replay, player.id),
        )
        began = time.process_time()
        ended, notices = coached(replay, player.id, room_config, reads)
        cpu_s = time.process_time() - began
        groups, minutes = ("all", player.race, player.result), seconds(player.samples[-1].loop) / 60
        advice = [advice_of(game, each) for each in ended]
        untrue = [
            f"{path.stem} {player.id}: {each.text} {line}"
            for each in advice
            for line in contradictions(each.facts, reading, player.id)
        ]
        said, facts = [each.command for each in ended], sum(len(each.facts) for each in advice)
        yield Side(groups, minutes, said, notices, cpu_s, facts, untrue)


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
    parser.add_argument("--every", type=int, default=1, help="use one game in this many")
    parser.add_argument("--cache", type=Path, help="keeps decoded replays and plain readings")
    options = parser.parse_args()
    print("microseconds:", predicate_times())
    for folder in options.folders:
        paths = find_replays([folder])[:: options.every][: options.most]
        groups = defaultdict(list)
        for path in paths:
            for side in sides(path, options.cache):
                for group in side.groups:
                    groups[group].append(side)
        everyone = groups["all"]
        print(f"{folder.name}: {len(everyone)} players")
        for group, members in sorted(groups.items()):
            rate = sum(len(each.said) for each in members) / sum(each.minutes for each in members)
            print(f"  {group}: {rate:.2f} lines a minute")
        print("  busiest minute:", max(each.busiest_minute for each in everyone))
        print("  notices:", [notice for each in everyone for notice in each.notices])
        untrue = [line for each in everyone for line in each.untrue]
        print(f"  {sum(each.facts for each in everyone)} facts, {len(untrue)} contradicted")
        print(*(f"    {line}\n" for line in untrue), sep="", end="")
        print(f"  median CPU: {median(each.cpu_s for each in everyone) * 1000:.0f} ms a game")
        print(" ", dict(Counter(str(said.topic) for each in everyone for said in each.said)))


if __name__ == "__main__":
    main()
