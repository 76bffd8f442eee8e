"""Every command that takes --llm keeps a budget, and ends with what it spent."""

import json
import re

import pytest
import typer

from actors.testing import advises, refuses, says
from bot.cli.main import app
from bot.league.job import play_job
from tests.bot.league.fakes import threads
from tests.bot.replay.forge import save
from tests.bot.replay.games import blocked

RUSHED = ("--opponent", "zerg:rush", "--max-minutes", 1.4)
WORDS = "See to it now."
COACHES = says(
    {"text": WORDS, "domain": "build", "check": "count", "product": "Pylon", "number": 1}
)


@pytest.fixture
def paid(model_server, tmp_path):
    """The options for a model whose every call costs a cent."""
    prices = {"input": 0, "output": 500}
    entry = {"model": "m", "endpoint": model_server.url, "prices": prices, "max_reply_tokens": 20}
    (tmp_path / "config").mkdir()
    (tmp_path / "config/models.yaml").write_text(json.dumps({"models": {"paid": entry}}))
    return "--config", "config", "--llm", "paid"


@pytest.fixture
def replays(tmp_path):
    for minutes in (5, 6):
        save(blocked(minutes=minutes), tmp_path / f"replays/{minutes}.SC2Replay")
    return "replays", "--player", 1


def test_every_command_with_a_model_takes_a_budget():
    commands = typer.main.get_command(app).commands.values()
    options = [{each.name for each in command.params} for command in commands]

    assert {"budget_usd" in names for names in options if "llm" in names} == {True}


@pytest.mark.parametrize(
    "command",
    [
        ["play", *RUSHED, "--seed", 1, "--runtime", "inline"],
        ["league", *RUSHED, "--games", 2],
        ["coach", "--game", "sim", "--max-minutes", 2.5, "--seed", 1, "--runtime", "inline"],
        ["review", "replays", "--player", 1, "--json"],
        ["cast", "replays", "--jobs", 2],
        ["watch", "replays/5.SC2Replay"],
        ["doctor"],
    ],
    ids=lambda command: command[0],
)
def test_a_budget_is_kept_and_the_account_is_true(
    warroom, paid, replays, model_server, monkeypatch, command
):
    monkeypatch.setattr("bot.cli.browser.stay", lambda: None)
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda jobs: threads(play_job))
    model_server.usually = advises(stance="hold")

    run = warroom(*command, *paid, "--budget-usd", 0.015)

    assert len(model_server.requests) == 1
    assert re.search(r"1 model call(, 1 failed)?: 100 tokens in, 20 out, \$0.0100\.", run.err)


def test_a_folders_summary_asks_nothing_and_its_page_only_what_it_shows(
    warroom, paid, replays, model_server, tmp_path
):
    model_server.usually = COACHES

    assert "0 model calls" in warroom("review", *replays, *paid).err
    assert model_server.requests == []

    warroom("review", *replays, *paid, "--html", "page.html")

    assert (tmp_path / "page.html").read_text().count(WORDS) == len(model_server.requests) > 0


def test_a_refused_key_is_tried_once_for_a_whole_folder(warroom, paid, replays, model_server):
    model_server.usually = refuses(401)

    run = warroom("review", *replays, *paid, "--json")

    assert (len(run.out.splitlines()), len(model_server.requests)) == (2, 1)


@pytest.mark.parametrize("secret", ["not-a-name-but-a-secret", "gsk_4fT9xQ2mZ7", "hunter_secret"])
def test_a_key_pasted_in_place_of_its_variable_is_never_printed(warroom, tmp_path, secret):
    (tmp_path / "models.yaml").write_text(f"models: {{mine: {{model: m, key_env: {secret}}}}}")

    run = warroom("doctor", "--config", ".", "--llm", "mine")

    assert "key_env" in run.out
    assert secret not in f"{run}"
