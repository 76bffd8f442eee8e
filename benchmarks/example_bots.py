"""Do bots in the common styles finish their games on the simulator, and build what they meant to?

uv run python benchmarks/example_bots.py [NAME ...] [--map NAME|FILE] [--seed N]
"""

import argparse
import random
import sys
import time
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from pathlib import Path

from loguru import logger
from sc2.data import AIBuild, Difficulty, Race
from sc2.player import Bot, Computer

from protocol.clock import timestamp
from sc2sim.launch import GENERATED_MAPS
from sc2sim.testing import play

BOTS = Path(__file__).parent.parent / "examples" / "bots"
RACES = (Race.Terran, Race.Zerg, Race.Protoss)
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


def watched(name: str) -> tuple[Bot, dict[str, set[int]]]:
    """The bot, and the tags of all that it finishes, by kind."""
    made: dict[str, set[int]] = {}

    class Watched(getattr(import_module(name), name.title().replace("_", ""))):
        async def on_step(self, iteration: int) -> None:
            for unit in self.all_own_units.ready:
                made.setdefault(unit.type_id.name, set()).add(unit.tag)
            made.update({upgrade.name: {0} for upgrade in self.state.upgrades})
            await super().on_step(iteration)

    return Bot(Watched.plays, Watched()), made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", default=list(INTENTS))
    parser.add_argument("--map", help="by default, each generated map in turn")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, choices=(8, 12), default=12)
    parser.add_argument("--reports", action="store_true", help="print each closing report")
    args = parser.parse_args()
    if unknown := set(args.names) - set(INTENTS):
        parser.error(f"no bot is called {', '.join(unknown)}")
    sys.path.append(str(BOTS))
    logger.remove()
    failures = 0
    for name in args.names:
        turn = list(INTENTS).index(name) + args.seed
        race, place = RACES[turn % 3], args.map or GENERATED_MAPS[turn // 3 % 3]
        random.seed(args.seed)
        (bot, made), began = watched(name), time.process_time()
        with redirect_stdout(sys.stdout if args.reports else StringIO()):
            opponent = Computer(race, Difficulty.Easy, AIBuild.Macro)
            game = play(bot, opponent, map=place, seed=args.seed, minutes=30, workers=args.workers)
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
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
