import pytest

from protocol.catalogue import UNITS, UPGRADES, Category, Race, patch_of
from sc2sim.battles import Army, Battle, fight, parse_army


def margin(first, second, **options):
    ours, theirs = fight((parse_army(first), parse_army(second)), runs=4, **options).lost_share
    return theirs - ours


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("8 roach", "6 roach"),
        ("10 marine, 2/2", "10 marine"),
        ("4 immortal", "9 stalker"),
        ("5 hellion", "20 zergling"),
        ("3 mutalisk", "6 zealot"),
    ],
)
def test_numbers_upgrades_and_counters_tell_from_either_side(winner, loser):
    assert margin(winner, loser) > 0.1
    assert margin(loser, winner) < -0.1


def test_the_patch_changes_the_fight():
    armies = ("4 cyclone", "7 stalker")  # For a year they were cheaper, and weaker.

    assert margin(*armies, patch=patch_of("5.0.12")) < margin(*armies) - 0.1


def test_a_seed_repeats_a_fight_whatever_order_the_army_is_listed_in():
    assert margin("4 marine, 2 marauder", "4 roach") == margin("2 marauder, 4 marine", "4 roach")


def test_the_loser_runs_and_some_get_away():
    outcome = fight((parse_army("12 zergling"), parse_army("4 zealot")), runs=2)

    assert 0.3 < outcome.lost_share[0] < 1
    assert outcome.wins == (0, 2)


def test_a_defender_with_nothing_to_shoot_at_yet_still_fights():
    assert fight((parse_army("3 viking"), parse_army("6 zealot")), runs=2).wins == (0, 2)


def test_armies_that_cannot_hurt_each_other_part():
    outcome = fight((parse_army("2 medivac"), parse_army("2 zealot")), runs=1)

    assert outcome.lost_share == (0, 0)
    assert outcome.seconds < 15


def test_a_copy_in_mid_fight_ends_as_its_original_does():
    everything = [
        Army(
            race,
            {k.base: 1 for k in UNITS.values() if k.race is race and k.category is Category.ARMY},
            tuple(UPGRADES),
        )
        for race in Race
    ]
    for first, second in ((0, 1), (1, 2), (2, 0)):
        battle = Battle((everything[first], everything[second]))
        while battle.world.loop < 130:
            battle.step()
        twin = battle.copy()
        for each in (twin, battle):
            while not each.over:
                each.step()

        assert twin.lost_share == battle.lost_share
        assert max(battle.lost_share) > 0.3
