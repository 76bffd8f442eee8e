from collections import Counter
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from actors.testing import GAME
from actors.trust.choice import Candidate, choose
from actors.trust.learning import aged, learn
from actors.trust.phases import assess
from protocol.trust import Dimension, Evidence, Standing, Subject, Tally, TrustPhase


def standing(name="sage", quality=0.6, on_time=1.0, outcome=0.5, tries=40):
    tallies = (Tally(share * tries, tries, tries) for share in (on_time, quality, outcome))
    return Standing(Subject(name, "crisis", "rules", ""), *tallies)


def picks(*standings):
    random, candidates = Random(1), [Candidate(each) for each in standings]
    return Counter(choose(candidates, "even", random).subject.name for _ in range(500))


def league_run(right, seed, *, requests=300, situations=("even",)):
    """Who was asked, in what situation, when `right(name, request, situation)` is its chance."""
    random, standings, asked = Random(seed), {n: standing(n, tries=0) for n in "ab"}, []
    for request in range(requests):
        situation = random.choice(situations)
        subject, *_ = choose([Candidate(each) for each in standings.values()], situation, random)
        value = float(random.random() < right(subject.name, request, situation))
        evidence = Evidence(subject, Dimension.QUALITY, value, situation, game=GAME)
        standings[subject.name] = learn(standings[subject.name], evidence)
        asked.append((subject.name, situation))
    return asked[-50:]


@pytest.mark.parametrize(
    ("record", "phase", "reason"),
    [
        (standing(quality=0, tries=29), TrustPhase.BOOTSTRAP, "29 of 30 tries"),
        (standing(), TrustPhase.QUALIFIED, "better than usual"),
        (standing(quality=0.5, outcome=0), TrustPhase.QUALIFIED, "about as usual"),
        (standing(quality=0.43), TrustPhase.BORDERLINE, "worse than usual"),
        (standing(on_time=0.6), TrustPhase.BORDERLINE, "only 60% of its answers"),
        (standing(quality=0.2), TrustPhase.EXCLUDED, "under the floor of 0.45"),
        (standing(quality=1, on_time=0.1), TrustPhase.EXCLUDED, "under the floor of 50%"),
        (aged(standing(quality=0.2), 365), TrustPhase.BOOTSTRAP, "faded with age"),
    ],
)
def test_each_phase_comes_with_its_reason(record, phase, reason):
    assert assess(record).phase is phase
    assert reason in assess(record).reason


@pytest.mark.parametrize(("overall", "excluded"), [(0.43, True), (0.55, False)])
def test_harm_in_one_situation_excludes_an_advisor_that_does_no_good_elsewhere(overall, excluded):
    phase, reason = assess(replace(standing(quality=overall), fit={"greedy": Tally(2, 15, 15)}))

    assert (phase is TrustPhase.EXCLUDED) == ("against greedy enemies" in reason) == excluded


def test_the_reason_tells_a_favourite_from_an_experiment():
    random, rivals = Random(1), [Candidate(standing("a", 0.6)), Candidate(standing("b", 0.55))]

    choices = {choose(rivals, "even", random) for _ in range(50)}

    told = {(subject.name, reasons[0]) for subject, reasons, _ in choices}
    assert told == {("a", "the most promising"), ("b", "worth another look")}


def test_an_excluded_advisor_gets_rare_probation():
    assert 1 <= picks(standing("good"), standing("bad", quality=0.1))["bad"] <= 12


def test_a_role_whose_advisors_are_all_excluded_still_asks_the_least_bad():
    assert picks(standing("bad", quality=0.25), standing("worse", quality=0))["bad"] > 450


def test_a_newcomer_gets_its_trial_beside_a_star():
    assert picks(standing("star", quality=0.95), standing("new", tries=0))["new"] > 200


def test_slowness_tips_an_even_choice():
    assert picks(standing("quick"), standing("slow", on_time=0.6))["quick"] > 400


def test_the_better_advisor_is_found_and_so_is_a_swap():
    def right(name, request, _):
        return 0.8 if name == ("a" if request < 150 else "b") else 0.4

    def share_of_a(requests):
        return mean(n == "a" for s in range(5) for n, _ in league_run(right, s, requests=requests))

    assert share_of_a(150) > 0.85
    assert share_of_a(400) < 0.2


def test_each_specialist_is_asked_in_its_own_situation():
    expert = {"aggressive": "a", "greedy": "b"}

    def right(name, _, situation):
        return 0.8 if name == expert[situation] else 0.4

    asked = [
        each for seed in range(5) for each in league_run(right, seed, situations=tuple(expert))
    ]

    assert mean(name == expert[situation] for name, situation in asked) > 0.85
