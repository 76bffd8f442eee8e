"""How much casts say, and whether they tell of each game's largest battle and worker loss.

    warroom cast FOLDER --json > casts.jsonl
    python -m benchmarks.casts casts.jsonl [--cache FOLDER]

Both events are found in the plain reading, and looked for in the lines' words alone:

- A battle is a run of losses on either side with no gap over 10 s, worth 1,000 or more. It is told
  if a line gives the heavier side's loss, or the number lost of its dearest kind, within 25%.
- A worker loss is a run of one player's, with no gap over 20 s, of 6 or more. It is told if a line
  gives the number within 20%.

The line must come between the event's start and 30 s after its end.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.plain_reading import PlainReading, PlainUnit, read_plainly
from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops, seconds
from protocol.wording import plural

CastJson = dict[str, Any]

FIGURE = r"(?<![\w:,])(\d[\d,]*)(?![\w:])"
FIGHT_BEATS = ("battle_won", "battle_even", "bloodshed")


def battle_told(reading: PlainReading, lines: list[CastJson]) -> bool | None:
    """None if the game had no battle."""

    def worth(units: Iterable[PlainUnit]) -> int:
        return sum(_kind(reading, unit).value for unit in units)

    battle = max(_runs(_lost(reading), loops(10)), key=worth, default=[])
    if worth(battle) < 1000:
        return None
    heavier = max(([unit for unit in battle if unit.owner == each] for each in (1, 2)), key=worth)
    kinds = Counter(_kind(reading, unit).base for unit in heavier)
    dearest = max(kinds, key=lambda name: kinds[name] * UNITS[name].value)
    return any(
        _gives(line, FIGURE, worth(heavier), 0.25)
        or _gives(line, f"{FIGURE} {plural(UNITS[dearest])}", kinds[dearest], 0.25)
        for line in _during(lines, battle)
        if line["beat"] in FIGHT_BEATS
    )


def worker_loss_told(reading: PlainReading, lines: list[CastJson]) -> bool | None:
    workers = [each for each in _lost(reading) if _kind(reading, each).category is Category.WORKER]
    by_player = ([unit for unit in workers if unit.owner == each] for each in (1, 2))
    raid = max((run for own in by_player for run in _runs(own, loops(20))), key=len, default=[])
    if len(raid) < 6:
        return None
    named = f"{FIGURE} {plural(_kind(reading, raid[0]))}"
    return any(
        _gives(line, FIGURE if line["beat"] == "workers_lost" else named, len(raid), 0.2)
        for line in _during(lines, raid)
    )


def _kind(reading: PlainReading, unit: PlainUnit) -> UnitType:
    return reading.type_of(unit.form(unit.died))


def _lost(reading: PlainReading) -> list[PlainUnit]:
    units = (unit for each in (1, 2) for unit in reading.units_of(each) if unit.was_lost)
    lasting = (unit for unit in units if _kind(reading, unit).category is not Category.TRANSIENT)
    return sorted(lasting, key=lambda unit: unit.died)


def _runs(units: list[PlainUnit], gap: int) -> list[list[PlainUnit]]:
    runs: list[list[PlainUnit]] = []
    for unit in units:
        if not runs or unit.died - runs[-1][-1].died > gap:
            runs.append([])
        runs[-1].append(unit)
    return runs


def _during(lines: list[CastJson], run: list[PlainUnit]) -> Iterator[CastJson]:
    return (line for line in lines if run[0].died <= line["loop"] <= run[-1].died + loops(30))


def _gives(line: CastJson, pattern: str, amount: int, within: float) -> bool:
    figures = (int(each.replace(",", "")) for each in re.findall(pattern, line["text"]))
    return any(abs(figure - amount) <= within * amount for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("casts", type=Path)
    parser.add_argument("--cache", type=Path, help="Keep the plain readings here.")
    options = parser.parse_args()
    casts: dict[str, list[CastJson]] = defaultdict(list)
    for line in map(json.loads, options.casts.read_text("utf-8").splitlines()):
        casts[line["file"]].append(line)

    told: dict[str, dict[str, bool | None]] = {"battle": {}, "worker loss": {}}
    for file, lines in casts.items():
        reading, name = read_plainly(Path(file), options.cache), Path(file).stem
        told["battle"][name] = battle_told(reading, lines)
        told["worker loss"][name] = worker_loss_told(reading, lines)
    minutes = sum(seconds(lines[-1]["loop"]) for lines in casts.values()) / 60
    print(f"{len(casts)} games, {sum(map(len, casts.values())) / minutes:.2f} lines a minute")
    for event, games in told.items():
        missed = [name for name, was in games.items() if was is False]
        right = sum(filter(None, games.values()))
        print(f"Largest {event} told rightly in {right} of {right + len(missed)}. Missed:", *missed)


if __name__ == "__main__":
    main()
