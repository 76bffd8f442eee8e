from itertools import product

import pytest
from msgspec.structs import replace

from actors.plugins.strategy import schema
from bot.game.options import RaceChoice
from bot.league.config_bundle import pack
from bot.league.design import EVERY_OPPONENT, Arm, Fixtures
from protocol.catalogue import Race
from protocol.strategy import DEFAULT_STRATEGIES
from tests.bot.league.fakes import bundle, fake, league_run, threads

THREE = (RaceChoice.PROTOSS, RaceChoice.TERRAN, RaceChoice.ZERG)


@pytest.mark.parametrize(("races", "opponents"), [(3, 15), (3, 3), (2, 4)])
def test_each_race_meets_every_opponent_on_every_map(races, opponents):
    fixtures = Fixtures(
        races=THREE[:races], opponents=EVERY_OPPONENT[:opponents], maps=tuple("abc")
    )
    matches = [fixtures.match(number) for number in range(races * opponents * 3)]
    wanted = set(product(fixtures.races, fixtures.opponents, fixtures.maps))
    assert {(each.race, each.opponent, each.map) for each in matches} == wanted
    assert (
        len({(each.race, each.opponent) for each in matches[: races * opponents]})
        == races * opponents
    )


@pytest.mark.parametrize("races", [THREE, (RaceChoice.RANDOM,)])
def test_a_game_starts_from_its_own_race_s_earlier_waves_though_resumed(tmp_path, races):
    fixtures, known = Fixtures(races=races, wave=4), {}

    def play(job):
        if job.bundle.advisors:
            known[job.number] = max(
                (each.quality.count for each in job.learned.standings), default=0
            )
        return fake(job)

    arms = [bundle(), bundle(name="alone", advisors="none")]
    for games in (5, 12):
        _, results = league_run(
            tmp_path, games, bundles=arms, fixtures=fixtures, workers=threads(play)
        )

    played, paired = ([game.race for game in arm.values()] for arm in results.games.values())
    assert played == paired
    assert len(set(played)) == 3
    assert known == {n: played[: n // 4 * 4].count(played[n]) for n in range(12)}


def test_a_league_keeps_to_its_copies_of_strategies_that_stood_in(tmp_path, monkeypatch):
    def save(folder, name, mix, workers=20):
        folder.mkdir(parents=True, exist_ok=True)
        text = f"name: {name}\nsteps: []\nmix: {{{mix}: 1}}\nworkers: {workers}"
        (folder / "same-name.yaml").write_text(text)

    monkeypatch.setattr(schema, "STRATEGIES", tmp_path / "packaged")
    save(tmp_path / "mine" / "strategies", "mine", "zealot")
    arm, kept = Arm(config=str(tmp_path / "mine")), []
    fixtures = replace(Fixtures(), races=(RaceChoice.TERRAN,))
    for games in (1, 2):
        save(schema.STRATEGIES, DEFAULT_STRATEGIES[Race.TERRAN], "marine", workers=20 + games)
        bundles = [pack(arm, [Race.TERRAN])]
        folder, _ = league_run(tmp_path / "out", games, bundles=bundles, fixtures=fixtures)
        kept.append(folder.bundles[0].files)

    assert kept[0] == kept[1] != bundles[0].files
    assert kept[0].keys() - pack(arm, [Race.PROTOSS]).files.keys() == {
        "strategies/packaged-same-name.yaml"
    }
