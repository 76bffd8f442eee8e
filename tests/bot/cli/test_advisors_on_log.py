"""`warroom advisors DIR --on LOG`."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

from actors.recording.files import LogError, check_log
from actors.testing.samples import moment, question, started
from bot.cli.main import app
from protocol.moments import MomentKind
from protocol.trust import Subject
from tests.actors.config.test_flaws import warroom, write

(RELEASED,) = (Path(__file__).parents[2] / "fixtures/released/data/games").glob("*.gz")
ATTACK = MomentKind.BASE_UNDER_ATTACK


def log(path, *entries):
    header = msgspec.json.encode(check_log(RELEASED) | {"advisors": []})
    lines = [header, *(msgspec.json.encode((0, each)) for each in (started(), *entries))]
    path.write_bytes(gzip.compress(b"\n".join([*lines, b""])))
    return path


def asked(loop, of="a", **features):
    return question(Subject(of, "crisis", "rules", ""), ATTACK, loop, **features)


def test_each_rule_is_told_how_often_it_fired_and_what_stopped_it(tmp_path):
    rules = "gas: {above: 50}", "gas: {above: 10}", "bases: 1, not: {count: {zealot: {above: 1}}}"
    questions = [asked(n, gas=gas, count={"ZEALOT": n + 2}) for n, gas in enumerate((20, 60, 70))]
    passed_on = asked(0, of="b", gas=20)
    command = "advisors", write(tmp_path / "a", *rules), "--on"
    game = log(tmp_path / "game", *questions, passed_on)

    (run,) = json.loads(warroom(*command, game, "--json"))["advisors"]
    told = " ".join(warroom(*command, game).split())

    assert (run["questions"], [each["fired"] for each in run["rules"]]) == (3, [2, 1, 0])
    assert run["rules"][2]["stops"][0]["saw"] == [2, 3, 4]
    assert "0 2 gas: {above: 50}, 1 time (saw 20)" in told
    assert "1 1 an earlier rule answered first (rules[0]), 2 times" in told
    assert "2 0 not.count.zealot: {above: 1}, 3 times (saw 2 to 4)" in told
    assert "The log stops before the end" in told


def test_a_role_that_had_no_advisor_is_said_not_to_have_been_asked(tmp_path):
    game = log(tmp_path / "game", moment(ATTACK))

    told = warroom("advisors", write(tmp_path / "a", ""), "--on", game)

    assert "its role was never asked" in told
    assert "That game had no crisis advisor" in told
    assert "base_under_attack happened 1 time" in told


def test_what_a_released_log_lacks_is_not_guessed(tmp_path):
    file = write(tmp_path, "enemy_count: {roach: 0}", "") / "a.yaml"
    file.write_text(file.read_text().replace("crisis", "strategic"))

    told = " ".join(warroom("advisors", tmp_path, "--on", RELEASED).split())

    assert "0 0 to 5 not recorded: enemy_count.roach" in told
    assert "1 0 to 5 perhaps rules[0]" in told
    assert "had no" not in warroom("advisors", "--on", RELEASED)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _: b"hello",
        lambda packed: packed[:-2000] + bytes(50) + packed[-1950:],
        lambda packed: gzip.compress(gzip.decompress(packed).replace(b'"features"', b'"f"')),
    ],
)
def test_a_file_that_is_damaged_or_no_log_is_refused_by_name(tmp_path, spoil):
    (path := tmp_path / "game").write_bytes(spoil(RELEASED.read_bytes()))

    result = CliRunner().invoke(app, ["advisors", "--on", str(path)])

    assert isinstance(result.exception, LogError)
    assert str(path) in str(result.exception)
