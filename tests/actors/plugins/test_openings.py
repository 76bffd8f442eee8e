"""On the simulator, each race's own mechanics get it a working economy, and its wall holds."""

import numpy as np
import pytest
from scipy import ndimage

from actors.plugins.walking_map import walking_map
from actors.plugins.wall import DOOR, wall_for
from actors.wiring import RoomConfig
from bot.game.direct import DirectMatch
from bot.game.options import Difficulty, Match, OpponentChoice
from protocol.catalogue import Race
from protocol.clock import loops
from sc2sim.launch import GENERATED_MAPS
from sc2sim.seat import Seat, SimMatch, map_at

BY_SIX_MINUTES = {
    "protoss": {"WARPGATE", "ZEALOT", "IMMORTAL"},
    "terran": {
        "ORBITALCOMMAND",
        "MULE",
        "BARRACKSREACTOR",
        "BARRACKSTECHLAB",
        "SUPPLYDEPOTLOWERED",
    },
    "zerg": {"QUEEN", "ZERGLING", "CREEPTUMORBURROWED"},
}


@pytest.mark.parametrize("race", BY_SIX_MINUTES)
def test_six_minutes_bring_workers_an_army_and_no_bank(race):
    opponent = OpponentChoice("protoss", "macro")
    match = Match(race=race, opponent=opponent, difficulty=Difficulty.EASY, seed=1)
    with DirectMatch(match, RoomConfig.load(advisors="none")) as game:
        game.run(loops(360))
        now = game.seat.snapshot()
    assert BY_SIX_MINUTES[race] <= set(now.kinds)
    assert now.workers >= 34
    assert now.army_supply >= 24
    assert now.minerals < 600
    assert game.room.summary.notices == []


@pytest.mark.parametrize("race", [Race.PROTOSS, Race.TERRAN])
@pytest.mark.parametrize("name", GENERATED_MAPS)
def test_a_wall_shuts_the_main_but_for_its_door(race, name):
    game = SimMatch(map_at(name), (race, Race.ZERG), seed=1).game
    start = Seat(game, 1, "wall").started(enemy_race_known=True)
    wall, ground = wall_for(start), walking_map(start.map)

    def leads_out(pieces):
        grid = np.array(ground.pathable)
        for (x, y), side in pieces:
            grid[int(y - side / 2) : int(y + side / 2), int(x - side / 2) : int(x + side / 2)] = (
                False
            )
        regions = ndimage.label(grid)[0]
        outside = ground.rally(start.map.enemy_starts)
        return bool(regions[ground.cell(wall.inside)] == regions[ground.cell(outside)])

    assert not leads_out(wall.pieces.items())
    assert leads_out([each for each in wall.pieces.items() if each[1] != DOOR]) is (
        race is Race.PROTOSS
    )
