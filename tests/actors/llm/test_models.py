import sys

import pytest

from actors.config.yaml_file import ConfigError
from actors.llm.models import Rates, load_model
from bot.league.budget import dearest_game

MODELS = """\
models:
  local:
    model: small
    prices: {input: 0, output: 0}
    roles:
      crisis: small
      harass: ROLE
"""


@pytest.fixture
def models_with(tmp_path):
    def write(role):
        (tmp_path / "models.yaml").write_text(MODELS.replace("ROLE", role), encoding="utf-8")
        return tmp_path / "models.yaml"

    return write


def test_an_extensions_role_has_its_own_model_and_counts_towards_a_budget(models_with):
    priced = models_with("{model: large, prices: {input: 1, output: 2}}")
    model = load_model(priced, "local", ["harass", "drops"])

    assert model.for_role("harass")[:2] == ("large", Rates(1, 2))
    assert model.for_role("drops")[:2] == ("small", Rates(0, 0))
    assert dearest_game(model) > 0
    assert load_model(models_with("large"), "local", ["harass"]).unpriced == ["large"]


def test_a_role_that_nothing_adds_is_a_mistake_with_its_line_and_the_nearest_name(models_with):
    with pytest.raises(ConfigError, match=r"line 7: .*key 'harass'. Did you mean 'harassment'"):
        load_model(models_with("large"), "local", ["harassment"])


@pytest.fixture
def load(tmp_path):
    def load(keys):
        (tmp_path / "models.yaml").write_text(f"models: {{m: {{model: x, {keys}}}}}", "utf-8")
        return load_model(tmp_path / "models.yaml", "m")

    return load


def test_each_api_has_its_makers_endpoint_unless_another_is_given(load):
    assert load("").endpoint == "https://api.anthropic.com"
    assert load("api: openai").endpoint == "https://api.openai.com/v1"
    assert load("api: openai, endpoint: 'http://127.0.0.1/v1'").endpoint == "http://127.0.0.1/v1"


def test_a_key_for_another_server_is_not_sent_to_openai_for_want_of_an_address(load, monkeypatch):
    monkeypatch.delenv("ROUTER_URL", raising=False)

    with pytest.raises(ConfigError, match="set ROUTER_URL"):
        load("api: openai, endpoint_env: ROUTER_URL")


def test_a_missing_extra_is_told_with_its_install_command(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)

    with pytest.raises(ConfigError, match=r'pip install "\.\[openai\]"'):
        load("api: openai")
