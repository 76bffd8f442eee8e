import pytest

from actors.analysis.features import features_of
from actors.analysis.history import GameHistory
from actors.analysis.summary import summarise
from actors.testing import ENEMY_HOME, MIDFIELD, moment, situation, started, unit, units
from protocol.advice import Directive
from protocol.clock import loops
from protocol.features import Temper
from protocol.intel import Casualty, Intel, Sighting
from protocol.moments import MomentKind, Phase
from protocol.playbook import Read, Style


def features(loop=0, **fields):
    return features_of(situation(loop, **fields), moment())


def test_shares_are_of_the_armys_value():
    seen = features(
        own=[*units(7, "ZEALOT"), *units(4, "STALKER")],
        enemy=[*units(6, "ROACH", ENEMY_HOME), unit("MUTALISK", ENEMY_HOME)],
    )

    assert (seen.army_supply, seen.anti_air_share) == (22, 0.5)
    assert (seen.enemy_air_share, seen.enemy_armored_share) == (0.25, 0.75)
    assert seen.army_ratio == (1400 + 200) / (800 + 200)


def test_the_odds_know_what_the_ratio_of_values_does_not():
    seen = features(own=units(20, "ZEALOT"), enemy=units(2, "MUTALISK", ENEMY_HOME))

    assert seen.odds < 1 < seen.army_ratio
    assert features().odds == 1


def test_the_trade_and_the_age_of_what_we_know():
    ages = (loops(10), loops(40), loops(50))
    intel = Intel(
        sightings=tuple(Sighting(n, "ROACH", MIDFIELD, 2000 - age) for n, age in enumerate(ages)),
        casualties=(Casualty("ZEALOT", MIDFIELD, 1, True), Casualty("QUEEN", MIDFIELD, 1, False)),
    )

    seen = features(2000, intel=intel)

    assert (seen.trade, round(seen.enemy_army_age)) == (50, 40)
    assert round(features(loops(100)).enemy_army_age) == 100


def test_the_weak_share_is_of_a_confident_read():
    own = [*units(7, "ZEALOT"), *units(4, "STALKER")]
    sure, unsure = (Intel(read=Read(confidence=each, weak=("STALKER",))) for each in (0.9, 0.1))

    assert features(own=own, intel=sure).weak_share == 0.5
    assert features(own=own, intel=unsure).weak_share == 0


def test_the_air_share_counts_only_flyers_that_can_shoot():
    armed = "CARRIER ORACLE VOIDRAY BATTLECRUISER LIBERATORAG BROODLORD CORRUPTOR"
    others = "MEDIVAC RAVEN VIPER OVERLORD OVERSEER OBSERVER WARPPRISM VIKINGASSAULT COLOSSUS"

    assert {features(enemy=[unit(kind)]).enemy_air_share for kind in armed.split()} == {1}
    assert features(enemy=[unit(kind) for kind in others.split()]).enemy_air_share == 0


def test_the_fight_ratio_counts_only_those_who_are_there():
    seen = features(
        own=[*units(20, "ZEALOT"), *units(2, "ZEALOT", MIDFIELD)], enemy=units(6, "ROACH", MIDFIELD)
    )

    assert seen.fight_ratio == 0.5
    assert seen.army_ratio == 3


@pytest.mark.parametrize(
    ("fields", "temper"),
    [
        ({}, Temper.EVEN),
        ({"enemy": units(8, "ROACH", ENEMY_HOME)}, Temper.AGGRESSIVE),
        ({"enemy": units(3, "HATCHERY", ENEMY_HOME)}, Temper.GREEDY),
        ({"intel": Intel(last_attacked=loops(100))}, Temper.AGGRESSIVE),
        ({"intel": Intel(last_attacked=loops(30))}, Temper.EVEN),
        ({"intel": Intel(read=Read("pool", confidence=0.9, style=Style.RUSH))}, Temper.AGGRESSIVE),
        ({"intel": Intel(read=Read("pool", confidence=0.2, style=Style.RUSH))}, Temper.EVEN),
    ],
)
def test_the_enemys_temper_follows_what_we_have_seen(fields, temper):
    assert features(loops(120), own=[unit("NEXUS")], **fields).enemy_temper is temper


def test_a_guess_at_their_build_is_not_acted_on():
    guess = Read("pool", confidence=0.2, counter=Directive(build="FORGE"))

    seen = features(intel=Intel(read=guess))

    assert (seen.enemy_archetype, seen.counter) == ("unknown", Directive())


def test_the_summary_tells_the_position_and_the_story_in_a_few_lines():
    arc = GameHistory()
    arc.add(moment(MomentKind.BASE_UNDER_ATTACK, loops(200), "Lings."))
    arc.add(moment(MomentKind.PHASE_CHANGE, loops(360), "Mid game.", phase=Phase.MID_GAME))
    now = situation(
        loops(400),
        minerals=350,
        own=[unit("NEXUS"), unit("FORGE", progress=0.5), *units(3, "STALKER")],
        enemy=units(2, "ROACH", ENEMY_HOME),
    )

    lines = summarise(started(), now, arc).splitlines()

    assert {
        "Bank: 350 minerals, 0 gas",
        "Army (value 525): 3x STALKER",
        "Building: 1x FORGE",
        "Enemy army seen (value 200): 2x ROACH",
        "So far: opening (attacks on us 1); mid game (quiet)",
        "Lately: 3:20 Lings. | 6:00 Mid game.",
    } <= set(lines)
    assert len(lines) < 15
