from types import SimpleNamespace

import pytest
from msgspec import json

from actors.wiring import RoomConfig
from bot.drill import rollouts
from bot.drill.positions import Kind, SilentGame, spread
from bot.drill.results import Answer
from bot.drill.rollouts import play_out, play_position
from bot.game.direct import DirectMatch
from bot.game.options import Difficulty, Match
from bot.league.design import DrillPlan
from protocol.advice import Directive, Status
from protocol.clock import TICK_LOOPS, loops, seconds
from protocol.roles import ROLES
from protocol.trust import Subject

MATCH = Match(race="terran", difficulty=Difficulty.HARD, max_minutes=2)
PLAN = DrillPlan(rollout_minutes=1, repeats=1, judge="")


@pytest.fixture(scope="module")
def scene():
    config = RoomConfig.load()
    silent = SilentGame(MATCH, config, config.advisors)
    with silent.game:
        return next(silent.scenes(lambda *_: True))


def answer(scene, directive, latency_s=0):
    subject = Subject("tested", scene.question.subject.role, "rules", "")
    return Answer(arm="main", subject=subject, directive=directive, latency_s=latency_s)


def judging(monkeypatch, chance):
    """The loop and our assets, each time that a judge of this opinion is asked."""
    judged = []

    def chance_in(game):
        judged.append((game.loop, game.assets()[0]))
        return chance

    monkeypatch.setattr(rollouts, "fitted_judge", lambda: SimpleNamespace(chance_in=chance_in))
    return judged


def test_a_position_is_from_the_game_that_no_advisors_would_play(scene):
    with DirectMatch(MATCH, RoomConfig.load(advisors="none")) as game:
        game.run(scene.game.loop)

    assert json.encode(game.assets()) == json.encode(scene.game.assets())


def test_harm_loses_and_nothing_gains_exactly_nothing(scene):
    directives = (Directive(workers=0), Directive(), None, Directive(build="NEXUS"))

    played = play_position(scene, [answer(scene, each) for each in directives], PLAN)

    harmful, empty, silent, impossible = played.answers
    assert harmful.gain < -0.5
    assert (empty.gain, silent.gain) == (0, 0)
    # This one is played out in full, so the two copies did have the same random numbers.
    assert (impossible.gain, impossible.rollouts[0].status) == (0, Status.REJECTED)
    assert [score for score, _ in impossible.rollouts[0].quality] == [0]
    assert any(name.endswith("/advised") for name, _ in harmful.rollouts[0].samples)


def test_an_answer_is_followed_for_longer_than_it_stands_in_a_game(scene, monkeypatch):
    judged = judging(monkeypatch, 0.5)
    stands = ROLES[scene.question.subject.role].lifetime_loops
    plan = DrillPlan(rollout_minutes=2 * seconds(stands) / 60, repeats=1, judge="")

    play_out(scene, answer(scene, Directive(workers=0)), 0, plan)

    workers = [ours.workers for _, ours in judged]
    assert len(workers) > 1
    assert workers[-1] <= workers[0]


@pytest.mark.parametrize(("chance", "minutes"), [(0.5, 125 / 60), (0.01, 1), (0.99, 1)])
def test_a_rollout_lasts_by_its_role_or_until_it_is_settled(scene, monkeypatch, chance, minutes):
    judged = judging(monkeypatch, chance)
    crisis = Subject("tested", "crisis", "rules", "")
    by_role = DrillPlan(rollout_minutes=None, repeats=1, judge="")

    play_out(scene, Answer(arm="main", subject=crisis, directive=Directive()), 0, by_role)

    assert judged[-1][0] - scene.game.loop == pytest.approx(loops(60 * minutes), abs=TICK_LOOPS)


def test_latency_is_paid(scene):
    late = [answer(scene, Directive(workers=0), latency_s) for latency_s in (0, 16, 19)]

    prompt, slow, stale = play_position(scene, late, PLAN).answers

    assert prompt.gain < stale.gain
    assert prompt.rollouts != slow.rollouts
    assert [each.rollouts[0].status for each in (slow, stale)] == [Status.APPLIED, Status.STALE]


def test_equal_answers_share_their_rollouts(scene, monkeypatch):
    played = []
    brief = DrillPlan(rollout_minutes=0.05, repeats=2, judge="")
    monkeypatch.setattr(rollouts, "play_out", lambda *a: played.append(a) or play_out(*a))
    same = [answer(scene, Directive(workers=0), latency_s) for latency_s in (0, 0.3, 2)]

    play_position(scene, [*same, answer(scene, Directive(), 2)], brief)

    assert [(given and given.latency_s, repeat) for _, given, repeat, _ in played] == [
        (latency_s, repeat) for latency_s in (None, 0, 2) for repeat in (0, 1)
    ]


def test_where_nobody_asks_for_anything_only_a_rehearsal_is_played_out(scene):
    idle = [answer(scene, Directive()), answer(scene, None)]
    brief = DrillPlan(rollout_minutes=0.05, repeats=1, judge="")

    played = play_position(scene, idle, brief)

    assert (played.unadvised, played.answers) == ([], idle)
    assert len(play_position(scene, idle, brief, rehearsal=True).unadvised) == 1


def test_positions_are_spread_over_roles_and_then_situations():
    common = [Kind("strategic", phase, "level") for phase in ("opening", "mid_game", "late_game")]
    rare = [Kind("crisis", "opening", "level"), Kind("crisis", "mid_game", "behind")]

    assert spread(common + rare, 3) == [common[0], rare[1], common[2]]
    assert len(spread(common + rare, 9)) == 5
