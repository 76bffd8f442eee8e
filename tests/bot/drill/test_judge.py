from random import Random

import pytest
from msgspec.structs import replace

from bot.drill.judge import SMOOTHING, fitted_judge
from sc2sim.seat import Assets
from scripts.fit_drill_judge import SampledGame, fit

EVEN = Assets(
    race="terran",
    force={"MARINE": 20},
    army=1000,
    defence=0,
    workers=30,
    bases=2,
    tech=1000,
    worth=5000,
)


@pytest.mark.parametrize("name", SMOOTHING)
def test_more_of_anything_is_never_worse(name):
    more, chance = replace(EVEN, **{name: 2 * getattr(EVEN, name) + 1}), fitted_judge().chance

    assert chance(EVEN, more, 8000) <= chance(EVEN, EVEN, 8000) <= chance(more, EVEN, 8000)


def test_a_rout_is_judged_one():
    beaten = replace(EVEN, force={}, army=0, workers=8, bases=1, tech=300, worth=1000)

    assert fitted_judge().chance(EVEN, beaten, 8000) > 0.9
    assert fitted_judge().chance(beaten, EVEN, 8000) < 0.1


def test_the_fit_finds_what_decided_the_games():
    random = Random(0)
    sides = [replace(EVEN, workers=random.randrange(60), bases=random.random()) for _ in range(60)]

    judge = fit([SampledGame(float(each.workers > 30), [(each, EVEN, 8000)]) for each in sides])

    assert judge.weights["workers"] > 3 > 1 > judge.weights["bases"] >= 0
