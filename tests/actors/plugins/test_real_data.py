"""The plugins on real maps and observations, and on games in which little is left."""

import msgspec
import numpy as np
import pytest
from scipy import ndimage

from actors.plugins.economics.layout import lay_out
from actors.plugins.walking_map import WalkingMap
from actors.testing import GAME, samples, unit, units
from protocol.advice import Stance
from protocol.catalogue import UNITS, Race
from protocol.observation import snapshot_of, start_of
from protocol.plan import Plan
from protocol.tick import Turn
from sc2sim.maps.recording import read_recording
from sc2sim.opponents.side import Side
from sc2sim.seat import Seat, SimMatch, map_at
from tests.actors.plugins.player import RESOURCES, Player, base

MAPS = ("AcropolisLE", "AltitudeAIE", "AncientCisternAIE", "BerlingradAIE", "RoyalBloodAIE")
SCENES = ("Equilibrium513AIE", "PylonAIE_v4", "TorchesAIE_v4")


def load(path):
    recording = read_recording(path)
    return start_of(*recording, game=GAME), snapshot_of(recording.observation, game=GAME)


@pytest.mark.parametrize("name", ["Oceanborn513AIE", "PersephoneAIE_v4", "GoldenWallLE"])
def test_their_natural_is_the_shortest_walk_and_not_the_nearest_base(shared_data, name):
    layout = map_at(str(shared_data / "map-pickles" / f"{name}.xz"))
    match = SimMatch(layout, (Race.ZERG, Race.ZERG), seed=0)
    start = Seat(match.game, 1, GAME).started(enemy_race_known=True)
    theirs = Side(match.game.world, match.game.world.players[1])

    ((main, natural),) = WalkingMap(start.map).naturals.items()

    assert natural == theirs.natural_of(main)
    assert natural != sorted(start.map.bases, key=main.distance)[1]


@pytest.mark.parametrize("name", [*MAPS, "WaterfallAIE"])
def test_a_map_built_full_still_lets_a_large_unit_cross_it(shared_data, name):
    start, snapshot = load(shared_data / "maps" / f"{name}.sc2rec")
    ground = WalkingMap(start.map)
    slots = lay_out(ground, start.map.bases, [each.pos for each in snapshot.resources])
    covered = np.zeros(ground.pathable.shape, int)
    for side, sites in slots.items():
        for x, y in sites:
            left, bottom = int(x - side / 2), int(y - side / 2)
            covered[bottom : bottom + side, left : left + side] += 1

    def joined(grid):
        """The bases that a unit two cells wide can walk to from the main."""
        regions = ndimage.label(ndimage.binary_erosion(grid, np.ones((2, 2))), np.ones((3, 3)))[0]
        row, column = ground.cell(ground.home)
        at_home = set(regions[row - 6 : row + 7, column - 6 : column + 7].flat) - {0}
        return {base for base in start.map.bases if regions[ground.cell(base)] in at_home}

    left = ground.pathable & (covered == 0)
    assert covered.max() == 1
    assert ground.buildable[covered > 0].all()
    assert ndimage.label(left)[1] == ndimage.label(ground.pathable)[1]
    assert joined(left) == joined(ground.pathable)
    assert len(joined(left)) > 8
    assert sum(ground.walk_home(site) < 24 for site in slots[3]) >= 12


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("stance", Stance)
def test_a_real_observation_gets_orders_for_our_own_units_only(shared_data, name, stance):
    start, snapshot = load(shared_data / "scenes" / f"{name}.sc2rec")
    player = Player(start).see(snapshot, advice=(samples.advice(stance=stance),))
    assert player.commands
    assert {each.unit for each in player.commands} <= {each.tag for each in snapshot.own}
    assert msgspec.json.encode((player.plan, player.commands))


@pytest.mark.parametrize(
    "own",
    [[], [unit("PROBE")], [unit("NEXUS")], units(3, "UNKNOWN"), [unit(kind) for kind in UNITS]],
    ids=["nothing", "no base", "no workers", "unknown kinds", "one of everything"],
)
@pytest.mark.parametrize("plan", [None, Plan(), Plan(stance=Stance.ATTACK)])
def test_no_unit_gets_two_orders_whatever_is_left(own, plan):
    player = Player()
    for loop, enemy in enumerate(([], [unit(kind) for kind in UNITS], [])):
        player.play(1000 * loop, own=own, enemy=enemy, minerals=900, gas=900, plan=plan)
        ordered = [each.unit for each in player.commands]
        assert len(ordered) == len(set(ordered))


def test_without_scouting_or_strategy_probes_still_mine():
    turn = Turn(samples.snapshot(own=base() + units(1, "PROBE"), resources=RESOURCES), game=GAME)
    player = Player()
    assert player.tactics.play(turn).commands == ()
    assert [each.ability for each in player.economics.play(turn).commands] == ["HARVEST_GATHER"]
