"""`warroom league --bot`. Only the last test plays on the simulator."""

import csv
import gzip
import json
import shlex
import sys
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.league.bots.bundle import check_pythons, pack_bot
from bot.league.design import LeagueError
from bot.league.workers import play_game
from tests.bot.league.bots import pretend
from tests.bot.league.bots.pretend import FLAWED, LOSES, NASTY, WINS, write
from tests.bot.league.fakes import contents, threads

BROKEN = "import absent_library"


@pytest.fixture
def league(warroom, monkeypatch):
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda jobs: threads(play_game, jobs))
    monkeypatch.setattr("bot.league.bots.job.play_bot", pretend.play_bot)
    write("mine/run.py", WINS)
    return lambda *options: warroom("league", "--out", "out", "--jobs", 1, *options)


def rows():
    with Path("out/games.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_two_bots_meet_the_same_fixtures_and_are_compared_in_pairs(league, warroom):
    other = write("other.py", "result = 'victory' if seed == 7 else 'defeat'")
    options = ("--games", 8, "--seed", 5, "--map", "Crossing", "--map", "Lowlands", "--json")

    report = league("--bot", "mine", "--compare-bot", other, *options).json

    assert (report["wins"], report["baseline"]["wins"], report["difference"]) == (8, 1, 7 / 8)
    assert report["difference_ci"][0] > 0
    fixtures = [(row["seed"], row["map"], row["opponent"]) for row in rows()]
    assert fixtures[:8] == fixtures[8:]
    assert fixtures[:2] == [("5", "Crossing", "protoss:rush"), ("6", "Lowlands", "terran:timing")]
    assert warroom("league", "--report", "out", "--json").json == report
    released = Path(__file__).parents[3] / "fixtures/released/league/report.json"
    assert json.loads(released.read_bytes()).keys() <= report.keys()


def test_each_game_starts_from_the_bots_own_data_and_leaves_it_alone(league):
    write("mine/data/games", "1")
    learner = "memory = home / 'data/games'\nresult = {'1': 'victory'}[memory.read_text()]\n"
    write("mine/run.py", learner + "memory.write_text('2')")
    before = contents("mine")

    assert league("--bot", "mine", "--games", 4, "--jobs", 2, "--json").json["wins"] == 4
    assert contents("mine") == before


def test_a_resume_keeps_to_its_copy_whatever_has_been_written_beside_the_bot(league):
    write("mine/run.py", "result = (home / 'weights').read_text()")
    write("mine/weights", "victory")
    league("--bot", "mine", "--games", 1)
    write("mine/weights", "defeat")
    write("mine/data/memory.json", "{}")

    resumed = league("--bot", "mine", "--games", 3, "--json")

    assert resumed.json["wins"] == 3
    assert "Resuming after 1 games" in resumed.err
    assert "other files beside it are not (weights)" in resumed.err


@pytest.mark.parametrize("edited", ["mine", "rival"])
def test_a_changed_bot_is_never_mixed_with_its_earlier_games(league, edited):
    options = ("--bot", "mine", "--against-bot", write("rival/run.py", LOSES).parent)
    league(*options, "--games", 2)
    before = contents("out")
    write(f"{edited}/army.py", "")

    refusal = league(*options, "--games", 4).code

    assert f"{Path(edited, 'run.py')} has changed since its games in out (army.py)" in refusal
    assert contents("out") == before


def test_a_damaged_copy_is_never_played(league):
    league("--bot", "mine", "--games", 1)
    next(Path("out/bots").iterdir()).write_bytes(b"PK")
    write("mine/data/memory.json", "{}")

    assert "is damaged or edited" in league("--bot", "mine", "--games", 2).code


@pytest.mark.parametrize("option", ["--compare-bot", "--against-bot"])
def test_a_bot_that_cannot_start_stops_the_league_until_it_is_mended(league, option):
    options = ("--bot", "mine", option, write("other/bot.py", BROKEN), "--games", 30, "--json")

    stopped = league(*options)

    assert "cannot start: ModuleNotFoundError: No module named 'absent_library'" in stopped.code
    assert "a copy of the script's folder" in stopped.code
    assert f'File "{Path("other/bot.py").resolve()}", line 1' in stopped.err
    assert len(list(Path("out").glob("arms/*/games/*"))) <= 1
    assert "cannot start" in league(*options, "--dry-run").code
    write("other/bot.py", LOSES)
    assert league(*options, "--games", 2).json["wins"] == 2


def test_a_bot_that_has_started_before_only_loses_the_game_that_it_misses(league):
    write("mine/run.py", f"if seed == 1: {BROKEN}\n{WINS}")

    report = league("--bot", "mine", "--games", 3, "--json").json

    assert (report["games"], report["wins"], report["bot"]["lost"][0]["watch"]) == (3, 2, None)


def test_crashes_are_losses_and_all_that_went_wrong_is_summed_up(league):
    report = league("--bot", write("flawed.py", FLAWED), "--games", 8, "--json").json
    bot = report["bot"]

    assert (report["games"], report["wins"], report["ties"], report["crashed"]) == (8, 2, 2, [])
    assert [each["seeds"] for each in bot["crashes"]] == [[1, 5], [2, 6]]
    assert f'{Path("flawed.py").resolve()}", line 5' in bot["crashes"][0]["traceback"]
    assert bot["withheld"] == [{"kind": "Raven", "abilities": ["MATRIX", "MISSILE"], "games": 4}]
    assert bot["unmodelled"] == [{"what": "a replay", "count": 8, "games": 4}]
    assert [(each["count"], each["games"]) for each in bot["refusals"]] == [(54, 4)]
    assert list(bot["steps"].values()) == [400, 3.5, 7, 50, 448, 0]
    logs = [Path(each["log"]).read_text() for each in bot["lost"]]
    assert logs == [f"seed {seed}" for seed in (1, 2, 3, 5, 6, 7)]
    assert len(list(Path("out/arms/main/logs").iterdir())) == 6


def test_a_bots_words_stay_text_and_its_commands_stay_whole(league, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    rival = write("=rival.py", FLAWED)

    shown = league("--bot", write("flawed.py", FLAWED), "--against-bot", rival, "--games", 6)

    assert "flawed crashed in 2 of 6 games (seed 1): KeyError: 1" in shown.out
    assert "The opponent =rival crashed in 2 of 6 games (seed 2)" in shown.out
    assert NASTY.replace("\x1b", " ") in shown.out
    assert "\x1b" not in shown.out + shown.err + Path("out/games.csv").read_text("utf-8")
    assert "<b>Ω" not in Path("out/report.html").read_text("utf-8")
    assert rows()[-1]["opponent"] == "'=rival"
    assert f"  {rows()[-1]['watch']}" in shown.out.splitlines()


def test_each_rival_is_met_from_both_seats_of_each_seed_and_on_each_map(league):
    rivals = [write(f"{version}/rival.py", LOSES) for version in ("old", "new")]
    options = ("--against-bot", rivals[0], "--against-bot", rivals[1], "--games", 8)

    report = league("--bot", "mine", *options, "--map", "Crossing", "--map", "Lowlands", "--json")

    assert (report.json["rivals"], report.json["wins"]) == (["rival (1)", "rival (2)"], 8)
    assert len({(row["opponent"], row["map"], row["player"]) for row in rows()}) == 8
    assert Counter(row["seed"] for row in rows()) == dict.fromkeys("0123", 2)


def test_a_dry_run_keeps_nothing(league):
    estimate = league("--bot", "mine", "--compare-bot", "mine", "--dry-run", "--json").json

    assert (estimate["trials"], estimate["smallest_detectable_difference"]) == (3, 0.362)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--bot mine --llm claude --advisors x --frozen", "out --llm, --advisors, --frozen"),
        ("--bot mine --game sc2", "leave out --game"),
        ("--bot mine --compare none", "give --compare-bot"),
        ("--bot mine --bot mine", "Give one --bot"),
        ("--bot mine --against-bot mine --difficulty hard", "leave out --difficulty"),
        ("--bot mine --against-python python", "Give --against-bot"),
        ("--compare-bot mine", "Give --bot SCRIPT, or leave out --compare-bot"),
        ("--bot absent.py", "There is no script"),
        ("--bot mine --python absent", "Cannot run absent"),
        ("--bot mine --map Nowhere", "there is no map 'Nowhere'"),
    ],
)
def test_options_that_make_no_sense_are_refused(league, options, message):
    assert message in league(*options.split()).code
    assert not Path("out").exists()


