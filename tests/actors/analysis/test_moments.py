import pytest
from msgspec.structs import replace

from actors.analysis.moments import MomentDetector
from actors.plugins.scouting import Scouting
from actors.testing import ENEMY_HOME, GAME, HOME, MIDFIELD, snapshot, started, unit, units
from protocol.clock import TICK_LOOPS, loops
from protocol.geometry import Point
from protocol.moments import Moment, Phase
from protocol.moments import MomentKind as Kind
from protocol.plan import Plan
from protocol.playbook import Read
from protocol.snapshot import Order, Score, Unknowable
from protocol.tick import Situation, Turn

NEXUS = unit("NEXUS", ideal_harvesters=16)


class Game:
    """Scouting and the detector, shown one position after another."""

    def __init__(self, detector):
        self.detector, self.scouting, self.loop = detector, Scouting(started()), loops(90)
        detector.receive(started())

    def shows(self, seconds=1, *, own=(), plan=None, read=None, dead=(), **fields):
        end, dead = self.loop + loops(seconds), [each.tag for each in dead]
        while self.loop < end:
            state = snapshot(self.loop, own=[NEXUS, *own], dead=dead, **{"supply_cap": 99} | fields)
            intel = replace(self.scouting.play(Turn(state, game=GAME)), read=read or Read())
            self.detector.receive(Situation(state, intel, plan or Plan(), game=GAME))
            self.loop, dead = self.loop + TICK_LOOPS, []

    def said(self, kind):
        return [each.text for each in self.detector.sent(Moment) if each.kind is kind]


@pytest.fixture
def game(spawn):
    return Game(spawn(MomentDetector()))


def test_a_quiet_game_has_no_moments(game):
    game.shows(60, own=units(12, "PROBE"))

    assert game.detector.sent(Moment) == []


def test_first_contact_happens_once(game):
    game.shows(enemy=[unit("OVERLORD", MIDFIELD)])
    game.shows(30)
    game.shows(enemy=[unit("DRONE", MIDFIELD)])

    assert game.said(Kind.FIRST_CONTACT) == ["First sight of the enemy: an Overlord."]


def test_an_attack_that_ebbs_and_flows_is_one_attack_and_a_later_one_is_another(game):
    lings = units(6, "ZERGLING", HOME)
    for _ in range(3):
        game.shows(2, enemy=lings)
        game.shows(5)
    assert game.said(Kind.BASE_UNDER_ATTACK) == ["Our base is under attack by 6 Zerglings."]

    game.shows(20)
    game.shows(enemy=lings)
    assert len(game.said(Kind.BASE_UNDER_ATTACK)) == 2


@pytest.mark.parametrize(
    "visitors",
    [[unit("DRONE")], [unit("OVERLORD")], units(4, "PHOENIX", hallucination=True)],
    ids=["a scouting worker", "an overlord", "hallucinations"],
)
def test_a_harmless_visit_is_no_attack(game, visitors):
    game.shows(5, enemy=visitors)

    assert game.said(Kind.BASE_UNDER_ATTACK) == []


def test_a_battle_starts_on_contact_and_ends_with_what_it_cost(game):
    ours, theirs = units(5, "STALKER", MIDFIELD), units(6, "ROACH", MIDFIELD)
    game.shows(own=ours, score=Score(killed=100))

    game.shows(5, own=ours, enemy=theirs, score=Score(killed=100))
    game.shows(10, own=ours[1:], dead=[*theirs, ours[0]], score=Score(killed=700, lost=175))

    assert game.said(Kind.BATTLE_STARTED) == ["A battle has begun."]
    assert game.said(Kind.BATTLE_ENDED) == ["The battle is over: we killed 600 and lost 175."]


def test_a_skirmish_is_no_battle(game):
    game.shows(5, own=units(9, "STALKER", MIDFIELD), enemy=units(2, "ZERGLING", MIDFIELD))

    assert game.said(Kind.BATTLE_STARTED) == []


def test_a_building_is_lost_only_if_it_died(game):
    gateway, pylon = unit("GATEWAY"), unit("PYLON")
    game.shows(own=[gateway, pylon])

    game.shows(own=[pylon])
    game.shows(dead=[pylon])

    assert game.said(Kind.BUILDING_LOST) == ["Lost a Pylon."]


def test_three_dead_workers_make_a_raid(game):
    probes = units(6, "PROBE")
    game.shows(own=probes)

    game.shows(own=probes[2:], dead=probes[:2])
    assert game.said(Kind.WORKERS_LOST) == []

    game.shows(own=probes[3:], dead=probes[2:3])
    game.shows(40, own=probes[4:], dead=probes[3:4])
    assert game.said(Kind.WORKERS_LOST) == ["Lost 3 workers."]


