"""What the closing report owns up to, for small bots that earn each line."""

import msgspec
import pytest
from s2clientprotocol import common_pb2
from s2clientprotocol import sc2api_pb2 as api

from sc2sim.api.refusals import MOST_EXAMPLES, MOST_GROUPS
from sc2sim.report import RunReport
from tests.sc2sim.api.wire import BOT, COMPUTER, beside, joining

ALL_MODELLED = "Everything that was asked for is modelled."


def closing(server, bot):
    bot.ask(leave_game={})
    return server.last_report()


def test_what_was_withheld_from_a_unit_is_named_even_after_it_has_died(server, bot):
    (hall,) = bot.units("COMMANDCENTER")
    bot.conjure("BANELING", beside(hall, 5))
    bot.debug(kill_unit={"tag": [bot.units("BANELING")[0].tag]})

    report = closing(server, bot)

    assert report.sides[0].withheld == {"BANELING": ("BEHAVIOR_BUILDINGATTACKON",)}
    assert "\n  withheld from BANELING: BEHAVIOR_BUILDINGATTACKON\n" in str(report)
    assert ALL_MODELLED not in str(report)


def test_what_only_the_opponent_owned_was_not_withheld(server, bot):
    bot.conjure("BANELING", beside(bot.units("COMMANDCENTER")[0], 8), owner=2)
    assert bot.units("BANELING")
    assert str(closing(server, bot)).endswith(ALL_MODELLED)


def test_thousands_of_refusals_are_one_line_with_examples_from_first_to_last(server, bot):
    (hall,), worker = bot.units("COMMANDCENTER"), bot.units("SCV")[0]
    bot.debug(game_state="minerals")
    order = {"ability_id": 319, "unit_tags": [worker.tag], "target_world_space_pos": beside(hall)}
    for _ in range(7):
        bot.ask(action={"actions": 1000 * [{"action_raw": {"unit_command": order}}]})
        bot.step(45)

    report = closing(server, bot)

    (group,) = report.sides[0].refusals
    assert MOST_EXAMPLES // 2 <= len(group.examples) <= MOST_EXAMPLES + 1
    assert sorted({each.loop for each in group.examples}) == [1 + 45 * n for n in range(7)]
    assert group.examples[0].place == pytest.approx((worker.pos.x, worker.pos.y), abs=0.3)
    (line,) = (line for line in str(report).splitlines() if "refused" in line)
    assert line.startswith(
        "  refused: TERRANBUILD_SUPPLYDEPOT by SCV: CantBuildLocationInvalid x7,000 "
        f"(first 0:00 unit {worker.tag} at ("
    )
    assert f"aimed at ({hall.pos.x:g}, {hall.pos.y:g}); last 0:12 unit {worker.tag} at" in line


def test_endless_kinds_of_refusal_take_bounded_room_and_are_all_counted(server, bot):
    nowhere = {"x": float("inf"), "y": float("nan")}
    orders = [{"ability_id": n, "target_world_space_pos": nowhere} for n in range(1, 1001)]
    bot.ask(action={"actions": [{"action_raw": {"unit_command": each}} for each in orders]})

    report = closing(server, bot)

    assert len(report.sides[0].refusals) == MOST_GROUPS + 1
    assert report.sides[0].refused.total() == 1000
    assert len(str(report).splitlines()) < 12
    assert msgspec.json.decode(msgspec.json.encode(report), type=RunReport) == report


def test_step_times_leave_out_the_start_and_say_when_the_worst_was(server, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("sc2sim.api.server.perf_counter", lambda: now[0])
    bot = server.solo()
    for ms in [900, *[2] * 98, 70, *[3] * 99, 50, 40, 1]:
        now[0] += ms / 2000
        bot.ask(ping={})
        now[0] += ms / 2000
        bot.step(2)

    report = closing(server, bot)

    assert report.sides[0].steps.worst_loop == 198
    assert (
        "  step times: median 3.0 ms, p99 40.0 ms, worst 70.0 ms at 0:08 "
        "(201 steps, after 900 ms to start)"
    ) in str(report)


def test_a_bot_that_only_asks_and_never_steps_runs_out_of_time(serve, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("sc2sim.api.session.monotonic", lambda: now[0])
    server = serve(start_limit_s=120, step_limit_s=30)
    bot = server.solo()
    now[0] += 100
    bot.step()
    for _ in range(2):
        now[0] += 16
        bot.ask(ping={})

    side = server.last_report().sides[0]
    assert (side.outcome, side.crash.cause) == ("hung", "a step took over 30 s")


def test_a_crash_after_the_end_is_kept_and_leaves_the_result_alone(server, bot):
    bot.debug(end_game={"end_result": "DeclareVictory"})
    bot.look()
    bot.ask(map_command={"trigger_cmd": "crashed: OSError: full\nin on_end"})
    side = closing(server, bot).sides[0]
    assert (side.outcome, side.crash.traceback) == ("victory", "in on_end")


@pytest.mark.parametrize(
    ("overrides", "seed", "opponent"),
    [
        ((), 7, "Zerg, built-in easy air"),
        (("seed", "difficulty"), 1, "Zerg, built-in hard air"),
        (("race", "build"), 7, "Protoss, built-in easy rush"),
    ],
)
def test_only_what_the_user_chose_replaces_the_hosts_choice(serve, overrides, seed, opponent):
    chosen = {"seed": 1, "race": "Protoss", "build": "Rush", "difficulty": "Hard"}
    server = serve(**chosen, overrides=overrides, patch="4.10.0")
    bot = server.connect()
    bot.create(BOT, COMPUTER | {"race": common_pb2.Zerg, "ai_build": api.Air}, random_seed=7)
    bot.ask(join_game=joining())

    report = closing(server, bot)

    assert (report.seed, report.patch[:2]) == (seed, "4.")
    assert f"Player 2 ({opponent})" in str(report)


@pytest.mark.parametrize(("one_game", "outcome"), [(False, "tie"), (True, "left the game")])
def test_a_scripts_own_time_limit_is_a_tie_except_in_an_arranged_game(serve, one_game, outcome):
    server = serve(one_game=one_game, players=1)
    bot = server.solo()
    bot.ask(map_command={"trigger_cmd": "time up"})
    assert closing(server, bot).sides[0].outcome == outcome
