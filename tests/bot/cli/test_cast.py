import json

import pytest

from actors.testing import says
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp, at


@pytest.fixture
def replay(tmp_path):
    game = MadeUp(minutes=3, names=("Ada\x1b[2J", "$home"))
    game.them.loses("MARINE", 8, at(2), to="STALKER")
    return save(game, tmp_path / "games" / "a.SC2Replay")


def lines_of(run):
    assert not run.code
    return [json.loads(line) for line in run.out.splitlines()]


def test_a_folder_yields_pairs_of_state_and_words_and_a_bad_file_is_named(warroom, replay):
    (replay.parent / "bad.SC2Replay").write_bytes(b"no")

    run = warroom("cast", replay.parent, "--json")

    lines = lines_of(run)
    assert "bad.SC2Replay" in run.err
    assert [line["loop"] for line in lines] == sorted(line["loop"] for line in lines)
    assert {(line["source"], line["machine_written"]) for line in lines} == {("rules", True)}
    assert all(line["summary"].startswith(f"Time: {line['time']},") for line in lines)
    fight = next(line for line in lines if line["beat"] == "bloodshed")
    assert 0 <= fight["loop"] - at(2) < 50
    assert "8 Marines" in fight["text"]
    assert "on $home's side of the map" in fight["text"]
    assert fight["facts"][0]["theirs"]["units"] == {"MARINE": 8}
    assert lines[-1]["beat"] == "result"
    assert lines_of(warroom("cast", replay, "--json")) == lines


def test_names_reach_the_terminal_as_text_and_a_side_can_be_chosen(warroom, replay):
    run = warroom("cast", replay, "--player", 2)

    assert "Ada" in run.out
    assert "\x1b" not in run.out
    assert "$home has 1" in run.out


def test_a_models_lines_are_marked_as_its_own(warroom, replay, model_server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model_server.url)
    model_server.usually = says({"text": "What a game."})

    *lines, last = lines_of(warroom("cast", replay, "--json", "--llm", "claude"))

    assert {(line["source"], line["text"]) for line in lines} == {("claude", "What a game.")}
    assert (last["beat"], last["source"]) == ("result", "rules")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("watch", "There is no game log in"),
        ("watch missing.jsonl.gz", "Cannot read missing.jsonl.gz"),
        ("watch missing.SC2Replay", "missing.SC2Replay: It cannot be read"),
        ("watch games", "Cannot read games"),
        ("cast games --player Cy", "No player is 'Cy'"),
    ],
)
@pytest.mark.usefixtures("replay")
def test_a_mistake_is_named(warroom, arguments, complaint):
    run = warroom(*arguments.split())

    assert run.code
    assert complaint in f"{run.code}{run.err}"
