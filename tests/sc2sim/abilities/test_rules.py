"""The corners of abilities, which need a patch, a copy of the game or the enemy's side of it."""

import pytest

from protocol.catalogue import UNITS, patch_of
from protocol.ids import GameIds
from sc2sim.abilities import available, withheld
from sc2sim.abilities.spellbook import SPELLS
from sc2sim.api.game_data import game_data
from sc2sim.maps.recording import read_recording
from sc2sim.players.sight import Sight
from sc2sim.players.snapshots import SnapshotParts
from tests.sc2sim.arena import Arena, at
from tests.sc2sim.test_spells import caster


def test_only_these_are_withheld():
    assert {kind: names for kind in UNITS if (names := withheld(kind))} == {
        "BANELING": ("BEHAVIOR_BUILDINGATTACKON",),
        "CARRIER": ("CANCEL_HANGARQUEUE5",),
        # No ladder game has the rest.
        "INFESTORTERRAN": ("BURROWDOWN_INFESTORTERRAN",),
        "INFESTORTERRANBURROWED": ("BURROWUP_INFESTORTERRAN",),
        "MOTHERSHIPCORE": (
            "EFFECT_MASSRECALL_MOTHERSHIPCORE",
            "EFFECT_PHOTONOVERCHARGE",
            "EFFECT_TIMEWARP",
            "MORPH_MOTHERSHIP",
        ),
    }


def test_spells_reach_as_far_as_the_games_data_says(shared_data):
    data = read_recording(shared_data / "scenes" / "PylonAIE_v4.sc2rec").data
    real = {each.ability_id: round(each.cast_range, 2) for each in data.abilities}

    assert {s.name: (s.reach, real[s.id]) for s in SPELLS if real[s.id] not in (0, s.reach)} == {}


@pytest.mark.parametrize(
    ("version", "kind", "has", "lacks"),
    [
        ("4.10", "NEXUS", "EFFECT_MASSRECALL_NEXUS", "BATTERYOVERCHARGE_BATTERYOVERCHARGE"),
        ("5.0.11", "NEXUS", "BATTERYOVERCHARGE_BATTERYOVERCHARGE", "ENERGYRECHARGE_ENERGYRECHARGE"),
        ("5.0.14", "NEXUS", "ENERGYRECHARGE_ENERGYRECHARGE", "BATTERYOVERCHARGE_BATTERYOVERCHARGE"),
        ("5.0.11", "MOTHERSHIP", "EFFECT_TIMEWARP", "MOTHERSHIPCLOAK_ORACLECLOAKFIELD"),
        (
            "4.10",
            "INFESTOR",
            "FUNGALGROWTH_FUNGALGROWTH",
            "AMORPHOUSARMORCLOUD_AMORPHOUSARMORCLOUD",
        ),
    ],
)
def test_a_spell_is_only_in_its_own_patches(version, kind, has, lacks):
    arena = Arena("Protoss", patch=patch_of(version))
    names = {each.name for each in available(arena.world, caster(arena, kind))}

    assert names & {has, lacks} == {has}


def test_the_spells_that_came_after_the_default_patch():
    arena = Arena("Protoss", patch=patch_of("5.0.14"))
    arena.us.learn("FRENZY")
    sentry, mothership = arena.add("SENTRY", at(5, 5, arena.hall)), arena.add("MOTHERSHIP")
    hydralisk, tower = arena.add("HYDRALISK"), arena.add("SENSORTOWER", at(0, 9))
    arena.run(0.5)
    assert not hydralisk.cloaked

    energy, minerals = sentry.energy, arena.us.minerals
    arena.order(arena.hall, "ENERGYRECHARGE_ENERGYRECHARGE", sentry)
    arena.order(mothership, "MOTHERSHIPCLOAK_ORACLECLOAKFIELD")
    arena.order(tower, "SALVAGEEFFECT_SALVAGE")
    assert sentry.energy == energy + 100
    arena.run(4)
    assert (hydralisk.cloaked, arena.us.minerals - minerals) == (True, 75)

    def stride():
        start = hydralisk.pos
        arena.order(hydralisk, "MOVE", at(20))
        arena.run(0.5)
        return hydralisk.distance(start)

    stride()  # To get up to speed.
    usual = stride()
    arena.order(hydralisk, "HYDRALISKFRENZY_HYDRALISKFRENZY")
    assert stride() == pytest.approx(1.6 * usual, rel=0.05)


