import pytest

from bot.replay import Change, load
from bot.review.battles import battles
from bot.review.game import ReviewedGame
from bot.review.mistakes import findings
from bot.review.mistakes.bank import floating_bank
from bot.review.mistakes.bases import late_bases
from bot.review.mistakes.fights import lost_fights
from bot.review.mistakes.mules import missed_mules
from bot.review.mistakes.raids import harassment
from bot.review.mistakes.supply import blocked_supply
from bot.review.mistakes.workers import stopped_workers
from bot.review.standings import blocked_seconds, standings, supply_blocks
from protocol.catalogue import Race
from tests.bot.replay.games import HOMES, NATURAL, THEIR_SIDE, MadeUp, at, blocked


def found(finder, made_up, player=1):
    result = finder(ReviewedGame(made_up.replay(), player))
    return [each.mistake() for each in (result if finder is lost_fights else [result]) if each]


def with_armies(game, ours, theirs):
    game.me.shows(0, at(60), army=ours)
    game.them.shows(0, at(60), army=theirs)
    return game


def saturating(made_up):
    made_up.me.has(made_up.me.worker, 2, born=at(0, 50))
    return made_up


def test_the_first_cap_and_the_last_are_no_supply_block():
    game = MadeUp()
    game.me.shows(0, at(0, 40), supply_used=15.0)
    game.me.shows(at(7), at(8), supply_used=200.0, supply_made=206.0)
    game.me.shows(3200, 3520, supply_used=30.5, supply_made=31.0)
    [block] = supply_blocks(standings(game.replay().player(1)))
    assert (block.loop, block.end, block.supply) == (3200, 3520, 31)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("09f57a4ceec0", [21.4, 78.6]),
        ("ef62e8d67d91", [64.3, 78.6]),
        ("faf882cbbe52", [28.6, 28.6]),
    ],
)
def test_supply_blocks_in_real_games(shared_data, name, expected):
    replay = load(shared_data / f"replays/ladder/{name}.SC2Replay")
    blocks = (supply_blocks(standings(player)) for player in replay.players)
    assert [round(blocked_seconds(each), 1) for each in blocks] == expected


def test_a_block_costs_what_piled_up_behind_it_and_a_single_sample_gets_no_advice():
    [mistake] = found(blocked_supply, blocked(60))
    assert mistake.cost == 1000
    assert "31 supply for 57 s" in mistake.evidence
    assert found(blocked_supply, blocked(10)) == []


def test_a_block_that_follows_lost_overlords_is_put_down_to_them():
    game = blocked(race=Race.ZERG)
    game.me.loses("OVERLORD", 2, at(2, 55), to="MARINE")
    [mistake] = found(blocked_supply, game)
    assert "after losing 2 Overlords" in mistake.evidence
    assert mistake.instead.startswith("Replace lost Overlords")


def test_workers_are_missed_only_where_there_was_room_for_them():
    game = MadeUp()
    assert found(stopped_workers, game) == []
    game.me.builds("NEXUS", at(2), at(3, 11), pos=NATURAL)
    [mistake] = found(stopped_workers, game)
    assert mistake.title == "Too few Probes"
    assert "would have given you 32" in mistake.evidence
    assert "Tournament players" in mistake.evidence


def test_workers_can_wait_for_a_player_who_needs_every_mineral_to_survive():
    game = MadeUp()
    game.me.builds("NEXUS", at(2), at(3, 11), pos=NATURAL)
    game.them.shows(at(1), at(9), army=1500)
    assert found(stopped_workers, game) == []
    game.me.shows(at(1), at(9), minerals=900)
    assert found(stopped_workers, game) != []


def test_an_all_in_is_a_mistake_only_if_it_failed():
    game = MadeUp()
    for side in (game.me, game.them):
        side.builds(side.hall.kind, at(2), at(3, 11), pos=NATURAL)
        side.shows(0, at(9), minerals=500)
    assert found(stopped_workers, game, 2) != []
    game.them.shows(at(2), at(9), army=3000)
    assert found(stopped_workers, game, 2) == []
    game.me.shows(at(2), at(9), army=6000)
    assert "damage it had to do" in found(stopped_workers, game)[0].instead


def test_money_saved_at_the_supply_limit_has_time_to_be_spent():
    game = MadeUp()
    game.me.shows(at(4), at(6), minerals=4000)
    game.me.shows(at(3), at(5), supply_used=199.0, supply_made=200.0)
    assert found(floating_bank, game) == []


def test_a_full_base_calls_for_another():
    game = saturating(MadeUp())
    game.me.has("PROBE", 6, born=at(2))
    [mistake] = found(late_bases, game)
    assert "22 workers, and work for about 16" in mistake.evidence
    game.me.builds("NEXUS", at(1, 30), at(2, 41), pos=NATURAL)
    assert found(late_bases, game) == []


