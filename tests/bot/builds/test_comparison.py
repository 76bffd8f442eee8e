"""A game held against a build."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.builds import tables
from bot.builds.comparison import Attempt, Timing
from bot.builds.played import build_order
from bot.builds.text import parse_build
from bot.builds.verdict import judge
from protocol.builds import Ordered
from protocol.catalogue import DEFAULT_PATCH
from protocol.clock import loops
from protocol.facts import Side

BUILD = "14 0:18 Depot\n16 0:40 Barracks\n20 1:40 CC\n21 2:10 Factory\n30 3:00 Starport"
ON_TIME = {"SUPPLYDEPOT": 18, "BARRACKS": 40, "COMMANDCENTER": 100, "FACTORY": 130, "STARPORT": 180}


def supply_at(second):
    return 12 + second // 10


def played(seconds, build=BUILD, *, end=600, workers=12, **fields):
    pairs = seconds.items() if isinstance(seconds, dict) else seconds
    orders = [Ordered(loops(s) + 1, kind, supply_at(s)) for kind, s in pairs if s is not None]
    supplies = [(loops(s) + 1, supply_at(s)) for s in range(0, end + 1, 5)]
    orders.sort(key=lambda order: order.loop)
    attempt = Attempt(orders, supplies, workers, DEFAULT_PATCH, **fields)
    return judge(parse_build(build).build, attempt)


def outcomes(comparison):
    return [f"{step}: {result}" for step, *_, result in tables.steps(comparison).rows]


def test_each_step_is_early_late_missed_or_extra_and_the_first_slip_leads():
    changes = {"BARRACKS": 25, "BUNKER": 90, "COMMANDCENTER": 125, "FACTORY": None, "STARPORT": 220}
    comparison = played(ON_TIME | changes | {"ARMORY": 300})
    assert outcomes(comparison) == [
        "Supply Depot: on time",
        "Barracks: 15 s early",
        "Bunker: extra",
        "Command Center: 25 s late",
        "Factory: missed",
        "Starport: 40 s late",
    ]
    assert comparison.fell_behind == 3
    assert comparison.summary.text == (
        "You first fell behind at the second Command Center: you started it at 2:05, 25 s after "
        "the build's 1:40. By the Starport you were 40 s behind. You left the build at the "
        "Factory, due at 2:10, which you skipped."
    )


@pytest.mark.parametrize(
    ("changes", "fields", "summary"),
    [
        ({}, {}, "You kept up with the build to its end."),
        ({"FACTORY": 150}, {}, "You had caught up by the Starport."),
        ({"FACTORY": None, "BARRACKS": 60}, {}, "caught up by the Starport, with steps left out."),
        ({"STARPORT": 400}, {}, "at 6:40, about 4 min after the build's 3:00."),
        ({"STARPORT": None}, {}, "the Starport, due at 3:00, which you skipped. Otherwise you"),
        ({"STARPORT": None}, {"end": 170}, "as far as the Factory. The game ended at about 2:50"),
        (
            {"STARPORT": 400},
            {"attacked": loops(150)},
            "the Factory. You were attacked at about 2:30",
        ),
    ],
)
def test_the_summary(changes, fields, summary):
    assert summary in played(ON_TIME | changes, **fields).summary.text


def test_without_times_a_step_goes_by_its_supply_or_its_cue():
    build = "14 Depot\n16 Barracks\n@100% Barracks: Reaper\nBunker\n150 Factory\nArmory"
    comparison = played({"SUPPLYDEPOT": 20, "BARRACKS": 70, "REAPER": 140, "BUNKER": 300}, build)
    assert outcomes(comparison)[1:] == [
        "Barracks: 3 supply late",
        "Reaper: 24 s late",
        "Bunker: done",
        "Factory: not reached",
        "Armory: not reached",
    ]
    assert "you started it at 19 supply, 3 supply later than the build" in comparison.summary.text


def test_a_step_that_was_never_done_is_a_departure_and_not_lateness():
    comparison = played(ON_TIME | {"FACTORY": None})
    assert (comparison.fell_behind, comparison.departed) == (None, 3)
    assert "behind" not in comparison.summary.text


@pytest.mark.parametrize("build", ["16 hatch\n17 pool", "Hatchery\nSpawning Pool"])
def test_without_times_the_order_counts(build):
    assert played({"HATCHERY": 45, "SPAWNINGPOOL": 59}, build).departed is None
    comparison = played({"SPAWNINGPOOL": 45, "HATCHERY": 59}, build)
    assert outcomes(comparison) == ["Hatchery: out of order", "Spawning Pool: out of order"]
    assert comparison.summary.text == (
        "You left the build at the second Hatchery: you started it at 0:59, after the "
        "Spawning Pool at 0:45."
    )


def test_a_step_with_a_place_of_its_own_takes_no_supply_or_time_from_the_one_before():
    steps = parse_build("30 hatch, gas, 3:30 RW, 4:00 lair, 44 evo").build.steps
    places = [(step.supply, step.loop and round(step.loop / loops(10))) for step in steps]
    assert places == [(30, None), (30, None), (None, 21), (None, 24), (44, None)]


@pytest.mark.parametrize(
    ("end", "timing"), [(230, "not reached"), (330, "unknown"), (400, "missed")]
)
def test_research_that_the_end_of_a_game_may_have_cut_short_is_unknown(end, timing):
    comparison = played(ON_TIME, f"{BUILD}\n4:00 Stimpack", end=end, shows_production=False)
    assert comparison.steps[-1].timing == timing
    assert ("may have started Stimpack" in comparison.summary.text) == (timing == "unknown")


def test_any_add_on_will_do_where_the_build_names_none_and_pairs_go_down_together():
    orders = [("FACTORYREACTOR", 120), ("BARRACKS", 180), ("BARRACKS", 240), ("MARINE", 200)]
    comparison = played(orders, "2:00 Reactor\n3:00 Barracks x2\n3:20 Marine x2")
    assert outcomes(comparison) == [
        "Reactor: on time",
        "Barracks x2: 60 s late",
        "Marine x2: 1 of 2",
    ]


def test_a_start_with_fewer_workers_is_given_the_time_to_mine_as_much():
    slower = {"SUPPLYDEPOT": 27, "BARRACKS": 54, "COMMANDCENTER": 138, "FACTORY": 166}
    slower |= {"STARPORT": 220}
    assert played(slower, workers=8).fell_behind is None
    assert played(slower, workers=12).fell_behind == 1
    assert played(slower | {"BARRACKS": 90}, workers=8).fell_behind == 1
    assert "starts with 12 workers" in tables.steps(played(slower, workers=8)).note


def test_over_several_games_each_step_has_its_record():
    games = [played(ON_TIME | {"FACTORY": s, "BUNKER": s - 9}) for s in (130, 150, 170)]
    assert tables.over_games(games).rows[3] == ("Factory", "1 of 3", "+20 s", "2")


KINDS = st.sampled_from([*ON_TIME, "MARINE", "BARRACKSREACTOR", "ORBITALCOMMAND"])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(KINDS, st.integers(30, 350)), max_size=15))
def test_a_game_has_no_gap_against_its_own_printed_build_order(pairs):
    pairs = sorted([("SUPPLYDEPOT", 20), *pairs], key=lambda pair: pair[1])
    orders = [Ordered(loops(s) + 1, kind, supply_at(s)) for kind, s in pairs]
    printed = "\n".join(map(" ".join, tables.build_order_rows(build_order(orders, Side.US))))
    assert {each.timing for each in played(pairs, printed).steps} == {Timing.ON_TIME}
