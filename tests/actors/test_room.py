"""All the actors together, shown made-up or recorded frames."""

import threading
from dataclasses import replace

import msgspec
import pytest

from actors.config.folder import PACKAGED
from actors.plugins.schema import load_plugins
from actors.room import Room
from actors.runtime import InlineHost, ThreadHost
from actors.testing import MIDFIELD, Reply, advises, refuses, snapshot, started, unit, units
from actors.trust.overview import recorded
from actors.wiring import RoomConfig
from protocol.advice import RULES, Status
from protocol.consultation import Waiting
from protocol.game import Result
from protocol.message import ActorFailed
from protocol.observation import snapshot_of, start_of
from protocol.tick import Intents, Stage
from protocol.trust import BaselineSample, Evidence
from sc2sim.maps.recording import read_recording
from tests.actors.advisors.samples import advisor, load_advisors

PLUGINS = load_plugins(PACKAGED / "plugins.yaml")
OWN = [unit("NEXUS"), unit("PYLON"), *units(12, "PROBE")]
VISITOR = [unit("OVERLORD", MIDFIELD)]  # First contact puts a question to the strategic role.
NO_WORKERS = advisor("miser", rules=[{"then": {"workers": 0}, "why": "Enough."}])

both_hosts = pytest.mark.parametrize("host", [InlineHost, ThreadHost])


@pytest.fixture
def room_config(tmp_path):
    ledger = tmp_path / "ledger.sqlite"
    return RoomConfig(plugins=PLUGINS, advisors=(NO_WORKERS,), ledger=ledger, tick_budget_s=10)


def play(room, until, *, enemy=VISITOR):
    """The abilities used in each tick, up to a loop or until something is true."""
    room.start(started())
    loop, used = 0, []
    while not (until() if callable(until) else loop > until):
        commands = room.tick(snapshot(loop, own=OWN, enemy=enemy, minerals=60))
        used.append({each.ability for each in commands})
        loop += room.pace()
        assert loop < 5000
    return used


def give_a_baseline(room):
    """Without one, advice gets no verdict."""
    for gain in (-100, 0, 100):
        room.send(BaselineSample("0 workers/level/quiet/1280/advised", gain, game=room.game))


def tally(room_config, dimension, source=RULES):
    by = {
        (s.subject.name, s.subject.source): s
        for s in recorded(room_config.ledger, room_config.world)
    }
    return getattr(by["miser", source], dimension)


def test_advice_changes_the_orders(room_config):
    def probes_ordered(advisors):
        with Room(InlineHost(), replace(room_config, advisors=advisors)) as room:
            return any("NEXUSTRAIN_PROBE" in each for each in play(room, 300)[2:])

    assert probes_ordered(())
    assert not probes_ordered((NO_WORKERS,))


@both_hosts
def test_a_game_leaves_all_three_kinds_of_evidence_and_no_thread(room_config, host):
    threads = set(threading.enumerate())

    with Room(host(), room_config) as room:
        give_a_baseline(room)
        play(room, lambda: room.summary.advice and room.loop > 100)
        room.result = Result.VICTORY

    assert [tally(room_config, each).count for each in ("latency", "quality", "outcome")] == [
        1,
        1,
        1,
    ]
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()


@both_hosts
def test_an_interrupted_game_keeps_its_evidence_and_invents_no_outcome(room_config, host):
    def interrupted():
        with Room(host(), room_config) as room:
            give_a_baseline(room)
            play(room, lambda: room.summary.advice and room.loop > 100)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()

    assert (tally(room_config, "quality").count, tally(room_config, "outcome").count) == (1, 0)


def test_the_game_is_not_held_to_real_speed_for_an_actor_that_is_switched_off(
    room_config, monkeypatch
):
    host, skipped = InlineHost(), []
    monkeypatch.setattr(host, "skip", skipped.append)
    with Room(host, room_config) as room:
        room.send(Waiting(1, game=room.game))
        play(room, 0, enemy=[])
        assert skipped == []

        room.send(ActorFailed("router", "it does not return", quarantined=True))
        room.pace()
        assert len(skipped) == 1


def test_impossible_advice_loses_an_advisor_its_turns_in_later_games(room_config):
    fool = advisor("fool", rules=[{"then": {"build": "barracks"}, "why": "Terran is better."}])
    thinkers = {stage: PLUGINS[stage] for stage in (Stage.SCOUTING, Stage.STRATEGY)}
    rivals, asked = replace(room_config, plugins=thinkers, advisors=(fool, NO_WORKERS)), []
    for seed in range(90):
        with Room(InlineHost(), replace(rivals, seed=seed)) as room:
            play(room, 11)
        asked += [each.advisor for each in room.summary.advice]

    assert asked[:30].count("fool") > 8
    assert asked[70:].count("fool") <= 2


