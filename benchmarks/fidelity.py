"""How near the simulator comes to real games, given only the order of what each player made.

uv run python benchmarks/fidelity.py DATA/replays/pro/olimoleague DATA/replays/pro/selection

A game is compared up to 4:00 or its first kill, whichever is earlier, if that is after 2:30.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean, median

from order_follower import Follower

from bot.replay import find_replays, load, starts
from protocol.catalogue import PRODUCTS, Race
from protocol.clock import loops
from protocol.errors import WarroomError
from sc2sim.abilities.construction import BUILD
from sc2sim.game import Game
from sc2sim.maps import load_map

EARLIEST_END, LATEST_END = loops(150), loops(240)
LEAST_GAS = 100  # Below this, one trip more or less is several percent.
UNORDERED = ("WARPGATE", "ARCHON", "NYDUSCANAL")


@dataclass
class Errors:
    """Simulated less real: incomes as shares of the real total, starts in seconds."""

    minerals: float
    gas: float | None
    starts: list[float]


def first_kill(replay):
    lives = (life for player in replay.players for life in player.lives)
    return min((life.death.loop for life in lives if life.lost), default=replay.loops)


def order_of(player):
    made = [s.kind for s in starts(player) if s.kind not in UNORDERED and PRODUCTS[s.kind].ability]
    second_twins = [index for index, kind in enumerate(made) if kind == "ZERGLING"][1::2]
    return [kind for index, kind in enumerate(made) if index not in second_twins]


def compare(player, end, layout):
    game = Game(layout, (player.race, Race.TERRAN), workers=player.starting_workers)
    world, (side, other) = game.world, game.world.players
    for worker in [unit for unit in other.units.values() if unit.kind.speed]:
        world.remove(worker)
    game.minds.append(Follower(world, side, order_of(player)))
    samples = [sample for sample in player.samples if sample.loop <= end]
    minerals = gas = 0
    began = {}
    for sample in samples:
        run_until(game, sample.loop, began)
        minerals += side.score.rate("minerals", world.loop)
        gas += side.score.rate("vespene", world.loop)
    run_until(game, end + loops(30), began)
    simulated = defaultdict(list)
    for kind, loop in began.values():
        simulated[kind].append(loop)
    lateness = [
        ((simulated[start.kind] or [world.loop]).pop(0) - start.loop) / 22.4
        for start in starts(player)
        if start.kind in BUILD and start.loop <= end
    ]
    real_gas = sum(sample.gas_income for sample in samples)
    return Errors(
        minerals / sum(sample.mineral_income for sample in samples) - 1,
        gas / real_gas - 1 if real_gas * 160 / loops(60) >= LEAST_GAS else None,
        lateness,
    )


def run_until(game, loop, began):
    while game.world.loop < loop:
        game.run(min(11, loop - game.world.loop))
        for unit in game.world.players[0].units.values():
            if not unit.ready:
                began.setdefault(unit.tag, (unit.kind.base, unit.born))


def row(name, errors, unit):
    sizes = sorted(map(abs, errors))
    figures = (median(sizes), sizes[int(0.9 * len(sizes))], mean(errors))
    typical, high, bias = (format(figure, unit) for figure in figures)
    return f"{name:28}{len(errors):>6}{typical:>16}{high:>10}{bias:>14}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--players", type=int, default=100, help="at most, of each race")
    parser.add_argument("--map", default="Highlands")
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    paths, layout = find_replays(args.folders), load_map(args.map)
    results = {race: [] for race in (Race.PROTOSS, Race.TERRAN, Race.ZERG)}
    for path in Random(0).sample(paths, len(paths)):
        if all(len(errors) >= args.players for errors in results.values()):
            break
        try:
            replay = load(path, args.cache)
        except WarroomError:
            continue
        end = min(first_kill(replay), LATEST_END)
        for player in replay.players:
            if end >= EARLIEST_END and len(results[player.race]) < args.players:
                results[player.race].append(compare(player, end, layout))
    print(f"{'':28}{'n':>6}{'median |error|':>16}{'90th':>10}{'mean, signed':>14}")
    for race, games in results.items():
        print(row(f"{race} minerals", [game.minerals for game in games], ".1%"))
        print(row(f"{race} gas", [game.gas for game in games if game.gas is not None], ".1%"))
        print(row(f"{race} structure starts, s", [s for game in games for s in game.starts], ".1f"))


if __name__ == "__main__":
    main()
