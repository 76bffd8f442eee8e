"""The answer to a `data` request, with the figures of the patch that is played."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from google.protobuf.json_format import Parse
from s2clientprotocol import common_pb2, data_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId

from protocol.catalogue import DEFAULT_PATCH, UNITS, Category, Patch, Race, UnitType
from protocol.ids import GEYSER_IDS, MINERAL_IDS
from protocol.observation import RACES
from sc2sim.abilities.by_unit import GENERIC, every_ability
from sc2sim.engine.stats import aims_at

API_RACES = {race: number for number, race in RACES.items()} | {Race.UNKNOWN: common_pb2.NoRace}
LOOPS_PER_DATA_SECOND = 16
ADDON_FOOTPRINT_RADIUS = 3.5
# The game lists no weapons for these, and burnysc2 makes up for some in ways of its own.
UNLISTED_WEAPONS = ("BANELING", "BATTLECRUISER", "CARRIER", "ORACLE", "SENTRY", "VOIDRAY")
WORDING = Path(__file__).parent / "wording.jsonl"  # From scripts/derive_ability_table.py.
# burnysc2 prices an ability by the unit that lists it, so these list what they do in the game.
LISTED_AS_MADE_WITH = {
    "LIBERATORAG": AbilityId.LIBERATORMORPHTOAG_LIBERATORAGMODE,
    "CREEPTUMOR": AbilityId.BUILD_CREEPTUMOR_TUMOR,
    "CREEPTUMORQUEEN": AbilityId.BUILD_CREEPTUMOR_QUEEN,
}
NO_RESEARCH = AbilityId.RESEARCH_NEOSTEELFRAME  # No unit has it in any patch that is played.


def game_data(neutral: Iterable[UnitType], patch: Patch = DEFAULT_PATCH) -> api.ResponseData:
    kinds = {kind.id: kind for kind in (*patch.units.values(), *neutral)}
    data = api.ResponseData(
        units=[
            _unit(kinds[each.value]) if each.value in kinds else _bare(each) for each in UnitTypeId
        ]
    )
    data.MergeFrom(_all_but_units(patch))
    return data


@cache
def _all_but_units(patch: Patch) -> api.ResponseData:
    worded = api.ResponseData()
    for line in WORDING.read_text(encoding="utf-8").splitlines():
        worded.MergeFrom(Parse(line, api.ResponseData()))
    names = {each.upgrade_id: each.name for each in worded.upgrades}
    return api.ResponseData(
        abilities=_abilities(worded.abilities),
        upgrades=[
            _upgrade(each, names.get(each.value, each.name.title()), patch) for each in UpgradeId
        ],
        buffs=[data_pb2.BuffData(buff_id=each.value, name=each.name.title()) for each in BuffId],
        effects=[data_pb2.EffectData(effect_id=0), *worded.effects],
    )


def _abilities(worded: Iterable[data_pb2.AbilityData]) -> list[data_pb2.AbilityData]:
    entries = {
        ability.value: data_pb2.AbilityData(
            ability_id=ability.value,
            link_name=ability.name.title(),
            button_name=ability.name.title(),
            friendly_name=ability.name.title().replace("_", " "),
            remaps_to_ability_id=GENERIC.get(ability.value),
            available=True,
        )
        for ability in AbilityId
    }
    for ability in every_ability():
        for entry in (entries[ability.id], entries[GENERIC.get(ability.id, ability.id)]):
            entry.target = data_pb2.AbilityData.Target.values()[ability.aim - 1]
            entry.cast_range = ability.reach
            if ability.places and ability.places.footprint:
                addon = ability.places.category is Category.ADDON
                radius = ADDON_FOOTPRINT_RADIUS if addon else ability.places.footprint / 2
                entry.is_building, entry.footprint_radius = True, radius
    for entry in worded:
        entries[entry.ability_id].MergeFrom(entry)
    return list(entries.values())


def _bare(kind: UnitTypeId) -> data_pb2.UnitTypeData:
    """A kind that never appears here, for bots that look every kind up."""
    return data_pb2.UnitTypeData(unit_id=kind.value, name=kind.name.title(), available=True)


def _unit(kind: UnitType) -> data_pb2.UnitTypeData:
    requirement = "TECHLAB" if kind.needs_techlab and not kind.requires else kind.requires
    return data_pb2.UnitTypeData(
        unit_id=kind.id,
        name=kind.api_name,
        available=True,
        cargo_size=kind.cargo_size,
        mineral_cost=kind.value - kind.gas_value,
        vespene_cost=kind.gas_value,
        food_required=kind.supply,
        food_provided=kind.supply_provided,
        ability_id=_made_with(kind),
        race=API_RACES[kind.race],
        build_time=kind.build_loops,
        has_minerals=kind.id in MINERAL_IDS,
        has_vespene=kind.id in GEYSER_IDS or kind.category is Category.GAS,
        sight_range=kind.sight,
        tech_alias=[UNITS[name].id for name in _tech_aliases(kind)],
        unit_alias=UNITS[kind.base].id if kind.base != kind.name else None,
        tech_requirement=UNITS[requirement].id if requirement else None,
        require_attached=kind.needs_techlab,
        attributes=[data_pb2.Attribute.Value(name.title()) for name in kind.attributes],
        movement_speed=kind.speed * LOOPS_PER_DATA_SECOND,
        armor=kind.armor,
        weapons=[
            data_pb2.Weapon(
                type=aims_at(weapon),
                damage=weapon.damage,
                damage_bonus=[
                    data_pb2.DamageBonus(
                        attribute=data_pb2.Attribute.Value(name.title()), bonus=extra
                    )
                    for name, extra in weapon.bonus.items()
                ],
                attacks=weapon.attacks,
                range=weapon.range,
                speed=weapon.cooldown / LOOPS_PER_DATA_SECOND,
            )
            for weapon in kind.weapons
            if kind.name not in UNLISTED_WEAPONS
        ],
    )


def _made_with(kind: UnitType) -> int:
    if kind.name in LISTED_AS_MADE_WITH:
        return int(LISTED_AS_MADE_WITH[kind.name].value)
    if kind.ability and kind.name != "ARCHON":
        return int(AbilityId[kind.ability].value)
    usual = UNITS.get(kind.name, kind)  # Abilities hold the catalogue's entries.
    return next((a.id for a in every_ability() if a.becomes is usual or a.places is usual), 0)


def _tech_aliases(kind: UnitType) -> tuple[str, ...]:
    if kind.category is Category.ADDON and kind.ability:
        return ("REACTOR" if "REACTOR" in kind.name else "TECHLAB",)
    if kind.made_by[:1] == ("OVERLORD",):
        return ("OVERLORD",)
    return kind.counts_as[::-1] or ((kind.base,) if kind.base != kind.name else ())


def _upgrade(upgrade: UpgradeId, name: str, patch: Patch) -> data_pb2.UpgradeData:
    """One that the patch lacks has no name and, as in the game, an ability that no unit has.

    Without any, burnysc2 would fail when asked whether the upgrade is pending.
    """
    entry = data_pb2.UpgradeData(upgrade_id=upgrade.value, ability_id=NO_RESEARCH.value)
    if (known := patch.upgrades.get(upgrade.name)) and not known.absent:
        entry.name, entry.ability_id = name, AbilityId[known.ability or ""].value
        entry.mineral_cost, entry.vespene_cost = known.minerals, known.gas
        entry.research_time = known.build_loops
    return entry
