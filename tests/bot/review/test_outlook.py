import pytest

from bot.reading.winning import Chance, decided_at
from bot.replay import load
from bot.review.advice import coach_room_config, coached
from bot.review.reviewer import prepared, review
from protocol.advice import Directive
from protocol.game import Result
from protocol.playbook import Read, Style
from tests.bot.replay.games import MadeUp, at, blocked


@pytest.mark.parametrize(
    ("chances", "result", "decided"),
    [
        ([0.5, 0.02, 0.4, 0.04, 0.02], Result.DEFEAT, 3000),
        ([0.5, 0.96, 0.97], Result.VICTORY, 1000),
        ([0.5, 0.96, 0.97], Result.DEFEAT, None),
        ([0.5, 0.5, 0.01], Result.DEFEAT, None),
        ([0.5, 0.01, 0.01], Result.UNKNOWN, None),
    ],
)
def test_a_game_is_decided_once_the_loser_never_again_has_a_chance(chances, result, decided):
    curve = [Chance(1000 * step, p) for step, p in enumerate(chances)]
    assert decided_at(curve, result) == decided


def test_a_block_in_a_game_that_is_already_lost_is_not_what_cost_it():
    game = blocked(minutes=5)
    game.them.has("SCV", 56, born=at(2))
    game.them.shows(at(2), at(6), mineral_income=3500, army=8000, supply_used=190.0)
    report = review(game.replay(), 1, *prepared())
    assert at(2) <= report.decided_loop < at(3)
    assert [each.habit for each in report.mistakes[:2]] == ["workers", "supply"]
    assert all(advice.loop <= report.decided_loop for advice in report.advice)


def test_the_coach_hears_the_read_of_the_opponent():
    game = MadeUp(minutes=5)
    rush = Read("rush", "a rush", 0.9, style=Style.RUSH, counter=Directive(build="GATEWAY"))
    game.me.builds("PYLON", at(0, 20), at(0, 38))
    ended, _ = coached(game.replay(), 1, coach_room_config(), [(at(2), rush)])
    command = next(each.command for each in ended if each.command.topic == "read")
    assert at(2) <= command.loop < at(2, 20)
    assert command.about_enemy


def test_cutting_a_real_game_changes_nothing_that_was_predicted_before_the_cut(shared_data):
    replay = load(shared_data / "replays/ladder/faf882cbbe52.SC2Replay")
    whole, cut = (review(each, 2, *prepared()) for each in (replay, replay.until(at(5))))
    assert cut.win_probability == whole.win_probability[: len(cut.win_probability)]
    assert cut.opponent == whole.opponent[: len(cut.opponent)]
    assert len(cut.opponent) >= 9
