import pytest
from msgspec.structs import replace

from actors.coach.coach import Coach
from actors.coach.voices import is_short_order
from actors.testing import ENEMY_HOME, HOME, MIDFIELD, started, unit, units
from protocol.advice import Directive
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.coaching import INJECT, CoachCommand, Urgency
from protocol.geometry import Point
from protocol.playbook import Read, Style
from protocol.snapshot import Unknowable
from tests.actors.coach.samples import LATER, VOICES, making, playing, protoss, terran, zerg

P, T, Z = Race.PROTOSS, Race.TERRAN, Race.ZERG
REPLAY = tuple(Unknowable)


def away(number, kind, **fields):
    return units(number, kind, ENEMY_HOME, **fields)


def intruded(now):
    tags = tuple(each.tag for each in now.snapshot.enemy if each.pos == HOME)
    return replace(now, intel=replace(now.intel, intruders=tags))


def reading(now, style, confidence=0.8):
    read = Read(
        "a", "Roach rush", confidence, style=style, counter=Directive(build="SHIELDBATTERY")
    )
    return replace(now, intel=replace(now.intel, read=read))


def first_word(spawn, race, now, voice=VOICES[0]):
    """The first thing that the coach says, if the position stays as it is for a minute."""
    coach = spawn(Coach([voice]))
    coach.receive(started(race))
    for second in range(0, 60, 5):
        coach.receive(replace(now, snapshot=replace(now.snapshot, loop=LATER + loops(second))))
    return next(iter(coach.sent(CoachCommand)), None)


ADVICE = {
    "Build a Pylon now. Supply is 16/17 with no Pylon on the way.": (
        P,
        playing(protoss(), supply_cap=17),
    ),
    "Build a Supply Depot now. You are supply blocked at 16": (T, playing(terran(), supply_cap=16)),
    "Make an Overlord now.": (Z, playing(zerg(), supply_cap=18)),
    "Make a Probe, and keep them coming. No Probe is being made. You have 16 and room for about": (
        P,
        playing(protoss(busy=False)),
    ),
    "Build 3 Gateways. You have 900 minerals and only a Gateway.": (
        P,
        playing(protoss(), minerals=900),
    ),
    "Build 2 Factories.": (T, playing(terran("FACTORY", "THOR", "THOR", "MARINE"), minerals=1500)),
    "Make 6 Marines. You have 700 minerals unspent.": (
        T,
        playing(terran(*["BARRACKS"] * 5), minerals=700),
    ),
    "Build a Hatchery. You have 900 minerals and no Larva": (
        Z,
        playing(zerg(), minerals=900),
    ),
    "Inject a Hatchery. You have 900 minerals and no Larva": (
        Z,
        playing(zerg(), minerals=900, unknowable=REPLAY),
    ),
    "Make 6 Roaches. You have 900 minerals and 6 Larvae unspent.": (
        Z,
        playing(zerg("ROACHWARREN", *["LARVA"] * 6), minerals=900),
    ),
    "Take a new base with a Nexus. You have 26 workers and work for only about 22.": (
        P,
        playing(protoss(), workers=26),
    ),
    "Inject a Hatchery. Your Queens have energy": (Z, playing([*zerg(), unit("QUEEN", energy=70)])),
    "Inject a Hatchery. You have a Queen, and no inject": (Z, playing(zerg(), unknowable=REPLAY)),
    "Drop 2 MULEs. An Orbital is sitting on 160 energy.": (
        T,
        playing([*terran(), unit("ORBITALCOMMAND", energy=160)]),
    ),
    "Drop a MULE. You have called no MULE for 45 s": (T, playing(terran(), unknowable=REPLAY)),
    "Use Chrono Boost on your Nexus.": (P, playing([*protoss(), unit("NEXUS", energy=170)])),
    "Research Stimpack. Your Barracks Tech Lab is idle, and you have 15 Marines.": (
        T,
        playing(terran("BARRACKSTECHLAB", *["MARINE"] * 15)),
    ),
    "Make an Observer. They have a Dark Shrine, and you have no detection.": (
        P,
        playing(protoss("ROBOTICSFACILITY"), enemy=away(1, "DARKSHRINE")),
    ),
    "Build an Engineering Bay for Missile Turrets. They have Dark Templar, and you have only sc": (
        T,
        playing(terran(), enemy=away(1, "DARKTEMPLAR")),
    ),
    "Build a Spore Crawler. Their Banshees may cloak": (
        Z,
        playing(zerg(), enemy=away(1, "BANSHEE")),
    ),
    "Make a Stalker. They have 5 Mutalisks, and you have nothing yet that shoots up.": (
        P,
        playing(protoss(), enemy=away(5, "MUTALISK")),
    ),
    "Make an Immortal. They have 12 Roaches": (
        P,
        playing(protoss("ROBOTICSFACILITY", *["ZEALOT"] * 5), enemy=away(12, "ROACH"), gas=0),
    ),
    "Make a Marine. Their army is worth 800 to your 0.": (
        T,
        playing(terran(), enemy=away(8, "ROACH")),
    ),
    "Build a Shield Battery. It looks like Roach rush.": (
        P,
        reading(playing(protoss()), Style.PRESSURE),
    ),
    "Move out and attack.": (P, playing(protoss("ZEALOT"), supply_used=198, supply_cap=200)),
}

