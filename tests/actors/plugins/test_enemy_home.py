"""Whether their main and their natural have been seen."""

from actors.plugins.enemy_home import EnemyHome
from actors.testing.samples import ENEMY_HOME, HOME, snapshot, started, unit
from protocol.game import Map
from protocol.geometry import Point

NATURAL = Point(105.5, 130.5)


def seen_after(game_map, *looks):
    home = EnemyHome(game_map)
    for look in looks:
        home.look(snapshot(**look))
    return home.seen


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
