import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from actors.config.yaml_file import ConfigError
from actors.opponent.classifier_models import load_classifiers, read_classifiers
from actors.opponent.win_weights import WinWeights
from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.reading.leads import Part
from bot.reading.position import running_average
from bot.reading.swing_cause import explain
from bot.reading.swing_words import Turn
from bot.reading.winning import Chance, decided_at, turning_points, win_curve
from bot.replay import Change, Death, PlayerFacts, load
from protocol.catalogue import Race
from protocol.facts import Side
from protocol.game import Result
from tests.bot.replay.games import HOMES, MadeUp, at

RELEASED = Path(__file__).parents[2] / "fixtures/released/config/classifier"


@pytest.fixture(scope="module")
def models():
    return load_classifiers()


@pytest.fixture
def ladder(shared_data):
    return lambda name: load(shared_data / f"replays/ladder/{name}.SC2Replay")


def level_game():
    game = MadeUp(Race.TERRAN, minutes=10)
    for side in (game.me, game.them):
        side.shows(0, at(11), army=2000, economy=3000, technology=1500, supply_used=60.0)
        side.shows(0, at(11), workers=40, mineral_income=1800)
    return game


def last_chance(game, models):
    return win_curve(game.replay(), 1, models)[-1].p


def destroy_base(side, loop):
    death = Death(loop, HOMES[side.number], 3 - side.number, "MARINE")
    side.lives[side.lives.index(side.hall)] = structs.replace(side.hall, death=death)


ADVANTAGES = {
    "army in production": lambda me: me.shows(at(9), at(11), army_in_progress=1000),
    "bank": lambda me: me.shows(at(9, 50), at(11), minerals=1500),
    "larvae": lambda me: me.has("LARVA", 30, born=at(9)),
    "bases": lambda me: me.has("COMMANDCENTER", born=at(9)),
    "tech": lambda me: me.shows(at(9), at(11), technology=2500),
    "upgrades": lambda me: me.upgrades.append(Change(at(9), "STIMPACK")),
}


@pytest.mark.parametrize("advantage", ADVANTAGES)
def test_each_kind_of_advantage_counts(models, advantage):
    game = level_game()
    assert last_chance(game, models) == 0.5
    ADVANTAGES[advantage](game.me)
    assert last_chance(game, models) > 0.51


def test_a_round_of_units_does_not_swing_the_curve_when_it_hatches(models):
    game = level_game()
    game.me.shows(at(7), at(8), army_in_progress=1000, supply_used=80.0)
    game.me.shows(at(8), at(11), army=3000, supply_used=80.0)
    curve = win_curve(game.replay(), 1, models)
    assert max(b.p - a.p for a, b in pairwise(curve) if b.loop >= at(8)) < 0.03
    first = turning_points(game.replay(), 1, [each for each in curve if each.loop < at(8)])[0]
    assert first.text.startswith("You had more army in production: your supply rose from 60 to 80")


def test_a_few_dead_workers_are_not_blamed_for_what_an_army_did(models):
    game = level_game()
    game.them.loses("SCV", 6, at(7), to="HELLION")
    game.me.has("SIEGETANK", 8, born=at(7))
    game.me.shows(at(7), at(11), army=4200, supply_used=84.0)
    first = turning_points(game.replay(), 1, win_curve(game.replay(), 1, models))[0]
    assert first.text.startswith("You made 8 Siege Tanks: your army value rose from 2,000 to 4,200")


def told(game, effects, swing=0.2):
    ours, theirs = map(PlayerFacts, game.replay().players, (Side.US, Side.THEM))
    cause = explain(Turn(ours, theirs, at(6), at(7, 10)), dict.fromkeys(Part, 0) | effects, swing)
    return cause and cause.text


def test_a_fight_is_told_and_not_the_one_unit_that_was_made_in_it():
    game = level_game()
    game.them.loses("MARINE", 16, at(7), to="MARINE")
    game.me.loses("MARINE", 6, at(7), to="MARINE")
    game.me.has("MARAUDER", born=at(7))
    game.me.shows(at(7), at(11), army=1825)
    game.them.shows(at(7), at(11), army=700)
    assert told(game, {Part.ARMY: 1}) == "They lost 16 Marines for 6 Marines."
    assert told(game, {Part.ARMY: 3}, swing=0.6) is None


def test_a_fight_that_went_the_other_way_is_told_but_not_as_the_reason():
    game = level_game()
    game.me.loses("MARINE", 8, at(7), to="MARINE")
    game.them.loses("SCV", 20, at(7), to="MARINE")
    text = told(game, {Part.ARMY: -0.3, Part.ECONOMY: 1})
    assert text.startswith("You lost 8 Marines, but they lost 20 SCVs")


def test_a_rising_bank_and_a_new_structure_are_no_reasons():
    game = level_game()
    game.me.has("STARPORT", 3, born=at(7))
    game.me.shows(at(7), at(11), minerals=5000, technology=2250, workers=45)
    assert told(game, {Part.BANK: 1}) is None
    assert told(game, {Part.TECH: 1, Part.ECONOMY: 0.5}) is None
    assert told(game, {Part.TECH: 0.5, Part.ECONOMY: 1}).startswith("Your workers rose")


