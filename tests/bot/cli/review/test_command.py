import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from itertools import islice
from pathlib import Path

import msgspec
import pytest

from actors.testing import says
from actors.trust.ledger import Ledger
from bot.cli.review import batch
from bot.cli.review import run as review_run
from bot.replay.decode import listing
from bot.review import folders
from bot.review.report import Review
from bot.review.summary import ReviewSummary
from protocol.errors import WarroomError
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp, at, blocked

HOSTILE = "<script>[red]{{7*7}}:smile:"


@pytest.fixture
def game(tmp_path):
    return save(blocked(minutes=5), tmp_path / "game.SC2Replay")


def test_json_has_the_keys_that_scripts_rely_on(lines, game):
    [review] = lines(game, "--player", 1)
    expected = {"file": str(game), "loops": at(5), "player": 1, "race": "Protoss"}
    assert review.items() >= (expected | {"result": "defeat", "supply_blocked_s": 57.1}).items()
    assert review["economy"][1].items() >= {"loop": 160, "workers": 12}.items()
    assert [each["loop"] for each in review["win_probability"]] == [
        each["loop"] for each in review["economy"]
    ]
    [advice] = [each for each in review["advice"] if "Pylon" in each["text"]][:1]
    assert (advice["domain"], advice["outcome"]) == ("build", "CHALLENGED")
    assert review["notices"] == []


def test_advice_says_what_the_player_did_next(lines, tmp_path):
    def then(pylon_at):
        made_up = blocked(minutes=6)
        made_up.me.builds("PYLON", pylon_at, pylon_at + 400)
        [review] = lines(save(made_up, tmp_path / "a.SC2Replay"), "--player", 1)
        return next(each["then"] for each in review["advice"] if "Pylon" in each["text"])

    assert then(at(3, 20)).startswith("Started a Pylon within")
    assert then(at(4, 30)) == "Not until 4:30."


def test_the_terminal_leads_with_the_goal_and_then_the_mistakes(run, game):
    text = run(game, "--player", "ada").stdout
    parts = ("at most 25 s by 4:30.", "A supply block, 3:05-4:02  ~1,000", "Economy and")
    assert sorted(parts, key=text.index) == list(parts)


def test_a_script_must_say_who_the_player_is(run, game):
    result = run(game)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "--player: 1 (Ada, Protoss) or 2 (Bo, Terran)" in result.stderr


