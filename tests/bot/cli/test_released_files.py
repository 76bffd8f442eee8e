"""What release 0.1.0 stored opens whole."""

import gzip
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.bot.replay.forge import save
from tests.bot.replay.games import blocked
from tests.bot.training.games import game

RELEASED = Path(__file__).parents[2] / "fixtures" / "released"


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr("actors.trust.ledger._today", lambda: date(2027, 1, 1))  # Evidence ages.


def trust(warroom, *options):
    rows = warroom("trust", "--data", "data", "--json", *options).json
    return {row["name"]: (row["observations"], row["quality"]) for row in rows if row["tries"]}


def stored_rows(table):
    with closing(sqlite3.connect("data/ledger.sqlite")) as ledger:
        return ledger.execute(f"SELECT * FROM {table}").fetchall()


def test_its_ledger_gives_the_same_standings(warroom):
    standings = {"strategic-measured": (11, 0.572), "economic-expansion": (3, 0.614)}

    assert trust(warroom, "--rules", 1) == standings
    assert trust(warroom, "--rules", 1, "--config", "config") == standings
    assert "gateway-robo" in warroom("trust", "--data", "data", "--rules", 1).out


def test_trust_starts_afresh_under_new_rules_and_says_where_the_old_went(warroom):
    assert trust(warroom) == {}
    assert "add --rules 1" in warroom("trust", "--data", "data").err
    assert "--rules" not in warroom("trust", "--data", "data", "--game", "sc2").err
    assert "--rules" not in warroom("trust", "--data", "new").err


@pytest.mark.parametrize(
    ("options", "complaint"),
    [(["--rules", 99], "are at version"), (["--rules", 1, "--game", "sc2"], "simulated games")],
)
def test_rules_that_there_never_were_are_refused(warroom, options, complaint):
    assert complaint in warroom("trust", "--data", "data", *options).code


def test_evidence_that_it_set_aside_is_taken_in(warroom):
    assert trust(warroom, "--game", "sc2") == {"old-hand": (3, 0.649)}
    assert not list(Path("data").glob("*unsaved*"))


def test_its_config_folder_plays_and_adds_to_its_ledger(warroom):
    evidence, cases = stored_rows("evidence"), stored_rows("cases")
    options = ("--seed", 1, "--runtime", "inline", "--opponent", "zerg:rush", "--max-minutes", 1.5)

    report = warroom("play", "--config", "config", "--data", "data", "--json", *options).json

    assert report["advice"][0]["status"] == "applied"
    assert (len(evidence), len(cases)) == (21, 1)
    assert stored_rows("evidence")[:21] == evidence
    assert stored_rows("cases")[:-1] == cases


def test_its_config_folder_keeps_every_advisor_and_archetype(warroom):
    advisors = warroom("advisors", "--config", "config", "--json").json

    assert {each["name"] for each in advisors} == {
        file.stem for file in Path("config/advisors").iterdir()
    }
    assert len(warroom("playbook", "--config", "config", "--json").json) == 90


def test_watch_serves_every_line_of_its_game_log(warroom, monkeypatch):
    served = []

    def fetch(url, person):
        with urlopen(f"{url}feed") as feed:
            served.extend(map(json.loads, feed.read().splitlines()))

    monkeypatch.setattr("bot.cli.browser.invite", fetch)
    monkeypatch.setattr("bot.cli.browser.stay", lambda: None)

    assert not warroom("watch", "--data", "data").code

    (log,) = Path("data/games").iterdir()
    assert served == [json.loads(line) for line in gzip.decompress(log.read_bytes()).splitlines()]
    kinds = Counter(entry["type"] for _, entry in served[1:])
    assert (kinds["Frame"], kinds["Ruling"], kinds["GameEnded"]) == (214, 6, 1)


def test_the_next_review_scores_its_last_goal_and_keeps_the_others(warroom):
    before = json.loads(Path("data/reviews.json").read_bytes())["goals"]["2-S2-1-262"]
    replay = save(blocked(20, day=3), Path("next.SC2Replay"))

    review = warroom("review", replay, "--player", "Ada", "--data", "data", "--json").json

    assert review["previous_goal"]["goal"]["text"] == "Be supply blocked for at most 15 s by 4:00."
    assert review["previous_goal"]["met"] is True
    after = json.loads(Path("data/reviews.json").read_bytes())["goals"]["2-S2-1-262"]
    assert [each["goal"]["was"] for each in after[:2]] == [each["goal"]["was"] for each in before]


def test_its_trained_models_score_as_they_did(warroom):
    for seed in range(22, 28):
        save(game(seed), Path(f"finals/{seed}.SC2Replay"))

    scores = warroom("evaluate", "finals", "--config", "config", "--data", "data", "--json").json

    four = scores["openings"]["4"]
    assert (four["onnx_accuracy"], four["tiers"]) == (0.5, {"none": 6, "onnx": 3, "rules": 3})
    assert scores["win_probability"]["brier"] == pytest.approx(0.002, abs=1e-4)