def test_a_scout_is_one_that_died_alone_near_their_base(game):
    at_home, abroad = unit("PROBE"), unit("PROBE", ENEMY_HOME)
    game.shows(own=[at_home, abroad])

    game.shows(5, dead=[at_home, abroad])

    assert game.said(Kind.SCOUT_LOST) == ["Lost our scouting Probe."]


def test_a_supply_block_must_last_and_is_then_told_once(game):
    game.shows(1, supply_used=31, supply_cap=31)
    game.shows(10, supply_used=31, supply_cap=47)
    assert game.said(Kind.SUPPLY_BLOCK) == []

    game.shows(30, supply_used=47, supply_cap=47)
    assert game.said(Kind.SUPPLY_BLOCK) == ["Supply blocked at 47/47."]


def test_neither_the_opening_cap_nor_a_full_army_is_a_supply_block(game):
    game.loop = 0
    game.shows(20, supply_used=15, supply_cap=15)
    game.shows(20, supply_used=200, supply_cap=200)

    assert game.said(Kind.SUPPLY_BLOCK) == []


@pytest.mark.parametrize(
    ("own", "warnings"),
    [
        ([], 1),
        ([unit("PYLON", progress=0.3)], 0),
        ([unit("PROBE", orders=(Order("PROTOSSBUILD_PYLON", MIDFIELD),))], 0),
    ],
)
def test_a_block_is_imminent_only_with_no_supply_on_the_way(game, own, warnings):
    game.shows(10, own=own, supply_used=29, supply_cap=31)

    assert len(game.said(Kind.SUPPLY_BLOCK_IMMINENT)) == warnings


def test_a_bank_is_unspent_if_it_lasts_and_could_be_spent(game):
    game.shows(5, minerals=900)
    game.shows(20, minerals=900, supply_used=198, supply_cap=200)
    assert game.said(Kind.UNSPENT_BANK) == []

    game.shows(40, minerals=900)
    assert game.said(Kind.UNSPENT_BANK) == ["900 minerals are unspent."]


def test_bases_are_saturated_unless_another_is_on_its_way(game):
    game.shows(10, workers=17, own=[unit("NEXUS", MIDFIELD, progress=0.5)])
    assert game.said(Kind.BASES_SATURATED) == []

    game.shows(30, workers=17)
    assert game.said(Kind.BASES_SATURATED) == ["Our bases are full with 17 workers."]


def test_each_piece_of_tech_is_news_once_and_basics_never(game):
    base = [unit(kind, ENEMY_HOME) for kind in ("HATCHERY", "EXTRACTOR", "ZERGLING", "SPIRE")]
    game.shows(enemy=base)
    game.shows()
    game.shows(enemy=base)

    assert game.said(Kind.ENEMY_TECH_SEEN) == ["The enemy has a Spire."]


def test_an_expansion_is_a_town_hall_somewhere_new_however_often_its_tag_changes(game):
    for _ in range(2):
        game.shows(enemy=[unit("HATCHERY", ENEMY_HOME), unit("HATCHERY", Point(105.5, 130.5))])

    assert game.said(Kind.ENEMY_EXPANSION) == ["The enemy has expanded."]


def test_an_army_shifts_when_another_unit_clearly_leads_it(game):
    game.shows(enemy=units(8, "ROACH", ENEMY_HOME))
    game.shows(enemy=units(5, "MUTALISK", ENEMY_HOME))
    assert game.said(Kind.ARMY_SHIFT) == []

    game.shows(enemy=units(5, "MUTALISK", ENEMY_HOME))
    assert game.said(Kind.ARMY_SHIFT) == ["Their army has shifted from Roaches to Mutalisks."]


def test_a_change_of_plan_is_a_transition_but_the_first_plan_is_not(game):
    game.shows()
    for name in ("robo: opening", "robo: two bases", "sky: fleet"):
        game.shows(plan=Plan(name))

    assert game.said(Kind.STRATEGY_TRANSITION) == [
        "Our plan moves from opening to two bases.",
        "Our plan moves from two bases to sky: fleet.",
    ]


def test_a_read_is_news_once_it_is_confident(game):
    for confidence in (0.3, 0.8, 0.9):
        game.shows(read=Read("roach_rush", "Roach rush", confidence, response="Wall off."))

    assert game.said(Kind.OPPONENT_READ) == ["Roach rush, 80%: Wall off."]


def test_phases_follow_the_clock_and_later_moments_carry_them(game):
    for minute in (5, 6, 12):
        game.loop = loops(60 * minute)
        game.shows()

    assert [each.phase for each in game.detector.sent(Moment)] == [Phase.MID_GAME, Phase.LATE_GAME]


def test_what_a_replay_cannot_know_stays_silent(game):
    game.shows(5, own=units(5, "STALKER"), enemy=units(9, "ROACH"), unknowable=tuple(Unknowable))

    assert game.detector.sent(Moment) == []
