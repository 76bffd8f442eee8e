import pytest
from msgspec.structs import replace

from actors.config.folder import PACKAGED
from actors.opponent.archetype_figures import UNMEASURED
from actors.opponent.build_tracker import BuildTracker
from actors.opponent.classifier_models import load_classifiers, playbook_in
from actors.opponent.llm_classifier import ClassifyReply, ClassifyRequest, LlmClassifier
from actors.opponent.reader import OpponentReader
from actors.plugins.scouting import Scouting
from actors.room import Room
from actors.runtime import InlineHost
from actors.testing import ENEMY_HOME, GAME, HOME, says, situation, snapshot, started, unit, units
from actors.wiring import RoomConfig
from protocol.catalogue import UNITS, Race
from protocol.clock import loops
from protocol.consultation import Answered, Waiting
from protocol.geometry import Point
from protocol.llm import Completion, Fault, Prompt
from protocol.playbook import OpponentRead, Tier
from protocol.tick import Situation, Stage
from tests.actors.advisors.samples import advisor, load_advisors

WARREN = unit("ROACHWARREN", Point(124.5, 124.5))
PROXIES = [unit("BARRACKS", Point(HOME.x + 30, y)) for y in (50.5, 54.5)]
# What every Protoss has at 2:00, which leaves the classifier in doubt.
NOTHING_SPECIAL = [unit("GATEWAY", Point(120.5, 120.5)), unit("ASSIMILATOR", Point(137.5, 130.5))]


@pytest.fixture
def reader(spawn):
    def reader(against, *, workers=12):
        harness = spawn(OpponentReader(load_classifiers()))
        harness.receive(started(against=against), situation(0, workers=workers))
        return harness

    return reader


def last_read(harness):
    return harness.sent(OpponentRead)[-1].read


def test_a_tell_names_the_build_with_its_counter_and_what_follows(reader):
    harness = reader(Race.ZERG)
    harness.receive(situation(loops(160), enemy=[WARREN]), situation(loops(165), enemy=[WARREN]))

    read = harness.only(OpponentRead).read
    assert str(read).startswith("Roach rush, ")
    assert str(read).endswith("%: Shield Battery at the natural, then an Immortal.")
    assert read.tier is Tier.RULES
    assert (read.counter.build, read.counter.units) == ("SHIELDBATTERY", ("IMMORTAL",))
    assert read.next.archetype.startswith("zerg_")
    assert 0 < read.next.odds < 1
    assert read.next.counter == playbook_in()[read.next.archetype].counters[Race.PROTOSS].directive


def test_strong_and_weak_builds_are_told_as_units():
    playbook = playbook_in()

    strong, weak = playbook.strong_and_weak(playbook["protoss_skytoss"].counters[Race.ZERG])

    assert ("HYDRALISK" in strong, weak) == (True, ("ROACH",))


def test_the_classifier_answers_where_no_tell_fires(reader):
    harness = reader(Race.TERRAN)
    base = [unit("COMMANDCENTER", Point(105.5, 130.5)), unit("FACTORY", Point(120.5, 120.5))]
    harness.receive(situation(loops(175), enemy=base))
    harness.receive(situation(loops(205), enemy=[unit("WIDOWMINE")]))
    harness.receive(situation(loops(245), enemy=[unit("MEDIVAC")]))
    read = last_read(harness)
    assert (read.archetype, read.tier, read.confident) == ("terran_mine_drop", Tier.ONNX, True)


def test_workers_and_the_main_are_too_little_for_a_read(reader):
    harness = reader(Race.ZERG)
    seen = [unit("HATCHERY", ENEMY_HOME), unit("OVERLORD"), *units(14, "DRONE")]
    harness.receive(situation(loops(240), enemy=seen))
    assert harness.sent(OpponentRead) == harness.sent(ClassifyRequest) == []


def test_a_read_outlasts_its_phase_by_a_minute_at_most(reader):
    harness = reader(Race.ZERG)
    harness.receive(situation(loops(160), enemy=[WARREN]), situation(loops(400)))
    assert last_read(harness).archetype == "zerg_roach_rush"
    harness.receive(situation(loops(430)))
    assert str(last_read(harness)) == "Unknown: too little seen."


def test_a_random_opponent_is_read_once_their_race_is_seen(reader):
    harness = reader(Race.UNKNOWN)
    now = situation(loops(80), enemy=PROXIES)
    harness.receive(replace(now, intel=replace(now.intel, enemy_race=Race.TERRAN)))
    assert last_read(harness).archetype == "terran_proxy_barracks"


def test_with_eight_workers_a_tell_is_timed_by_resources_and_taken_on_trust(reader):
    usual, slower = reader(Race.ZERG), reader(Race.ZERG, workers=8)
    for harness in (usual, slower):
        harness.receive(situation(loops(215), enemy=[WARREN]))  # Begun at 2:56.
    read = last_read(slower)
    assert (read.archetype, read.confidence) == ("zerg_roach_rush", UNMEASURED)
    assert read.because.endswith("on a 12-worker clock")
    assert not any(each.read.tier is Tier.RULES for each in usual.sent(OpponentRead))


def test_with_eight_workers_a_proxy_is_as_sure_a_sign_as_ever(reader):
    usual, slower = reader(Race.TERRAN), reader(Race.TERRAN, workers=8)
    for harness in (usual, slower):
        harness.receive(situation(loops(200), enemy=PROXIES))
    assert last_read(slower) == last_read(usual)
    assert last_read(slower).confident