def test_a_person_is_asked_once(run, lines, game, tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_is_a_person", lambda: True)
    assert run(game, input="3\n2\n").stdout.lstrip().startswith("Bo (Terran)")
    other = save(MadeUp(names=("Bo", "Cy"), minutes=1), tmp_path / "other.SC2Replay")
    assert lines(other)[0]["name"] == "Bo"


@pytest.mark.parametrize(
    ("names", "wanted", "outcome"),
    [
        (("Ada", "Bo"), "<Clan> BO", 2),
        (("2", "1"), "1", 1),
        (("Ada", "ada"), "Ada", "Both players"),
        (("Ada", "Bo"), "3", "No player is '3'"),
    ],
)
def test_the_player_is_named_by_number_or_name(lines, tmp_path, names, wanted, outcome):
    path = save(MadeUp(names=names, minutes=1), tmp_path / "a.SC2Replay")
    [line] = lines(path, "--player", wanted)
    assert line.get("player") == outcome or line["error"].startswith(outcome)


def test_with_no_path_it_reviews_the_newest_as_the_account_whose_folder_it_is_in(lines, home):
    with pytest.raises(WarroomError, match="Name a replay"):
        lines()
    newest = save(MadeUp(names=("Bo", "Ada"), minutes=1), home / "a.SC2Replay")
    os.utime(save(MadeUp(minutes=1), home / "b.SC2Replay"), (0, 0))
    assert [(each["file"], each["player"]) for each in lines()] == [(str(newest), 2)]


def test_a_folder_is_reviewed_oldest_first_as_its_commonest_account(run, lines, tmp_path):
    folder = tmp_path / "games"
    for name, day, seconds in (("a", 4, 60), ("b", 3, 25), ("c", 2, 50), ("d", 1, 60)):
        made_up = blocked(seconds, minutes=5, day=day, names=("Ada", name))
        save(made_up, folder / f"{name}.SC2Replay")
    save(MadeUp(names=("Cy", "Di"), minutes=1, day=9), folder / "strangers.SC2Replay")
    (folder / "0.SC2Replay").write_bytes(b"")

    *reviews, strangers, bad = lines(folder)
    assert [(each["name"], each["opponent_name"]) for each in reviews] == [
        ("Ada", name) for name in "dcba"
    ]
    assert [each["previous_goal"]["met"] for each in reviews[1:]] == [False, True, False]
    assert "--player" in strangers["error"]
    assert bad.keys() == {"file", "error"}

    result = run(folder)
    assert result.exit_code == 0
    assert "4 of 4" in next(each for each in result.stdout.splitlines() if "Supply blocks" in each)
    assert "Seconds blocked in 10 minutes" in result.stdout
    assert "Reviewing 6/6" in result.stderr


def test_two_accounts_that_tie_are_not_chosen_between(lines, tmp_path):
    for day in (1, 2):
        save(MadeUp(minutes=1, day=day), tmp_path / f"games/{day}.SC2Replay")
    assert ["--player" in each["error"] for each in lines(tmp_path / "games")] == [True, True]


def test_the_next_review_scores_the_goal(lines, game, tmp_path):
    def score(made_up):
        [review] = lines(save(made_up, tmp_path / "next.SC2Replay"), "--player", 1)
        return review["previous_goal"] and review["previous_goal"]["text"]

    assert lines(game, "--player", 1)[0]["previous_goal"] is None
    assert score(MadeUp(minutes=1, day=2)) == "Not scored: this game ended at 0:57."
    assert score(MadeUp(minutes=5, day=3, names=("Cy", "Bo"))) is None
    assert score(blocked(20, minutes=5, day=4)) == "Met: 14 s, against 57 s before."
    assert score(blocked(20, minutes=5, day=4)) == "Met: 14 s, against 57 s before."
    assert lines(game, "--player", 1)[0]["previous_goal"] is None


def test_a_damaged_memory_is_reported_and_left_as_it_is(run, game, tmp_path):
    (memory := tmp_path / "data/reviews.json").parent.mkdir()
    memory.write_text('{"format": 3}')
    with pytest.raises(WarroomError, match=r"reviews\.json"):
        run(game, "--player", 1)
    assert memory.read_text() == '{"format": 3}'


def test_follow_waits_for_each_new_replay_to_be_whole(tmp_path):
    save(MadeUp(minutes=1), tmp_path / "old.SC2Replay")
    new = tmp_path / "new.SC2Replay"
    saves = iter([b"", b"", b"half", b"half of it", None])

    def wait(_):
        if (content := next(saves)) is not None:
            new.write_bytes(content)

    assert next(folders.arrivals([tmp_path], wait)).read_bytes() == b"half of it"


def test_follow_reviews_each_arrival_and_outlives_a_bad_one(lines, home, monkeypatch):
    home.mkdir(parents=True)
    saves = [lambda: (home / "a.SC2Replay").write_bytes(b"bad"), int]
    saves += [lambda: save(MadeUp(minutes=1), home / "b.SC2Replay"), int]

    def two_arrivals(watched):
        return islice(folders.arrivals(watched, lambda _: saves.pop(0)()), 2)

    monkeypatch.setattr(review_run, "arrivals", two_arrivals)
    assert [each.get("name") for each in lines("--follow")] == [None, "Ada"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_names_stay_text_in_the_terminal_and_on_a_page_that_needs_nothing_else(run, tmp_path):
    for day in range(4):
        made_up = blocked(minutes=5, day=day, names=(HOSTILE, f"{HOSTILE}{day}"), map=f"{HOSTILE}!")
        path = save(made_up, tmp_path / f"games/{day}.SC2Replay")
    for target in (path, path.parent):
        text = run(target, "--player", 1, "--html", tmp_path / "page.html").stdout
        page = Page(tmp_path / "page.html")
        assert f"{HOSTILE}3" in text
        assert f"{HOSTILE}3" in page.text
        assert f"{HOSTILE}!" in page.text
        assert "polyline" in page.tags
        assert not page.tags & {"script", "link", "img", "iframe"}
        assert not page.attributes & {"src", "href"}


def test_a_page_is_never_written_over_a_replay(run, game):
    before = game.read_bytes()
    with pytest.raises(WarroomError, match="is not a Warroom review"):
        run("--html", game, game, "--player", 1)
    assert game.read_bytes() == before


def test_a_review_leaves_the_ledger_untouched(lines, game, tmp_path):
    def contents():
        with closing(sqlite3.connect(tmp_path / "data/ledger.sqlite")) as ledger:
            return list(ledger.iterdump())

    assert lines(game, "--player", 1)[0]["advice"]
    assert not list((tmp_path / "data").glob("ledger*"))
    Ledger(tmp_path / "data/ledger.sqlite", "sc2").close()
    before = contents()
    lines(game, "--player", 1)
    assert contents() == before


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("api-game-aiarena", {"loops": 10916, "result": "victory", "opponent_race": "Protoss"}),
        ("against-computer", {"result": "defeat", "race": "Protoss", "opponent_race": "Zerg"}),
        ("german-client", {"map": "Dämmertürme", "name": "P1xxxxxx", "race": "Zerg"}),
        ("api-game-short", {"loops": 944, "result": "unknown"}),
        ("left-after-seconds", {"advice": [], "mistakes": [], "opponent_race": "Protoss"}),
        ("no-winner", {"advice": [], "goal": None, "race": "Zerg", "result": "unknown"}),
    ],
)
def test_awkward_real_games(lines, shared_data, tmp_path, name, expected):
    path = shared_data / f"replays/odd/{name}.SC2Replay"
    [review] = lines(path, "--player", 1, "--html", tmp_path / "page.html")
    assert {key: review[key] for key in expected} == expected
    assert review["name"] in Page(tmp_path / "page.html").text


