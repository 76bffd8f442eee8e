"""Figures by patch: which is in force, that its history adds up, and that the game agrees."""

import copy
import pickle
from collections import Counter, defaultdict
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from s2clientprotocol.data_pb2 import Attribute

from bot.replay.files import load
from protocol.catalogue import DEFAULT_PATCH, UNITS, UPGRADES, Category, patch_of
from protocol.catalogue.patches import history
from protocol.errors import WarroomError
from sc2sim.api.game_data import UNLISTED_WEAPONS
from sc2sim.maps.recording import read_recording


@pytest.mark.parametrize(
    ("version", "in_force"),
    [
        ("4.8", "4.8.0"),
        ("4.9.3", "4.8.3"),
        ("4.10.2", "4.10.1"),
        ("4.11", "4.11.0"),
        ("5.0.10", "5.0.9"),
        ("5.0.14.93333", "5.0.14"),
        (" 5.0.12\n", "5.0.12"),
        ("3.1.0", "4.8.0"),
        ("6.0", "5.0.16"),
    ],
)
def test_a_version_gets_the_patch_in_force_or_the_nearest(version, in_force):
    assert patch_of(version) is patch_of(in_force)
    assert patch_of(version).version == in_force


@pytest.mark.parametrize("version", ["", "5", "latest", "5.0.", "5,0,14", "-4.8", "1.2.3.4.5"])
def test_a_malformed_version_is_refused(version):
    with pytest.raises(WarroomError, match="not a version of the game"):
        patch_of(version)


@given(st.lists(st.tuples(st.integers(3, 6), *[st.integers(0, 17)] * 2), min_size=2, max_size=2))
def test_a_later_version_never_gets_an_earlier_patch(versions):
    patches = [patch_of(".".join(map(str, each))).version for each in sorted(versions)]

    assert patches == sorted(patches, key=list(history()).index)


def figure_in(patch, change):
    entry = patch.mechanics if change.subject == "mechanics" else patch.product(change.subject)
    target, _, figure = change.figure.rpartition(".")
    if target:
        (entry,) = (each for each in entry.weapons if each.ground == (target == "ground"))
    return msgspec.json.decode(msgspec.json.encode(getattr(entry, figure)))


@pytest.mark.parametrize(("old", "new"), list(pairwise(history())))
def test_each_change_leads_from_the_patch_before_to_its_own(old, new):
    for change in history()[new]:
        figures = figure_in(patch_of(old), change), figure_in(patch_of(new), change)

        assert figures == (change.before, change.after), change
        assert change.before != change.after, change


def test_what_a_patch_leaves_alone_is_the_catalogues_own():
    patch = patch_of("4.10.2")

    assert patch_of("5.0.11") is DEFAULT_PATCH
    assert (patch.units.keys(), patch.upgrades.keys()) == (UNITS.keys(), UPGRADES.keys())
    assert patch.units["MARINE"] is UNITS["MARINE"]
    assert patch.upgrades["CHARGE"] is UPGRADES["CHARGE"]


def test_other_forms_and_morphs_follow_a_change():
    units = patch_of("5.0.15").units

    assert units["LURKERMPBURROWED"].health == 190
    assert (units["VIKINGASSAULT"].value, units["HIVE"].value) == (200, 925)
    assert (units["GREATERSPIRE"].minerals, units["GREATERSPIRE"].gas_value) == (100, 300)
    assert patch_of("4.10").units["OBSERVERSIEGEMODE"].speed == 0


def test_a_copy_of_a_patch_is_the_patch_itself():
    patch = patch_of("4.12.0")

    assert copy.deepcopy(patch) is pickle.loads(pickle.dumps(patch)) is patch


# The bots' ladder runs one old build, and its maps carry each later patch as a mod. Beside each
# patch are the figures that its mod had not caught up with.
RECORDINGS = {
    "maps/AcropolisLE": ("5.0.2", set()),
    "maps/BerlingradAIE": ("5.0.9", set()),
    "maps/RoyalBloodAIE": ("5.0.11", {"OBSERVER speed", "BANSHEESPEED price"}),
    "scenes/Equilibrium513AIE": ("5.0.13", set()),
    "scenes/PylonAIE_v4": ("5.0.14", set()),
}


