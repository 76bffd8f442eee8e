"""Actions, queries and debug commands, and the count of those that came to nothing."""

from itertools import combinations
from math import nan

import pytest
from s2clientprotocol import error_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId
from sc2.ids.upgrade_id import UpgradeId

from tests.sc2sim.api.wire import BOT, beside, joining


@pytest.fixture
def hall(bot):
    return bot.units("COMMANDCENTER")[0]


def side(server, bot):
    bot.ask(leave_game={})
    return server.last_report().sides[0]


def test_chat_reaches_the_opponent_unless_it_is_for_the_team(server):
    host, guest = server.duel()
    host.act(action_chat={"message": "glhf 🙂"})
    host.act(action_chat={"message": "rush", "channel": api.ActionChat.Team})
    assert [each.message for each in host.look().chat] == ["glhf 🙂", "rush"]
    assert [(each.player_id, each.message) for each in guest.look().chat] == [(1, "glhf 🙂")]
    assert not guest.look().chat


def test_a_refused_order_gets_the_games_own_reason_and_is_counted(server, bot, hall):
    results = [bot.order(hall, "COMMANDCENTERTRAIN_SCV") for _ in range(2)]
    assert results == [error_pb2.Success, error_pb2.NotEnoughMinerals]
    bot.step()
    assert len(bot.look().actions) == 1
    assert side(server, bot).refused == {"COMMANDCENTERTRAIN_SCV: NotEnoughMinerals": 1}


def test_an_order_that_fails_later_is_an_action_error(server, bot, hall):
    bot.debug(game_state="minerals")
    worker, site = bot.units("SCV")[0], free_site(bot, hall)
    assert bot.order(worker, "TERRANBUILD_SUPPLYDEPOT", target_world_space_pos=site) == 1
    bot.conjure("BUNKER", site)
    bot.step(200)
    (error,) = bot.look().action_errors
    assert (error.unit_tag, error.result) == (worker.tag, error_pb2.CantBuildLocationInvalid)
    assert side(server, bot).refused.total() == 1


def test_the_opponents_units_obey_only_after_the_cheat(bot, hall):
    bot.conjure("ZERGLING", beside(hall, 5), owner=2)
    (zergling,) = bot.units("ZERGLING")
    assert bot.order(zergling, "STOP") == error_pb2.YouCantControlThatUnit
    bot.debug(game_state="control_enemy")
    assert bot.order(zergling, "STOP") == error_pb2.Success


def test_a_unit_under_fog_cannot_be_aimed_at(server):
    host, guest = server.duel()
    unseen, worker = guest.units("DRONE")[0].tag, host.units("SCV")[0]
    assert host.order(worker, "ATTACK", target_unit_tag=unseen) == error_pb2.MustTargetVisibleUnit


def test_whatever_is_not_modelled_gets_an_error_and_is_counted(server, bot, hall):
    bot.conjure("BANELING", beside(hall, 5))
    result = bot.order(bot.units("BANELING")[0], "BEHAVIOR_BUILDINGATTACKON")
    assert result == bot.act(action_ui={"select_army": {}}) == error_pb2.NotSupported
    assert bot.ask(quick_save={}).error == ["The simulator does not support the request quick_save"]
    assert bot.debug(test_process={"test": "crash"}).error
    assert not bot.debug(draw={}).error
    assert side(server, bot).unmodelled == {
        "BEHAVIOR_BUILDINGATTACKON": 1,
        "the action action_ui": 1,
        "the request quick_save": 1,
        "the debug command test_process": 1,
    }
    assert "  not modelled: BEHAVIOR_BUILDINGATTACKON x1\n" in str(server.last_report())


def free_site(bot, hall):
    sites = [beside(hall, dx + 0.5, dy + 0.5) for dx in (-8, 8) for dy in (-8, 8)]
    return next(site for site in sites if placement(bot, site) == error_pb2.Success)


def placement(bot, site, *, free=True):
    asked = {"ability_id": AbilityId.TERRANBUILD_SUPPLYDEPOT.value, "target_pos": site}
    query = {"placements": [asked], "ignore_resource_requirements": free}
    return bot.ask(query=query).query.placements[0].result


def test_a_placement_query_minds_the_ground_and_if_asked_the_price(bot, hall):
    assert placement(bot, free_site(bot, hall), free=False) == error_pb2.NotEnoughMinerals
    for site in (beside(hall), {"x": -50, "y": 1e30}, {"x": nan, "y": 0}):
        assert placement(bot, site) != error_pb2.Success


def test_an_enemy_in_sight_blocks_a_site_and_a_friend_does_not(bot, hall):
    site = free_site(bot, hall)
    bot.conjure("MARINE", site)
    assert placement(bot, site) == error_pb2.Success
    bot.conjure("DRONE", site, owner=2)
    assert placement(bot, site) == error_pb2.CantBuildLocationInvalid


def test_a_pathing_query_goes_round_cliffs(bot, hall):
    away = bot.ask(game_info={}).game_info.start_raw.start_locations[0]
    bot.conjure("BANSHEE", beside(hall))
    starts = [{"start_pos": beside(hall)}, {"unit_tag": bot.units("BANSHEE")[0].tag}]
    asked = [{**start, "end_pos": away} for start in starts]
    asked.append({"start_pos": beside(hall), "end_pos": {"x": 0.5, "y": 0.5}})
    walk, flight, nowhere = (
        each.distance for each in bot.ask(query={"pathing": asked}).query.pathing
    )
    assert walk > flight > 50
    assert nowhere == 0