@pytest.mark.parametrize("cancelled", [False, True])
def test_the_enemy_hears_a_worm_come_up_and_a_cancelled_one_leaves_no_drone(zerg, cancelled):
    zerg.order(zerg.add("NYDUSNETWORK"), "BUILD_NYDUSWORM", at(6))
    if cancelled:
        zerg.order(zerg.find("NYDUSCANAL")[0], "CANCEL")
    zerg.run(15)

    assert ("NydusWormDetected" in zerg.them.alerts, zerg.find("DRONE")) == (not cancelled, [])


def test_direct_play_sees_through_a_hallucination_only_when_the_api_would(protoss):
    protoss.order(caster(protoss, "SENTRY"), "HALLUCINATION_PHOENIX")
    protoss.enemy("OVERLORD", at(9))
    ids = GameIds(game_data(()))
    ours, theirs = (SnapshotParts(Sight(protoss.world, p), ids) for p in protoss.world.players)

    def fakes(units):
        return [unit.hallucination for unit in units if unit.kind == "PHOENIX"]

    assert (fakes(ours.own()), fakes(theirs.enemy())) == ([True], [False])
    protoss.enemy("RAVEN", at(9))
    assert fakes(theirs.enemy()) == [True]


@pytest.mark.parametrize("dies", ["infestor", "victim"])
def test_a_parasites_victim_goes_back_to_its_side_when_either_dies(zerg, dies):
    zerg.us.learn("NEURALPARASITE")
    units = {"infestor": caster(zerg, "INFESTOR"), "victim": zerg.enemy("MEDIVAC", at(5))}
    zerg.order(units["infestor"], "NEURALPARASITE_NEURALPARASITE", units["victim"])
    zerg.run(1)
    assert units["victim"].player is zerg.us
    zerg.world.dying[units[dies]] = zerg.them
    zerg.run(1)

    assert units["victim"].player is zerg.them
    assert zerg.them.supply_used == (2 if dies == "infestor" else 0)


def test_a_copy_made_in_the_middle_of_many_spells_plays_on_alike(protoss):
    protoss.order(protoss.add("ADEPT"), "ADEPTPHASESHIFT_ADEPTPHASESHIFT", at(-9))
    protoss.add("ZEALOT", at(0, 12))
    protoss.order(protoss.hall, "EFFECT_MASSRECALL_NEXUS", at(0, 12))
    protoss.order(caster(protoss, "SENTRY"), "HALLUCINATION_ARCHON")
    protoss.enemy("LURKERMPBURROWED", at(7))
    protoss.run(0.5)
    assert len(protoss.world.zones) == 2
    twin = protoss.game.copy()

    def played(game):
        game.run(200)
        return [(u.tag, u.pos, u.health, u.shields) for u in game.world.units.values()]

    assert played(twin) == played(protoss.game)


def test_a_morph_begun_under_a_parasite_is_undone_when_that_ends(zerg):
    zerg.us.cheats |= {"tech_tree", "food"}
    infestor, roach = caster(zerg, "INFESTOR"), zerg.enemy("ROACH", at(8))
    zerg.order(infestor, "NEURALPARASITE_NEURALPARASITE", roach)
    zerg.run(1)
    books = zerg.us.gas - 75 / 4, zerg.us.supply_used - 2
    zerg.order(roach, "MORPHTORAVAGER_RAVAGER")
    zerg.order(infestor, "CANCEL")

    assert (roach.kind.name, zerg.us.gas, zerg.us.supply_used) == ("ROACH", *books)
