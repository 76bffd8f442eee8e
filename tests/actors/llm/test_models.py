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
