"""Words that let one piece of advice suit any race, and their meaning for each."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from protocol.catalogue import UNITS, UPGRADES, Category, Product, Race, UnitType, find

PLAYABLE = (Race.PROTOSS, Race.TERRAN, Race.ZERG)


class Vocabulary(NamedTuple):
    words: Mapping[str, str]  # What each word means to Protoss, Terran and Zerg.
    catalogue: Mapping[str, Product]

    def knows(self, name: str) -> bool:
        return name.lower() in self.words or find(name, self.catalogue) is not None

    def names(self, race: Race | None = None) -> list[str]:
        entries = (each for each in self.catalogue.values() if race in (None, each.race))
        return [*self.words, *(each.name.lower() for each in entries)]

    def resolve(self, name: str, race: Race, have: Collection[str] = ()) -> str | None:
        """The catalogue's name, or None for an upgrade line that is finished.

        An unknown name is kept, so that the strategy can say why it is left out.
        """
        if name.lower() in self.words:
            meaning = self.words[name.lower()].split()[PLAYABLE.index(race)]
            line = [f"{meaning}{n}" for n in (1, 2, 3)] if meaning.endswith("LEVEL") else [meaning]
            return next((each for each in line if each not in have), None)
        ours = {key: each for key, each in self.catalogue.items() if each.race is race}
        entry = find(name, ours) or find(name, self.catalogue)
        return entry.name if entry else name.upper()


def is_armed_flyer(unit: UnitType) -> bool:
    """The catalogue has the weapons that the API omits, such as a Carrier's and an Oracle's."""
    return unit.flying and bool(unit.weapons)


ARMY = Vocabulary(
    {
        "anti_air": "STALKER VIKINGFIGHTER HYDRALISK",
        "anti_armor": "IMMORTAL MARAUDER RAVAGER",
        "anti_light": "ADEPT HELLION BANELING",
        "front_line": "ZEALOT MARINE ZERGLING",
        "splash": "COLOSSUS SIEGETANK LURKERMP",
        "air": "VOIDRAY BANSHEE MUTALISK",
        "detector": "OBSERVER RAVEN OVERSEER",
    },
    {
        name: unit
        for name, unit in UNITS.items()
        if unit.ability and unit.category in (Category.ARMY, Category.SUPPORT)
    },
)
STRUCTURES = Vocabulary(
    {
        "static_defence": "SHIELDBATTERY BUNKER SPINECRAWLER",
        "air_defence": "PHOTONCANNON MISSILETURRET SPORECRAWLER",
        "production": "GATEWAY BARRACKS HATCHERY",
        "supply": "PYLON SUPPLYDEPOT OVERLORD",
        "gas": "ASSIMILATOR REFINERY EXTRACTOR",
    },
    {
        name: unit
        for name, unit in UNITS.items()
        if unit.ability and (unit.is_structure or name == "OVERLORD")  # Zerg's supply is a unit.
    },
)
RESEARCH = Vocabulary(
    {
        "weapons": "PROTOSSGROUNDWEAPONSLEVEL TERRANINFANTRYWEAPONSLEVEL ZERGMISSILEWEAPONSLEVEL",
        "armor": "PROTOSSGROUNDARMORSLEVEL TERRANINFANTRYARMORSLEVEL ZERGGROUNDARMORSLEVEL",
        "front_line": "CHARGE STIMPACK ZERGLINGMOVEMENTSPEED",
    },
    UPGRADES,
)
