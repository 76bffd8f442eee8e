"""The coach minds the fight at home, static defence, and what is already there."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from actors.coach.coach import Coach
from actors.coach.predicates import fulfilment
from actors.coach.progress import Tracker
from actors.room import Room
from actors.runtime import InlineHost
from actors.testing import GAME, MIDFIELD, snapshot, started, unit, units
from bot.review.advice import coach_room_config
from protocol.advice import Directive
from protocol.clock import TICK_LOOPS, loops
from protocol.coaching import CoachCommand, Kills, Outcome, Resolution, Topic, Urgency
from protocol.geometry import Point
from protocol.observation import snapshot_of, start_of
from protocol.playbook import Read, Style
from protocol.snapshot import Resource, Score
from sc2sim.maps.recording import read_recording
from tests.actors.coach.samples import LATER, VOICES, making, playing, protoss, terran, zerg
from tests.actors.coach.test_rules import REPLAY, P, T, Z, away, first_word, intruded

NATURAL, THEIR_NATURAL = Point(55.5, 30.5), Point(105.5, 130.5)
MAXED = {"supply_used": 198, "supply_cap": 200}
FIELDS = [Resource(y, Point(24, y), geyser=False, remaining=900) for y in (30, 60)]


def against_mines(own, answer="OVERSEER", **fields):
    read = Read("mine", "Bio mine", 0.9, style=Style.PRESSURE, counter=Directive(units=(answer,)))
    read = replace(read, **fields)
    now = playing(own, minerals=450, gas=450)
    return replace(now, intel=replace(now.intel, read=read))


def raided(own, enemy, **fields):
    return intruded(playing(own, enemy=enemy, **fields))


SAYS = {
    "Defend your main! Under attack by 12 Roaches.": (
        P,
        raided(protoss(*["IMMORTAL"] * 6), units(12, "ROACH")),
    ),
    "Run your workers to your natural! Under attack by 12 Roaches.": (
        P,
        raided([*protoss(), unit("NEXUS", NATURAL)], units(12, "ROACH"), minerals=0),
    ),
    "Fight for your main with your workers! Under attack by 12 Drones.": (
        P,
        raided(protoss(), units(12, "DRONE"), minerals=0),
    ),
    "Make a Stalker! Under attack by 2 Mutalisks.": (
        P,
        raided(protoss(*["ZEALOT"] * 9), units(2, "MUTALISK")),
    ),
    "Make a Marine! Under attack by 7 Mutalisks and 12 Zerglings.": (
        T,
        raided(terran("FACTORY", "HELLION"), units(7, "MUTALISK") + units(12, "ZERGLING"), gas=0),
    ),
    "Make a Zealot! Under attack by 10 Zerglings.": (
        P,
        raided(protoss() + units(4, "PHOTONCANNON", progress=0.2), units(10, "ZERGLING"), gas=0),
    ),
    "Scan your main! Cloaked units are in your base.": (
        T,
        raided(
            [*terran("RAVEN"), unit("ORBITALCOMMAND", energy=60)],
            units(1, "DARKTEMPLAR", hidden=True),
        ),
    ),
    "Bring your Observer to your main! Cloaked units are in your base.": (
        P,
        raided([*protoss(), unit("OBSERVER", MIDFIELD)], units(1, "DARKTEMPLAR", hidden=True)),
    ),
    "Pull your army back! You are fighting 12 Photon Cannons.": (
        T,
        playing(
            terran() + units(12, "MARINE", MIDFIELD), enemy=units(12, "PHOTONCANNON", MIDFIELD)
        ),
    ),
    "Attack a less guarded base. You are at 198 supply: waiting only helps them. "
    "Their nearest base has 33 Photon Cannons.": (
        T,
        playing(
            terran(*["MARINE"] * 100),
            enemy=[unit("NEXUS", THEIR_NATURAL), *units(33, "PHOTONCANNON", THEIR_NATURAL)],
            **MAXED,
        ),
    ),
    "Make a Siege Tank. They have 33 Photon Cannons, and little in your army answers them.": (
        T,
        playing(terran("FACTORY", "FACTORYTECHLAB"), enemy=away(33, "PHOTONCANNON")),
    ),
    "Morph an Overseer. It looks like Bio mine.": (
        Z,
        against_mines(zerg("LAIR", *["OVERLORD"] * 8)),
    ),
    "Fly your spare Orbital Command to a new base. "
    "You have 26 workers and work for only about 22.": (
        T,
        playing([*terran(), unit("ORBITALCOMMAND", NATURAL)], workers=26, resources=FIELDS),
    ),
}

NEVER = {
    "Depots that cannot be paid for": (
        Topic.SUPPLY,
        T,
        playing(terran(), supply_cap=8, minerals=20, score=Score(50)),
    ),
    "workers during a fight": (
        Topic.WORKERS,
        P,
        raided(protoss("IMMORTAL", "IMMORTAL", busy=False), units(3, "ROACH")),
    ),
    "a counter during a fight": (
        Topic.COUNTER,
        P,
        raided(protoss("ROBOTICSFACILITY", *["ZEALOT"] * 30), units(12, "ROACH")),
    ),
    "an alarm for what Cannons hold": (
        Topic.DEFEND,
        P,
        raided(protoss(*["PHOTONCANNON"] * 4), units(8, "ZERGLING")),
    ),
    "an alarm for what a Planetary holds": (
        Topic.DEFEND,
        T,
        raided(terran("PLANETARYFORTRESS"), units(8, "ZERGLING")),
    ),
    "an attack into Cannons": (
        Topic.ATTACK,
        T,
        playing(terran(*["MARINE"] * 100), enemy=away(33, "PHOTONCANNON"), **MAXED),
    ),
    "a ground army's retreat from Turrets": (
        Topic.RETREAT,
        Z,
        playing(zerg() + units(5, "ROACH", MIDFIELD), enemy=units(12, "MISSILETURRET", MIDFIELD)),
    ),
    "an answer to greed": (
        Topic.READ,
        Z,
        against_mines(zerg("LAIR", *["OVERLORD"] * 8), style=Style.GREEDY),
    ),
    "one cheap unit for a read": (Topic.READ, T, against_mines(terran(), "MARINE")),
    "a second Overseer": (Topic.READ, Z, against_mines(zerg("LAIR", "OVERSEER"))),
    "an Overseer that is morphing": (
        Topic.READ,
        Z,
        against_mines([*zerg("LAIR"), unit("OVERLORD", orders=making("OVERSEER"))]),
    ),
    "injects or Queens with no Pool": (
        Topic.MACRO,
        Z,
        playing([unit("HATCHERY"), *units(14, "DRONE")], minerals=1200, unknowable=REPLAY),
    ),
    "an Orbital from a Planetary": (
        Topic.MACRO,
        T,
        playing([unit("PLANETARYFORTRESS"), unit("BARRACKS"), unit("SUPPLYDEPOT")]),
    ),
}


def all_said(spawn, race, now, seconds=120):
    """What a player who does nothing hears."""
    coach, heard = spawn(Coach([VOICES[0]])), 0
    coach.receive(started(race))
    for loop in range(LATER, LATER + loops(seconds), loops(5)):
        coach.receive(replace(now, snapshot=replace(now.snapshot, loop=loop)))
        for said in coach.sent(CoachCommand)[heard:]:
            coach.receive(Resolution(said, Outcome.CHALLENGED, loop, "", game=GAME))
            heard += 1
    return coach.sent(CoachCommand)


@pytest.mark.parametrize("text", SAYS)
def test_the_coach_says(spawn, text):
    said = first_word(spawn, *SAYS[text])
    assert said.text == text
    assert said.facts


@pytest.mark.parametrize("case", NEVER)
def test_the_coach_never_advises(spawn, case):
    topic, race, now = NEVER[case]
    assert topic not in [said.topic for said in all_said(spawn, race, now)]


def test_a_suggestion_that_is_twice_passed_over_is_dropped(spawn):
    now = playing(terran("BARRACKSTECHLAB", *["MARINE"] * 15))
    assert [said.topic for said in all_said(spawn, T, now, 900)] == [Topic.UPGRADE] * 2


def test_the_answer_to_a_read_is_not_repeated_once_passed_over(spawn):
    said = all_said(spawn, Z, against_mines(zerg("LAIR")), 900)
    assert [each.topic for each in said].count(Topic.READ) == 1


def test_a_pile_of_minerals_is_not_spent_on_what_needs_gas(spawn):
    mech = terran(*["FACTORY", "FACTORYTECHLAB", "THOR"] * 3, "ARMORY", *["STARPORT"] * 9)
    assert "Make 3 Hellions" in first_word(spawn, T, playing(mech, minerals=2300, gas=200)).text


def test_a_crisis_that_goes_unheeded_is_raised_again_within_40_seconds(spawn):
    said = all_said(spawn, T, raided(terran(), units(4, "ROACH")), 200)
    assert max(b.loop - a.loop for a, b in pairwise(said)) <= loops(40)
    assert len(said) == 5


def test_an_order_to_defend_is_met_by_kills():
    before, after = (Tracker().see(snapshot(score=Score(killed=worth))) for worth in (500, 650))
    assert fulfilment(Kills(300), before, after) == 0.5


@pytest.mark.parametrize("scene", ["Equilibrium513AIE", "PylonAIE_v4", "TorchesAIE_v4"])
def test_a_real_army_in_our_base_is_a_crisis_at_once_and_all_else_waits(shared_data, scene):
    data, info, frame = read_recording(shared_data / "scenes" / f"{scene}.sc2rec")
    said = []
    with Room(InlineHost(), coach_room_config()) as room:
        room.subscribe(CoachCommand, said.append)
        start, state = (
            start_of(data, info, frame, game=room.game),
            snapshot_of(frame, game=room.game),
        )
        room.start(start)
        army = [each for each in state.enemy if each.type.category == "army"]
        inside = tuple(replace(each, pos=start.map.start) for each in army)
        for loop in range(LATER, LATER + loops(40), 2 * TICK_LOOPS):
            room.tick(
                replace(state, loop=loop, enemy=inside, minerals=2000, gas=2000, supply_cap=200)
            )
            room.pace()

    assert len(inside) >= 40
    assert said[0].loop <= LATER + loops(2)
    assert Topic.DEFEND in [each.topic for each in said if each.loop <= LATER + loops(8)]
    assert said[0].urgency is Urgency.CRISIS
    assert {each.topic for each in said} <= {Topic.DEFEND, Topic.DETECTION, Topic.SPEND}


def test_ten_larvae_are_to_be_spent_however_many_hatcheries_there_are(spawn):
    own = zerg(*["HATCHERY"] * 5, *["QUEEN"] * 2, *["LARVA"] * 10)
    said = first_word(spawn, Z, playing(own, minerals=1300, unknowable=REPLAY))
    assert "10 Larvae unspent" in said.text
