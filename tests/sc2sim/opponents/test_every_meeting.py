"""Every unit can meet every unit: in the odds, and under each side's handling of a fight."""

import math
from itertools import product

import pytest

from actors.testing import HOME, unit
from protocol.advice import Stance
from protocol.catalogue import UNITS, UNKNOWN, UPGRADES, Category, Race
from protocol.odds import OVERWHELMING, odds
from protocol.plan import Plan
from sc2sim.handling import Handler
from sc2sim.opponents import Opponent
from tests.actors.plugins.player import Player, base
from tests.sc2sim.arena import Arena, at

KINDS = [name for name in UNITS if name != UNKNOWN.name]
MOBILE = [name for name in KINDS if not UNITS[name].is_structure]


def test_any_two_kinds_have_odds():
    for ours, theirs in product(UNITS, repeat=2):
        assert 0 <= odds({ours: 1}, {theirs: 1}) <= OVERWHELMING


def test_every_unit_is_handled_against_any_kind():
    arena = Arena(Race.TERRAN)
    arena.us.upgrades += UPGRADES
    army = [arena.add(kind) for kind in MOBILE if UNITS[kind].category is Category.ARMY]
    handler, engaged = Handler(arena.world, arena.us), set()
    for kind in KINDS:
        foe = arena.enemy(kind, at(5))
        for each in army:
            each.energy = each.kind.energy
            each.orders.clear()
        handler.fight(army, [foe])
        engaged |= {kind for each in army if handler.engages(each)}
        arena.world.remove(foe)

    assert engaged == set(KINDS)


@pytest.mark.parametrize("race", [Race.PROTOSS, Race.TERRAN, Race.ZERG])
def test_a_hard_opponent_fights_one_of_everything(race):
    arena = Arena(race, mining=True)
    arena.game.minds = [Opponent(arena.world, arena.us, "macro", "hard", seed=1)]
    for number, kind in enumerate(MOBILE):
        if UNITS[kind].race is race:
            arena.add(kind, at(5, number % 6, arena.hall.pos))
    foes = [arena.enemy(kind, at(8, n % 6, arena.hall.pos)) for n, kind in enumerate(MOBILE)]

    arena.run(3)

    assert not all(each.alive for each in foes)


@pytest.mark.filterwarnings("error")
def test_the_bots_every_unit_can_take_on_any_kind():
    army = [unit(kind, HOME) for kind in MOBILE]
    player, targeted = Player(), set()
    for number, kind in enumerate(UNITS):
        foe = unit(kind, HOME._replace(x=HOME.x + 3))
        plan = Plan(stance=Stance.ATTACK, committed=True)
        player.play(100 * number, own=[*base(probes=2), *army], enemy=[foe], plan=plan)
        targeted |= {kind for each in player.commands if each.target == foe.tag}
        places = [each.target for each in player.commands if isinstance(each.target, tuple)]
        assert all(math.isfinite(x + y) for x, y in places)

    assert {"MARINE", "MUTALISK", "PHOTONCANNON"} <= targeted