@pytest.mark.parametrize(
    ("race", "has", "figures", "advice"),
    [
        (Race.PROTOSS, ("GATEWAY", 1), {}, "Add 4 Gateways"),
        (Race.TERRAN, ("BARRACKS", 9), {}, "queue a round"),
        (Race.ZERG, ("LARVA", 12), {}, "Select all larvae"),
        (Race.ZERG, ("LARVA", 0), {}, "inject"),
        (Race.ZERG, ("LARVA", 0), {"minerals": 100, "gas": 2000}, "from gas to minerals"),
        (Race.PROTOSS, ("GATEWAY", 1), {"supply_used": 199.0, "supply_made": 200.0}, None),
    ],
)
def test_a_floating_bank_is_traced_to_its_cause(race, has, figures, advice):
    game = MadeUp(race)
    game.me.has(*has, born=1)
    game.me.shows(at(4), at(6), **{"minerals": 2000, "mineral_income": 2000} | figures)
    mistakes = found(floating_bank, game)
    assert [advice in each.instead for each in mistakes] == ([True] if advice else [])


def test_mules_are_missed_only_beyond_what_scans_could_explain():
    game = MadeUp(Race.TERRAN, minutes=12)
    game.me.morphs(game.me.hall, at(2), "ORBITALCOMMAND")
    game.me.has("MULE", 2, born=at(3))
    [mistake] = found(missed_mules, game)
    assert "about 10 MULEs, and you called 2" in mistake.evidence
    game.me.has("MULE", 4, born=at(4))
    assert found(missed_mules, game) == []


@pytest.mark.parametrize(
    ("ours", "theirs", "killer", "advice"),
    [
        ("ZEALOT", 30, "MARINE", "turn back if it is larger"),
        ("ZEALOT", 20, "MARINE", "Add Colossi or Disruptors"),
        ("ZEALOT", 4, "BANSHEE", "add Stalkers or Phoenixes"),
        ("STALKER", 15, "WIDOWMINE", "Keep an Observer"),
        ("STALKER", 1, "PLANETARYFORTRESS", "static defence"),
    ],
)
def test_a_lost_fight_is_traced_to_its_cause(ours, theirs, killer, advice):
    game = MadeUp()
    game.them.has(killer, theirs, born=1, pos=THEIR_SIDE)
    with_armies(game, 1000, theirs * 50)
    game.me.loses(ours, 10, at(5), to=killer)
    [mistake] = found(lost_fights, game)
    assert advice in mistake.instead
    assert mistake.hindsight


def test_a_larger_army_is_not_told_to_fight_all_at_once_into_cannons():
    game = with_armies(MadeUp(), 9000, 4000)
    game.me.loses("ZEALOT", 30, at(5), to="STALKER")
    game.me.loses("STALKER", 20, at(5), to="STALKER")
    assert "all fight at once" in found(lost_fights, game)[0].instead
    game.them.has("PHOTONCANNON", 33, born=1, pos=THEIR_SIDE)
    [mistake] = found(lost_fights, game)
    assert "33 Photon Cannons there" in mistake.evidence
    assert "static defence" in mistake.instead


def test_one_kind_of_unit_lost_far_from_the_army_is_a_failed_raid():
    game = MadeUp()
    with_armies(game, 4500, 4500)
    game.me.loses("DARKTEMPLAR", 4, at(5), to="MARINE")
    assert "raiding party" in found(lost_fights, game)[0].instead


def test_upgrades_explain_a_fight_between_even_armies():
    game = MadeUp()
    with_armies(game, 1000, 1000)
    game.them.upgrades += [Change(1, f"TERRANINFANTRYWEAPONSLEVEL{n}") for n in (1, 2)]
    game.me.loses("ZEALOT", 10, at(5), to="MARINE")
    assert (
        "no level of attack and armour upgrades to their 2" in found(lost_fights, game)[0].evidence
    )


def test_fights_at_once_in_two_places_are_two_and_an_even_trade_is_no_mistake():
    made_up = MadeUp()
    made_up.me.loses("ZEALOT", 5, at(5), to="MARINE")
    made_up.them.loses("MARINE", 9, at(5, 5), to="ZEALOT")
    made_up.me.loses("PROBE", 8, at(5, 2), to="HELLION", pos=HOMES[1])
    game = ReviewedGame(made_up.replay(), 1)
    assert [(b.place, b.lost, b.killed) for b in battles(game.fights)] == [
        ("on their side of the map", 500, 450),
        ("in your main", 400, 0),
    ]
    assert found(lost_fights, made_up) == []
    [raid] = found(harassment, made_up)
    assert "mainly to Hellions" in raid.evidence
    assert raid.cost > 400


def test_the_dearest_lead_and_no_habit_is_told_of_twice():
    game = with_armies(blocked(60), 5000, 5000)
    for minute, zealots in ((4, 8), (5, 20), (6, 2)):
        game.me.loses("ZEALOT", zealots, at(minute), to="MARINE", pos=NATURAL)
    game.results = game.results[::-1]
    assert [each.cost for each in findings(ReviewedGame(game.replay(), 1))] == [2000, 1000]