def test_a_league_of_bots_is_not_taken_for_another(league, warroom):
    league("--bot", "mine", "--games", 1, "--llm", "off", "--game", "sim")

    assert "it is one of bots" in league("--games", 1).code
    assert "step_limit_s: 30" in league("--bot", "mine", "--step-limit", 5).code
    assert "See it with --report" in warroom("league", "--replay", "out").code


def test_a_bots_files_reach_a_cluster_unless_they_are_too_large(league, warroom, monkeypatch):
    from distributed import LocalCluster

    write("mine/run.py", "result = (home / 'weights').read_text()")
    write("mine/weights", "tie")
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **loopback) as cluster:
        options = ("league", "--bot", "mine", "--cluster", cluster.scheduler_address, "--games", 2)
        report = warroom(*options, "--json").json
        monkeypatch.setattr("bot.league.bots.bundle.CLUSTER_MB", 0)
        refusal = warroom(*options).code

    assert report["ties"] == 2
    assert Path(report["bot"]["lost"][1]["log"]).read_text() == "seed 1"
    assert "The limit is 0 MB: play with --jobs" in refusal


def test_a_worker_that_lacks_a_bots_python_is_found_out_before_any_game(tmp_path):
    bot = pack_bot(write(tmp_path / "bot.py", "")).bot

    with pytest.raises(LeagueError, match="bot needs its own Python at absent"):
        check_pythons([bot, replace(bot, python="absent")])


