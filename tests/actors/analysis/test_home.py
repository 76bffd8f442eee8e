from msgspec.structs import replace

from actors.analysis.home import fight_at_home, static_defence
from actors.testing import HOME, MIDFIELD, situation, unit, units
from protocol.clock import loops
from protocol.intel import Casualty, Intel

NOW = loops(300)


def after_losing(number, kind, at=HOME, *, ago=0, own=("HATCHERY",), before=()):
    fallen = (*before, *[Casualty(kind, at, NOW - loops(ago), ours=True)] * number)
    return fight_at_home(situation(NOW, own=[*map(unit, own)], intel=Intel(casualties=fallen)))


def test_intruders_are_a_fight_at_home_but_a_lone_reaper_is_not():
    for kind, number, expected in (("ROACH", 4, True), ("REAPER", 1, False)):
        now = situation(NOW, own=[unit("NEXUS")], enemy=units(number, kind))
        tags = tuple(each.tag for each in now.snapshot.enemy)
        assert bool(fight_at_home(replace(now, intel=Intel(intruders=tags)))) is expected


def test_losses_show_a_fight_only_if_they_are_recent_and_at_a_base():
    assert len(after_losing(6, "DRONE").lost) == 6
    assert not after_losing(1, "DRONE")
    assert not after_losing(6, "DRONE", ago=30)
    assert not after_losing(6, "ROACH", MIDFIELD)


def test_the_fight_goes_on_where_a_town_hall_has_fallen():
    razed = Casualty("HATCHERY", MIDFIELD, NOW - loops(30), ours=True)
    assert after_losing(3, "ROACH", MIDFIELD, before=[razed]).place == MIDFIELD


def test_static_defence_is_what_shoots_or_heals_near_the_place():
    kinds = ("PLANETARYFORTRESS", "BUNKER", "SENSORTOWER", "BARRACKS", "MARINE")
    pieces = [*map(unit, kinds), unit("MISSILETURRET", MIDFIELD)]
    assert tuple(each.kind for each in static_defence(pieces, HOME, 15)) == kinds[:2]
