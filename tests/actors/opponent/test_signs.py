import pytest

from actors.opponent.observed_build import Clue, ObservedBuild, PhaseWindow
from actors.opponent.signs import parse
from protocol.catalogue import Race
from protocol.clock import loops

BUILD = {
    "SPAWNINGPOOL": [40],
    "HATCHERY": [60, 200],
    "proxy SPINECRAWLER": [100],
    "ZERGLING": [110] * 6,
    "ROACH": [230, 400, 400, 400],
    "MUTALISK": [500],
    "ZERGLINGMOVEMENTSPEED": [210],
}


def holds(text, second, known=0):
    clues = [Clue(loops(at), kind) for kind, times in BUILD.items() for at in times]
    return parse(text, Race.ZERG).holds(
        ObservedBuild(Race.ZERG, clues), PhaseWindow.ending(loops(second)), loops(known)
    )


@pytest.mark.parametrize(
    ("text", "second", "expected"),
    [
        ("Spawning Pool by 0:40", 360, True),
        ("Spawning Pool by 0:39", 360, False),
        ("spawning_pool,  6 ZERGLINGS", 360, True),
        ("Spawning Pool, 7 Zerglings", 360, False),
        ("7 Zerglings or Roaches", 360, True),
        ("7 Zerglings or Roaches", 200, False),
        ("3 Hatcheries", 360, True),
        ("under 3 Hatcheries by 3:00", 360, True),
        ("no Lair by 4:00", 240, True),
        ("no Lair by 4:00", 239, False),
        ("Spawning Pool before 2 Hatcheries", 360, True),
        ("Zergling before 2 Hatcheries", 360, False),
        ("Roach before Lair", 360, True),
        ("Roach by 4:00 before Mutalisk", 360, True),
        ("Roach by 3:00 before Mutalisk", 360, False),
        ("Roach by 4:00 before Zergling", 360, False),
        ("4 Roaches by 7:00", 360, False),
        ("proxy Spine Crawler", 360, True),
        ("proxy Hatchery", 360, False),
        ("Metabolic Boost by 3:30", 360, True),
        ("3 Roaches, Spawning Pool, no Zergling", 600, True),
        ("4 Roaches", 600, False),
        ("60% Roaches", 600, True),
        ("61% Roaches", 600, False),
    ],
)
def test_a_pattern_means_what_it_says(text, second, expected):
    assert holds(text, second) is expected


def test_with_hindsight_a_time_reaches_past_the_phase():
    assert holds("4 Roaches by 7:00", 360, known=420)
    assert not holds("4 Roaches by 7:00", 360, known=390)
    assert not holds("4 Roaches", 360, known=420)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Spawning Pol", "Did you mean 'spawning pool'"),
        ("3 Marines", "'marines' is no Zerg unit"),
        ("Lair by 4:75", "A sign looks like"),
        ("Lair,", "a sign is empty"),
        ("proxy Zergling", "only a structure"),
        ("20% Drones", "a share is of fighting units"),
    ],
)
def test_a_mistake_is_explained(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse(text, Race.ZERG)
