import gzip
import json
from random import Random

from actors.testing import started
from bot.workbench.game_log import Frames, GameLog
from protocol.catalogue import UNITS, Race
from protocol.game import Result
from protocol.geometry import Point
from protocol.snapshot import Snapshot, Unit
from sc2sim.events import Began, Drawing, Seen
from sc2sim.report import RunReport, SideReport


def test_an_enemy_is_remembered_until_it_is_seen_to_die():
    frames, roach = Frames(Race.UNKNOWN), Unit(1, "ROACH", Point(5, 6))
    seen, gone, dead = (
        frames.of(Snapshot(0, game="", **news))
        for news in ({"enemy": (roach,)}, {}, {"dead": (1,)})
    )
    assert seen.enemy_race == gone.enemy_race == Race.ZERG
    assert [each.enemy_army for each in (seen, gone, dead)] == [UNITS["ROACH"].value] * 2 + [0]
    assert dead.fallen == [("ROACH", (5, 6), False)]


def test_a_flood_of_drawing_does_not_crowd_out_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.workbench.game_log.DRAWING_CAP", 50_000)
    log, lots = GameLog(tmp_path, Began(started(), 0, ("a", "b"))), Random(0)
    for loop in range(40):
        spheres = [("#ffffff", lots.random(), lots.random(), 1) for _ in range(500)]
        log.add(Seen("", loop, [Snapshot(loop, game=""), Drawing(spheres=spheres)]))
    side = SideReport(player=1, name="a", result=Result.TIE)
    log.end(RunReport(map="", seed=0, loops=40, sides=(side,)))
    log.close()

    with gzip.open(log.path) as lines:
        kinds = [json.loads(line)[1]["type"] for line in list(lines)[1:]]
    assert kinds.count("Drawing") < 20
    assert (kinds.count("Frame"), kinds.count("Notice"), kinds[-1]) == (40, 1, "GameEnded")