REAL = """
from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.main import run_game
from sc2.player import Bot

class Mine(BotAI):
    async def on_step(self, iteration):
        if iteration == 3 and self.race is Race.Zerg:
            raise KeyError(self.player_id, self.start_location)

run_game(maps.get("Crossing"), [Bot(Race.{race}, Mine(), "{race}")], realtime=False)
"""


def test_real_bots_swap_starts_and_a_lost_game_is_watched_by_the_command_given(
    warroom, monkeypatch
):
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda jobs: threads(play_game))
    mine, rival = (write(f"{race}.py", REAL.format(race=race)) for race in ("Zerg", "Terran"))

    shown = warroom("league", "--bot", mine, "--against-bot", rival, "--games", 2, "--out", "a b's")

    lost = json.loads(Path("a b's/report.json").read_bytes())["bot"]["lost"]
    first, second = (each["cause"].removeprefix("crashed: KeyError: ") for each in lost)
    assert (first[1], second[1], lost[0]["map"]) == ("1", "2", "Highlands")
    assert first[2:] != second[2:]
    assert "Zerg crashed in 2 of 2 games" in shown.out

    watched = []
    monkeypatch.setattr("bot.cli.browser.stay", lambda: None)
    monkeypatch.setattr("bot.web.server.PageServer.show", lambda _, log, **__: watched.append(log))
    command = [line for line in shown.out.splitlines() if "warroom watch" in line][1]
    words = shlex.split(command.replace("\\", "/") if sys.platform == "win32" else command)
    assert not warroom(*words[1:]).code
    with gzip.open(watched[0]) as log:
        header, *_, (_, ending) = map(json.loads, log)
    assert (header["players"], ending["result"]) == (["Zerg", "Terran"], "defeat")
