"""Review every replay for both players, and check each fact against a separate, plain reading.

python benchmarks/review_sweep.py DATA/replays RESULTS.jsonl [--cache FOLDER] [--share 1/2]

It carries on from whatever RESULTS holds. Give each core a share of the files.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import PlainReading, read_plainly
from bot.commentary.casting import cast_sentences
from bot.replay import find_replays, load
from bot.review.goal_metrics import GOAL_METRICS
from bot.review.report import Habit, Review
from bot.review.reviewer import prepared, review
from protocol.clock import loops, timestamp
from protocol.errors import WarroomError
from protocol.facts import Fact, Trade
from protocol.game import Result
from protocol.pace import USUAL_WORKERS

Line = dict[str, Any]

PLAYED_OUT = loops(4 * 60)
NUMBER = re.compile(r"\d+(?:[,:]\d+)*")
REFUSED = {
    "no-tracker-events": "no tracker events",
    "coop": "not a 1v1",
    "team-game": "not a 1v1",
    "heart-of-the-swarm": "not a Legacy of the Void",
    "empty": "not a readable replay",
    "truncated": "not a readable replay",
}
# For players 1 and 2.
EXPECTED: dict[str, dict[str, tuple[object, object]]] = {
    "09f57a4ceec0": {"supply_blocked_s": (21.4, 78.6)},
    "ef62e8d67d91": {"supply_blocked_s": (64.3, 78.6)},
    "faf882cbbe52": {"supply_blocked_s": (28.6, 28.6)},
    "api-game-aiarena": {
        "race": ("Protoss", "Protoss"),
        "loops": (10916, 10916),
        "result": ("victory", "defeat"),
    },
    "against-computer": {"race": ("Protoss", "Zerg"), "result": ("defeat", "victory")},
    "eight-worker-start": {"starting_workers": (8, 8)},
    "eight-worker-start-2": {"starting_workers": (8, 8)},
    "german-client": {"race": ("Zerg", "Zerg"), "map": ("Dämmertürme", "Dämmertürme")},
    "api-game-short": {"loops": (944, 944), "result": ("unknown", "unknown")},
    "left-after-seconds": {"race": ("Protoss", "Protoss"), "advice": ((), ())},
    "no-winner": {"race": ("Zerg", "Protoss"), "advice": ((), ()), "result": ("unknown",) * 2},
}


def facts_in(part: object) -> Iterator[Fact]:
    if isinstance(part, Fact):
        yield part
    elif isinstance(part, Struct | tuple):
        for each in astuple(part) if isinstance(part, Struct) else part:
            yield from facts_in(each)


def numbers_in(fact: Fact) -> set[str]:
    """Every way in which a sentence may quote it."""
    if isinstance(fact, Trade):
        return {fact.time} | numbers_in(fact.ours) | numbers_in(fact.theirs)
    ways = ("time", "until", "first_time", "lasted", "count", "worth", "levels", "supply")
    return set(
        NUMBER.findall(" ".join([str(fact), *(str(getattr(fact, way, "")) for way in ways)]))
    )


def faults(name: str, report: Review, reading: PlainReading) -> Iterator[str]:
    yield from report.notices
    yield from contradictions(facts_in(report), reading, report.player)
    told = [(each.evidence, each.facts) for each in report.mistakes]
    for text, facts in (*told, *((each.text, each.facts) for each in report.episodes)):
        if loose := set(NUMBER.findall(text)).difference(*map(numbers_in, facts)):
            yield f"no fact holds {sorted(loose)}: {text}"
    if any(
        now.workers != reading.stats[report.player][now.loop]["workers"] for now in report.economy
    ):
        yield "the worker counts are not the replay's own"
    for key, values in EXPECTED.get(name, {}).items():
        if getattr(report, key) != values[report.player - 1]:
            yield f"{key} is {getattr(report, key)}"
    if report.starting_workers != USUAL_WORKERS and "ournament" in str(told):
        yield "an 8-worker game is held to tournament times"
    if (goal := report.goal) and GOAL_METRICS[goal.measure].is_met(goal.was, goal.target):
        yield f"the goal is already met: {goal.text}"
    if _is_a_played_out_defeat(report) and not report.mistakes:
        yield f"a defeat at {timestamp(report.end)} has no cause"


def leads_with_the_last_fight(report: Review) -> bool:
    first = report.mistakes[0]
    last = max((battle.loop for battle in report.battles), default=first.end + 1)
    return first.habit is Habit.FIGHTS and first.end >= last


def sweep(path: Path, cache: Path | None) -> Line:
    try:
        replay = load(path, cache and cache / "replays")
    except WarroomError as error:
        wrongly = path.stem not in REFUSED or REFUSED[path.stem] not in str(error)
        return {"tally": {"refused": 1}, "faults": [str(error)] * wrongly}
    reading, tally = read_plainly(path, cache and cache / "plain"), Counter[str]()
    found = ["it was not refused"] * (path.stem in REFUSED)
    for player in (1, 2):
        report = review(replay, player, *prepared())
        found += (f"player {player}: {each}" for each in faults(path.stem, report, reading))
        tally.update({"reviews": 1, "facts": len(list(facts_in(report)))})
        if _is_a_played_out_defeat(report) and report.mistakes:
            tally.update(["defeats", f"cause: {report.mistakes[0].habit}"])
            tally["cause: the last fight"] += leads_with_the_last_fight(report)
    cast = [fact for _, sentence in cast_sentences(replay) for fact in sentence.facts]
    found += (f"cast: {each}" for each in contradictions(cast, reading, 1))
    return {"tally": {**tally, "facts in casts": len(cast)}, "faults": found}


def _is_a_played_out_defeat(report: Review) -> bool:
    return report.result is Result.DEFEAT and report.end > PLAYED_OUT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps both readings: s2protocol is slow")
    parser.add_argument("--share", default="1/1")
    options = parser.parse_args()
    share, shares = map(int, options.share.split("/"))
    with options.results.open("a+", encoding="utf-8") as results:
        results.seek(0)
        done = {json.loads(line)["file"] for line in results}
        for path in find_replays([options.replays])[share - 1 :: shares]:
            if (name := str(path.relative_to(options.replays))) not in done:
                print(
                    json.dumps({"file": name, **sweep(path, options.cache)}),
                    file=results,
                    flush=True,
                )
    totals: dict[str, Counter[str]] = {}
    for line in map(json.loads, options.results.read_text("utf-8").splitlines()):
        for group in ("all", *Path(line["file"]).parent.parts[:1]):
            totals.setdefault(group, Counter()).update(line["tally"], faults=len(line["faults"]))
        for fault in line["faults"]:
            print(f"{line['file']}: {fault}")
    for group, tally in totals.items():
        print(f"{group}: {dict(sorted(tally.items()))}")
    raise SystemExit(bool(totals["all"]["faults"]))


if __name__ == "__main__":
    main()
