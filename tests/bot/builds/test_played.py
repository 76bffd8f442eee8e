"""Build orders, as they are read from replays."""

import pytest
from msgspec.structs import replace

from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.builds.played import build_order, orders_of
from bot.replay import Change, load, starts
from protocol.catalogue import Race
from protocol.clock import timestamp
from protocol.facts import Side
from tests.bot.replay.games import MadeUp, at


def written(player):
    steps = build_order(orders_of(player), Side.US)
    return [f"{step.supply} {timestamp(step.loop)} {step.name}" for step in steps]


def test_what_chrono_boost_hurried_starts_once_its_maker_is_ready_and_free():
    game = MadeUp()
    game.me.builds("TWILIGHTCOUNCIL", at(3), at(3, 36))
    game.me.upgrades += [Change(at(4, 50), "CHARGE"), Change(at(6, 20), "BLINKTECH")]
    gateway = game.me.builds("GATEWAY", at(1), at(1, 46))
    for born in (at(2, 6), at(2, 26)):
        game.me.has("ZEALOT", born=born, producer=gateway.tag)
    player = game.replay().player(1)

    begun = [(each.kind, each.loop) for each in orders_of(player) if each.estimated]

    zealots = [("ZEALOT", at(1, 46)), ("ZEALOT", at(2, 6))]
    assert begun == [*zealots, ("CHARGE", at(3, 36)), ("BLINKTECH", at(4, 50))]
    assert [each.loop for each in starts(player) if each.kind == "CHARGE"] == [at(3, 36)]


def test_supply_is_as_it_stood_at_the_order_and_not_at_the_last_reading():
    game = MadeUp(Race.ZERG)
    game.me.shows(at(1), at(2), supply_used=18.0)
    for second, kind in ((6, "EXTRACTOR"), (8, "SPAWNINGPOOL")):
        game.me.builds(kind, at(1, second), at(2))
    assert written(game.replay().player(1)) == ["18 1:05 Extractor", "17 1:07 Spawning Pool"]


def test_a_unit_that_is_dated_too_early_does_not_lift_supply_above_the_next_reading():
    game = MadeUp()
    game.me.shows(at(4), at(7), supply_used=74.0)
    colossus = game.replay().player(1).patch.units["COLOSSUS"]
    game.me.has("COLOSSUS", born=at(5, 1) + colossus.build_loops)
    game.me.builds("GATEWAY", at(5, 2), at(5, 48))
    assert written(game.replay().player(1))[-1].startswith("74 5:0")


@pytest.fixture(scope="module")
def eight_workers(shared_data):
    path = shared_data / "replays/odd/eight-worker-start-2.SC2Replay"
    return load(path), read_plainly(path)


def test_charge_does_not_start_before_its_twilight_council_is_ready(eight_workers):
    assert {"43 4:52 Twilight Council", "50 5:28 Charge"} <= {*written(eight_workers[0].player(2))}


def test_steps_agree_with_a_plain_reading_and_false_ones_are_caught(eight_workers):
    replay, reading = eight_workers
    for player in replay.players:
        steps = build_order(orders_of(player), Side.US)
        assert list(contradictions(steps, reading, player.id)) == []
    for step in (steps[0], next(each for each in steps if each.name == "Charge")):
        for wrong in ({"loop": step.loop - at(0, 23)}, {"supply": step.supply + 9}, {"count": 2}):
            assert list(contradictions([replace(step, **wrong)], reading, 2))