def unit_figures(kind, real, damage_scale):
    """Ours beside the game's. Its data states speeds and cooldowns for 16 loops a second."""
    if kind.ability and kind.name != "OVERLORDTRANSPORT":
        yield (
            "price",
            (kind.value, kind.gas_value),
            (real.mineral_cost + real.vespene_cost, real.vespene_cost),
        )
    if kind.ability and kind.name != "ARCHON":
        yield "time", kind.build_loops, round(real.build_time)
    yield "supply", (kind.supply, kind.supply_provided), (real.food_required, real.food_provided)
    yield "armor", kind.armor, real.armor
    yield "sight", kind.sight, real.sight_range
    yield "speed", kind.speed, round(real.movement_speed / 16, 5)
    if not kind.requires:  # The data names only one requirement.
        yield "techlab", kind.needs_techlab, real.require_attached
    yield "attributes", {*kind.attributes}, {Attribute.Name(a).lower() for a in real.attributes}
    if kind.name not in UNLISTED_WEAPONS:
        ours = [(w.damage, w.attacks, w.range, w.cooldown, w.bonus) for w in kind.weapons]
        yield "weapons", ours, [weapon_figures(weapon, damage_scale) for weapon in real.weapons]


def weapon_figures(real, scale):
    bonus = {Attribute.Name(b.attribute).lower(): b.bonus / scale for b in real.damage_bonus}
    return real.damage / scale, real.attacks, round(real.range, 2), round(real.speed * 16, 2), bonus


def figures_beside_the_games(patch, recording):
    data = {each.name.upper(): each for each in recording.data.units}
    damage_scale = data["MARINE"].weapons[0].damage / 6  # Later mods state tenths of a point.
    for name in patch.units.keys() & data.keys():
        for figure in unit_figures(patch.units[name], data[name], damage_scale):
            yield name, *figure
    for real in recording.data.upgrades:
        if (ours := patch.upgrades.get(real.name.upper())) and not ours.absent:
            price = real.mineral_cost, real.vespene_cost, real.research_time
            yield ours.name, "price", (ours.minerals, ours.gas, ours.build_loops), price
    names = {each.unit_id: name for name, each in data.items()}
    for unit in recording.observation.raw_data.units:
        if unit.health_max and (kind := patch.units.get(names.get(unit.unit_type))):  # Not cloaked.
            body = unit.health_max, unit.shield_max, unit.radius
            yield kind.name, "body", (kind.health, kind.shields, kind.radius), body


@pytest.mark.parametrize("file", RECORDINGS)
def test_a_patch_has_the_figures_that_the_game_gave_for_it(shared_data, file):
    version, known = RECORDINGS[file]
    recording = read_recording(shared_data / f"{file}.sc2rec")

    figures = list(figures_beside_the_games(patch_of(version), recording))

    wrong = {f"{name} {what}": (ours, real) for name, what, ours, real in figures if ours != real}
    assert wrong.keys() == known, wrong
    assert len(figures) > 1200


def army_prices(replays):
    """What the game added to an army's value, most often, when it gained units of one kind."""
    seen = defaultdict(Counter)
    for player in (player for replay in replays for player in replay.players):
        lives = [
            life
            for life in player.lives
            if UNITS[life.kind].category in (Category.ARMY, Category.SUPPORT)
            and not life.hallucination
        ]
        for old, new in pairwise(player.samples):
            gained = Counter(e.kind for e in lives if old.loop < (e.finished or 0) <= new.loop)
            lost = any(e.death and old.loop <= e.death.loop <= new.loop for e in lives)
            merging = gained.keys() & UNITS["ARCHON"].made_by  # They drop out of its value.
            if len(gained) == 1 and not (lost or merging):
                ((kind, number),) = gained.items()
                seen[kind][(new.army - old.army) / number] += 1
    return {
        kind: max(prices, key=prices.get)
        for kind, prices in seen.items()
        if max(prices.values()) > 2
    }


@pytest.mark.parametrize(
    ("version", "telling"),
    [
        ("4.9.3", "WARPPRISM"),
        ("5.0.12", "ULTRALISK"),
        ("5.0.14", "QUEEN"),
        ("5.0.15", "VIKINGFIGHTER"),
    ],
)
def test_a_patch_has_the_prices_that_its_replays_show(shared_data, version, telling):
    rows = (
        line.split("\t") for line in (shared_data / "SOURCES.tsv").read_text("utf-8").splitlines()
    )
    files = [
        row[0] for row in rows if row[0].startswith("replays/") and row[1].startswith(f"{version}.")
    ]

    prices = army_prices(load(shared_data / file) for file in files[:10])

    assert prices == {kind: patch_of(version).units[kind].value for kind in prices}
    assert telling in prices
