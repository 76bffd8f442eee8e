import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from actors.advisors.advisor import subject_of
from actors.testing import GAME
from actors.trust.ledger import Ledger
from bot.game.options import GameKind
from bot.game.room_config import advisors_in, ledger_path, world_of
from protocol.trust import Dimension, Evidence

DATA = ("--data", "my data")


def earn(name, quality, *, model=None):
    (file,) = (each for each in advisors_in(None) if each.name == name)
    scores = {Dimension.LATENCY: 1, Dimension.QUALITY: quality}
    evidence = [Evidence(subject_of(file, model), *each, game=GAME) for each in scores.items()]
    with closing(Ledger(ledger_path(Path(DATA[1])), world_of(GameKind.SIM))) as ledger:
        ledger.record(evidence * 40)


def phases(run):
    return {(each["name"], each["source"]): each["phase"] for each in run.json}


def test_help_imports_nothing_heavy():
    script = "import sys, bot.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()

    assert not {"numpy", "sc2", "anthropic", "aiohttp", "rich"} & set(loaded)


def test_six_advisors_are_packaged_two_to_a_role(warroom):
    roles = [each["role"] for each in warroom("advisors", "--json").json]

    assert sorted(roles) == sorted(["crisis", "economic", "strategic"] * 2)
    assert "immortal" in warroom("advisors", "--names", "--json").json["units"]


def test_init_writes_configs_and_a_second_init_undoes_no_edit(warroom):
    assert "warroom play --config" in warroom("init", "mine").out
    Path("mine/advisors/strategic-bold.yaml").unlink()
    Path("mine/models.yaml").write_text("# Mine.", encoding="utf-8")

    warroom("init", "mine")

    assert len(warroom("advisors", "--config", "mine", "--json").json) == 5
    assert Path("mine/models.yaml").read_text(encoding="utf-8") == "# Mine."


def test_a_role_with_no_file_is_pointed_out(warroom):
    warroom("init", "mine")
    for file in Path("mine/advisors").glob("crisis-*"):
        file.unlink()

    assert "No file has the crisis role" in warroom("advisors", "mine/advisors").out


def test_a_name_is_only_ever_text_in_the_terminal(warroom):
    warroom("init", "mine")
    file = Path("mine/advisors/strategic-bold.yaml")
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("name: strategic-bold", "name: '[/red] :ox:'"), encoding="utf-8")

    assert "[/red] :ox:" in warroom("advisors", "mine/advisors").out


def test_trust_before_any_game_lists_everyone_and_makes_no_file(warroom):
    assert set(phases(warroom("trust", *DATA, "--json")).values()) == {"BOOTSTRAP"}
    assert "No advisor has been asked yet" in warroom("trust", *DATA).out
    assert not Path(DATA[1]).exists()


def test_trust_explains_each_advisor_by_source_and_world(warroom):
    earn("strategic-bold", 0.1)
    earn("strategic-bold", 0.7, model="large")

    simulated = phases(warroom("trust", *DATA, "--json"))
    real = phases(warroom("trust", *DATA, "--json", "--game", "sc2"))

    assert simulated["strategic-bold", "rules"] == "EXCLUDED"
    assert simulated["strategic-bold", "large"] == "QUALIFIED"
    assert set(real.values()) == {"BOOTSTRAP"}
    assert "Things go worse than usual after its advice" in warroom("trust", *DATA).out


def test_a_reset_starts_one_advisor_afresh(warroom):
    earn("strategic-bold", 0.1)
    earn("crisis-aggressive", 0.7)

    warroom("trust", *DATA, "--reset", "strategic-bold")

    after = phases(warroom("trust", *DATA, "--json"))
    assert after["strategic-bold", "rules"] == "BOOTSTRAP"
    assert after["crisis-aggressive", "rules"] == "QUALIFIED"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "--opponent", "orc:rush"], "Races: protoss, terran, zerg"),
        (["play", "--llm", "claude"], "no credentials: set ANTHROPIC_API_KEY"),
        (["play", "--llm", "cluade"], "Did you mean 'claude'?"),
        (["play", "--advisors", "nowhere"], "Cannot read the folder nowhere"),
        (["play", "--advisors", "broken"], "odd.yaml, line 1: unknown key 'nmae'"),
        (["play", "--data", "broken"], "it is damaged"),
        (["play", "--map", "Atlantis"], "Highlands"),
        (["play", "--map", "broken/odd.sc2rec"], "not a readable .sc2rec"),
        (["trust", "--reset", "strategic-bald"], "Did you mean 'strategic-bold'?"),
        (["init", "broken/odd.yaml"], "Cannot write to"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_mistake_gets_one_message_and_nothing_else(warroom, arguments, message):
    Path("broken").mkdir()
    for name in ("odd.yaml", "odd.sc2rec", "ledger.sqlite"):
        Path("broken", name).write_text("nmae: sage" + " " * 200, encoding="utf-8")

    run = warroom(*(Path(each).resolve() if "sc2rec" in each else each for each in arguments))

    assert message in run.code
    assert (run.out, run.err) == ("", "")
