"""Whether the bot beats an opponent from every start of each map. It goes on where it stopped.

uv run python benchmarks/real_maps.py DATA/map-pickles/*.xz --out real_maps.jsonl
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from bot.game import direct
from bot.game import match as through_burnysc2
from bot.game.options import RACES, Difficulty, Match, Runtime
from bot.game.room_config import room_config_for
from bot.league.design import EVERY_OPPONENT
from protocol.clock import timestamp
from protocol.game import Result
from sc2sim.launch import RULES_VERSION
from sc2sim.maps import load_map


def matches(maps: list[str], race: str, difficulty: Difficulty, rounds: int) -> Iterator[Match]:
    """Seeds in a row go through a map's starts, and opponents take turns."""
    turns = count()
    for number in range(rounds):
        for name in maps:
            starts = len(load_map(name).starts)
            for seed in range(number * starts, (number + 1) * starts):
                opponent = EVERY_OPPONENT[next(turns) % len(EVERY_OPPONENT)]
                yield Match(
                    race=race,
                    opponent=opponent,
                    difficulty=difficulty,
                    map=name,
                    seed=seed,
                    runtime=Runtime.INLINE,
                )


def outcome(match: Match, *, burnysc2: bool) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as data:
        play = through_burnysc2.play if burnysc2 else direct.play
        report = play(match, room_config_for(match, advisors="none", data=Path(data)))
    return {"result": report.result, "at": timestamp(report.loops)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("maps", nargs="+", help="names or files")
    add("--out", type=Path, required=True, help="a line for each game; delete it to start afresh")
    add("--difficulty", type=Difficulty, choices=list(Difficulty), default=Difficulty.EASY)
    add("--race", choices=RACES, default=RACES[0])
    add("--burnysc2", action="store_true", help="play through it, and not directly")
    add("--rounds", type=int, default=1, help="games from each start")
    args = parser.parse_args()
    args.out.touch()
    kept = dict(map(json.loads, args.out.read_text(encoding="utf-8").splitlines()))
    results = []
    for match in matches(args.maps, args.race, args.difficulty, args.rounds):
        name, against = Path(match.map).stem, f"{match.difficulty} {match.opponent}"
        game = f"{match.race} on {name}, seed {match.seed}, {against}, rules {RULES_VERSION}"
        if game not in kept:
            kept[game] = outcome(match, burnysc2=args.burnysc2)
            with args.out.open("a", encoding="utf-8") as file:
                print(json.dumps([game, kept[game]]), file=file)
        print("{result} at {at}:".format(**kept[game]), game, flush=True)
        results.append(kept[game]["result"])
    print(f"Simulated: won {results.count(Result.VICTORY)} of {len(results)}")


if __name__ == "__main__":
    main()
