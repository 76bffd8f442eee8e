import json
import shutil
from pathlib import Path

import pytest

from actors.config.folder import PACKAGED
from actors.config.yaml_file import ConfigError
from actors.opponent.archetype_figures import UNMEASURED, ArchetypeFigures, WinTally
from actors.opponent.cascade import Cascade
from actors.opponent.classifier_models import load_classifiers, playbook_in
from actors.opponent.features import RACES
from actors.opponent.observed_build import Clue, ObservedBuild, PhaseWindow
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.moments import Phase
from protocol.playbook import Tier

MINE = """\
race: zerg
phase: opening
archetypes:
  - name: spine_rush
    title: Spine rush
    summary: Spine Crawlers at our door.
    signature: proxy Spine Crawler by 3:00
    tells: proxy Spine Crawler
    counters:
      protoss: {say: Stalkers., do: {units: stalker}}
      terran: {say: A Bunker., do: {build: static_defence}}
      zerg: {say: Pull Drones., do: {stance: defend}, strong: spine_rush}
"""
# They are there for ladder games, and for patches after the tournaments'.
RARE_IN_TOURNAMENTS = {
    *("protoss_forge_first", "protoss_void_ray_opener", "protoss_charge_opener"),
    *("protoss_nexus_first", "terran_one_base", "terran_cc_first"),
}


def write(config, text):
    (config / "playbook").mkdir(exist_ok=True)
    (config / "playbook" / "zz-mine.yaml").write_text(text, encoding="utf-8")
    return config


def test_each_race_has_complete_archetypes_over_every_phase():
    playbook = playbook_in()
    assert all(len(playbook.of(race, phase)) >= 8 for race in RACES for phase in Phase)
    for each in playbook.values():
        assert all((each.signature, each.tells, each.transitions)), each.name
        for answer in each.counters.values():
            assert all((answer.strong, answer.weak)), each.name
            assert not set(answer.strong) & set(answer.weak), each.name


def test_the_shipped_figures_are_of_this_playbook_and_no_archetype_is_idle_or_dominant():
    classifiers = load_classifiers()
    for name, archetype in classifiers.playbook.items():
        figures = classifiers.figures(name)
        assert sum(figures.games.values()) >= (1 if name in RARE_IN_TOURNAMENTS else 20), name
        assert figures.share <= 0.4, name
        assert list(figures.tells) == [tell.text for tell in archetype.tells], name
    assert sum(map(len, classifiers.models.values())) < 5_000_000


def test_every_released_archetype_keeps_its_name():
    released = Path(__file__).parents[2] / "fixtures/released/config/classifier/manifest.json"
    names = json.loads(released.read_bytes())["figures"].keys()
    assert len(names) >= 30
    assert names <= playbook_in().keys()


def test_a_users_archetype_goes_first_and_is_read_without_training(tmp_path):
    shutil.copytree(PACKAGED / "playbook", tmp_path / "playbook")
    classifiers = load_classifiers(write(tmp_path, MINE))
    clues = [Clue(loops(20), "SPAWNINGPOOL"), Clue(loops(100), "proxy SPINECRAWLER")]
    observed = ObservedBuild(Race.ZERG, clues)

    read = Cascade(classifiers, Race.ZERG, Race.TERRAN).read(observed, loops(110))

    assert (read.archetype, read.tier) == ("zerg_spine_rush", Tier.RULES)
    assert read.counter.build == "BUNKER"
    label = classifiers.playbook.label(observed, PhaseWindow.ending(loops(360)), loops(400))
    assert label.archetype.name == "zerg_spine_rush"


def test_an_archetype_that_was_removed_is_never_read(tmp_path):
    cascade = Cascade(load_classifiers(write(tmp_path, MINE)), Race.ZERG, Race.TERRAN)
    clues = [Clue(loops(20), "SPAWNINGPOOL"), Clue(loops(50), "EXTRACTOR")]
    assert cascade.read(ObservedBuild(Race.ZERG, clues), loops(110)).archetype == "unknown"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("tells: proxy Spine", "tells: proxy Spin", "spine_rush: tells: 'spin crawler' is no Zerg"),
        ("units: stalker", "units: marine", "counters.protoss: Protoss has no Marine"),
        ("strong: spine_rush", "strong: spine_rsh", "Did you mean 'spine_rush'"),
        ("summary:", "sumary:", "line 6: .* Did you mean 'summary'"),
        ("race: zerg", "race: zerg\nformat: 2", "format"),
    ],
)
def test_a_mistake_names_its_file_and_cause(tmp_path, old, new, complaint):
    with pytest.raises(ConfigError, match=f"zz-mine.yaml.*{complaint}"):
        playbook_in(write(tmp_path, MINE.replace(old, new)))


def test_a_name_cannot_be_used_twice(tmp_path):
    write(tmp_path, MINE + MINE.partition("archetypes:\n")[2])
    with pytest.raises(ConfigError, match="'spine_rush' is already used"):
        playbook_in(tmp_path)


@pytest.mark.parametrize("name", ["manifest.json", "zvp-opening.onnx"])
def test_a_damaged_model_is_reported_before_any_game(tmp_path, name):
    shutil.copytree(PACKAGED / "classifier", tmp_path / "classifier")
    (tmp_path / "classifier" / name).write_bytes(b"{cut short")
    with pytest.raises(ConfigError, match=f"{name} is missing, damaged"):
        load_classifiers(tmp_path)


def test_a_tell_is_believed_as_far_as_the_games_bore_it_out():
    figures = ArchetypeFigures(
        tells={"a": {Race.ZERG: WinTally(10, 100), Race.TERRAN: WinTally(98, 100)}}
    )
    assert figures.confidence("a", Race.ZERG) == pytest.approx(0.117, abs=0.001)
    assert figures.confidence("a", Race.TERRAN) == pytest.approx(0.963, abs=0.001)
    assert figures.confidence("a", Race.PROTOSS) == pytest.approx(0.542, abs=0.001)
    assert figures.confidence("new", Race.ZERG) == UNMEASURED
