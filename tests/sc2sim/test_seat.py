"""A seat in the simulator's own process, beside what the API shows of the same game."""

from random import Random

import pytest
from msgspec.structs import replace
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import Race, patch_of
from protocol.geometry import Point
from protocol.observation import snapshot_of
from protocol.snapshot import Refusal
from protocol.tick import Command
from sc2sim.api.view import View
from sc2sim.game import Game
from sc2sim.seat import Seat
from tests.sc2sim.arena import AWAY, Arena, at, layout
from tests.sc2sim.test_any_orders import order_at_random, populate


@pytest.mark.parametrize("race", [Race.PROTOSS, Race.ZERG])
def test_a_seat_is_shown_just_what_the_api_shows(race):
    random, arena = Random(race.value), Arena(race, mining=True)
    view, seat = View(arena.world, arena.us), Seat(arena.game, 1)
    populate(arena, random)
    arena.order(sentry := arena.add("SENTRY"), "FORCEFIELD_FORCEFIELD", sentry.pos)
    for _ in range(40):
        order_at_random(arena, random)
        arena.game.run(random.randint(1, 22))
        deaths = list(arena.us.deaths)
        view.observe(frame := api.Observation())
        arena.us.deaths = deaths
        assert replace(seat.snapshot(), supply_costs={}) == snapshot_of(frame, game="")


def test_a_seat_is_told_the_prices_of_its_games_patch():
    patch = patch_of("4.8.2")
    start = Seat(Game(layout(), [Race.PROTOSS, Race.ZERG], patch=patch), 1).started()
    assert start.prices
    for name in ("WARPPRISM", "CHARGE", "STALKER"):
        product = patch.product(name)
        assert start.price(name) == (product.minerals, product.gas)
        assert start.figures(name).build_loops == product.build_loops


def test_a_seat_learns_nothing_that_is_private_or_out_of_sight():
    arena = Arena(Race.TERRAN)
    arena.add("SUPPLYDEPOT")
    marine, templar = arena.enemy("MARINE", at(4)), arena.enemy("DARKTEMPLAR", at(-7))
    arena.enemy("MARAUDER", AWAY)
    arena.order(marine, "ATTACK", at(0))
    arena.order(templar, "HOLDPOSITION")
    arena.run(2)
    shown = Seat(arena.game, 1).snapshot()
    assert [(u.kind, u.hidden, bool(u.health), u.orders, u.cooldown) for u in shown.enemy] == [
        ("MARINE", False, True, (), 0),
        ("DARKTEMPLAR", True, False, (), 0),
    ]
    assert {each.remaining for each in shown.resources if each.pos.distance(AWAY) < 12} == {None}


def test_a_refused_command_is_told_once_and_one_for_a_missing_unit_never():
    arena = Arena(Race.PROTOSS)
    seat, hall, arena.us.minerals = Seat(arena.game, 1), arena.hall.tag, 0
    seat.snapshot()
    seat.give([Command(hall, "NEXUSTRAIN_PROBE"), Command(7, "STOP"), Command(hall, "DANCE")])
    assert set(seat.snapshot().refused) == {
        Refusal(hall, "NEXUSTRAIN_PROBE", None, "NotEnoughMinerals"),
        Refusal(hall, "DANCE", None, "NotSupported"),
    }
    assert not seat.snapshot().refused


@pytest.mark.parametrize("x", [float("nan"), float("inf"), 1e300])
def test_a_place_that_is_no_number_is_refused(x):
    arena = Arena(Race.PROTOSS)
    probe, seat = arena.add("PROBE"), Seat(arena.game, 1)
    seat.snapshot()
    seat.give([Command(probe.tag, "MOVE", Point(x, 5))])
    assert [each.reason for each in seat.snapshot().refused] == ["MustTargetWalkableLocation"]
