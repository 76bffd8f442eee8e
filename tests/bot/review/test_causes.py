"""Each made-up defeat ends in the same lost fight, and differs in what led to it."""

import pytest

from bot.reading.winning import Chance
from bot.replay import Change, Death
from bot.review.episodes import episodes
from bot.review.game import ReviewedGame
from bot.review.mistakes import findings
from protocol.geometry import Point
from tests.bot.replay.games import HOMES, NATURAL, THEIR_SIDE, MadeUp, at

FIGHT = at(9)


def reviewed(made_up, before=0.5, fight=FIGHT):
    curve = [Chance(1, 0.5), Chance(fight - at(1), before), Chance(fight + 50, 0.02)]
    return ReviewedGame(made_up.replay(), 1, curve)


def cause(made_up, **curve):
    return findings(reviewed(made_up, **curve))[0].mistake()


def defeat(theirs=3000, *, to="MARINE", pos=NATURAL):
    game = MadeUp(minutes=10)
    game.me.shows(0, at(11), army=3000)
    game.them.shows(0, at(6), army=3000)
    game.them.shows(at(6), at(11), army=theirs)
    game.me.loses("ZEALOT", 25, FIGHT, to=to, pos=pos)
    return game


def test_a_fight_between_equals_is_its_own_cause():
    assert cause(defeat()).habit == "fights"


def test_a_smaller_army_is_traced_to_the_bank():
    game = defeat(5000)
    game.me.shows(at(7), at(11), minerals=2500)
    found = cause(game)
    assert found.habit == "spending"
    assert "army worth 3,000 to their 5,000" in found.evidence


def test_a_bank_is_traced_to_the_supply_block_behind_it():
    game = defeat(5000)
    game.me.shows(at(7), at(11), supply_made=60.0, supply_used=60.0)
    game.me.shows(at(7), at(11), minerals=lambda loop: loop - at(7))
    assert cause(game).habit == "supply"


def test_a_smaller_army_is_traced_to_workers_that_were_never_made():
    game = defeat(5000)
    game.me.builds("NEXUS", at(2), at(3), pos=NATURAL)
    game.them.has("SCV", 20, born=at(4))
    found = cause(game)
    assert (found.habit, found.end) == ("workers", FIGHT - 1)
    assert "14 workers to their 34" in found.evidence


def test_missing_workers_are_traced_to_the_raid_that_killed_them():
    game = defeat(5000)
    game.them.has("SCV", 12, born=at(2))
    game.me.loses("PROBE", 12, at(4), to="HELLION", pos=HOMES[1], born=at(2))
    found = cause(game)
    assert (found.title, found.loop) == ("Harassed by Hellions", at(4))


def test_a_smaller_army_is_traced_to_greed_unless_it_was_sent_to_attack():
    for pos, habit in ((NATURAL, "army"), (THEIR_SIDE, "fights")):
        game = defeat(5000, pos=pos)
        game.them.has("MARINE", 40, born=at(8))
        game.me.has("NEXUS", 4, born=at(7))
        assert cause(game).habit == habit


def test_a_smaller_army_is_traced_to_the_earlier_fight_that_made_it_so():
    game = defeat(5000)
    game.me.loses("STALKER", 12, at(6), to="SIEGETANK")
    game.me.loses("ZEALOT", 2, at(6), to="SIEGETANK")
    found = cause(game)
    assert (found.habit, found.loop) == ("fights", at(6))


def test_upgrades_come_before_the_fight_that_they_lost():
    game = defeat()
    game.them.upgrades += [Change(at(5 + n), f"TERRANINFANTRYWEAPONSLEVEL{n}") for n in (1, 2)]
    found = cause(game)
    assert (found.habit, found.loop) == ("upgrades", at(6))


def test_air_that_nothing_could_shoot_comes_before_the_fight():
    game = defeat(to="BANSHEE")
    game.them.has("BANSHEE", 6, born=at(7))
    found = cause(game)
    assert (found.title, found.loop) == ("Too little anti-air for Banshees", at(7))


def test_an_all_in_is_named_only_if_they_stopped_making_workers():
    game = MadeUp(minutes=5)
    game.them.has("MARINE", 16, born=at(3))
    game.them.shows(at(3), at(6), army=800)
    game.me.loses("ZEALOT", 6, at(4), to="MARINE", pos=HOMES[1], born=at(3))
    game.me.has("PROBE", 8, born=at(3))
    assert cause(game, fight=at(4)).title == "Unready for their all-in"
    game.them.has("SCV", 6, born=at(3, 30))
    assert episodes(reviewed(game, fight=at(4))) == ()


@pytest.mark.parametrize(
    ("kind", "pos", "title"),
    [
        ("BARRACKS", Point(70, 70), "Their proxy Barracks"),
        ("BUNKER", Point(45, 30), "Their Bunker rush"),
        ("ENGINEERINGBAY", NATURAL, "Your expansion blocked"),
        ("BARRACKS", Point(140, 140), None),
    ],
)
def test_what_they_build_far_from_home_is_named(kind, pos, title):
    game = MadeUp()
    game.them.builds(kind, at(1), at(2), pos=pos)
    assert [each.title for each in episodes(reviewed(game))] == [title] * bool(title)


def test_of_two_fights_at_once_the_one_that_gutted_the_economy_is_the_cause():
    game = defeat(pos=THEIR_SIDE)
    game.them.loses("MARINE", 45, FIGHT, to="ZEALOT")
    game.me.loses("PROBE", 20, FIGHT, to="HELLION", pos=HOMES[1])
    assert cause(game).title == "Counter-attacked while your army was away"


def test_a_base_race_is_named():
    game = MadeUp(minutes=10)
    for side, hall, other in (
        (game.me, "NEXUS", "PYLON"),
        (game.them, "COMMANDCENTER", "BARRACKS"),
    ):
        death = Death(FIGHT, HOMES[side.number], 3 - side.number)
        side.has(hall, born=1, death=death)
        side.has(other, 6, born=1, death=death)
    assert cause(game).title == "A base race, lost"


def test_a_game_that_was_left_while_level_has_that_for_its_cause():
    assert cause(MadeUp(), fight=at(20)).habit == "resigning"