@both_hosts
def test_two_rooms_in_one_process_do_not_hear_each_other(room_config, host):
    overheard = []
    with Room(host(), room_config) as busy, Room(host(), room_config) as quiet:
        quiet.subscribe(Evidence, overheard.append)
        play(busy, lambda: busy.summary.advice)
        play(quiet, 50, enemy=[])

    assert (quiet.summary.advice, overheard) == ([], [])


@both_hosts
@pytest.mark.parametrize("trouble", ["raises", "cannot start", "blocks"])
def test_a_broken_plugin_is_switched_off_and_the_rest_play_on(room_config, host, trouble):
    release = threading.Event()

    class Broken:
        def __init__(self, start):
            assert trouble != "cannot start"

        def play(self, turn):
            if trouble == "blocks":
                release.wait()
            raise SystemExit

    broken = replace(room_config, plugins=PLUGINS | {Stage.TACTICS: Broken}, advisors=())
    with Room(host(hang_checks=10 if trouble == "blocks" else 200), broken) as room:
        used = play(room, 400)
    release.set()

    assert room.summary.notices[-1].startswith("The tactics actor is switched off")
    assert len(room.summary.notices) <= 2
    assert any("NEXUSTRAIN_PROBE" in each for each in used[15:])


def test_a_three_second_reply_costs_67_loops_and_counts_against_a_two_second_limit(
    room_config, model_server
):
    model_server.usually = advises(workers=0)
    hasty = advisor("miser", limits={"latency_s": 2})
    asking = replace(room_config, advisors=(hasty,), model=model_server.model())

    with Room(InlineHost(latency=lambda _: 3), asking) as room:
        play(room, 100)

    (record,) = room.summary.advice
    assert (record.source, record.status) == ("scripted", Status.APPLIED)
    assert record.answered_loop - record.asked_loop in (67, 68, 69)
    assert (tally(room_config, "latency", "scripted-1").total, room.summary.usage.calls) == (0, 1)


def test_a_reply_that_takes_over_400_loops_is_stale(room_config, model_server):
    with Room(
        InlineHost(latency=lambda _: 19), replace(room_config, model=model_server.model())
    ) as room:
        play(room, 450)

    assert [each.status for each in room.summary.advice] == [Status.STALE]


@both_hosts
def test_when_the_model_fails_the_rules_answer_and_the_advisor_is_not_blamed(
    room_config, model_server, host
):
    model_server.usually = refuses(529)

    with Room(host(), replace(room_config, model=model_server.model())) as room:
        play(room, lambda: len(room.summary.advice) == 2)

    answers = [(each.source, each.status) for each in room.summary.advice]
    assert answers == [("scripted", Status.FAILED), (RULES, Status.APPLIED)]
    assert "HTTP 529" in room.summary.notices[0]
    assert {each.subject.source for each in recorded(room_config.ledger, room_config.world)} == {
        RULES
    }


def test_ticks_go_on_while_a_model_is_silent_and_the_game_does_not_wait_for_it(
    room_config, model_server
):
    model_server.usually = Reply(delay_s=None)

    with Room(ThreadHost(), replace(room_config, model=model_server.model(timeout_s=600))) as room:
        play(room, lambda: model_server.requests)
        ticked, later = [], [room.loop + step for step in (1, 2, 3)]
        room.subscribe(Intents, lambda intents: ticked.append(intents.loop))
        for loop in later:
            room.tick(snapshot(loop, own=OWN, enemy=VISITOR))

    assert ticked == later
    assert (room.summary.advice, room.summary.usage.calls) == ([], 1)


@pytest.mark.parametrize("scene", ["Equilibrium513AIE", "PylonAIE_v4", "TorchesAIE_v4"])
def test_a_real_scene_goes_through_snapshot_plugins_and_router(shared_data, room_config, scene):
    data, info, frame = read_recording(shared_data / "scenes" / f"{scene}.sc2rec")

    with Room(
        InlineHost(), replace(room_config, advisors=load_advisors(PACKAGED / "advisors"))
    ) as room:
        room.start(start_of(data, info, frame, game=room.game))
        state = snapshot_of(frame, game=room.game)
        for later in (0, 11, 22):
            room.tick(msgspec.structs.replace(state, loop=state.loop + later))
            room.pace()

    assert len(state.own) + len(state.enemy) > 100
    assert room.summary.notices == []
    assert Status.APPLIED in [each.status for each in room.summary.advice]


def test_inline_only_a_users_plugin_takes_a_thread_even_if_it_extends_a_packaged_one(room_config):
    class Mine(PLUGINS[Stage.TACTICS]):
        pass

    config = replace(room_config, plugins=PLUGINS | {Stage.TACTICS: Mine})
    before = set(threading.enumerate())
    with Room(InlineHost(), config) as room:
        play(room, 0)
        assert [each.name for each in set(threading.enumerate()) - before] == ["tactics"]
