import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.review import folders
from tests.bot.replay.games import MadeUp


@pytest.fixture
def run(tmp_path):
    def run(*arguments, input=None):
        arguments = ["review", *map(str, arguments), "--data", str(tmp_path / "data")]
        return CliRunner().invoke(
            app, arguments, input, env={"COLUMNS": "200"}, catch_exceptions=False
        )

    return run


@pytest.fixture
def lines(run):
    return lambda *arguments: list(map(json.loads, run(*arguments, "--json").stdout.splitlines()))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The game's own folder, for Ada's account."""
    monkeypatch.setattr(folders, "user_documents_path", lambda: tmp_path)
    return tmp_path / "StarCraft II/Accounts/7" / MadeUp().me.account / "Replays/Multiplayer"
