"""Research that the player's own army would gain from."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from actors.coach import facts
from actors.coach.needs import Need, order_for
from actors.coach.position import Position
from protocol.catalogue import UNITS, UPGRADES, Race, Upgrade, missing_for
from protocol.coaching import CountDelta, Topic
from protocol.facts import Had, say


class UpgradeLine(NamedTuple):
    """An upgrade, or its three levels, and the worth of units at which it pays."""

    name: str
    helps: str
    worth: int

    def next_level(self, position: Position) -> Upgrade | None:
        levels = [f"{self.name}{n}" for n in "123"] if self.name.endswith("LEVEL") else [self.name]
        return next((UPGRADES[name] for name in levels if not position.have[name]), None)


GATEWAY = "ZEALOT STALKER ADEPT"
PROTOSS_GROUND = f"{GATEWAY} IMMORTAL ARCHON COLOSSUS DARKTEMPLAR"
BIO = "MARINE MARAUDER GHOST"
MECH = "SIEGETANK THOR HELLION HELLIONTANK CYCLONE"
MELEE = "ZERGLING BANELING ULTRALISK"
MISSILE = "ROACH RAVAGER HYDRALISK LURKERMP"
LINES = (
    UpgradeLine("WARPGATERESEARCH", GATEWAY, 200),
    UpgradeLine("EXTENDEDTHERMALLANCE", "COLOSSUS", 1000),
    UpgradeLine("CHARGE", "ZEALOT", 600),
    UpgradeLine("BLINKTECH", "STALKER", 1400),
    UpgradeLine("PROTOSSGROUNDWEAPONSLEVEL", PROTOSS_GROUND, 1200),
    UpgradeLine("PROTOSSGROUNDARMORSLEVEL", PROTOSS_GROUND, 2500),
    UpgradeLine("PROTOSSAIRWEAPONSLEVEL", "VOIDRAY CARRIER TEMPEST", 2000),
    UpgradeLine("STIMPACK", "MARINE MARAUDER", 700),
    UpgradeLine("SHIELDWALL", "MARINE", 800),
    UpgradeLine("TERRANINFANTRYWEAPONSLEVEL", BIO, 900),
    UpgradeLine("TERRANINFANTRYARMORSLEVEL", BIO, 1500),
    UpgradeLine("TERRANVEHICLEWEAPONSLEVEL", MECH, 2500),
    UpgradeLine("TERRANSHIPWEAPONSLEVEL", "BATTLECRUISER VIKINGFIGHTER LIBERATOR", 2500),
    UpgradeLine("ZERGLINGMOVEMENTSPEED", "ZERGLING", 250),
    UpgradeLine("GLIALRECONSTITUTION", "ROACH", 800),
    UpgradeLine("CENTRIFICALHOOKS", "BANELING", 400),
    UpgradeLine("EVOLVEGROOVEDSPINES", "HYDRALISK", 900),
    UpgradeLine("CHITINOUSPLATING", "ULTRALISK", 1000),
    UpgradeLine("ZERGLINGATTACKSPEED", "ZERGLING", 600),
    UpgradeLine("ZERGMISSILEWEAPONSLEVEL", MISSILE, 1200),
    UpgradeLine("ZERGMELEEWEAPONSLEVEL", MELEE, 900),
    UpgradeLine("ZERGGROUNDARMORSLEVEL", f"{MELEE} {MISSILE}", 2500),
)
LATER_LEVELS = 1.6  # They cost more, so need a larger army.
CHEAPEST_GAS = 50
TWO_BASE_WORKERS = 36


def idle(position: Position) -> Need | None:
    if position.state.gas < CHEAPEST_GAS:
        return None
    for line, upgrade in _worthwhile(position):
        lab = upgrade.made_by[0]
        if not position.ready[lab] or not position.affordable(upgrade.name):
            continue
        busy = facts.under_way(position, _researched_in(lab))
        if position.ready[lab] <= busy.count or not position.can_make(upgrade.name):
            continue
        labs, helped = facts.ours(position, (lab,)), _helped(line, position)
        fact = say(
            "{which} {lab.title} is idle, and you have {helped.briefly}.",
            labs,
            busy,
            which="Your" if labs.count == 1 else "One",
            lab=UNITS[lab],
            helped=helped,
        )
        anything = CountDelta(tuple(dict.fromkeys((upgrade.name, *busy.of))))
        return Need(Topic.UPGRADE, order_for(upgrade.name), fact, anything, patience_s=20)
    return None


def missing(position: Position) -> Need | None:
    """An army twice the size at which an upgrade pays, and nowhere to research it."""
    if position.state.workers < TWO_BASE_WORKERS or position.outgunned:
        return None
    for line, upgrade in _worthwhile(position, factor=2):
        steps = missing_for(upgrade.name, position.tech)
        lab = steps[0] if len(steps) == 1 else ""
        if lab == upgrade.made_by[0] and not position.have[lab] and position.affordable(lab):
            fact = say(
                "You have {helped.briefly}, but no {lab.title}.",
                facts.ours(position, (lab,), unfinished=True),
                helped=_helped(line, position),
                lab=UNITS[lab],
            )
            order = f"{order_for(lab)} for {upgrade.title}"
            return Need(Topic.UPGRADE, order, fact, CountDelta((lab,)), patience_s=30)
    return None


def _worthwhile(position: Position, factor: int = 1) -> Iterator[tuple[UpgradeLine, Upgrade]]:
    ready, values = position.ready, position.start.values
    for line, helps in _lines_of(position.race):
        worth = sum([ready[name] * values[name] for name in helps if name in ready]) / factor
        upgrade = line.next_level(position) if worth >= line.worth else None
        if upgrade and worth >= line.worth * (LATER_LEVELS if upgrade.follows else 1):
            yield line, upgrade


def _helped(line: UpgradeLine, position: Position) -> Had:
    return facts.ours(position, tuple(line.helps.split()))


@cache
def _lines_of(race: Race) -> list[tuple[UpgradeLine, list[str]]]:
    lines = [(line, line.helps.split()) for line in LINES]
    return [(line, helps) for line, helps in lines if UNITS[helps[0]].race is race]


@cache
def _researched_in(lab: str) -> tuple[str, ...]:
    return tuple(name for name, each in UPGRADES.items() if lab in each.made_by)
