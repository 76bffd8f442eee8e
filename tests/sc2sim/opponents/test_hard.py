"""What makes a hard opponent hard: it scouts, walls, counters, saves what it can, and finishes."""

from dataclasses import replace
from itertools import chain
from math import inf

import pytest

from protocol.catalogue import UNITS, UPGRADES, Category, Race
from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.abilities import command
from sc2sim.engine.step import settle
from sc2sim.engine.world import Zone
from sc2sim.game import Game
from sc2sim.maps import load_map
from sc2sim.opponents import Opponent
from sc2sim.opponents.builds import race_builds_of
from sc2sim.opponents.side import Side
from sc2sim.opponents.sites import OpponentSites
from sc2sim.opponents.wall_plans import plan_wall
from tests.sc2sim.arena import AWAY, HOME, PLATEAU, at
from tests.sc2sim.opponents.test_opponents import RACES, at_home, game_of, having, kinds

LADDER = {
    name
    for name, kind in UNITS.items()
    if kind.category is Category.ARMY and kind.made_by and kind.base == name
}


@pytest.mark.parametrize("race", RACES)
def test_it_can_come_to_make_every_unit_of_its_race(race):
    plans = race_builds_of(race)
    builds = list(chain(*plans.builds.values()))
    named = {
        *chain(*plans.late_mixes, *(build.mix for build in builds)),
        *(step.product for build in builds for step in build.steps(race)),
        *chain(*(answer.make for answer in plans.answers)),
    }
    assert {name for name in LADDER if UNITS[name].race is race} <= named


@pytest.mark.parametrize("race", RACES)
def test_it_has_an_answer_that_can_hit_each_fighting_unit(race):
    plans = race_builds_of(race)
    answers = {name: answer for answer in plans.answers for name in answer.against.split()}
    assert answers.keys() == LADDER - {"MEDIVAC"}
    for name, answer in answers.items():
        for kind in (UNITS[each] for each in (*answer.make, answer.meanwhile)):
            assert kind.race is race
            assert kind.weapon_against(UNITS[name]) or kind.energy or kind.name == "LURKERMP"
    for line, users in plans.upgrades.items():
        assert line in UPGRADES or f"{line}LEVEL3" in UPGRADES
        assert set(users.split()) <= LADDER


@pytest.mark.parametrize("race", [Race.PROTOSS, Race.TERRAN])
def test_a_wall_closes_every_main_base_but_for_its_door(race, shared_data):
    for name in ["Crossing", *map(str, sorted((shared_data / "maps").glob("*.sc2rec")))]:
        world = Game(load_map(name), [race, race]).world
        for player in world.players:
            plan = plan_wall(world.layout, player.start, race_builds_of(race).walls)
            outside = sorted(world.layout.bases, key=player.start.distance)[2]
            for kind, site in plan.pieces:
                world.spawn(kind, player, site)
            if plan.door:
                assert world.paths.length(player.start, outside, 0) < inf
                world.ground.occupy((world.ground.cell(*plan.door),), solid=True)
            assert world.paths.length(player.start, outside, 0) == inf, name


@pytest.mark.parametrize("map_name", ["Highlands", "Crossing", "Lowlands"])
def test_a_terran_that_is_building_its_wall_beats_a_worker_rush(map_name):
    game = game_of((Race.PROTOSS,), (Race.TERRAN, "power", "hard"), map_name=map_name)
    protoss, terran = game.world.players
    for probe in having(protoss, Category.WORKER):
        command(game.world, probe, "ATTACK_ATTACK", terran.start)
    game.run(loops(100))
    assert not having(protoss, Category.WORKER)
    assert len(having(terran, Category.WORKER)) > 8


def test_a_zerg_leaves_an_ultralisk_a_way_out_of_its_base():
    world = Game(load_map("Highlands"), [Race.ZERG, Race.TERRAN]).world
    zerg, terran = world.players
    side = Side(world, zerg)
    side.count_units()
    sites, den = OpponentSites(side, None), UNITS["HYDRALISKDEN"]
    while site := sites.find(den):
        world.spawn(den, zerg, site)
    assert kinds(zerg).count(den.name) > 6
    paths = world.paths.of(UNITS["ULTRALISK"])
    for way in ((0, -3), (3, 0), (0, 3), (-3, 0)):
        assert paths.length(at(*way, zerg.start), terran.start, 0) < inf


@pytest.mark.parametrize(("difficulty", "get_in"), [("hard", False), ("medium", True)])
def test_a_terran_shuts_its_wall_on_zerglings(difficulty, get_in):
    game = game_of((Race.TERRAN, "macro", difficulty), (Race.ZERG,), seed=2)
    terran, zerg = game.world.players
    game.run(loops(140))
    lings = [game.world.spawn("ZERGLING", zerg, Point(52 + n / 2, 56)) for n in range(8)]
    for ling in lings:
        command(game.world, ling, "MOVE_MOVE", terran.start)
    game.run(loops(9))
    assert any(ling.distance(terran.start) < 10 for ling in lings) is get_in


