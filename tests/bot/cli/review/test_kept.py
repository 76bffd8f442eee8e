"""A review is worked out once, and again after any change that could alter it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from actors.config.folder import PACKAGED
from actors.testing import says
from bot.review import kept, reviewer, rules_digest
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp, blocked

FILES_OPENED = """
import sys
from pathlib import Path
opened = set()
sys.addaudithook(lambda event, about: event == "open" and opened.add(str(about[0])))
from bot.review.identity import Identity
from bot.review.reviewer import review_file
review_file(Path(sys.argv[1]), identity=Identity("1"))
print(*opened, *(getattr(each, "__file__", "") for each in sys.modules.values()), sep="\\n")
"""


@pytest.fixture
def worked(monkeypatch):
    """The names of the files that were really reviewed."""
    names, real = [], reviewer.review_file

    def counted(path, **options):
        names.append(path.stem)
        return real(path, **options)

    monkeypatch.setattr(reviewer, "review_file", counted)
    return names


@pytest.fixture
def folder(tmp_path):
    save(blocked(20, minutes=4, day=1), tmp_path / "games/a.SC2Replay")
    save(blocked(40, minutes=4, day=2, names=("Ada", "Cy")), tmp_path / "games/b.SC2Replay")
    return tmp_path / "games"


def test_a_folder_that_was_seen_gives_the_same_without_being_reviewed(
    warroom, folder, worked, tmp_path
):
    def shown(data, *options):
        text = warroom("review", folder, "--data", data, *options, "--html", "page.html").out
        return text, (tmp_path / "page.html").read_text("utf-8")

    save(MadeUp(minutes=1, names=("Di", "Ed")), folder / "strangers.SC2Replay")
    summary, whole = shown("one"), shown("two", "--json")
    worked.clear()

    assert (shown("one"), shown("two"), shown("two", "--json")) == (summary, summary, whole)
    assert (summary[1], worked) == (whole[1], [])
    # The summary had no use for the advice of any game but the latest.
    assert (shown("one", "--json"), worked) == (whole, ["a"])


def test_a_moved_file_is_known_and_shown_under_its_new_name(lines, folder, worked):
    lines(folder)
    moved = (folder / "a.SC2Replay").rename(folder / "c.SC2Replay")

    assert lines(folder)[0]["file"] == str(moved)
    assert worked == ["a", "b"]


def test_a_change_that_keeps_the_size_and_the_date_is_noticed(lines, tmp_path):
    path = save(MadeUp(minutes=1), tmp_path / "a.SC2Replay")
    before = path.stat()
    lines(path, "--player", 1)
    path.write_bytes(path.read_bytes().replace(b"Acre", b"Bire"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    assert lines(path, "--player", 1)[0]["map"] == "Bire"


def test_a_file_that_changes_under_its_review_is_not_kept(lines, tmp_path, monkeypatch):
    path, real = save(MadeUp(minutes=1), tmp_path / "a.SC2Replay"), reviewer.review_file
    first = path.read_bytes()

    def too_late(path, **options):
        return real(save(MadeUp(minutes=1, map="Bire"), path), **options)

    with monkeypatch.context() as patch:
        patch.setattr(reviewer, "review_file", too_late)
        lines(path, "--player", 1)
    path.write_bytes(first)

    assert lines(path, "--player", 1)[0]["map"] == "Acre"


def test_each_player_has_a_review_however_they_are_named(lines, folder, worked):
    names = [lines(folder / "a.SC2Replay", "--player", who)[0]["name"] for who in (1, 2, "ada")]

    assert (names, worked) == (["Ada", "Bo", "Ada"], ["a", "a"])


def test_only_the_configs_that_a_review_reads_make_it_stale(lines, folder, worked, tmp_path):
    coaches = shutil.copytree(PACKAGED / "coaches", tmp_path / "mine/coaches")

    def reviews_after_editing(path):
        with path.open("a") as file:
            file.write("models: {}\n" if path.stem == "models" else "# A note.\n")
        worked.clear()
        lines(folder / "a.SC2Replay", "--player", 1, "--config", coaches.parent)
        return len(worked)

    voice, models = next(coaches.iterdir()), coaches.with_name("models.yaml")
    assert [reviews_after_editing(each) for each in (voice, voice, models)] == [1, 1, 0]


def test_any_change_to_the_code_or_its_tables_changes_the_rules(tmp_path, monkeypatch):
    def digest():
        return rules_digest._installed.__wrapped__()

    (table := tmp_path / "protocol/catalogue/units.jsonl").parent.mkdir(parents=True)
    table.write_text("Queen 150")
    monkeypatch.setattr(rules_digest, "ROOT", tmp_path)
    before = digest()
    table.write_text("Queen 175")

    assert before != digest() == digest()


def test_the_rules_take_in_every_file_of_ours_that_a_review_reads(folder):
    command = [sys.executable, "-c", FILES_OPENED, folder / "a.SC2Replay"]
    root = rules_digest.ROOT
    output = subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout
    ours = {
        path
        for path in map(Path, output.splitlines())
        if path.is_relative_to(root)
        and not path.is_relative_to(sys.prefix)
        and "__pycache__" not in path.parts
    }

    assert {path.parts[len(root.parts)] for path in ours} >= {"bot", "configs"}
    assert ours <= set(map(Path, rules_digest.installed_files()))


def test_a_models_wording_and_the_rules_are_never_served_as_each_other(
    lines, model_server, tmp_path
):
    entry = {"model": "scripted-1", "endpoint": model_server.url}
    (tmp_path / "config").mkdir()
    (tmp_path / "config/models.yaml").write_text(json.dumps({"models": {"local": entry}}))
    reply = {"text": "Pylons first.", "domain": "build", "check": "suggested"}
    model_server.usually = says(reply | {"product": "", "number": 0})
    game = save(blocked(minutes=5), tmp_path / "a.SC2Replay")

    def is_worded(llm):
        [review] = lines(game, "--player", 1, "--config", tmp_path / "config", "--llm", llm)
        return "Pylons first." in str(review["advice"])

    assert [is_worded(llm) for llm in ("local", "off", "local")] == [True, False, True]


def test_a_cache_that_is_damaged_or_cannot_be_written_loses_nothing(run, folder, tmp_path):
    first, cache = run(folder).stdout, tmp_path / "data" / kept.FILE
    cache.write_bytes(b"rubbish" * 1000)
    assert run(folder).stdout == first

    cache.unlink()
    cache.mkdir()
    result = run(folder)
    assert (result.stdout, result.stderr.count("Reviews will not be kept.")) == (first, 1)


def test_a_real_review_comes_back_from_the_cache_as_it_went_in(run, shared_data, worked):
    path = shared_data / "replays/odd/eight-worker-start-2.SC2Replay"

    assert run(path, "--player", 2).stdout == run(path, "--player", 2).stdout
    assert len(worked) == 1
