"""Ids and figures come from the game's own data, by name."""

import pytest
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api

from actors.testing import GAME
from protocol.catalogue import MADE_WITH, PRODUCTS, UNITS, Category
from protocol.figures import figures_in, prices_in
from protocol.game import Figures, Price
from protocol.ids import USUAL_IDS, GameIds
from protocol.observation import snapshot_of, start_of
from sc2sim.api.game_data import game_data
from sc2sim.maps.recording import read_recording
from tests.protocol.patch import Renumbering

RICH_ON_4_10 = {1955: "AssimilatorRich", 1956: "ExtractorRich", 1960: "RefineryRich"}


def test_the_ladders_rich_gas_buildings_are_gas_buildings():
    data = api.ResponseData(units=[{"unit_id": n, "name": x} for n, x in RICH_ON_4_10.items()])
    units = [raw_pb2.Unit(unit_type=number, alliance="Self") for number in (*RICH_ON_4_10, 1994)]

    state = snapshot_of(api.Observation(raw_data={"units": units}), GameIds(data), game=GAME)

    bases = [each.type.base for each in state.ours(Category.GAS)]
    assert bases == ["ASSIMILATOR", "EXTRACTOR", "REFINERY"]


def test_the_simulators_data_names_its_own_numbers_and_figures():
    data = game_data(())
    ids = GameIds(data)

    assert (ids.units, ids.upgrades) == (USUAL_IDS.units, USUAL_IDS.upgrades)
    assert (ids.abilities, ids.ability_numbers) == (USUAL_IDS.abilities, USUAL_IDS.ability_numbers)
    assert [*prices_in(data), *figures_in(data)] == []


def test_an_entry_that_gives_no_figures_leaves_the_catalogues():
    data = api.ResponseData(
        units=[{"name": "Stalker"}, {"name": "Lair", "mineral_cost": 550, "vespene_cost": 100}],
        upgrades=[{"name": "Charge"}],
    )

    assert dict(prices_in(data)) == {"LAIR": Price(550 - UNITS["HATCHERY"].value, 100)}
    assert dict(figures_in(data)).keys() <= {"LAIR"}


@pytest.mark.parametrize("scene", ["Equilibrium513AIE", "PylonAIE_v4"])
def test_a_real_frame_reads_the_same_whatever_the_numbers(shared_data, scene):
    data, info, frame = read_recording(shared_data / "scenes" / f"{scene}.sc2rec")

    def read():
        ids = GameIds(data)
        return start_of(data, info, frame, game=GAME), snapshot_of(frame, ids, game=GAME), ids

    start, state, ids = read()
    patch = Renumbering(data)
    patch.apply(frame)
    new_start, new_state, new_ids = read()

    assert (new_start, new_state) == (start, state)
    for name in {*MADE_WITH, "ATTACK", "MOVE", "STOP", "SMART"} & ids.ability_numbers.keys():
        if name != "HYDRALISKDENRESEARCH_RESEARCHFRENZY":  # The older of these patches has none.
            assert new_ids.ability_numbers[name] == patch.abilities[ids.ability_numbers[name]]


def test_a_real_older_patch_has_its_own_upgrades_abilities_and_figures(shared_data):
    recording = read_recording(shared_data / "maps" / "AcropolisLE.sc2rec")
    ids, start = GameIds(recording.data), start_of(*recording, game=GAME)

    assert ids.researched([296, 297]) == ("TEMPESTGROUNDATTACKUPGRADE",)
    assert ids.ability_numbers[PRODUCTS["BANELING"].ability] == 80
    assert ids.abilities[80] == PRODUCTS["BANELING"].ability
    assert start.figures("VOIDRAY") == Figures(build_loops=832, supply=4)
    assert start.price("VOIDRAY") == Price(200, 150)
    assert "FRENZY" not in start.prices


def test_a_real_newer_patch_has_its_own_supply(shared_data):
    start = start_of(*read_recording(shared_data / "scenes" / "PylonAIE_v4.sc2rec"), game=GAME)

    assert [start.figures(name).supply for name in ("TEMPEST", "DISRUPTOR")] == [4, 4]