CRISES = {
    "Bring your army to your main! Under attack by 12 Zerglings.": (
        P,
        intruded(
            playing(protoss() + units(4, "ZEALOT", Point(60, 60)), enemy=units(12, "ZERGLING"))
        ),
    ),
    "Make a Marine! Under attack by 4 Roaches.": (
        T,
        intruded(playing(terran(), enemy=units(4, "ROACH"))),
    ),
    "Pull your army back! You are outnumbered, 1,000 to 500.": (
        Z,
        playing(zerg() + units(5, "ROACH", MIDFIELD), enemy=units(20, "MARINE", MIDFIELD)),
    ),
    "Build a Spore Crawler! Cloaked units are in your base.": (
        Z,
        intruded(playing(zerg(), enemy=units(1, "DARKTEMPLAR", hidden=True))),
    ),
}

QUIET = {
    "a sound Protoss": (P, playing(protoss())),
    "a sound Terran": (T, playing(terran())),
    "a sound Zerg": (Z, playing(zerg())),
    "a Pylon on the way": (P, playing([*protoss(), unit("PYLON", progress=0.1)], supply_cap=16)),
    "an Overlord in its egg": (
        Z,
        playing([*zerg(), unit("EGG", orders=making("OVERLORD"))], supply_cap=18),
    ),
    "full bases need no workers": (P, playing(protoss(busy=False), workers=22)),
    "a bank at full supply": (
        P,
        playing(protoss(), minerals=3000, supply_used=200, supply_cap=200),
    ),
    "a base under way": (P, playing([*protoss(), unit("NEXUS", progress=0.2)], workers=26)),
    "an inject running": (
        Z,
        playing([*zerg(), unit("HATCHERY", buffs=(INJECT,))], unknowable=REPLAY),
    ),
    "an Observer out": (P, playing(protoss("OBSERVER"), enemy=away(1, "DARKSHRINE"))),
    "Medivacs are no air threat": (P, playing(protoss(), enemy=away(2, "MEDIVAC"))),
    "a read that is a guess": (P, reading(playing(protoss()), Style.RUSH, confidence=0.3)),
    "a replay has no positions": (
        P,
        playing(protoss("ZEALOT"), supply_used=198, supply_cap=200, unknowable=REPLAY),
    ),
}


@pytest.mark.parametrize("opening", ADVICE)
def test_advice_is_specific_and_has_a_predicate(spawn, opening):
    said = first_word(spawn, *ADVICE[opening])

    assert said.text[: len(opening)] == opening
    assert said.predicate
    assert said.window >= 450


@pytest.mark.parametrize("opening", ADVICE)
def test_the_socratic_voice_asks_for_the_same_thing(spawn, opening):
    told, asked = (first_word(spawn, *ADVICE[opening], voice) for voice in VOICES)

    assert asked.text.endswith("?")
    assert asked.predicate == told.predicate


@pytest.mark.parametrize("voice", VOICES, ids=lambda voice: voice.name)
@pytest.mark.parametrize("text", CRISES)
def test_every_voice_gives_a_short_order_in_a_crisis(spawn, text, voice):
    said = first_word(spawn, *CRISES[text], voice)

    assert (said.urgency, said.text) == (Urgency.CRISIS, text)
    assert is_short_order(said.text)


@pytest.mark.parametrize("case", QUIET)
def test_the_coach_is_quiet(spawn, case):
    assert first_word(spawn, *QUIET[case]) is None


def test_the_window_is_stretched_to_the_time_it_takes_to_save_up(spawn):
    poor, rich = (
        first_word(spawn, P, playing(protoss(), workers=26, minerals=bank)) for bank in (0, 400)
    )

    assert poor.window - rich.window == loops(60 * 400 / 900)
