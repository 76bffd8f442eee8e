import json

import pytest
from typer.testing import CliRunner

from actors.testing import refuses, says
from bot.cli.main import app
from bot.doctor import surroundings

KEY = "dummy-key-for-tests"


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setattr(surroundings, "_simulator", lambda: "not started, to save time")

    def run(*options):
        result = CliRunner().invoke(app, ["doctor", "--json", "--data", tmp_path, *options])
        assert KEY not in result.output
        return result.exit_code, {each["subject"]: each for each in json.loads(result.stdout)}

    return run


@pytest.fixture
def claude(model_server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model_server.url)
    return model_server


def test_a_machine_with_no_key_is_healthy(doctor):
    code, found = doctor()

    assert code == 0
    assert found["Configs"]["text"].startswith("advisors: 6, coaches: 2")
    assert found["--llm claude"]["state"] == "absent"


def test_a_damaged_ledger_is_a_failure_and_is_left_as_it_is(doctor, tmp_path):
    (tmp_path / "ledger.sqlite").write_text("not a database, but someone's file")
    code, found = doctor()

    assert (code, found["Data folder"]["state"]) == (1, "failed")
    assert (tmp_path / "ledger.sqlite").read_text() == "not a database, but someone's file"


def test_a_key_alone_makes_no_call(doctor, claude):
    _, found = doctor()

    assert found["--llm claude"]["text"] == "ANTHROPIC_API_KEY is set"
    assert claude.requests == []


def test_each_schema_gets_one_call_and_each_role_a_line(doctor, claude):
    claude.usually = says({"text": "Hello."})
    _, found = doctor("--llm", "claude")

    assert len(claude.requests) == 5
    assert sum(subject.endswith(" call") for subject in found) == 7
    assert found["Commentary call"]["text"].endswith("the limit is 4 s")
    assert "does not fit the schema" in found["Crisis call"]["text"]


def test_a_bad_key_is_reported_once(doctor, claude):
    claude.usually = refuses(401)
    code, found = doctor("--llm", "claude")

    assert (code, len(claude.requests)) == (1, 1)
    assert "check ANTHROPIC_API_KEY" in found["Crisis call"]["text"]
