"""Each field of a directive changes the orders, whichever race the bot plays."""

from typing import NamedTuple

import pytest
from sc2.ids.ability_id import AbilityId

from actors.plugins.races import RACES
from actors.testing import ENEMY_HOME, HOME, MIDFIELD, advice, unit, units
from protocol.advice import Expansion, Role, Stance
from protocol.catalogue import PRODUCTS, UNITS, Race
from protocol.geometry import Point
from tests.actors.plugins.player import NATURAL, Player, base_of, built

RICH = {"minerals": 3000, "gas": 1000}


class Sample(NamedTuple):
    race: Race
    tech: tuple[str, ...]
    soldier: str
    unusual_unit: str
    distant_unit: tuple[str, str]  # And the first structure on the way to it.
    lab: str
    upgrade: str


SAMPLES = [
    Sample(Race.PROTOSS, ("GATEWAY", "CYBERNETICSCORE"), "STALKER", "ADEPT",
           ("CARRIER", "STARGATE"), "FORGE", "PROTOSSSHIELDSLEVEL1"),
    Sample(Race.TERRAN, ("BARRACKS",), "MARAUDER", "REAPER",
           ("THOR", "FACTORY"), "ENGINEERINGBAY", "HISECAUTOTRACKING"),
    Sample(Race.ZERG, ("SPAWNINGPOOL", "HYDRALISKDEN"), "ROACH", "HYDRALISK",
           ("BANELING", "BANELINGNEST"), "EVOLUTIONCHAMBER", "ZERGMELEEWEAPONSLEVEL1"),
]  # fmt: skip


@pytest.fixture(params=SAMPLES, ids=lambda sample: sample.race.value)
def it(request):
    return request.param


def play(it, *, role=Role.STRATEGIC, own, scene=None, **directive):
    given = (advice(role, **directive),) if directive else ()
    return Player(race=it.race).play(own=own, advice=given, **scene or {})


def test_attack_sends_an_army_that_would_have_stayed_home(it):
    army = units(2, it.soldier, Point(36, 36))
    own = base_of(it.race) + army
    assert ENEMY_HOME not in [each.target for each in play(it, own=own).commands]
    order = play(it, own=own, stance=Stance.ATTACK).to(army[0])
    assert (order.ability, order.target) == ("ATTACK", ENEMY_HOME)


@pytest.mark.parametrize(("stance", "ability"), [(Stance.HOLD, "ATTACK"), (Stance.DEFEND, "MOVE")])
def test_hold_and_defend_call_off_an_attack(it, stance, ability):
    army = units(70, it.soldier, MIDFIELD)
    own = base_of(it.race) + army
    assert play(it, own=own).to(army[0]).target == ENEMY_HOME
    order = play(it, own=own, stance=stance).to(army[0])
    assert order.ability == ability
    assert order.target.distance(HOME) < 12


def test_units_change_what_is_made(it):
    own = base_of(it.race, *it.tech) + units(1, it.unusual_unit)
    assert it.unusual_unit not in play(it, own=own, scene=RICH).made
    own = base_of(it.race, *it.tech)
    assert it.unusual_unit in play(it, own=own, scene=RICH, units=(it.unusual_unit,)).made


def test_units_bring_the_tech_that_they_need(it):
    own, (wanted, first) = base_of(it.race, *it.tech), it.distant_unit
    assert first not in built(own, it.race, **RICH)
    assert first in built(own, it.race, **RICH, advice=(advice(units=(wanted,)),))


def test_build_makes_one_more(it):
    own = base_of(it.race, *it.tech, it.lab)
    assert it.lab not in built(own, it.race, **RICH)
    assert it.lab in built(own, it.race, **RICH, advice=(advice(build=it.lab),))


@pytest.mark.parametrize(
    ("race", "tech", "name"),
    [
        (Race.TERRAN, "BARRACKS", "BARRACKSREACTOR"),
        (Race.ZERG, "SPAWNINGPOOL", "LAIR"),
        (Race.ZERG, "SPAWNINGPOOL", "OVERLORD"),
    ],
)
def test_build_also_makes_what_no_worker_does(race, tech, name):
    scene = RICH | {"own": base_of(race, tech)}
    assert name not in Player(race=race).play(**scene).made
    assert name in Player(race=race).play(**scene, advice=(advice(build=name),)).made


def test_upgrade_is_researched(it):
    own = base_of(it.race, *it.tech, it.lab)
    assert it.upgrade not in play(it, own=own, scene=RICH).made
    assert it.upgrade in play(it, own=own, scene=RICH, upgrade=it.upgrade).made


def test_expand_now_takes_a_base_ahead_of_the_build(it):
    own, hall = base_of(it.race, workers=12), RACES[it.race].townhall
    price = {"minerals": 299 if it.race is Race.ZERG else 420}
    assert hall not in built(own, it.race, **price)
    now = (advice(expand=Expansion.NOW),)
    assert built(own, it.race, minerals=450, advice=now)[hall] == NATURAL


def test_expand_hold_keeps_us_from_a_base_that_the_build_wants(it):
    own, hall = base_of(it.race, *it.tech, workers=21), RACES[it.race].townhall
    assert hall in built(own, it.race, **RICH)
    assert hall not in built(own, it.race, **RICH, advice=(advice(expand=Expansion.HOLD),))


def test_workers_stop_at_the_advised_number(it):
    own, worker, poor = base_of(it.race, workers=12), RACES[it.race].worker, {"minerals": 50}
    assert play(it, own=own, scene=poor).made == [worker]
    assert play(it, own=own, scene=poor, role=Role.ECONOMIC, workers=12).made == []


def test_workers_go_on_past_the_strategys_own_limit(it):
    data = RACES[it.race]
    own = [*base_of(it.race, workers=30), unit(data.supply, Point(20, 50))]
    assert data.worker not in play(it, own=own, scene=RICH).made
    assert data.worker in play(it, own=own, scene=RICH, workers=60).made


def test_advice_for_anything_of_its_race_gets_orders_that_exist(it):
    own = [unit(name) for name, kind in UNITS.items() if kind.race is it.race]
    player = Player(race=it.race)
    for turn, product in enumerate(each for each in PRODUCTS.values() if each.race is it.race):
        name, loop = product.name, 50 * turn
        given = advice(asked=loop, units=(name,), build=name, upgrade=name)
        player.play(loop, own=own, advice=(given,), supply_used=100, supply_cap=200, **RICH)
        assert {each.ability for each in player.commands} <= set(AbilityId.__members__)


@pytest.mark.parametrize(("race", "name"), [(Race.TERRAN, "RAVEN"), (Race.ZERG, "OVERSEER")])
def test_an_advised_detector_is_made_once_and_is_no_share_of_the_army(race, name):
    plan = Player(race=race).play(own=base_of(race), advice=(advice(units=(name,)),)).plan
    assert plan.urgent[-1] == (name, 1)
    assert name not in plan.mix
