import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from protocol.catalogue import UNITS, Category
from protocol.odds import OVERWHELMING, odds

ROUNDING = 1e-9
UNARMED = ["MEDIVAC", "OVERLORD", "OBSERVER", "PYLON", "CHANGELINGMARINE", "UNKNOWN", "ADDED_LATER"]
ARMY = [name for name, kind in UNITS.items() if kind.category is Category.ARMY and kind.weapons]
KINDS = [*ARMY, *ARMY, *UNITS, "ADDED_LATER"]
NUMBERS = st.floats(0.01, 4) | st.integers(1, 200)
quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def forces(kinds=KINDS, least=1):
    return st.dictionaries(st.sampled_from(kinds), NUMBERS, min_size=least, max_size=4)


@quick
@given(forces(), forces(least=0))
def test_their_odds_are_the_inverse_of_ours(ours, theirs):
    assert odds(ours, theirs) * odds(theirs, ours) == pytest.approx(1)
    assert odds(ours, ours) == 1


@quick
@given(forces(least=0), forces(least=0), st.sampled_from(KINDS), NUMBERS)
@example({"MUTALISK": 1}, {"ZEALOT": 30}, "ZERGLING", 1)
@example({"BANSHEE": 1}, {"ZEALOT": 30}, "MEDIVAC", 1)
@example({"CORRUPTOR": 1}, {"ZEALOT": 30}, "OVERLORD", 1)
def test_more_or_healthier_units_never_lower_the_odds(ours, theirs, kind, number):
    for added in (kind, *ours):
        more = {**ours, added: ours.get(added, 0) + number}
        assert odds(more, theirs) >= odds(ours, theirs) - ROUNDING


@quick
@given(forces([*ARMY, "PROBE", "PHOTONCANNON"]))
def test_twice_the_numbers_give_odds_of_about_two(force):
    assert 1.65 < odds({kind: 2 * number for kind, number in force.items()}, force) < 2.4


@quick
@given(forces(["ZEALOT", "PROBE", "IMMORTAL"]), forces(["MUTALISK", "BROODLORD", "BANSHEE"]))
@example({"CORRUPTOR": 50}, {"STALKER": 1})
@example({"CORRUPTOR": 50, "OVERLORD": 9}, {"STALKER": 1, "OBSERVER": 1})
def test_a_force_that_cannot_hit_the_other_loses(helpless, other):
    assert odds(helpless, other) < 1


@quick
@given(forces(UNARMED), forces())
def test_an_unarmed_force_beats_nobody(unarmed, other):
    assert odds(unarmed, other) <= 1
    assert odds({"PROBE": 1}, unarmed) == OVERWHELMING


@pytest.mark.parametrize("nobody", [{}, {"MARINE": 0}])
def test_with_no_enemy_there_is_nothing_to_fear(nobody):
    assert odds({"ZEALOT": 1}, nobody) == odds({}, nobody) == OVERWHELMING
    assert odds(nobody, {"ZEALOT": 1}) == 1 / OVERWHELMING


@pytest.mark.parametrize(
    "form",
    ["SIEGETANKSIEGED", "LURKERMPBURROWED", "ROACHBURROWED", "WIDOWMINEBURROWED", "LIBERATORAG"],
)
def test_a_unit_counts_the_same_in_a_form_that_it_can_leave(form):
    stalkers = {"STALKER": 4}
    assert odds({form: 3}, stalkers) == pytest.approx(odds({UNITS[form].base: 3}, stalkers))


@pytest.mark.parametrize(
    ("ours", "theirs", "least", "most"),
    [
        ({"STALKER": 1}, {"ZERGLING": 4}, 0.6, 1.1),
        ({"STALKER": 1}, {"ZERGLING": 2}, 1.2, 2.2),
        ({"ZEALOT": 1}, {"ZERGLING": 4}, 0.6, 1),
        ({"PROBE": 6}, {"ZEALOT": 1}, 1, 1.6),
        ({"PROBE": 3}, {"ZEALOT": 1}, 0.4, 0.9),
        ({"PROBE": 12}, {"ZERGLING": 12}, 0.5, 0.9),
        ({"PHOTONCANNON": 1}, {"ZERGLING": 4}, 1.1, 2.2),
        ({"BUNKER": 1}, {"MARINE": 4}, 1.1, 2.2),
        ({"MISSILETURRET": 5}, {"STALKER": 1}, 0.1, 1),
        ({"AUTOTURRET": 1}, {"STALKER": 1}, 0.7, 1.5),
        ({"LOCUSTMP": 8}, {"STALKER": 3}, 1, 2.5),
        ({"MARINE": 1, "MEDIVAC": 10}, {"STALKER": 6}, 0.1, 0.8),
        ({"ZEALOT": 1}, {"ZERGLING": 1, "OVERLORD": 4}, 1.5, 3),
        ({"ZEALOT": 10}, {"MUTALISK": 5}, 0.1, 0.5),
    ],
)
def test_fights_unlike_the_fitted_ones_are_judged_sensibly(ours, theirs, least, most):
    assert least <= odds(ours, theirs) <= most


def test_a_bonus_against_the_enemys_armour_counts():
    immortals = {"IMMORTAL": 4}
    assert odds(immortals, {"STALKER": 9}) > 1.2 * odds(immortals, {"ZEALOT": 16})
