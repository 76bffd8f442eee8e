"""The simulator held against what others made: burnysc2's arithmetic, and the game's own frames."""

from dataclasses import replace
from itertools import product
from math import inf
from operator import attrgetter
from types import SimpleNamespace

import numpy as np
import pytest
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.game_data import GameData
from sc2.unit import Unit as ClientUnit

from protocol.catalogue import UNITS, UNITS_BY_ID, UPGRADES, Category, Race
from protocol.geometry import Point
from protocol.observation import RACES
from sc2sim.api.game_data import game_data
from sc2sim.api.raw_units import RawUnits
from sc2sim.api.view import View
from sc2sim.engine.damage import BARRIER
from sc2sim.engine.shots import strike
from sc2sim.engine.step import settle
from sc2sim.game import Game
from sc2sim.maps.recorded import layout_of
from sc2sim.maps.recording import read_recording
from sc2sim.players.sight import Sight
from tests.sc2sim.arena import FIELD, Arena, life

FIGHTERS = [
    kind
    for kind in UNITS.values()
    if kind.category in (Category.ARMY, Category.WORKER, Category.DEFENCE)
]
# The game's data gives these no weapon, so burnysc2 has nothing to calculate with.
UNLISTED = ("VOIDRAY", "CARRIER", "ORACLE", "SENTRY", "BANELING", "BATTLECRUISER")


def field_names(message):
    return {field.name for field, _ in message.ListFields()}


@pytest.mark.parametrize(("attack", "armor", "shields"), [(0, 0, 1), (3, 1, 0.1), (1, 3, 0)])
def test_every_attack_on_every_target_does_what_burnysc2_calculates(attack, armor, shields):
    arena = Arena("Protoss")
    world = arena.world
    for name in UPGRADES:
        if "LEVEL" in name:
            for player, level in ((arena.us, attack), (arena.them, armor)):
                if int(name[-1]) <= level:
                    player.learn(name)
    client = SimpleNamespace(
        game_data=GameData(game_data(())), state=SimpleNamespace(game_loop=0, upgrades=set())
    )
    raw_units = RawUnits(Sight(world, arena.us))
    armed = [kind for kind in FIGHTERS if kind.weapons and kind.name not in UNLISTED]
    attackers = [world.spawn(kind, arena.us, FIELD) for kind in armed]
    targets = [world.spawn(kind, arena.them, FIELD) for kind in FIGHTERS]
    differences, pairs = [], 0
    for attacker, target in product(attackers, targets):
        if arms := attacker.weapon_stats_against(target):
            target.health, target.shields = 1000, target.kind.shields * shields
            target.cooldowns[BARRIER] = inf  # burnysc2 knows of none.
            seen = (ClientUnit(raw_units.visible(unit), client) for unit in (attacker, target))
            expected, before = ClientUnit.calculate_damage_vs_target(*seen)[0], life(target)
            strike(world, attacker, replace(arms, splash=None), target)
            pairs += 1
            if before - life(target) != pytest.approx(expected, abs=1e-3):
                differences.append(
                    (attacker.kind.name, target.kind.name, expected, before - life(target))
                )

    assert pairs > 2500
    assert differences == []


def recordings(shared_data, folder):
    return [read_recording(path) for path in sorted(shared_data.glob(f"{folder}/*.sc2rec"))]


def restage(recording):
    """The recorded frame's units, put into a simulated game on the same map."""
    race = RACES[recording.game_info.player_info[0].race_actual]
    game = Game(layout_of(recording), (race, Race.ZERG))
    world, twins = game.world, {}
    for player in world.players:
        for unit in list(player.units.values()):
            world.remove(unit)
    for raw in recording.observation.raw_data.units:
        if raw.alliance != raw_pb2.Neutral and raw.unit_type in UNITS_BY_ID:
            player = world.players[raw.alliance == raw_pb2.Enemy]
            twins[raw.tag] = world.spawn(
                UNITS_BY_ID[raw.unit_type], player, Point(raw.pos.x, raw.pos.y)
            )
    return world, twins


def frame_of(world):
    settle(world)
    frame = api.Observation()
    View(world, world.players[0]).observe(frame)
    return frame


def test_a_first_frame_has_the_games_own_fields_and_counts(shared_data):
    for recording in recordings(shared_data, "maps"):
        world = Game(layout_of(recording), (Race.TERRAN, Race.ZERG)).world
        ours, real = frame_of(world), recording.observation

        assert ours.player_common == real.player_common
        assert ours.score.score == real.score.score
        for part in (
            "",
            "raw_data",
            "raw_data.player",
            "raw_data.map_state",
            "score.score_details",
        ):
            pick = attrgetter(part) if part else lambda frame: frame
            assert field_names(pick(ours)) == field_names(pick(real)), part
        start = View(world, world.players[0]).start_raw()
        for name in field_names(recording.game_info.start_raw) - {"pathing_grid"}:
            assert getattr(start, name) == getattr(recording.game_info.start_raw, name), name
        ours_seen, real_seen = (
            np.frombuffer(frame.raw_data.map_state.visibility.data, np.uint8) == 2
            for frame in (ours, real)
        )
        assert (ours_seen & real_seen).sum() / (ours_seen | real_seen).sum() > 0.75


def test_units_of_many_kinds_look_as_they_do_in_the_games_own_frames(shared_data):
    # These depend on what a unit was doing, or the game sets them at zero for some kinds only.
    optional = {"orders", "buff_ids", "rally_targets", "engaged_target_tag", "is_powered",
                "attack_upgrade_level", "weapon_cooldown",
                "cargo_space_taken", "cargo_space_max"}  # fmt: skip
    same = (
        "display_type",
        "alliance",
        "unit_type",
        "owner",
        "cloak",
        "is_flying",
        "is_burrowed",
        "energy_max",
    )
    compared, differences = 0, set()
    for recording in recordings(shared_data, "scenes"):
        world, twins = restage(recording)
        world.players[0].cheats.add("show_map")
        ours = {raw.tag: raw for raw in frame_of(world).raw_data.units}
        for real in recording.observation.raw_data.units:
            if real.tag in twins:
                twin, name = ours[twins[real.tag].tag], twins[real.tag].kind.name
                compared += 1
                odd = (field_names(twin) ^ field_names(real)) - optional
                odd |= {field for field in same if getattr(twin, field) != getattr(real, field)}
                odd |= {"z"} if abs(twin.pos.z - real.pos.z) > 0.3 else set()
                differences |= {(name, field) for field in odd}

    assert compared > 400
    # The Mothership's energy differs by patch, and one Reaper was caught in mid-jump.
    assert differences == {("MOTHERSHIP", "energy_max"), ("REAPER", "z")}
