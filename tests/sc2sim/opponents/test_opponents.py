import os
import subprocess
import sys
from itertools import chain
from random import Random

import pytest
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import PRODUCTS, UNITS, Category, Race, missing_for
from protocol.clock import loops
from sc2sim.game import Game
from sc2sim.maps import load_map
from sc2sim.opponents import Opponent, stand_in
from sc2sim.opponents.builds import race_builds_of
from sc2sim.opponents.skill import SKILLS
from sc2sim.opponents.stand_ins import BUILDS
from tests.sc2sim.arena import AWAY, HOME, Arena, at

RACES = (Race.PROTOSS, Race.TERRAN, Race.ZERG)


def game_of(*sides, map_name="Lowlands", seed=1, workers=12):
    """Each side is (race, build, difficulty), or a race alone that does nothing."""
    game = Game(load_map(map_name), [side[0] for side in sides], seed=seed, workers=workers)
    game.minds = [
        Opponent(game.world, player, *side[1:], seed=seed)
        for player, side in zip(game.world.players, sides, strict=True)
        if side[1:]
    ]
    return game


def at_home(race, difficulty="hard", build="macro"):
    """An opponent in the arena's own base, for a test to attack."""
    arena = Arena(race, mining=True)
    arena.game.minds = [Opponent(arena.world, arena.us, build, difficulty, seed=1)]
    return arena


def kinds(player):
    return [unit.kind.name for unit in player.units.values()]


def having(player, category):
    return [unit for unit in player.units.values() if unit.kind.category is category]


@pytest.mark.parametrize("race", RACES)
def test_every_opening_is_of_its_race_and_names_what_it_needs_first(race):
    race_builds = race_builds_of(race)
    assert list(race_builds.builds) == list(BUILDS.values())
    for build in chain(*race_builds.builds.values()):
        owned = {"NEXUS", "COMMANDCENTER", "HATCHERY", "PYLON", "SUPPLYDEPOT"}
        for step in build.steps(race):
            assert missing_for(step.product, owned) == (), step
            owned.add(step.product)
        names = [*build.mix, *chain(*race_builds.late_mixes), *race_builds.holding_mix]
        names += [step.product for step in build.steps(race)]
        assert {PRODUCTS[name].race for name in names} == {race}


@pytest.mark.parametrize("build", api.AIBuild.values())
@pytest.mark.parametrize("difficulty", api.Difficulty.values())
def test_whatever_is_asked_for_has_a_stand_in_and_a_note_unless_exact(build, difficulty):
    our_build, our_difficulty, notes = stand_in(build, difficulty, Random(0))
    assert our_build in BUILDS.values()
    assert our_difficulty in SKILLS
    asked = api.AIBuild.Name(build).lower(), api.Difficulty.Name(difficulty).lower()
    assert len(notes) == (our_build != asked[0]) + (our_difficulty != asked[1])


@pytest.mark.parametrize(
    ("race", "workers", "signs"),
    [
        (Race.PROTOSS, 12, {"WARPGATE", "ROBOTICSFACILITY", "STALKER"}),
        (Race.TERRAN, 8, {"MULE", "SUPPLYDEPOTLOWERED", "BARRACKSREACTOR", "BARRACKSTECHLAB"}),
        (Race.ZERG, 12, {"QUEEN", "CREEPTUMORBURROWED", "LAIR"}),
    ],
)
def test_each_race_grows_with_its_own_mechanics_and_pays_its_way(race, workers, signs):
    game = game_of((race, "macro", "hard"), (Race.TERRAN,), workers=workers)
    player, idle = game.world.players
    natural = sorted(game.world.layout.bases, key=idle.start.distance)[1]
    game.world.spawn("COMMANDCENTER", idle, natural)  # Or it would expect a rush.
    game.run(loops(360))
    assert signs <= set(kinds(player))
    assert len(having(player, Category.WORKER)) >= 40
    assert len(having(player, Category.TOWNHALL)) >= 3
    assert min(player.minerals, player.gas) >= 0


