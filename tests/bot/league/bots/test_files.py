"""Which files are taken for a bot's, and which for its code."""

import os
import sys

import pytest

from bot.league.bots import files
from bot.league.bots.bundle import bundles_of, pack_bot
from bot.league.design import LeagueError
from tests.bot.league.bots.pretend import write

SCRIPT = "import helper\nfrom kit.army import push\nopen('builds/rush.yml')\n"


def unpacked(path, folder):
    packed = pack_bot(path)
    home = bundles_of([packed], [], None)[0].unpack(packed.bot, folder).script.parent
    return home, {each.relative_to(home).as_posix() for each in home.rglob("*")}


@pytest.fixture
def script(tmp_path):
    for name in ("deep.py", "other.py", "kit/army.py", "builds/rush.yml", "notes.txt"):
        write(tmp_path / "bot" / name, "")
    write(tmp_path / "bot/helper.py", "def later():\n    import deep")
    return write(tmp_path / "bot/mine.py", SCRIPT)


@pytest.mark.parametrize(
    ("name", "for_a_script", "for_a_ladder"),
    [
        ("helper.py", True, True),
        ("deep.py", True, True),
        ("kit/new.pyd", True, True),
        ("builds/rush.yml", True, True),
        ("other.py", False, True),
        ("config.yml", False, True),
        ("data/memory.yml", False, False),
        ("stats.json", False, False),
        ("game.log", False, False),
        ("kit/__pycache__/army.pyc", False, False),
    ],
)
def test_the_fingerprint_is_of_code_and_settings(script, name, for_a_script, for_a_ladder):
    bots = script, write(script.parent / "run.py", "").parent
    before = [pack_bot(each).bot.code for each in bots]
    write(script.parent / name, "# New.")

    changed = [pack_bot(each).bot.code != old for each, old in zip(bots, before, strict=True)]

    assert changed == [for_a_script, for_a_ladder]


def test_a_copy_leaves_out_secrets_environments_leagues_and_replays(tmp_path):
    folder = tmp_path / "Ω bot"
    for name in (".env", ".git/HEAD", "env/pyvenv.cfg", "out/league.json", "a.SC2Replay", "run.py"):
        write(folder / name, "")
    write(folder / "engine", "").chmod(0o555)
    (folder / "data").mkdir()

    home, names = unpacked(folder, tmp_path / "copy")

    assert (home.name, names) == ("Ω bot", {"run.py", "engine", "data"})
    assert os.access(home / "engine", os.X_OK)


def test_a_script_in_a_crowded_folder_takes_only_what_it_names(script, tmp_path, monkeypatch):
    _, whole = unpacked(script, tmp_path / "whole")
    monkeypatch.setattr(files, "LARGEST_SHARED_FOLDER", files.Limit(1, 3))
    _, named = unpacked(script, tmp_path / "named")

    assert whole - named == {"other.py", "notes.txt"}
    assert not pack_bot(script).whole


def test_a_bot_past_the_limit_is_refused_unread(tmp_path):
    with write(tmp_path / "run.py", "").with_name("weights").open("wb") as weights:
        weights.truncate(251 * 10**6)

    with pytest.raises(LeagueError, match="the limit is 250 MB and 20,000 files"):
        pack_bot(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Links need rights there")
def test_links_are_copied_as_files_and_not_in_circles(tmp_path):
    folder = write(tmp_path / "bot/run.py", "").parent
    (folder / "kit").symlink_to(write(tmp_path / "kit/army.py", "").parent)
    (folder / "itself").symlink_to(folder)
    (folder / "broken").symlink_to("nowhere")

    home, names = unpacked(folder, tmp_path / "copy")

    assert names == {"run.py", "kit", "kit/army.py"}
    assert not (home / "kit").is_symlink()
