"""The numbers by which one game knows its units, upgrades, buffs and abilities.

They move from patch to patch, so they are read from the game's own data, by name.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache

from s2clientprotocol import data_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.dicts.generic_redirect_abilities import GENERIC_REDIRECT_ABILITIES
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId

from protocol.catalogue import MADE_WITH, PRODUCTS, UNITS, UPGRADES
from protocol.copying import shared

GENERIC = {exact.name: generic.name for exact, generic in GENERIC_REDIRECT_ABILITIES.items()}
WALL_MINERAL = "MINERALFIELD450"


@shared
class GameIds:
    """What the data does not name keeps burnysc2's number, unless the game has given that away."""

    def __init__(self, data: api.ResponseData) -> None:
        kinds = _names(UnitTypeId, ((each.unit_id, each.name) for each in data.units))
        upgrades = _names(UpgradeId, ((each.upgrade_id, each.name) for each in data.upgrades))
        self.units = {number: UNITS[name] for number, name in kinds.items() if name in UNITS}
        self.minerals = {number for number, name in kinds.items() if "MINERALFIELD" in name}
        self.geysers = {number for number, name in kinds.items() if name.endswith("GEYSER")}
        self.resources = self.minerals | self.geysers
        self.walls = {number for number, name in kinds.items() if name == WALL_MINERAL}
        self.upgrades = {number: name for number, name in upgrades.items() if name in UPGRADES}
        self.buffs = _names(BuffId, ((each.buff_id, each.name) for each in data.buffs))

        named, listed = _named_abilities(data), dict(_listed_abilities(data))
        abilities, own_names = _names(AbilityId, named.items()), set(named.values())
        # For giving orders. A patch may rename a product's ability, but the product still lists it.
        self.ability_numbers = {name: number for number, name in abilities.items()} | {
            name: number for number, name in listed.items() if name not in own_names
        }
        # For reading orders: the generic name (ATTACK), unless it makes something.
        self.abilities = {
            number: name if name in MADE_WITH else listed.get(number) or GENERIC.get(name, name)
            for number, name in (listed | abilities).items()
        }

    def researched(self, upgrade_ids: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.upgrades[each] for each in upgrade_ids if each in self.upgrades)


def _spelt(name: str) -> str:
    """The game's name as burnysc2 spells it."""
    name = name.upper().replace(" ", "_").replace("@", "")
    return f"_{name}" if name[:1].isdecimal() else name


@cache
def _numbers(usual: type[Enum]) -> dict[str, int]:
    return {each.name: each.value for each in usual}


def _names(usual: type[Enum], given: Iterable[tuple[int, str]]) -> dict[int, str]:
    names = {number: _spelt(name) for number, name in given if name}
    moved = set(names.values())
    return {number: name for name, number in _numbers(usual).items() if name not in moved} | names


def _named_abilities(data: api.ResponseData) -> dict[int, str]:
    """burnysc2 calls an ability by its friendly name or, failing that, by its link and button."""
    namesakes = Counter(each.friendly_name for each in data.abilities)
    usual = _numbers(AbilityId)
    numbers: dict[str, int] = {}
    for each in data.abilities:
        names = [_spelt(each.friendly_name), _spelt(f"{each.link_name}_{each.button_name}")]
        if namesakes[each.friendly_name] > 1:
            names.reverse()
        name = next((name for name in names if name in usual), None)
        if name and (name not in numbers or each.ability_id == usual[name]):
            numbers[name] = each.ability_id
    return {number: name for name, number in numbers.items()}


def _listed_abilities(data: api.ResponseData) -> Iterator[tuple[int, str]]:
    """The number that each product gives for its making, with the catalogue's name for that."""
    entries: Iterable[data_pb2.UnitTypeData | data_pb2.UpgradeData] = (*data.units, *data.upgrades)
    for entry in entries:
        product = PRODUCTS.get(entry.name.upper())
        if product and product.ability and entry.ability_id:
            yield entry.ability_id, product.ability


USUAL_IDS = GameIds(api.ResponseData())  # burnysc2's, which are also the simulator's.
MINERAL_IDS, GEYSER_IDS = USUAL_IDS.minerals, USUAL_IDS.geysers
