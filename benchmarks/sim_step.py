"""What one step of the simulator costs, by the number of units and what they are doing.

uv run python benchmarks/sim_step.py

Times are CPU milliseconds for 11 loops: the rules, and then the frame that a bot is sent.
"""

import argparse
import gc
from itertools import cycle
from random import Random
from statistics import mean
from time import process_time

from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import Race
from protocol.clock import TICK_LOOPS
from protocol.geometry import Point
from sc2sim.abilities import command
from sc2sim.api.view import View
from sc2sim.engine.step import settle
from sc2sim.game import Game
from sc2sim.maps import load_map

STEPS = 40
ARMIES = (
    ("ZEALOT", "STALKER", "STALKER", "IMMORTAL", "ZEALOT", "COLOSSUS", "VOIDRAY"),
    ("MARINE", "MARINE", "MARAUDER", "MARINE", "SIEGETANK", "MARINE", "MEDIVAC"),
)
# The shares of each side that mine and that stand in bases. The rest are soldiers.
SCENES = {
    "late game, marching": (0.35, 0.25),
    "late game, fighting": (0.35, 0.25),
    "all marching": (0, 0),
    "all fighting": (0, 0),
}


def stage(scene, units):
    game, random = Game(load_map("Highlands"), (Race.PROTOSS, Race.TERRAN)), Random(0)
    world, (miners, structures) = game.world, SCENES[scene]
    middle = Point(world.ground.width / 2, world.ground.height / 2)
    for player, army in zip(world.players, ARMIES, strict=True):
        hall, worker = (unit.kind for unit in list(player.units.values())[:2])
        bases = sorted(world.layout.bases, key=player.start.distance)[:4]
        for base in bases[1:]:
            world.spawn(hall, player, base)
        fields = cycle([field for each in player.halls for field in world.fields_near(each)])
        for _ in range(int(units / 2 * miners) - 12):
            field = next(fields)
            command(world, world.spawn(worker, player, field.pos), "HARVEST_GATHER", field)
        for number in range(min(100, int(units / 2 * structures))):
            supply = "PYLON" if player.race is Race.PROTOSS else "SUPPLYDEPOT"
            spot = player.start.towards(middle, -6)
            world.spawn(
                supply, player, Point(int(spot.x) + number % 10 - 5, int(spot.y) + number // 10 - 5)
            )
        marching, spread = "marching" in scene, units**0.5 / 3
        camp = bases[2] if marching else middle.towards(player.start, 6)
        goal = bases[3] if marching else world.enemy_of(player).start
        for kind in cycle(army):
            if len(player.units) >= units / 2:
                break
            place = world.ground.clamp(*(random.gauss(each, spread) for each in camp))
            soldier = world.spawn(kind, player, world.ground.nearest_open(*place))
            command(world, soldier, "ATTACK", goal)
    settle(world)
    return game


def measure(scene, units):
    game = stage(scene, units)
    world = game.world
    view, rules, frames = View(world, world.players[0]), [], []
    for _ in range(STEPS):
        for unit in world.units.values():  # Nobody dies, so that the count holds.
            unit.health = 10_000
        began = process_time()
        game.run(TICK_LOOPS)
        stepped = process_time()
        frame = api.Observation()
        view.observe(frame)
        frame.SerializeToString()
        rules.append(stepped - began)
        frames.append(process_time() - stepped)
    return 1000 * mean(rules), 1000 * mean(frames)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--units", type=int, nargs="+", default=[100, 400, 1000, 4000])
    sizes = parser.parse_args().units
    gc.freeze()
    print(f"{'':22}{'units':>6}{'rules':>8}{'frame':>8}{'rules beside a tenth as many':>30}")
    for scene in SCENES:
        costs = {}
        for units in sizes:
            costs[units], frame = measure(scene, units)
            growth = f"{costs[units] / costs[units // 10]:.1f}" if units // 10 in costs else ""
            print(f"{scene:22}{units:>6}{costs[units]:>8.2f}{frame:>8.2f}{growth:>30}")


if __name__ == "__main__":
    main()