def test_a_structure_is_noted_once_through_fog_and_flight_and_dated_by_its_progress():
    tracker = BuildTracker(Race.TERRAN, started().map)
    barracks = unit("BARRACKS", Point(120.5, 120.5), progress=0.5)
    fogged = unit("BARRACKS", barracks.pos, fogged=True)
    flown = replace(barracks, kind="BARRACKSFLYING", pos=HOME, progress=1)
    for loop, seen in enumerate((barracks, fogged, flown), 2000):
        tracker.note(situation(loop, enemy=[seen, unit("ORBITALCOMMAND", ENEMY_HOME)]))
    assert tracker.observed.loops == {
        "BARRACKS": [2000 - UNITS["BARRACKS"].build_loops // 2],
        "COMMANDCENTER": [0],
        "ORBITALCOMMAND": [2000],
    }


def test_an_opinion_settles_a_doubt_until_a_tell_overrules_it(reader):
    harness = reader(Race.PROTOSS)
    harness.receive(situation(loops(125), enemy=NOTHING_SPECIAL), situation(loops(130)))
    doubt = harness.only(ClassifyRequest)
    assert not last_read(harness).confident

    harness.receive(ClassifyReply(doubt.loop, "protoss_one_base", "No natural.", game=GAME))
    harness.receive(situation(loops(131)))
    read = last_read(harness)
    assert (read.archetype, read.tier, read.confident) == ("protoss_one_base", Tier.MODEL, True)

    harness.receive(situation(loops(140), enemy=[unit("PHOTONCANNON", HOME)]))
    assert last_read(harness).archetype == "protoss_cannon_rush"


def test_an_old_opinion_is_dropped(reader):
    harness = reader(Race.PROTOSS)
    harness.receive(ClassifyReply(loops(20), "protoss_one_base", "No natural.", game=GAME))
    harness.receive(situation(loops(125), enemy=NOTHING_SPECIAL))
    assert last_read(harness).tier is Tier.ONNX


@pytest.mark.parametrize(
    ("text", "fault", "expected"),
    [
        ('{"archetype": " Protoss_One_Base", "why": "x"}', None, ["protoss_one_base"]),
        ('{"archetype": "zerg_roach_rush", "why": "x"}', None, []),
        ('{"archetype": "unknown", "why": "x"}', None, []),
        ("it timed out", Fault.TIMEOUT, []),
    ],
)
def test_the_analyst_passes_on_only_a_possible_answer(spawn, model_server, text, fault, expected):
    harness = spawn(LlmClassifier(load_classifiers().playbook, model_server.model()))
    doubt = ClassifyRequest(3000, Race.PROTOSS, Race.ZERG, ("1x Gateway",), game=GAME)
    harness.receive(doubt, replace(doubt, loop=3100))
    assert "200 characters" in harness.only(Prompt).system
    harness.receive(Completion(harness.only(Prompt).id, text, fault, game=GAME))
    assert [opinion.archetype for opinion in harness.sent(ClassifyReply)] == expected
    assert [each.questions for each in harness.sent(Waiting)] == [1, 0]


def play(room_config, against, enemy, seconds, kind):
    heard, own = [], [*units(2, "NEXUS"), *units(12, "PROBE")]
    with Room(InlineHost(latency=lambda _: 1), room_config) as room:
        room.subscribe(kind, heard.append)
        room.start(started(against=against))
        for loop in (0, *range(loops(seconds), loops(seconds + 40), 11)):
            room.tick(snapshot(loop, own=own, enemy=enemy if loop else []))
            room.pace()
    return heard


def directives(advisors, classifiers):
    room_config = RoomConfig(
        plugins={Stage.SCOUTING: Scouting}, advisors=advisors, classifiers=classifiers
    )
    answers = play(room_config, Race.ZERG, [WARREN], 160, Answered)
    return [answer.advice.directive for answer in answers if answer.advice]


def test_in_a_room_the_read_becomes_the_advisors_directive():
    countering = advisor(rules=[{"then": {"counter": True}, "why": "The known answer."}])

    given = directives([countering], load_classifiers())

    assert any(each.build == "SHIELDBATTERY" and "IMMORTAL" in each.units for each in given)


def test_the_measured_advisor_meets_a_roach_rush_only_once_it_is_read():
    measured = [each for each in load_advisors(PACKAGED / "advisors") if each.is_strict]

    assert any("IMMORTAL" in each.units for each in directives(measured, load_classifiers()))
    assert {each.units for each in directives(measured, None)} == {()}


def test_in_a_room_the_models_read_arrives_on_a_later_tick(model_server):
    model_server.usually = says({"archetype": "protoss_one_base", "why": "No natural."})
    model = model_server.model()
    room_config = RoomConfig(
        plugins={Stage.SCOUTING: Scouting}, model=model, classifiers=load_classifiers()
    )

    situations = play(room_config, Race.PROTOSS, NOTHING_SPECIAL, 125, Situation)

    tiers = [each.intel.read.tier for each in situations]
    assert list(dict.fromkeys(tiers)) == [Tier.NONE, Tier.ONNX, Tier.MODEL]
    assert "1x Gateway" in model_server.requests[-1].text
