"""A short coached game in the simulator, the student, and the seat against a stand-in client."""

import asyncio
import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import create_autospec

import pytest
from sc2.client import Client
from sc2.game_state import ChatMessage
from typer.testing import CliRunner

from actors.room import Room
from actors.runtime import InlineHost
from actors.testing import started
from bot.cli.coach import command
from bot.cli.main import app
from bot.coaching.coached_game import plan_coached_game
from bot.coaching.seat import CoachSeat
from bot.coaching.student import Student
from bot.game.options import GameError, GameKind, Match
from protocol.catalogue import MADE_WITH
from protocol.coaching import CountDelta, Outcome, Resolution, Urgency
from tests.actors.coach import samples
from tests.actors.coach.samples import LATER, playing, protoss


def run(*options):
    return CliRunner().invoke(app, ["coach", *options], catch_exceptions=False)


@pytest.fixture(autouse=True)
def untuned(monkeypatch):
    monkeypatch.setattr("bot.cli.coach.command.tune_interpreter", lambda _: None)


def test_a_coached_game_records_only_the_profiles_trust_in_one_voice(tmp_path):
    options = "--game sim --seed 3 --max-minutes 3.5 --profile Ada --obey socratic=1 --json"
    report = json.loads(run(*options.split(), "--voice", "socratic", "--data", tmp_path).stdout)

    with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as ledger:
        whose = ledger.execute("SELECT world, role, name FROM evidence").fetchall()
        baselines = ledger.execute("SELECT * FROM baselines").fetchall()
        cases = ledger.execute("SELECT * FROM cases").fetchall()
    assert report["notices"] == []
    assert whose
    assert {(world.partition("/")[2], *rest) for world, *rest in whose} == {
        ("coach/ada", "coach", "socratic")
    }
    assert baselines == cases == []


@pytest.mark.parametrize("obedience", [0, 1])
def test_advice_changes_the_orders_of_a_student_who_obeys(tmp_path, obedience):
    own = protoss("TWILIGHTCOUNCIL", busy=False)
    with Room(InlineHost(), plan_coached_game(Match(), profile="a", data=tmp_path).student) as room:
        student = Student(room, {"directive": obedience}, seed=1)
        room.start(started())

        def orders(loop):
            given = student.play(playing(own, loop, minerals=2000, gas=500).snapshot)
            room.pace()
            return {MADE_WITH.get(each.ability) for each in given}

        lapse = next(loop for loop in range(1000, 9000, 50) if "PROBE" not in orders(loop))
        for name in ("PROBE", "ADEPTPIERCINGATTACK"):
            urgency = Urgency.ECONOMIC if name == "PROBE" else Urgency.STRATEGIC
            student.hear(samples.command(CountDelta((name,)), at=lapse, id=name, urgency=urgency))
        done = orders(lapse + 50) & {"PROBE", "ADEPTPIERCINGATTACK"}

    assert len(done) == 2 * obedience


def test_the_coach_speaks_by_chat_and_screen_gives_no_order_and_takes_no_for_an_answer(tmp_path):
    coached_game = plan_coached_game(
        Match(game=GameKind.SC2), profile="a", voice="directive", data=tmp_path
    )
    own, ended = protoss(), []
    with Room(InlineHost(), coached_game.coaches) as room:
        room.subscribe(Resolution, ended.append)
        seat = CoachSeat(room)
        seat.client, seat.player_id, seat.realtime = create_autospec(Client), 1, True
        seat.begin(started())
        chat = [[], [], [ChatMessage(2, "no")], [ChatMessage(1, "yes")], [ChatMessage(1, "No!")]]
        for step, lines in enumerate(chat):
            seat.state = SimpleNamespace(chat=lines)
            asyncio.run(seat.act(playing(own, LATER + 100 * step, supply_cap=16).snapshot))

    line = "Build a Pylon now. You are supply blocked at 16 with no Pylon on the way."
    seat.client.chat_send.assert_awaited_once_with(line, team_only=True)
    assert [call.args[0] for call in seat.client.debug_text_screen.call_args_list] == [line] * 3
    assert {call[0] for call in seat.client.mock_calls} == {"chat_send", "debug_text_screen"}
    assert [each.outcome for each in ended] == [Outcome.DECLINED]


def test_a_person_is_asked_for_race_opponent_and_map(monkeypatch, tmp_path):
    answers = iter(["elf", "Zerg", "", "acropolis"])
    monkeypatch.setattr("builtins.input", lambda: next(answers))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    maps = [tmp_path / "Abyss.SC2Map", tmp_path / "Acropolis.SC2Map"]
    monkeypatch.setattr("bot.game.launchers.installed_maps", lambda: maps)

    assert command._ask_for_the_rest(None, None, None) == ("zerg", "random", "Acropolis")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--map Abyss", "Give your race with --race"),
        ("--race elf", "'elf' is not one of"),
        ("--game sim --race random", "not one of protoss, terran, zerg"),
        ("--game sim --obey directive=80", "VOICE=CHANCE"),
        ("--game sim --obey stern=0.8", "no voice 'stern'"),
        ("--game sim --profile=", "--profile"),
        ("--obey directive=1", "add --game sim"),
    ],
)
def test_a_mistake_is_named(options, complaint):
    with pytest.raises(GameError, match=complaint):
        run(*options.split())
