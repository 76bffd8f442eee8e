"""Whatever is ordered, the books balance and nobody ends up off the map."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import UNITS, UPGRADES, Category, Race
from protocol.geometry import Point
from sc2sim.abilities.by_unit import abilities
from sc2sim.abilities.production import ProductionAbility
from sc2sim.api.view import View
from sc2sim.engine.gaits import CLIMBERS
from sc2sim.engine.orders import RefusalError
from sc2sim.engine.placement import can_place
from sc2sim.engine.terrain import CLIFF, OBSTACLE
from sc2sim.engine.world import WALKED_OVER
from tests.sc2sim.arena import SIZE, Arena

ROUNDS = 150


def populate(arena, random):
    kinds = [
        kind
        for kind in UNITS.values()
        if kind.ability and kind.category not in (Category.GAS, Category.ADDON)
    ]
    for player in arena.world.players:
        player.minerals = player.gas = 20_000
        player.cheats.add("food")
        for upgrade in random.sample(sorted(UPGRADES), 60):
            player.learn(upgrade)
        for kind in random.sample(kinds, 70):
            place = Point(random.uniform(5, 65), random.uniform(5, 65))
            plain = UNITS["BARRACKS"] if kind.footprint < 5 else UNITS["COMMANDCENTER"]
            if can_place(arena.world, player, plain, place):
                arena.add(kind.name, place, player).energy = kind.energy


def order_at_random(arena, random):
    world = arena.world
    everyone = list(world.units.values())
    for unit in random.choices([u for u in everyone if u.player is not world.neutral], k=40):
        near = [other for other in everyone if unit.distance(other) < 9]
        place = Point(unit.x + random.uniform(-9, 9), unit.y + random.uniform(-9, 9))
        target = random.choice(
            [place, random.choice(near), random.choice(near), None, Point(-5, 500)]
        )
        if own := abilities()[unit.kind.name]:
            with suppress(RefusalError):
                arena.order(unit, random.choice(own).id, target, queue=random.random() < 0.3)


def check_the_books(world):
    for player in world.players:
        units = player.units.values()
        reserved = sum(
            order.ability.supply(player)
            for unit in units
            for order in unit.orders
            if isinstance(order.ability, ProductionAbility) and order.begun
        )
        assert player.supply_used == sum(u.kind.supply for u in units if u.counts) + reserved
        assert +player.tech == Counter(
            n for u in units if u.ready and u.counts for n in (u.kind.base, *u.kind.counts_as)
        )
        assert min(player.minerals, player.gas) >= 0
        for unit in units:
            assert 0 < min(unit.x, unit.y) <= max(unit.x, unit.y) < SIZE
            assert 0 < unit.health <= unit.stats.health + 1e-6
            assert unit.energy >= -1e-6
            walks = unit.kind.speed and not (unit.kind.flying or unit.kind.name in CLIMBERS)
            if walks and not (unit.inside or unit.hatchery):
                assert world.ground.blocked[world.ground.cell(unit.x, unit.y)] != CLIFF, unit
            if unit.kind.name not in WALKED_OVER:
                assert all(world.ground.blocked[cell] == OBSTACLE for cell in unit.cells), unit


def play_at_random(seed):
    random = Random(seed)
    arena = Arena(random.choice([Race.PROTOSS, Race.TERRAN, Race.ZERG]), mining=True)
    view = View(arena.world, arena.us)
    view.placeholders = True
    populate(arena, random)
    for _ in range(ROUNDS):
        order_at_random(arena, random)
        arena.game.run(random.randint(1, 22))
        check_the_books(arena.world)
        view.observe(frame := api.Observation())
    return frame


played_once = cache(play_at_random)


@pytest.mark.parametrize("seed", range(3))
def test_random_orders_break_nothing(seed):
    assert played_once(seed).game_loop > 1000


def test_the_same_seed_gives_the_same_game():
    assert play_at_random(2) == played_once(2)
