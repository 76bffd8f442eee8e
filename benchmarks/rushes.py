"""Whether a rush is named before it arrives, under the simulator's fog.

uv run python benchmarks/rushes.py --seeds 8
"""

import argparse
import asyncio
from dataclasses import dataclass, field
from itertools import product
from statistics import median

from actors.config.folder import locate
from actors.opponent.classifier_models import load_classifiers
from actors.plugins.schema import load_plugins
from actors.room import Room
from actors.runtime import InlineHost
from actors.wiring import RoomConfig
from bot.game.match import launch_and_play
from bot.game.options import Difficulty, Match, OpponentChoice
from bot.game.player import WarroomBot
from protocol.catalogue import UNITS, Category
from protocol.clock import seconds, timestamp
from protocol.playbook import Style
from protocol.tick import Situation

RACES = ("protoss", "terran", "zerg")
MINUTES = 5


@dataclass
class Watch:
    """The first loop of each event. Nothing counts once their army has reached our buildings."""

    scouted: int | None = None
    named: int | None = None
    arrived: int | None = None
    names: set[str] = field(default_factory=set)

    def see(self, now: Situation) -> None:
        intel, read = now.intel, now.intel.read
        if self.arrived:
            return
        if any(each.tag in intel.intruders for each in intel.theirs(Category.ARMY)):
            self.arrived = now.loop
            return
        if any(UNITS[k].category in (Category.PRODUCTION, Category.TECH) for k in intel.first_seen):
            self.scouted = self.scouted or now.loop
        if read.confident and read.style is Style.RUSH:
            self.named = self.named or now.loop
            self.names.add(read.title)


def watch(opponent: OpponentChoice, seed: int, difficulty: Difficulty) -> Watch:
    match = Match(opponent=opponent, difficulty=difficulty, seed=seed, max_minutes=MINUTES)
    room_config = RoomConfig(
        plugins=load_plugins(locate("plugins.yaml")), classifiers=load_classifiers(), seed=seed
    )
    seen = Watch()
    with Room(InlineHost(), room_config) as room:
        room.subscribe(Situation, seen.see)
        asyncio.run(launch_and_play(match, WarroomBot(room)))
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--seeds", type=int, default=4, help="games against each opponent")
    add("--first-seed", type=int, default=1)
    add("--builds", nargs="+", default=["rush", "macro"], help="others show the false alarms")
    add("--difficulty", type=Difficulty, choices=list(Difficulty), default=Difficulty.HARD)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    for build, race in product(args.builds, RACES):
        games = [watch(OpponentChoice(race, build), seed, args.difficulty) for seed in seeds]
        scouted = [game for game in games if game.scouted]
        named = [game for game in scouted if game.named]
        line = f"{race}:{build}: scouted {len(scouted)}/{len(games)}, called a rush {len(named)}"
        if warnings := [game.arrived - game.named for game in named if game.arrived]:
            line += f", at {timestamp(median(game.named for game in named))}"
            line += f", {seconds(median(warnings)):.0f} s before it came (medians)"
        print(line, *sorted({name for game in named for name in game.names}), sep="; ", flush=True)


if __name__ == "__main__":
    main()