def test_easy_is_small_and_leaves_a_slow_bot_alone():
    game = game_of((Race.ZERG, "macro", "easy"), (Race.TERRAN,))
    game.run(loops(540))
    easy, idle = game.world.players
    assert 15 < sum(unit.kind.supply for unit in having(easy, Category.ARMY)) < 45
    assert len(having(easy, Category.WORKER)) <= SKILLS["easy"].most_workers
    assert idle.halls[0].health == idle.halls[0].stats.health


def test_it_hunts_down_a_structure_that_it_has_never_seen():
    game = game_of((Race.TERRAN, "rush", "hard"), (Race.PROTOSS,))
    hunter, prey = game.world.players
    bases = game.world.layout.bases
    corner = max(bases, key=lambda base: min(map(base.distance, (hunter.start, prey.start))))
    game.world.spawn("PYLON", prey, corner)
    game.run(loops(600))
    assert game.losers == [prey]


@pytest.mark.parametrize("race", ["Protoss", "Terran", "Zerg"])
def test_a_worker_rush_is_beaten_off_and_mining_goes_on(race):
    arena = at_home(race)
    arena.run(30)
    for number in range(12):
        arena.order(arena.enemy("SCV", at(14 + number % 4, 14 + number // 4, HOME)), "ATTACK", HOME)
    arena.run(50)
    assert not arena.find("SCV", player=arena.them)
    assert any(w.orders and w.orders[0].ability.harvests for w in having(arena.us, Category.WORKER))


@pytest.mark.parametrize(("difficulty", "stands"), [("hard", False), ("easy", True)])
def test_a_cannon_in_the_base_is_pulled_down_unless_it_is_easy(difficulty, stands):
    arena = at_home("Terran", difficulty)
    arena.run(40)
    cannon = arena.world.spawn("PHOTONCANNON", arena.them, at(7.5, -2.5, HOME), ready=False)
    cannon.growth = 1 / UNITS["PHOTONCANNON"].build_loops
    arena.run(28)
    assert cannon.alive is stands


def test_it_answers_cloak_only_once_it_has_seen_it():
    def forges(place):
        arena = at_home("Protoss")
        arena.enemy("DARKSHRINE", place)
        arena.run(50)
        arena.us.minerals = 1000
        arena.run(20)
        return len(arena.find("FORGE"))

    assert forges(at(12, -60, AWAY)) == 0
    assert forges(at(0, 9, HOME)) == 1


def test_tanks_siege_and_marines_stim_when_an_enemy_comes():
    arena = at_home("Terran")
    arena.us.learn("STIMPACK")
    tank, marine = arena.add("SIEGETANK", at(5, 5, HOME)), arena.add("MARINE", at(9, 9, HOME))
    arena.enemy("OVERSEER", at(11, 11, HOME))
    arena.enemy("QUEEN", at(12, 10, HOME))
    arena.seconds_until(lambda: "STIMPACK" in marine.buffs, limit=5)
    arena.seconds_until(lambda: tank.kind.name == "SIEGETANKSIEGED", limit=8)


def units_after_a_rush():
    game = game_of((Race.ZERG, "rush", "hard"), (Race.PROTOSS, "rush", "hard"))
    game.run(loops(240))
    return str([(u.kind.name, u.x, u.y, u.health) for u in game.world.units.values()])


def test_the_same_seed_gives_the_same_game_whatever_the_hash_seed():
    script = "from tests.sc2sim.opponents.test_opponents import *; print(units_after_a_rush())"
    env = os.environ | {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    elsewhere = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert "SPAWNINGPOOL" in elsewhere
    assert elsewhere.strip() == units_after_a_rush()


def test_it_expands_on_every_recorded_map(shared_data):
    for number, path in enumerate(sorted((shared_data / "maps").glob("*.sc2rec"))):
        sides = [(RACES[(number + side) % 3], "macro", "hard") for side in (0, 1)]
        game = game_of(*sides, map_name=str(path))
        game.run(loops(190))
        assert [len(player.halls) for player in game.world.players] == [2, 2], path.name
