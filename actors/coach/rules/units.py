"""Which unit to ask for: the player's usual one, or the answer to the opponent's."""

from functools import cache

from actors.coach.needs import batch
from actors.coach.position import Position
from protocol.catalogue import UNITS, Category, Race


def _table(text: str) -> dict[str, tuple[str, ...]]:
    rows = (line.split(":") for line in text.strip().splitlines())
    return {enemy: tuple(answers.split()) for enemies, answers in rows for enemy in enemies.split()}


BIGGEST_ROUND = 24
MINERAL_PILE = 1000  # With little gas beside it, only units that need none will spend it.
# What an army can be made of, as opposed to its casters and harassers. Cheapest first.
STAPLES = {
    Race.PROTOSS: ("ZEALOT", "STALKER", "ADEPT", "IMMORTAL", "VOIDRAY", "CARRIER"),
    Race.TERRAN: ("MARINE", "MARAUDER", "HELLION", "CYCLONE", "SIEGETANK", "THOR"),
    Race.ZERG: ("ZERGLING", "ROACH", "HYDRALISK", "MUTALISK", "ULTRALISK"),
}
ANTI_AIR = {
    Race.PROTOSS: ("STALKER", "PHOENIX", "PHOTONCANNON"),
    Race.TERRAN: ("MARINE", "VIKINGFIGHTER", "MISSILETURRET"),
    Race.ZERG: ("HYDRALISK", "CORRUPTOR", "QUEEN", "SPORECRAWLER"),
}
# Enemy units, then what beats them, best first.
COUNTERS = {
    Race.PROTOSS: _table("""
        ZEALOT ZERGLING: COLOSSUS ADEPT ARCHON ZEALOT
        MARINE HYDRALISK: COLOSSUS DISRUPTOR HIGHTEMPLAR
        STALKER ROACH RAVAGER ULTRALISK THOR CYCLONE: IMMORTAL DISRUPTOR VOIDRAY
        MARAUDER SIEGETANK IMMORTAL: IMMORTAL ZEALOT DISRUPTOR VOIDRAY CARRIER
        ADEPT HELLION HELLIONTANK BANELING: STALKER IMMORTAL ARCHON COLOSSUS
        ARCHON LURKERMP: IMMORTAL DISRUPTOR CARRIER TEMPEST
        MUTALISK BANSHEE: PHOENIX ARCHON STALKER
        VOIDRAY PHOENIX LIBERATOR CORRUPTOR: STALKER ARCHON PHOENIX VOIDRAY
        CARRIER BATTLECRUISER BROODLORD COLOSSUS: TEMPEST VOIDRAY STALKER CARRIER
        PHOTONCANNON SPINECRAWLER: TEMPEST IMMORTAL DISRUPTOR COLOSSUS CARRIER
    """),
    Race.TERRAN: _table("""
        ZERGLING ZEALOT: HELLIONTANK WIDOWMINE HELLION MARINE
        BANELING MARINE HYDRALISK: SIEGETANK WIDOWMINE
        STALKER ROACH RAVAGER ADEPT HELLION HELLIONTANK CYCLONE THOR: MARAUDER SIEGETANK
        MARAUDER SIEGETANK: SIEGETANK LIBERATOR BANSHEE
        IMMORTAL ARCHON: GHOST MARINE
        ULTRALISK LURKERMP: GHOST LIBERATOR SIEGETANK MARAUDER
        MUTALISK PHOENIX: THOR MARINE WIDOWMINE
        VOIDRAY BANSHEE: VIKINGFIGHTER MARINE CYCLONE
        COLOSSUS CARRIER TEMPEST BATTLECRUISER BROODLORD LIBERATOR: VIKINGFIGHTER THOR
        PHOTONCANNON SPINECRAWLER: SIEGETANK LIBERATOR BATTLECRUISER
    """),
    Race.ZERG: _table("""
        MARINE ZERGLING ZEALOT: BANELING LURKERMP ROACH ULTRALISK
        ADEPT HELLION HELLIONTANK BANELING: ROACH RAVAGER MUTALISK
        STALKER MARAUDER IMMORTAL CYCLONE THOR: ZERGLING HYDRALISK LURKERMP BROODLORD
        ROACH RAVAGER: ROACH RAVAGER HYDRALISK LURKERMP MUTALISK
        HYDRALISK: LURKERMP BANELING ROACH ULTRALISK BROODLORD
        ARCHON ULTRALISK: LURKERMP HYDRALISK ROACH BROODLORD
        SIEGETANK LURKERMP: RAVAGER VIPER BROODLORD MUTALISK
        MUTALISK VOIDRAY PHOENIX BANSHEE: HYDRALISK QUEEN MUTALISK CORRUPTOR
        COLOSSUS CARRIER TEMPEST BATTLECRUISER BROODLORD LIBERATOR: CORRUPTOR VIPER HYDRALISK
        PHOTONCANNON SPINECRAWLER: RAVAGER LURKERMP BROODLORD SWARMHOSTMP
    """),
}


def mainstay(position: Position, *, shoots_up: bool = False) -> str | None:
    """What the player has most of, among the staples of which a round spends real money."""
    rounds = {
        name: batch(name, position, most=BIGGEST_ROUND) * position.start.price(name).minerals
        for name in STAPLES[position.race]
        if UNITS[name].hits_air or not shoots_up
        if position.can_make(name) and position.affordable(name, within_s=10)
    }
    minerals, gas = position.state.minerals, position.state.gas
    if minerals >= max(MINERAL_PILE, 4 * gas):
        gasless = {name: worth for name, worth in rounds.items() if not UNITS[name].gas}
        rounds = gasless or rounds
    large = (name for name, worth in rounds.items() if worth >= 0.7 * max(rounds.values()))
    return max(large, key=lambda name: position.worth([name]), default=None)


@cache
def army_kinds(first: str) -> tuple[str, ...]:
    """Where the point is to have an army, any fighting unit counts as well as the one named."""
    race = UNITS[first].race
    kinds = (
        name
        for name, unit in UNITS.items()
        if unit.race is race and unit.category is Category.ARMY and unit.ability and unit.minerals
    )
    return tuple(dict.fromkeys((first, *kinds)))
