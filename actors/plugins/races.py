"""What differs by race, as far as it is data. The catalogue has the rest."""

from typing import NamedTuple

from protocol.catalogue import Race
from protocol.plan import Goal


class RaceData(NamedTuple):
    worker: str
    townhall: str
    supply: str
    gas: str
    production: str  # The structure that its first army comes from.
    workers_a_producer: float  # How many it takes to keep one busy.
    first_unit: str
    each_base: str | None  # What every base should have, before more workers.
    static_defence: str
    most_static_defence: int
    tower: str | None  # Guards a mineral line against flyers and cloak.
    detector: Goal
    hunter: str  # For a structure that nothing on foot can reach.
    against_a_rush: tuple[Goal, ...]
    wall: tuple[int, ...]  # The side of each piece. A side of 1 is a door, for a unit to hold.
    walls_against: tuple[Race, ...]


RACES = {
    Race.PROTOSS: RaceData(
        worker="PROBE",
        townhall="NEXUS",
        supply="PYLON",
        gas="ASSIMILATOR",
        production="GATEWAY",
        workers_a_producer=6.5,
        first_unit="ZEALOT",
        each_base=None,
        static_defence="SHIELDBATTERY",
        most_static_defence=2,
        tower=None,
        detector=Goal("OBSERVER", 2),
        hunter="VOIDRAY",
        against_a_rush=(
            *(Goal("GATEWAY"), Goal("ZEALOT"), Goal("GATEWAY", 2)),
            *(Goal("CYBERNETICSCORE"), Goal("SHIELDBATTERY")),
        ),
        wall=(3, 3, 1),
        walls_against=(Race.ZERG,),
    ),
    Race.TERRAN: RaceData(
        worker="SCV",
        townhall="COMMANDCENTER",
        supply="SUPPLYDEPOT",
        gas="REFINERY",
        production="BARRACKS",
        workers_a_producer=4.5,
        first_unit="MARINE",
        each_base="ORBITALCOMMAND",
        static_defence="BUNKER",
        most_static_defence=2,
        tower="MISSILETURRET",
        detector=Goal("RAVEN"),
        hunter="VIKINGFIGHTER",
        against_a_rush=(Goal("MARINE"), Goal("BUNKER"), Goal("BARRACKS", 2)),
        wall=(2, 2, 2),
        walls_against=(Race.PROTOSS, Race.ZERG, Race.UNKNOWN),
    ),
    Race.ZERG: RaceData(
        worker="DRONE",
        townhall="HATCHERY",
        supply="OVERLORD",
        gas="EXTRACTOR",
        production="HATCHERY",
        workers_a_producer=12,
        first_unit="ZERGLING",
        each_base="QUEEN",
        static_defence="SPINECRAWLER",
        most_static_defence=3,
        tower="SPORECRAWLER",
        detector=Goal("OVERSEER", 2),
        hunter="MUTALISK",
        against_a_rush=(Goal("SPAWNINGPOOL"), Goal("ROACHWARREN")),
        wall=(),
        walls_against=(),
    ),
}
