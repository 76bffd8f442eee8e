"""What speed mining pays, and whether ramp walls hold, for a burnysc2 bot on each map.

uv run python benchmarks/ladder_habits.py Highlands DATA/maps/*.sc2rec
"""

import argparse
import io
from contextlib import redirect_stdout
from pathlib import Path

from loguru import logger
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.player import Bot

from sc2sim.testing import play

WINDOW = (0.75, 2)  # How far from the end of its trip a worker is hurried.
FIELD_EDGE = 1.325
RUNNERS = 8


class SpeedMiner(BotAI):
    """Keeps each worker to one field, and ends each trip with a move and a queued right click."""

    def __init__(self, *, hurries=True):
        self.hurries = hurries
        self.fields = {}

    async def on_start(self):
        self.client.game_step = 2

    async def on_step(self, iteration):
        hall = self.townhalls.first
        if not self.fields:
            near = self.mineral_field.sorted_by_distance_to(hall)[:8]
            self.fields = {each.tag: near[n % 8] for n, each in enumerate(self.workers)}
        for worker in self.workers:
            if len(worker.orders) < 2:
                self.mine(worker, self.fields[worker.tag], hall)

    def mine(self, worker, field, hall):
        if worker.is_carrying_minerals:
            end, spot = hall, hall.position.towards(worker, hall.radius + 0.2)
        else:
            end, spot = field, field.position.towards(hall, FIELD_EDGE)
        if self.hurries and WINDOW[0] < worker.distance_to(spot) < WINDOW[1]:
            worker.move(spot)
            worker.smart(end, queue=True)
        elif end is field and worker.order_target != field.tag:
            worker.gather(field)


async def walled_out(bot):
    """Walls the main ramp. How many Zerglings are kept out, and how many once it is opened."""
    ramp, client = bot.main_base_ramp, bot.client
    if bot.race is Race.Terran:
        wall = [(Kind.SUPPLYDEPOT, place) for place in ramp.corner_depots]
        barracks = ramp.barracks_correct_placement  # On some ramps its add-on closes the wall.
        wall += [(Kind.BARRACKS, barracks), (Kind.TECHLAB, barracks.offset((2.5, -0.5)))]
    else:
        wall = [(Kind.GATEWAY, place) for place in ramp.protoss_wall_buildings]
        wall += [(Kind.PYLON, ramp.protoss_wall_pylon), (Kind.ZEALOT, ramp.protoss_wall_warpin)]
    for cheat in (client.debug_god, client.debug_control_enemy, client.debug_show_map):
        await cheat()
    await client.debug_create_unit([[kind, 1, place, 1] for kind, place in wall])
    await bot._advance_steps(1)
    for zealot in bot.units(Kind.ZEALOT):
        zealot.hold_position()
    foot = ramp.bottom_center.towards(ramp.top_center, -3)
    await client.debug_create_unit([[Kind.ZERGLING, RUNNERS, foot, 2]])
    await bot._advance_steps(1)
    shut = await _run_by(bot)
    for depot in bot.structures(Kind.SUPPLYDEPOT):
        depot(AbilityId.MORPH_SUPPLYDEPOT_LOWER)
    if zealots := bot.units(Kind.ZEALOT):
        await client.debug_kill_unit(zealots)
    await client.debug_kill_unit(bot.enemy_units(Kind.ZERGLING))
    await client.debug_create_unit([[Kind.ZERGLING, RUNNERS, foot, 2]])
    await bot._advance_steps(1)
    return shut, await _run_by(bot)


async def _run_by(bot):
    """How many do not get to the town hall. One that the Zealot kills has not."""
    goal = bot.start_location.towards(bot.main_base_ramp.top_center, 5)
    for _ in range(20):
        for zergling in bot.enemy_units(Kind.ZERGLING):
            zergling.move(goal)
        await bot._advance_steps(11)
    return RUNNERS - bot.enemy_units(Kind.ZERGLING).closer_than(5, goal).amount


class Waller(BotAI):
    async def on_step(self, iteration):
        self.kept_out = await walled_out(self)
        await self.client.leave()


def played(bot, race, **options):
    with redirect_stdout(io.StringIO()):
        play(Bot(race, bot), **options)
    return bot


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="+")
    logger.remove()
    print(f"{'':24}{'plain':>7}{'hurried':>9}{'gain':>7}   kept out of 8 (shut, open), each start")
    for name in parser.parse_args().maps:
        plain, hurried = (
            played(
                SpeedMiner(hurries=hurries), Race.Protoss, map=name, minutes=2
            ).state.score.collected_minerals
            for hurries in (False, True)
        )
        walls = [
            f"{race.name} {played(Waller(), race, map=name, seed=seed).kept_out}"
            for race in (Race.Terran, Race.Protoss)
            for seed in (0, 1)
        ]
        print(
            f"{Path(name).stem:24}{plain:>7.0f}{hurried:>9.0f}{hurried / plain - 1:>7.1%}  ", *walls
        )


if __name__ == "__main__":
    main()
