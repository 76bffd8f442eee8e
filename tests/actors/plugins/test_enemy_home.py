"""Whether their main and their natural have been seen."""

from actors.analysis.features import features_of
from actors.plugins.scouting import Scouting
from actors.testing.samples import ENEMY_HOME, HOME, moment, snapshot, started, unit
from protocol.catalogue import Race
from protocol.game import GameStarted, Map
from protocol.geometry import Point
from protocol.tick import Situation, Turn

NATURAL = Point(105.5, 130.5)


def seen_after(game_map, *looks):
    scouting = Scouting(GameStarted(Race.PROTOSS, Race.ZERG, game_map, game="g"))
    for look in looks:
        intel = scouting.play(Turn(snapshot(**look), game="g"))
    features = features_of(Situation(snapshot(), intel, game="g"), moment())
    return features.seen_main, features.seen_natural


def test_an_empty_natural_stays_seen_once_the_scout_has_left():
    there, back = ({"own": [unit("PROBE", at)]} for at in (NATURAL, HOME))

    assert seen_after(started().map, back) == (False, False)
    assert seen_after(started().map, there, back) == (False, True)


def test_a_town_hall_that_is_revealed_from_afar_is_seen():
    assert seen_after(started().map, {"enemy": [unit("HATCHERY", ENEMY_HOME)]}) == (True, False)


def test_a_start_that_turns_out_empty_is_not_their_main():
    other = Point(30.5, 130.5)
    game_map = Map("Three", HOME, (other, ENEMY_HOME), (*started().map.bases, other))
    wrong, right = ({"own": [unit("PROBE", at)]} for at in (other, ENEMY_HOME))

    assert seen_after(game_map, wrong) == (False, False)
    assert seen_after(game_map, wrong, right) == (True, False)
