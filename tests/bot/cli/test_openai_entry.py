"""The commands that make a client of their own, with an entry that says `api: openai`."""

import json
import sys

import pytest

from actors.testing import advises
from bot.league.job import play_job
from tests.bot.league.fakes import threads


@pytest.fixture
def local(model_server, tmp_path):
    entry = {"api": "openai", "model": "m", "endpoint": f"{model_server.url}/v1"}
    (tmp_path / "config").mkdir()
    (tmp_path / "config/models.yaml").write_text(json.dumps({"models": {"local": entry}}))
    return "--config", tmp_path / "config", "--llm", "local", "--json"


def test_a_league_is_recorded_and_replays_without_the_extra(
    warroom, local, model_server, monkeypatch, parse_once
):
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda jobs: threads(play_job))
    model_server.usually = advises(workers="30")
    played = warroom("league", "--games", 1, "--max-minutes", 1.4, "--out", "out", *local).json
    monkeypatch.setitem(sys.modules, "openai", None)

    again = warroom("league", "--replay", "out", "--json").json

    assert (played["model_share"], again["differed"]) == (1, [])
    assert {each.api for each in model_server.requests} == {"openai"}


def test_doctor_tries_it(warroom, local, model_server):
    found = {each["subject"]: each for each in json.loads(warroom("doctor", *local).out)}

    assert found["Crisis call"]["text"].startswith("m replied in")
    assert {each.api for each in model_server.requests} == {"openai"}