def test_an_ability_query_leaves_out_what_cannot_be_paid_for(bot):
    def offered(free):
        query = {"abilities": [{"unit_tag": worker.tag}], "ignore_resource_requirements": free}
        (answer,) = bot.ask(query=query).query.abilities
        return {AbilityId(each.ability_id).name for each in answer.abilities}

    worker = bot.units("SCV")[0]
    assert "TERRANBUILD_SUPPLYDEPOT" in offered(True) - offered(False)
    assert "TERRANBUILD_BARRACKS" not in offered(True)


def test_debug_commands_create_hurt_and_kill(bot, hall):
    bot.conjure("MARINE", beside(hall, 6), quantity=3)
    first, second, third = (each.tag for each in bot.units("MARINE"))
    bot.debug(unit_value={"unit_tag": first, "unit_value": "Life", "value": 7})
    bot.debug(kill_unit={"tag": [second, third]})
    assert bot.look().observation.raw_data.event.dead_units == [second, third]
    assert [each.health for each in bot.units("MARINE")] == [7]


def test_a_debug_command_that_is_not_modelled_does_not_hold_up_the_rest(bot):
    assert bot.ask(debug={"debug": [{"score": {}}, {"game_state": "all_resources"}]}).error
    bot.step()
    common = bot.look().observation.player_common
    assert (common.minerals, common.vespene) == (5050, 5000)


def test_the_upgrade_cheat_gives_one_level_at_a_time(bot):
    def known():
        bot.debug(game_state="upgrade")
        return {UpgradeId(each).name for each in bot.look().observation.raw_data.player.upgrade_ids}

    once, twice = known(), known()
    assert {"STIMPACK", "TERRANINFANTRYWEAPONSLEVEL1"} <= once
    assert "TERRANINFANTRYWEAPONSLEVEL2" in twice - once
    assert not {"BLINKTECH", "TERRANINFANTRYWEAPONSLEVEL3", "INTERFERENCEMATRIX"} & twice


def test_two_observations_of_one_loop_are_the_same(bot, hall):
    before = bot.look()
    bot.ask(debug={"debug": [{"game_state": "show_map"}, {"kill_unit": {"tag": [hall.tag]}}]})
    bot.order(bot.units("SCV")[0], "STOP")
    assert bot.look() == before
    bot.step()
    assert [each.owner for each in bot.units("COMMANDCENTER")] == [2]
    assert bot.results() == ["Defeat", "Victory"]


def test_created_structures_make_room_for_each_other(bot, hall):
    for kind in ("BARRACKS", "FACTORY"):
        bot.conjure(kind, beside(hall))
    places = [bot.units(kind)[0].pos for kind in ("COMMANDCENTER", "BARRACKS", "FACTORY")]
    for one, other in combinations(places, 2):
        assert 3 <= max(abs(one.x - other.x), abs(one.y - other.y)) < 10


@pytest.mark.parametrize(
    ("ours", "theirs", "fits"),
    [
        ("VIKINGFIGHTER", "DARKTEMPLAR", True),
        ("VIKINGFIGHTER", "ROACHBURROWED", True),
        ("RAVEN", "DARKTEMPLAR", False),
        ("RAVEN", "ROACHBURROWED", False),
        (None, "ZEALOT", True),
        (None, "SUPPLYDEPOT", True),
        (None, "CREEPTUMORBURROWED", True),
        ("VIKINGFIGHTER", "SUPPLYDEPOTLOWERED", False),
        ("VIKINGFIGHTER", "CREEPTUMORBURROWED", False),
    ],
)
def test_a_placement_query_gives_away_nothing_that_is_hidden(bot, ours, theirs, fits):
    site = {"x": 68, "y": 22}
    bot.conjure(theirs, site, owner=2)
    if ours:
        bot.conjure(ours, site)
    assert (placement(bot, site) == error_pb2.Success) == fits


def test_abilities_are_listed_by_the_games_ids_for_that_kind(bot, hall):
    def listed(kind):
        bot.conjure(kind, beside(hall, 6))
        (answer,) = bot.ask(
            query={"abilities": [{"unit_tag": bot.units(kind)[0].tag}]}
        ).query.abilities
        return {AbilityId(each.ability_id).name for each in answer.abilities}

    assert listed("MEDIVAC") & {"SCAN_MOVE", "ATTACK_ATTACK"} == {"SCAN_MOVE"}
    assert listed("QUEEN") >= {"BUILD_CREEPTUMOR", "BUILD_CREEPTUMOR_QUEEN", "ATTACK_ATTACK"}


def test_a_client_may_join_as_ares_does_and_move_its_camera(server):
    client, pixel = server.connect(), {"x": 1, "y": 1}
    client.create(BOT)
    options = {"raw": True, "feature_layer": {"resolution": pixel, "minimap_resolution": pixel}}
    assert not client.ask(join_game={**joining(), "options": options}).error
    client.act(action_raw={"camera_move": {"center_world_space": {"x": 40, "y": 50}}})
    client.step()
    assert client.look().observation.raw_data.player.camera.y == 50