def test_real_games_give_their_openings_and_ratings_to_a_folder(run, lines, shared_data, tmp_path):
    (folder := tmp_path / "games").mkdir()
    for name in ("1e171e8f04d8", "454a574c3f85"):
        shutil.copy(shared_data / f"replays/ladder/{name}.SC2Replay", folder)
    review = min(lines(folder, "--player", 1), key=lambda each: each["file"])

    text = run(folder, "--player", 1).stdout

    ours, theirs = text.partition("By your opening")[2].split("By their opening")
    assert f"PvZ {review['builds'][0]['title']}" in ours
    assert f"PvZ {review['opponent_builds'][0]['title']}" in theirs
    summary = ReviewSummary.of(
        msgspec.convert(review, Review), listing(Path(review["file"]).read_bytes())
    )
    assert summary.figures.items() >= {"MMR as Protoss": 5604, "APM": 173}.items()


def test_a_real_eight_worker_game_is_given_paced_percentiles_and_a_warning(run, shared_data):
    text = run(shared_data / "replays/odd/eight-worker-start-2.SC2Replay", "--player", 2).stdout
    assert "starts with 8 workers" in " ".join(text.split())
    assert "take them as rough" in " ".join(text.split())
    assert re.search(r"\d v \d+ p\d[05]", text)


def test_a_model_words_the_advice_and_is_never_told_a_name(lines, model_server, tmp_path):
    (tmp_path / "config").mkdir()
    entry = {"model": "scripted-1", "endpoint": model_server.url}
    (tmp_path / "config/models.yaml").write_text(json.dumps({"models": {"local": entry}}))
    reply = {"text": "Pylons first.", "domain": "build", "check": "suggested"}
    model_server.usually = says(reply | {"product": "", "number": 0})
    path = save(blocked(minutes=5, names=(HOSTILE, HOSTILE), map=HOSTILE), tmp_path / "a.SC2Replay")
    [review] = lines(path, "--player", 1, "--config", tmp_path / "config", "--llm", "local")
    assert reply["text"] in [each["text"] for each in review["advice"]]
    assert not any("7*7" in json.dumps(request.body) for request in model_server.requests)
