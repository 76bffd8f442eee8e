"""Beside a host bot, the advisors see, learn and log as they do in `play`."""

import asyncio
import gzip
import json
import sqlite3
import threading
from contextlib import closing

import pytest
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId
from sc2.player import Bot

from actors.embedding import Advisors
from actors.plugins.host_stance import HostStance
from actors.recording.files import check_log, logs_in
from actors.room import Room
from actors.testing import GAME, HOME, samples, snapshot, started, unit, units
from protocol.advice import Stance
from protocol.intel import Intel
from protocol.snapshot import Order
from protocol.tick import Turn
from sc2sim.testing import play

ADVISOR = """
name: only
role: economic
disposition: {risk: bold, rule_following: strict}
persona: Attack.
rules:
  - when: {stance: attack}
    then: {workers: 77}
    why: We are out.
  - then: {stance: attack}
    why: Go.
"""
THEIRS = samples.ENEMY_HOME


class Host(BotAI):
    """It spends nothing, so its bank soon brings the economic advisor to it."""

    def __init__(self, advisors, soldier=None):
        self.advisors, self.soldier, self.offered = advisors, soldier, []

    async def on_step(self, iteration):
        self.client.game_step = 11
        if self.soldier and iteration == 0:
            await self.client.debug_create_unit([[self.soldier, 2, self.start_location, 1]])
        for each in self.units.of_type({self.soldier or UnitTypeId.NOTAUNIT}).idle:
            each.move(self.enemy_start_locations[0].towards(self.start_location, 30))
        for offer in await self.advisors.offers(self):
            self.offered.append(offer.directive)

    async def on_end(self, game_result):
        self.advisors.end(game_result)


@pytest.fixture
def advisors(tmp_path):
    (tmp_path / "advisors").mkdir()
    (tmp_path / "advisors" / "only.yaml").write_text(ADVISOR)
    return lambda **options: Advisors(tmp_path / "advisors", **{"data": tmp_path} | options)


def seeds_logged(folder):
    headers = [gzip.decompress(log.read_bytes()).splitlines()[0] for log in logs_in(folder)]
    return [json.loads(each)["seed"] for each in headers]


@pytest.mark.parametrize(
    ("place", "bound_for", "intruders", "stance"),
    [
        (HOME, None, (), Stance.HOLD),
        (HOME, None, (1,), Stance.DEFEND),
        (HOME, THEIRS, (), Stance.ATTACK),
        (THEIRS, None, (1,), Stance.ATTACK),
        (THEIRS, HOME, (), Stance.DEFEND),
    ],
)
def test_the_stance_is_what_most_of_the_army_is_doing(place, bound_for, intruders, stance):
    army = units(4, "ROACH", place, orders=(Order("MOVE", bound_for),) if bound_for else ())
    state = snapshot(own=[*army, unit("ZERGLING", THEIRS), unit("ZERGLING", HOME)])

    plan = HostStance(started()).play(Turn(state, Intel(intruders=intruders), game=GAME))

    assert plan.stance is stance


def test_a_rule_sees_that_the_hosts_army_is_attacking(advisors):
    host = Host(advisors(), UnitTypeId.MARINE)

    play(Bot(Race.Terran, host), minutes=1.5)

    assert {each.workers for each in host.offered} == {77}


def test_impossible_advice_costs_the_advisor_its_quality(advisors, tmp_path):
    host = Host(advisors())

    play(Bot(Race.Zerg, host), minutes=1.5)

    with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as ledger:
        scores = set(ledger.execute("SELECT value FROM evidence WHERE dimension = 'quality'"))
    assert (host.offered, scores) == ([], {(0,)})


def test_each_game_has_its_own_seed_and_a_log_where_watch_looks(advisors, tmp_path, monkeypatch):
    monkeypatch.setattr("actors.config.folder.user_data_path", lambda *_, **__: tmp_path / "home")
    room_config = advisors(data=None)

    for _ in range(2):
        play(Bot(Race.Protoss, Host(room_config)), minutes=0.05)

    assert len(set(seeds_logged(tmp_path / "home" / "games"))) == 2
    check_log(room_config.log)


def test_a_game_that_was_never_ended_does_not_run_on_into_the_next(advisors, tmp_path):
    class Forgetful(Host):
        async def on_end(self, game_result):
            pass

    room_config = advisors(seed=7)
    for host in (Forgetful(room_config), Host(room_config)):
        play(Bot(Race.Protoss, host), minutes=0.05)

    assert sorted(seeds_logged(tmp_path / "games")) == [7, 8]


def test_the_hosts_event_loop_runs_while_the_room_works(advisors, monkeypatch):
    answered, loops = {}, []

    def probed(name, usual):
        def method(*arguments, **options):
            ran = threading.Event()
            loops[0].call_soon_threadsafe(ran.set)
            answered[name] = answered.get(name, True) and ran.wait(2)
            return usual(*arguments, **options)

        return method

    class Probed(Host):
        async def on_start(self):
            loops.append(asyncio.get_running_loop())

    names = ("__enter__", "start", "tick", "pace")
    for name in names:
        monkeypatch.setattr(Room, name, probed(name, getattr(Room, name)))

    play(Bot(Race.Protoss, Probed(advisors())), minutes=0.05)

    assert answered == dict.fromkeys(names, True)
