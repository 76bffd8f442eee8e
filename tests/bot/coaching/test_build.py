"""`coach --build` in the simulator: the calls change what is built."""

import json

import pytest
from typer.testing import CliRunner

from actors.room import Room
from actors.runtime import InlineHost
from benchmarks.order_follower import Follower, Item
from bot.builds.comparison import Timing
from bot.builds.text import parse_build
from bot.builds.verdict import judge
from bot.cli.main import app
from bot.coaching.build_record import BuildRecord
from bot.coaching.coached_game import plan_coached_game
from bot.game.options import GameKind, Match
from protocol.builds import BuildEnded
from protocol.catalogue import Category, Race, staple
from protocol.clock import loops
from protocol.coaching import CoachCommand, Topic
from protocol.errors import WarroomError
from sc2sim.game import Game
from sc2sim.seat import Seat
from tests.sc2sim.arena import layout


def coach(text, folder, *options):
    (path := folder / "build.txt").write_text(text)
    usual = "coach --game sim --seed 3 --runtime inline --max-minutes 1.7 --voice directive --json"
    arguments = [*usual.split(), "--data", folder, "--build", path, *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.mark.parametrize("obedience", [0, 1])
def test_a_student_who_obeys_builds_what_its_strategy_never_would(tmp_path, monkeypatch, obedience):
    monkeypatch.setattr("bot.cli.coach.command.tune_interpreter", lambda _: None)
    result = coach("14 Pylon\nForge\ngas\nCannon", tmp_path, "--obey", f"directive={obedience}")
    report = json.loads(result.stdout)

    steps = [each for each in report["build"]["steps"] if each["timing"] != "extra"]
    in_order = [kind for _, kind, *_ in sorted(o for each in steps for o in each["started"])]
    obeyed = ["PYLON", "FORGE", "ASSIMILATOR", "PHOTONCANNON"]
    its_own = (["PYLON"], ["PYLON", "ASSIMILATOR"])
    assert in_order == obeyed if obedience else in_order in its_own
    assert report["notices"] == []


def test_a_build_of_another_race_is_refused(tmp_path):
    with pytest.raises(WarroomError, match="is for Zerg, not Protoss"):
        coach("13 Overlord", tmp_path, "--race", "protoss")


@pytest.mark.parametrize(
    "text",
    [
        "14 depot\n16 rax\n16 gas\n@100% rax: orbital\nreactor\ndepot",
        "13 ovie\n16 gas\n16 pool\n@100% pool: queen, 2 lings\n@100 gas: speed",
    ],
    ids=["terran", "zerg"],
)
def test_a_player_who_does_only_what_is_called_carries_out_the_build(tmp_path, text):
    build, record, ended = parse_build(text).build, BuildRecord(), []
    game = Game(layout(), [build.race, Race.PROTOSS])
    player, worker = (
        Follower(game.world, game.world.players[0], []),
        staple(build.race, Category.WORKER),
    )
    player.scouts_after = None
    game.minds.append(player)

    def obey(call):
        if call.topic is Topic.BUILD and "late" not in call.text:
            player.pending.append(Item(call.predicate.products[0]))

    plan = plan_coached_game(Match(game=GameKind.SC2), profile="a", data=tmp_path, build=build)
    with Room(InlineHost(), plan.coaches) as room:
        record.follow(room)
        room.subscribe(CoachCommand, obey)
        room.subscribe(BuildEnded, ended.append)
        seat = Seat(game, 1, room.game)
        room.start(seat.started())
        while not ended and game.world.loop < loops(200):
            room.tick(now := seat.snapshot())
            room.pace()
            if not (player.pending or now.ordered.get(worker.name) or now.supply_blocked):
                player.pending.append(Item(worker.name))
            game.run(loops(1))

    results = judge(build, record.attempt()).steps
    assert "whole build" in ended[0].text
    assert not {each.timing for each in results} & {Timing.MISSED, Timing.EXTRA, Timing.NOT_REACHED}
    assert sorted(results, key=lambda each: each.order.loop) == list(results)