def test_the_cause_is_that_of_the_model_that_drew_the_curve(models):
    game = level_game()
    game.me.shows(at(7), at(11), army=4200, workers=50)
    workers_only = replace(models, winning=WinWeights(1, {"workers": (9, 9, 9)}, {}))
    curve = win_curve(game.replay(), 1, workers_only)
    (turn,) = turning_points(game.replay(), 1, curve, workers_only)
    assert turn.text == "Your workers rose from 40 to 50, and theirs stood at 40."


def test_a_player_with_no_base_is_not_the_favourite_whatever_their_army(models):
    game = level_game()
    game.me.shows(at(5), at(11), army=9000, supply_used=160.0)
    destroy_base(game.me, at(9))
    curve = win_curve(game.replay(), 1, models)
    assert curve[-1].p == 0.5
    assert turning_points(game.replay(), 1, curve)[-1].text.startswith("You had no base left.")


def test_a_base_race_goes_to_the_side_with_more_structures(models):
    game = level_game()
    game.me.shows(at(5), at(11), army=9000, supply_used=160.0)
    game.them.has("SUPPLYDEPOT", 20)
    for side in (game.me, game.them):
        destroy_base(side, at(9))
    assert 0.25 < last_chance(game, models) < 0.4


@pytest.mark.parametrize(("hopeless_from", "decided"), [(4, None), (11, at(11)), (14, at(14))])
def test_a_game_that_went_on_and_on_was_not_decided(hopeless_from, decided):
    curve = [Chance(at(minute), 0.5 if minute < hopeless_from else 0.01) for minute in range(17)]
    assert decided_at(curve, Result.DEFEAT) == decided


@given(st.lists(st.floats(-100, 100), min_size=1, max_size=40), st.floats(0, 1))
def test_a_running_average_follows_its_recurrence(values, memory):
    expected = values[:1]
    for value in values[1:]:
        expected.append(memory * expected[-1] + (1 - memory) * value)
    assert running_average(np.array(values), memory) == pytest.approx(expected, abs=1e-6)


def test_the_curve_needs_no_onnx_runtime():
    script = (
        "import sys; from tests.bot.replay.games import MadeUp;"
        "from actors.opponent.classifier_models import load_classifiers;"
        "from bot.reading.winning import win_curve;"
        "win_curve(MadeUp().replay(), 1, load_classifiers());"
        "sys.exit('onnxruntime' in sys.modules or 'scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("content", [None, b"", b'{"format": 2, "leads": {}, "units": {}}'])
def test_missing_damaged_or_newer_weights_are_named(models, tmp_path, content):
    for name, stored in (models.files() | {"winning.json": content}).items():
        if stored is not None:
            (tmp_path / name).write_bytes(stored)
    with pytest.raises(ConfigError, match=r"winning\.json is missing, damaged or from another"):
        read_classifiers(tmp_path, models.playbook)


def test_a_stored_onnx_model_still_gives_its_curve_and_turning_points(models):
    stored = read_classifiers(RELEASED, models.playbook)
    game = level_game()
    game.me.shows(at(5), at(11), army=8000)
    curve = win_curve(game.replay(), 1, stored)
    assert [each.p for each in curve[40:56:5]] == [0.5, 0.761, 0.717, 0.7]  # As 3a85da5 gives.
    assert turning_points(game.replay(), 1, curve, stored)[0].text.startswith("Your army value")
    assert stored.files().keys() == {path.name for path in RELEASED.iterdir()}


def test_a_zerg_who_drones_is_not_written_off(ladder, models):
    replay = ladder("09f57a4ceec0")
    curve = win_curve(replay, 1, models)
    assert max(chance.p for chance in curve if chance.loop < at(8)) < 0.8
    assert max(abs(b.p - a.p) for a, b in pairwise(curve) if b.loop < at(10, 30)) < 0.2
    first, *_, last = turning_points(replay, 1, curve)
    assert "your army value rose" in first.text
    assert "Drones" not in first.text
    assert last.text.startswith("You lost 24 Zealots")


def test_the_loser_of_a_real_base_race_does_not_end_as_the_favourite(ladder, models):
    replay = ladder("7a908f7050b3")
    curve = win_curve(replay, 2, models)
    assert max(chance.p for chance in curve if chance.loop >= at(6, 45)) <= 0.5
    assert turning_points(replay, 2, curve)[-1].text.startswith("Neither side had a base left")


def test_a_real_game_of_sixteen_minutes_was_not_decided_in_its_fifth(ladder, models):
    assert decided_at(win_curve(ladder("8be891e918ed"), 2, models), Result.DEFEAT) is None


def test_on_a_real_game_the_curves_mirror_and_the_facts_are_so(shared_data, models):
    path = shared_data / "replays/ladder/7a908f7050b3.SC2Replay"
    replay, reading = load(path), read_plainly(path)
    curves = {seat: win_curve(replay, seat, models) for seat in (1, 2)}
    assert [a.p + b.p for a, b in zip(*curves.values(), strict=True)] == pytest.approx(
        [1] * len(curves[1])
    )
    for seat, curve in curves.items():
        for turn in turning_points(replay, seat, curve):
            assert turn.facts
            assert not list(contradictions(turn.facts, reading, seat))
