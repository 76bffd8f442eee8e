from collections import Counter

from bot.replay import Change, Death, injects, load, snapshots, starts, with_hindsight
from protocol.catalogue import UNITS, Category, Race
from protocol.coaching import INJECT
from protocol.snapshot import Unknowable
from tests.bot.replay.games import HOMES, NATURAL, MadeUp, at


def seen_at(game, loop, *, hindsight=False):
    replay = game.replay()
    views = with_hindsight(replay, 1) if hindsight else snapshots(replay, 1, at=[loop])
    return [view for view in views if view.loop <= loop][-1]


def test_a_structure_shows_from_its_start_and_a_trained_unit_only_once_it_is_done():
    game = MadeUp()
    game.me.builds("GATEWAY", 1000, 2040)
    game.me.has("ZEALOT", born=3000)
    [gateway] = seen_at(game, 1520).ours(Category.PRODUCTION)
    assert gateway.progress == 0.5
    assert seen_at(game, 2999).started()["ZEALOT"] == 0
    assert not seen_at(game, 2999).knows(Unknowable.ORDERS)


def test_hindsight_back_dates_what_was_in_production():
    game = MadeUp(Race.ZERG)
    game.me.has("EGG", born=2000)
    game.me.has("ZERGLING", 4, born=3000)
    game.me.builds("SPAWNINGPOOL", 500, 1540)
    game.me.upgrades.append(Change(3500, "ZERGLINGMOVEMENTSPEED"))
    game.me.morphs(game.me.hall, 3500, "LAIR")
    started = seen_at(game, 2900, hindsight=True).started()
    assert (started["ZERGLING"], started["ZERGLINGMOVEMENTSPEED"], started["LAIR"]) == (4, 1, 1)
    assert seen_at(game, 2600, hindsight=True).started()["ZERGLING"] == 0


def test_a_burst_of_larvae_is_an_inject_and_the_usual_trickle_is_not():
    game = MadeUp(Race.ZERG)
    for loop in (2000, 2240, 3000, 3004, 3008):
        game.me.has("LARVA", born=loop)
    assert [(each.loop, each.maker) for each in injects(game.replay().player(1))] == [
        (2360, game.me.hall.tag)
    ]
    assert seen_at(game, 2500, hindsight=True).ours(Category.TOWNHALL)[0].buffs == (INJECT,)


def test_hindsight_finds_where_a_command_center_landed():
    game = MadeUp(Race.TERRAN)
    hall = game.me.builds("COMMANDCENTER", 2000, 3600)
    game.me.morphs(game.me.morphs(hall, 3700, "COMMANDCENTERFLYING"), 4000, "COMMANDCENTER")
    game.me.has("SCV", born=4100)
    game.me.has("SCV", born=4300, pos=NATURAL)
    for loop, hindsight, landed in ((3900, True, False), (4000, True, True), (4000, False, False)):
        pos = seen_at(game, loop, hindsight=hindsight).ours(Category.TOWNHALL)[1].pos
        assert (pos.distance(NATURAL) < 5) is landed


def test_a_drone_that_is_becoming_a_building_is_not_counted_twice_or_mourned():
    game = MadeUp(Race.ZERG)
    game.me.builds("SPAWNINGPOOL", 2000, 3040)
    game.me.has("DRONE", born=1, death=Death(3040, HOMES[1]))
    views = list(snapshots(game.replay(), 1, at=[1900, 2500, 3100]))
    assert [len(view.ours(Category.WORKER)) for view in views] == [15, 14, 14]
    assert (views[-1].dead, views[-1].score.lost) == ((), 0)


def test_only_real_losses_count():
    game = MadeUp()
    game.me.loses("STALKER", 1, 2000, to="MARINE")
    game.me.has("HIGHTEMPLAR", 2, born=1, death=Death(2000, HOMES[1]))
    game.me.has("PHOENIX", born=1, hallucination=True, death=Death(2000, HOMES[1], killer=2))
    game.me.builds("NEXUS", 1900, None, death=Death(2000, HOMES[1], killer=1))
    game.them.has("BANELING", born=1, death=Death(2000, HOMES[1], killer=2))
    score = seen_at(game, 2100).score
    assert (score.lost, score.killed) == (UNITS["STALKER"].value, UNITS["BANELING"].value)
    assert Counter(each.kind for each in starts(game.replay().player(1)))["NEXUS"] == 0


def test_no_snapshot_of_a_real_game_uses_anything_later_than_its_loop(shared_data):
    replay = load(shared_data / "replays/ladder/09f57a4ceec0.SC2Replay")
    for player in (1, 2):
        whole = list(snapshots(replay, player))
        for minutes in (2, 5, 11):
            cut = list(snapshots(replay.until(at(minutes)), player))
            assert cut == whole[: len(cut)]
            assert at(minutes) - cut[-1].loop < 160


def test_a_unit_dies_at_the_true_place():
    game = MadeUp()
    game.me.loses("STALKER", 1, 2000, to="MARINE", pos=NATURAL, born=1950)
    assert [(each.kind, each.pos) for each in seen_at(game, 2100).dead_own] == [
        ("STALKER", NATURAL)
    ]
