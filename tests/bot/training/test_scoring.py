from random import Random

import pytest

from actors.opponent.observed_build import Clue
from bot.training.scoring import Trial, calibration_error, score
from bot.training.views import thinned, visited
from protocol.playbook import Read, Tier


def trial(label, named, confidence):
    read = Read(named, confidence=confidence, tier=Tier.ONNX) if named else Read()
    return Trial(label, read, commonest="a", rules="b", onnx=named)


def test_scores_are_those_worked_out_on_paper():
    scored = score(
        [trial("a", "a", 0.95), trial("a", "a", 0.95), trial("b", "a", 0.45), trial("c", None, 0)]
    )
    assert (scored.accuracy, scored.majority_accuracy, scored.rules_accuracy) == (0.5, 0.5, 0.25)
    assert scored.macro_f1 == pytest.approx((0.8 + 0 + 0) / 3, abs=1e-4)
    assert scored.ece == pytest.approx((0.1 + 0.45) / 4)
    assert (scored.confident_share, scored.confident_accuracy) == (0.5, 1)
    assert [(each.support, each.recall) for each in scored.classes] == [(2, 1), (1, 0), (1, 0)]


def test_errors_in_different_bins_do_not_cancel():
    assert calibration_error([0.25, 0.25, 0.75, 0.75], [1, 0, 1, 0]) == 0.25


def test_thinning_hides_half_and_a_morph_shares_the_fate_of_its_unit():
    tags = [index << 18 | 1 for index in range(2000)]
    seen = thinned([Clue(1, kind, tag) for tag in tags for kind in ("ROACH", "RAVAGER")], seed=7)
    roaches, ravagers = ({c.tag for c in seen if c.kind == kind} for kind in ("ROACH", "RAVAGER"))
    assert roaches == ravagers
    assert 900 < len(roaches) < 1100


def test_a_visit_sees_nothing_early_twice_or_from_the_future():
    clues = [Clue(loop, "ZERGLING", loop) for loop in range(1, 8000, 20)]
    seen = visited(clues, 5000, Random(1))
    assert len({clue.tag for clue in seen}) == len(seen) > 0
    assert all(clue.tag <= clue.loop <= 5000 for clue in seen)