@pytest.mark.parametrize("pool", [False, True])
def test_its_scout_finds_an_early_pool_and_it_digs_in(pool):
    game = game_of((Race.TERRAN, "macro", "hard"), (Race.ZERG,))
    terran, zerg = game.world.players
    natural = sorted(game.world.layout.bases, key=zerg.start.distance)[1]
    if pool:
        game.world.spawn("SPAWNINGPOOL", zerg, at(6, 0, zerg.start))
    else:
        game.world.spawn("HATCHERY", zerg, natural)
    game.run(loops(150))
    assert ("BUNKER" in kinds(terran)) is pool


@pytest.mark.parametrize(
    ("place", "answered"), [(at(8, 12, HOME), True), (at(0, -50, AWAY), False)]
)
def test_it_counters_flyers_only_once_it_has_seen_them(place, answered):
    arena = at_home("Zerg")
    for number, kind in enumerate(("SPAWNINGPOOL", "LAIR")):
        arena.add(kind, at(6 * number, 8, HOME))
    for _ in range(3):
        arena.enemy("VOIDRAY", place).buffs["RAVENSCRAMBLERMISSILE"] = inf  # They hold their fire.
    arena.us.minerals = arena.us.gas = 3000
    arena.run(20)
    assert bool(arena.find("HYDRALISKDEN")) is answered


@pytest.mark.parametrize("detected", [False, True])
def test_a_hallucination_draws_the_army_out_unless_it_is_detected(detected):
    arena = at_home("Protoss")
    arena.run(3)
    stalkers = [arena.add("STALKER", at(-3, 5 + n / 4, HOME)) for n in range(8)]
    arena.add("OBSERVER" if detected else "PYLON", at(12, -4, HOME))
    fake = arena.world.spawn("PHOENIX", arena.them, at(15, -6, HOME), hallucination=True)
    settle(arena.world)
    arena.run(10)
    assert all(each.alive for each in stalkers)
    assert fake.alive is detected


def test_workers_leave_a_nuke_and_come_back():
    arena = at_home("Terran")
    arena.run(5)
    middle = at(-3, -3, HOME)
    dot = Zone(arena.them, middle, 0.5, arena.world.loop + loops(8), "NUKEPERSISTENT")
    arena.world.zones.append(dot)
    arena.run(7)
    assert all(each.distance(middle) > 8 for each in having(arena.us, Category.WORKER))
    arena.run(8)
    assert sum(each.distance(middle) < 8 for each in having(arena.us, Category.WORKER)) > 8


@pytest.mark.parametrize(("difficulty", "saved"), [("hard", True), ("medium", False)])
def test_workers_run_to_another_base_from_an_army(difficulty, saved):
    game = game_of((Race.PROTOSS, "rush", difficulty), (Race.ZERG,))
    protoss, zerg = game.world.players
    natural = sorted(game.world.layout.bases, key=protoss.start.distance)[1]
    game.world.spawn("NEXUS", protoss, natural)
    for number in range(12):
        roach = game.world.spawn("ROACH", zerg, at(number / 4, 8, protoss.start))
        command(game.world, roach, "HOLDPOSITION")
    game.run(loops(25))
    assert (
        sum(each.distance(natural) < 12 for each in having(protoss, Category.WORKER)) > 5
    ) is saved


@pytest.mark.parametrize(
    ("race", "soldier", "tech"),
    [
        ("Protoss", "ZEALOT", ("PYLON", "GATEWAY", "CYBERNETICSCORE")),
        ("Terran", "MARAUDER", ("SUPPLYDEPOT", "BARRACKS", "FACTORY")),
        ("Zerg", "ROACH", ("OVERLORD", "SPAWNINGPOOL", "LAIR")),
    ],
)
def test_it_takes_to_the_air_for_structures_that_walkers_cannot_reach(race, soldier, tech):
    arena = at_home(race, build="rush")
    for number, kind in enumerate(tech):
        arena.add(kind, at(5 * number - 4, 9, HOME))
    arena.world.remove(arena.them.halls[0])
    arena.enemy("BARRACKSFLYING", Point(2, 93)).health = 100
    arena.enemy("SUPPLYDEPOT", PLATEAU).health = 100
    for number in range(12):
        arena.add(soldier, at(-number / 2, -9, AWAY))
    arena.us.minerals = arena.us.gas = 1500
    arena.run(330)
    assert arena.game.losers == [arena.them]


def test_it_finds_which_of_several_starts_is_the_enemys():
    layout = load_map("Lowlands")
    empty = max(layout.bases, key=lambda base: min(map(base.distance, layout.starts)))
    game = Game(replace(layout, starts=(*layout.starts, empty)), [Race.ZERG, Race.TERRAN])
    zerg, terran = game.world.players
    game.minds = [Opponent(game.world, zerg, "rush", "hard", seed=1)]
    game.run(loops(210))
    assert len(terran.units) < 13


def test_the_seed_varies_the_tech_of_a_build():
    def tech(seed):
        game = game_of((Race.ZERG, "rush", "hard"), (Race.TERRAN,), seed=seed)
        game.run(loops(150))
        return "BANELINGNEST" in kinds(game.world.players[0])

    assert {tech(seed) for seed in (1, 2, 3)} == {False, True}
