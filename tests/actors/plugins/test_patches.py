"""The economy goes by this game's figures, and by what the game refuses."""

from msgspec.structs import replace

from actors.testing import samples, unit
from protocol.catalogue import UNITS
from protocol.game import Figures
from protocol.plan import Plan
from protocol.snapshot import Order, Refusal
from tests.actors.plugins.player import Player, base

RICH = {"minerals": 2000, "gas": 2000}


def playing(**changed):
    return Player(replace(samples.started(), changed=changed))


def test_a_unit_is_not_ordered_without_the_supply_that_it_takes_in_this_game():
    scene = {"own": base("ROBOTICSFACILITY", "ROBOTICSBAY"), "supply_used": 197, "supply_cap": 200}
    scene |= RICH | {"plan": Plan(mix={"DISRUPTOR": 1})}

    assert playing().play(**scene).made == ["DISRUPTOR"]
    assert playing(DISRUPTOR=Figures(800, supply=4)).play(**scene).made == []


def test_the_next_unit_is_queued_by_this_games_build_time():
    busy = unit("GATEWAY", orders=(Order(UNITS["ZEALOT"].ability, progress=0.95),))
    scene = RICH | {"own": [*base(), busy], "plan": Plan(mix={"ZEALOT": 1})}

    assert playing().play(**scene).made == []
    assert playing(ZEALOT=Figures(200, supply=2)).play(**scene).made == ["ZEALOT"]


def test_a_product_that_is_always_refused_leaves_its_maker_to_another():
    own, plan = base("GATEWAY", "CYBERNETICSCORE"), Plan(mix={"STALKER": 9, "ZEALOT": 1})
    player, made, refused = Player(), [], ()
    for loop in range(0, 80, 20):
        made += player.play(loop, own=own, plan=plan, refused=refused, **RICH).made
        refused = tuple(Refusal(e.unit, e.ability, e.target, "Error") for e in player.commands)

    assert made == ["STALKER", "STALKER", "STALKER", "ZEALOT"]
