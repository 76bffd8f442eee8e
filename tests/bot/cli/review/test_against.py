"""`review --against`."""

import pytest

from protocol.catalogue import Race
from protocol.errors import WarroomError
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp, at


def opening(path, gateway=40, race=Race.PROTOSS, **game):
    made_up = MadeUp(race, minutes=2, **game)
    supply, maker = ("PYLON", "GATEWAY") if race is Race.PROTOSS else ("SUPPLYDEPOT", "BARRACKS")
    made_up.me.builds(supply, at(0, 20), at(0, 38))
    made_up.me.builds(maker, at(0, gateway), at(0, gateway + 46))
    made_up.them.builds("SUPPLYDEPOT", at(0, 25), at(0, 46))
    return save(made_up, path.with_suffix(".SC2Replay"))


@pytest.fixture
def late(tmp_path):
    return opening(tmp_path / "late", 65)


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "build.txt").write_text(
        "My PvT\n14 0:20 Pylon\n16 0:40 Gate\n17 <Asimilator>"
    )
    return path


def test_a_replays_build_is_that_of_the_player_of_your_race(run, lines, late, tmp_path):
    model = opening(tmp_path / "model", names=("Cy", "Di"))
    [review] = lines(late, "--player", 1, "--against", model)
    assert [(s["timing"], s["late_s"]) for s in review["against"]["steps"]] == [
        ("on time", 0),
        ("late", 25),
    ]
    assert [step["name"] for step in review["opponent_build_order"]] == ["Supply Depot"]
    result = run(late, "--player", 2, "--against", model)
    assert "player 2 (Di, Terran)" in result.stderr
    assert "You kept up with the build" in result.stdout
    assert "against" not in lines(late, "--player", 1)[0]


def test_in_a_mirror_the_player_must_be_named(lines, tmp_path):
    mine = opening(tmp_path / "mine", race=Race.TERRAN)
    model = opening(tmp_path / "model", race=Race.TERRAN, names=("Cy", "Di"))
    with pytest.raises(WarroomError, match=r"--build-player: 1 \(Cy, Terran\) or 2"):
        lines(mine, "--player", 1, "--against", model)
    [review] = lines(mine, "--player", 1, "--against", model, "--build-player", "di")
    assert review["against"]["author"] == "Di"


def test_a_slip_is_shown_in_the_terminal_and_on_the_page_as_text(run, late, text, tmp_path):
    result = run(late, "--player", 1, "--against", text, "--html", page := tmp_path / "a.html")
    for shown in (result.stdout, page.read_text("utf-8")):
        assert "You first fell behind at the Gateway" in shown
        assert "Line 4, " in shown
    assert "<Asimilator>" not in page.read_text("utf-8")
    assert "Did you mean 'Assimilator'?" in result.stderr
    assert "no step is taken from line 1" in result.stderr


def test_the_printed_build_orders_paste_back_in_as_the_players_own(run, lines, late, text):
    printed = run(late, "--player", 1).stdout.partition("Build orders")[2].partition("\n\n")[0]
    text.write_text(printed, "utf-8")
    against = lines(late, "--player", 1, "--against", text)[0]["against"]
    assert [(s["step"]["name"], s["timing"]) for s in against["steps"]] == [
        ("Pylon", "on time"),
        ("Gateway", "on time"),
    ]
    assert against["unread"] == []


def test_a_build_of_another_race_is_refused_or_passed_over_in_a_folder(run, late, text, tmp_path):
    with pytest.raises(WarroomError, match="is for Protoss, not Terran"):
        run(late, "--player", 2, "--against", text)
    opening(tmp_path / "good", day=2)
    opening(tmp_path / "terran", race=Race.TERRAN, day=3)
    result = run(tmp_path, "--player", 1, "--against", text, "--html", tmp_path / "a.html")
    assert "Gateway 1 of 2 +12 s 1" in " ".join(result.stdout.split())
    assert "Against the build, in 2 games" in (tmp_path / "a.html").read_text("utf-8")
    assert "Not compared, in one game" in result.stderr
    assert run(tmp_path, "--player", 2, "--against", text).exit_code == 1
