"""The example bots on the simulator: do they build what they meant to, and who beats them?

uv run python benchmarks/example_bots.py [NAME ...] [--map NAME|FILE] [--seed N]
uv run python benchmarks/example_bots.py --against hard --keep hard.jsonl

With `--against`, each bot meets every build, and the races and maps take turns, so that each of
the fifteen opponents plays four games. Seed 0 is the yardstick: tune the opponents on others.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from loguru import logger
from sc2.data import AIBuild, Difficulty, Race
from sc2.player import Bot, Computer

from protocol.clock import timestamp
from protocol.win_rate import wilson
from sc2sim.launch import GENERATED_MAPS
from sc2sim.testing import Outcome, play

BOTS = Path(__file__).parent.parent / "examples" / "bots"
RACES = (Race.Terran, Race.Zerg, Race.Protoss)
BUILDS = ("Rush", "Timing", "Power", "Macro", "Air")
SEEDS_A_RUN = 100
MINUTES = 30
# How many of each thing a bot must have finished.
INTENTS = {
    "worker_rush": {"PROBE": 13},
    "zergling_rush": {"SPAWNINGPOOL": 1, "QUEEN": 1, "ZERGLING": 12, "ZERGLINGMOVEMENTSPEED": 1},
    "proxy_barracks": {"BARRACKS": 3, "MARINE": 12},
    "mass_reapers": {"BARRACKS": 4, "ORBITALCOMMAND": 1, "MULE": 1, "REAPER": 8},
    "ramp_wall": {"SUPPLYDEPOTLOWERED": 2, "MARINE": 20, "SIEGETANK": 1, "STIMPACK": 1},
    "cannon_rush": {"FORGE": 1, "PHOTONCANNON": 2},
    "warp_gate_push": {"WARPGATERESEARCH": 1, "WARPGATE": 4, "STALKER": 8},
    "void_rays": {"NEXUS": 3, "STARGATE": 3, "VOIDRAY": 8},
    "hydralisk_push": {"LAIR": 1, "HYDRALISK": 16, "EVOLVEGROOVEDSPINES": 1},
    "brood_lords": {"HIVE": 1, "GREATERSPIRE": 1, "BROODLORD": 3},
    "cyclones": {"FACTORYTECHLAB": 3, "CYCLONE": 6},
    "battlecruisers": {"FUSIONCORE": 1, "BATTLECRUISER": 2},
}


def bot_class(name: str) -> type:
    return getattr(import_module(name), name.title().replace("_", ""))


def watched(name: str) -> tuple[Bot, dict[str, set[int]]]:
    """The bot, and the tags of all that it finishes, by kind."""
    made: dict[str, set[int]] = {}

    class Watched(bot_class(name)):
        async def on_step(self, iteration: int) -> None:
            for unit in self.all_own_units.ready:
                made.setdefault(unit.type_id.name, set()).add(unit.tag)
            made.update({upgrade.name: {0} for upgrade in self.state.upgrades})
            await super().on_step(iteration)

    return Bot(Watched.plays, Watched()), made


class Pairing(NamedTuple):
    bot: str
    race: str
    build: str
    difficulty: str
    map: str
    seed: int
    workers: int


def meet(bot: Bot, pairing: Pairing, *, reports: bool) -> Outcome:
    _, race, build, difficulty, place, seed, workers = pairing
    opponent = Computer(Race[race], Difficulty[difficulty.title()], AIBuild[build])
    random.seed(seed)
    with redirect_stdout(sys.stdout if reports else StringIO()):
        return play(bot, opponent, map=place, seed=seed, minutes=MINUTES, workers=workers)


def check_intents(args: argparse.Namespace) -> bool:
    failures = 0
    for name in args.names:
        turn = list(INTENTS).index(name) + args.seed
        race, place = RACES[turn % 3], args.map or GENERATED_MAPS[turn // 3 % 3]
        (bot, made), began = watched(name), time.process_time()
        pairing = Pairing(name, race.name, "Macro", "easy", place, args.seed, args.workers)
        game = meet(bot, pairing, reports=args.reports)
        counts = {kind: len(made.get(kind, ())) for kind in INTENTS[name]}
        met = all(counts[kind] >= wanted for kind, wanted in INTENTS[name].items())
        failures += not met or game.result.name == "Tie" or bool(game.unmodelled)
        print(
            f"{name:15} {game.result.name:7} at {timestamp(game.report.loops):>5} "
            f"against {race.name:7} on {game.report.map:9} "
            f"{time.process_time() - began:4.1f} CPU s, {game.unmodelled.total()} not modelled, "
            f"{'built' if met else 'FELL SHORT with'} "
            + ", ".join(f"{count} {kind}" for kind, count in counts.items()),
            flush=True,
        )
    print(
        f"{len(args.names) - failures} of {len(args.names)} finished and built what they meant to"
    )
    return not failures


def pairings(args: argparse.Namespace) -> Iterator[Pairing]:
    """In rounds in which every bot plays once, so that a run that is cut short is a fair sample."""
    for lap in range(args.rounds):
        for number, name in enumerate(INTENTS):
            build = (number + lap) % len(BUILDS)
            race = RACES[(number + build + args.seed) % 3].name
            place = args.map or GENERATED_MAPS[(number // 3 + lap) % 3]
            seed = SEEDS_A_RUN * args.seed + lap * len(INTENTS) + number
            if name in args.names:
                yield Pairing(name, race, BUILDS[build], args.against, place, seed, args.workers)


def measure_opponents(args: argparse.Namespace) -> None:
    kept = args.keep.read_text().splitlines() if args.keep and args.keep.exists() else []
    played = {Pairing(*pairing): ending for pairing, *ending in map(json.loads, kept)}
    results: dict[str, Counter[str]] = {name: Counter() for name in args.names}
    for pairing in pairings(args):
        if pairing not in played:
            player = bot_class(pairing.bot)
            game = meet(Bot(player.plays, player()), pairing, reports=args.reports)
            played[pairing] = [game.result.name, game.report.loops]
            if args.keep:
                with args.keep.open("a") as file:
                    print(json.dumps([pairing, *played[pairing]]), file=file)
        result, length = played[pairing]
        results[pairing.bot][result] += 1
        print(f"{result:7} at {timestamp(length):>5}:", *pairing[:-1], flush=True)
    print(f"\nSimulated: the bots against {args.against} opponents")
    for name, its in results.items():
        print(f"{name:15} won {its['Victory']}, lost {its['Defeat']}, tied {its['Tie']}")
    everyone = sum(results.values(), Counter())
    armies = everyone - results.get("worker_rush", Counter())
    print_share("The opponents won", everyone["Defeat"], everyone.total())
    if armies:
        print_share("To bots that build an army they lost", armies["Victory"], armies.total())


def print_share(title: str, count: int, games: int) -> None:
    low, high = wilson(count, games)
    interval = f"95% Wilson interval {low:.0%} to {high:.0%}"
    print(f"{title} {count} of {games}: {count / games:.0%} ({interval})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", default=list(INTENTS))
    add("--against", choices=("easy", "medium", "hard"), help="measure these opponents")
    add("--rounds", type=int, choices=range(1, len(BUILDS) + 1), default=len(BUILDS))
    add("--keep", type=Path, metavar="FILE", help="store each result, and resume from those stored")
    add("--bots", type=Path, default=BOTS, metavar="FOLDER", help="another commit's examples/bots")
    add("--map", help="by default, each generated map in turn")
    add("--seed", type=int, default=0)
    add("--workers", type=int, choices=(8, 12), default=12)
    add("--reports", action="store_true", help="print each closing report")
    args = parser.parse_args()
    if unknown := set(args.names) - set(INTENTS):
        parser.error(f"no bot is called {', '.join(unknown)}")
    sys.path.append(str(args.bots))
    logger.remove()
    if args.against:
        measure_opponents(args)
    else:
        sys.exit(not check_intents(args))


if __name__ == "__main__":
    main()
