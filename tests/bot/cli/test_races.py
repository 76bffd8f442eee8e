"""`--race` and `--strategy`, and what each race learns, as the commands have them."""

import csv
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from actors.config.folder import PACKAGED
from actors.plugins.strategy.schema import default_strategy, load_strategies, offered_strategies
from actors.strategy_memory.recall import identity
from actors.trust.ledger import Ledger
from actors.trust.worlds import race_world
from bot.game.options import GameKind, Match
from bot.game.room_config import ledger_path, world_of
from protocol.catalogue import Race
from protocol.strategy import DEFAULT_STRATEGIES

pytestmark = pytest.mark.usefixtures("parse_once")

RELEASED = Path(__file__).parents[2] / "fixtures" / "released"
BRIEF = ("--max-minutes", 0.1, "--runtime", "inline")
PLAY = ("play", *BRIEF, "--data", "data", "--seed", 1)
LEAGUE = ("league", *BRIEF, "--jobs", 1, "--out", "out")
TERRAN, ZERG = DEFAULT_STRATEGIES[Race.TERRAN], DEFAULT_STRATEGIES[Race.ZERG]
FINGERPRINTS = {
    "blink-stalkers": "383a7a1c94b7",
    "chargelot-archon": "92ddc074e32d",
    "gateway-robo": "90f03221bb0c",
    "skytoss": "e314deb55a46",
}  # As 0.1.0 had them.


@pytest.fixture
def mine(tmp_path):
    """A config folder from when the bot played only Protoss."""
    shutil.copytree(RELEASED / "config" / "strategies", tmp_path / "mine" / "strategies")
    return tmp_path / "mine"


def learned(race):
    world = race_world(world_of(GameKind.SIM), race)
    with closing(Ledger(ledger_path(Path("data")), world)) as ledger:
        return ledger.learned()


def test_a_game_is_told_and_learned_as_its_race_and_trust_shows_each(warroom):
    terran = warroom(*PLAY, "--race", "Terran")
    zerg = warroom(*PLAY, "--strategy", ZERG, "--json").json

    assert "Our Terran bot" in terran.err
    assert "as Terran on" in terran.out
    assert "warroom play --race terran" in terran.out
    assert zerg["race"] == "zerg"
    played = [[case.played.name for case in learned(race).cases] for race in DEFAULT_STRATEGIES]
    assert played == [[], [TERRAN], [ZERG]]

    trust = ("trust", "--data", "data")
    assert {row["race"] for row in warroom(*trust, "--json").json} == {"terran", "zerg"}
    before, _, after = warroom(*trust).out.partition("\n\nTrust earned as Zerg")
    assert (TERRAN in before, ZERG in before, ZERG in after) == (True, False, True)
    assert TERRAN not in warroom(*trust, "--race", "zerg").out
    assert warroom(*trust, "--race", "zerg", "--reset", TERRAN).code
    assert not warroom(*trust, "--reset", TERRAN).code
    assert (len(learned(Race.TERRAN).cases), len(learned(Race.ZERG).cases)) == (0, 1)


def test_a_random_race_follows_the_seed(warroom):
    drawn = [Match(race="random", seed=seed).played_race for seed in range(12)]
    assert set(drawn) == {"protoss", "terran", "zerg"}
    assert warroom(*PLAY, "--race", "random", "--json").json["race"] == drawn[1]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (f"play --race zerg --strategy {TERRAN}", "for Zerg give one of"),
        (f"league --race zerg --strategy {TERRAN}", ZERG),
        ("play --race random --strategy skytoss", "is for Protoss alone"),
        ("league --race protoss --race zerg --strategy skytoss", "is for Protoss alone"),
        ("league --experiment arms.yaml", "a's is for Protoss, b's is for Zerg"),
        ("league --race zerg --bot mine.py", "its own script names"),
    ],
)
def test_a_race_that_cannot_be_played_gives_one_message(warroom, command, complaint):
    arms = f"arms: [{{name: a, strategy: skytoss}}, {{name: b, strategy: {ZERG}}}]"
    Path("arms.yaml").write_text(arms)
    run = warroom(*command.split(), "--data", "data")
    assert complaint in run.code


def test_released_strategies_keep_their_cases_and_are_all_that_protoss_has(mine):
    (mine / "strategies" / "four-gate.yaml").unlink()
    offered = offered_strategies(mine / "strategies").values()
    assert {
        each.name: identity(each).fingerprint for each in offered if each.race is Race.PROTOSS
    } == FINGERPRINTS
    packaged = load_strategies(PACKAGED / "strategies").values()
    others = [[s for s in each if s.race is not Race.PROTOSS] for each in (offered, packaged)]
    assert sorted(map(identity, others[0])) == sorted(map(identity, others[1]))


@pytest.mark.parametrize("race", DEFAULT_STRATEGIES)
def test_each_race_has_its_default(race):
    assert default_strategy(race).name == DEFAULT_STRATEGIES[race]


def test_a_league_of_races_is_reported_by_race_and_replayed(warroom, mine):
    options = ("--config", mine, "--opponent", "zerg", "--games", 4, "--wave", 2)
    run = warroom(*LEAGUE, *options, "--race", "terran", "--race", "zerg")

    assert "games as Terran and Zerg against" in run.out
    assert "By race" in run.out
    assert "By race" in Path("out/report.html").read_text("utf-8")
    report = json.loads(Path("out/report.json").read_bytes())
    assert [(each["name"], each["games"]) for each in report["races"]] == [
        ("terran", 2),
        ("zerg", 2),
    ]
    tables = {
        name: list(csv.DictReader(Path(f"out/{name}.csv").read_text("utf-8-sig").splitlines()))
        for name in ("games", "races")
    }
    assert [row["race"] for row in tables["games"]] == ["terran", "zerg"] * 2
    assert [row["opening"] for row in tables["games"][:2]] == [TERRAN, ZERG]
    assert [row["name"] for row in tables["races"]] == ["terran", "zerg"]
    assert Path(f"out/arms/main/config/strategies/packaged-{ZERG}.yaml").exists()
    assert warroom("league", "--replay", "out", "--jobs", 1, "--json").json["differed"] == []
    assert "it has races: terran, zerg" in warroom(*LEAGUE, *options).code


def test_a_league_plays_the_race_of_its_strategy(warroom, mine):
    options = ("--config", mine, "--strategy", TERRAN, "--games", 1)
    assert "trial games as Terran" in warroom(*LEAGUE, *options, "--dry-run").out
    report = warroom(*LEAGUE, *options, "--json").json
    assert [report[key][0]["name"] for key in ("races", "strategies")] == ["terran", TERRAN]


def test_a_released_league_is_one_of_protoss(warroom):
    report = warroom("league", "--report", RELEASED / "league", "--json").json
    assert [(each["name"], each["games"]) for each in report["races"]] == [("protoss", 3)]


@pytest.mark.parametrize("race", ["terran", "zerg"])
def test_the_student_plays_any_race(warroom, race):
    options = ("--race", race, "--max-minutes", 0.3, "--runtime", "inline", "--data", "data")
    run = warroom("coach", "--game", "sim", *options, "--json")
    assert f"student is {race.title()}" in run.err
    assert (run.json["result"], run.json["notices"]) == ("tie", [])
