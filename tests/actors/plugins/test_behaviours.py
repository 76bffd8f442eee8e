"""A user replaces, drops or adds one behaviour, and the rest play on."""

import pytest

from actors.plugins.behaviour import Behaviour
from actors.plugins.economics import Economics
from actors.plugins.economics.placement import Placement
from actors.plugins.scouting import Scouting
from actors.plugins.strategy import Strategy
from actors.plugins.tactics import Tactics
from actors.testing import samples
from protocol.catalogue import Race
from protocol.clock import TICK_LOOPS
from protocol.geometry import Point
from protocol.plan import Goal, Plan
from tests.actors.plugins.player import Player, base, base_of


def with_(plugin, **behaviours):
    return type("Mine", (plugin,), {"behaviours": plugin.behaviours | behaviours})(
        samples.started()
    )


class Idle(Behaviour):
    def act(self, state):
        pass


def test_a_replaced_behaviour_changes_its_own_orders_alone():
    scene = {"own": base("GATEWAY"), "minerals": 500, "plan": Plan(workers=20, mix={"ZEALOT": 1})}
    usual, mine = Player(), Player()
    mine.economics = with_(Economics, workers=Idle)
    assert usual.play(**scene).made == ["PROBE", "ZEALOT"]
    assert mine.play(**scene).made == ["ZEALOT"]


def test_a_placement_of_ones_own_chooses_the_sites():
    class Proxy(Placement):
        def choose(self, name, own, promised):
            return Point(90.5, 90.5)

    player = Player()
    player.economics = with_(Economics, placement=Proxy)
    player.play(own=base(), minerals=150, plan=Plan(goals=(Goal("GATEWAY"),)))
    assert [each.target for each in player.using("MOVE")] == [Point(90.5, 90.5)]


@pytest.mark.parametrize("plugin", [Scouting, Strategy, Tactics, Economics])
def test_the_bot_plays_on_without_any_one(plugin):
    for name in plugin.behaviours.keys() - {"placement", "workers", "supply"}:
        player = Player()
        setattr(player, plugin.__name__.lower(), with_(plugin, **{name: Idle}))
        assert "PROBE" in player.play(own=base(probes=12), minerals=50).made, name


def test_an_added_behaviour_keeps_to_its_race_and_its_pace():
    turns = []

    class Counting(Behaviour):
        race, every = Race.ZERG, 3 * TICK_LOOPS

        def act(self, field):
            turns.append(field.loop)

    class Mine(Tactics):
        behaviours = Tactics.behaviours | {"counting": Counting}

    for race in (Race.TERRAN, Race.ZERG):
        player = Player(race=race)
        player.tactics = Mine(samples.started(race))
        for tick in range(7):
            player.play(tick * TICK_LOOPS, own=base_of(race))
    assert turns == [0, 3 * TICK_LOOPS, 6 * TICK_LOOPS]
