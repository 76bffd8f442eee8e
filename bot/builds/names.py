"""What players call each thing in a build: its title, its old titles and its short names."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from protocol.catalogue import PRODUCTS, UPGRADES, Category, Product, Race, spelling, staple
from protocol.wording import plural

RACES = (Race.PROTOSS, Race.TERRAN, Race.ZERG)
LONGEST_NAME = 7  # In words.
SHORT_NAMES = {
    "CYBERNETICSCORE": "core, cyber, cybercore, cybernetics, cyb core, cybernetic core",
    "GATEWAY": "gate, gw",
    "ROBOTICSFACILITY": "robo, robotics, robo facility",
    "ROBOTICSBAY": "robo bay, support bay, robotics support bay",
    "TWILIGHTCOUNCIL": "twilight, council, tc",
    "STARGATE": "sg",
    "TEMPLARARCHIVE": "archive",
    "DARKSHRINE": "shrine, dt shrine",
    "FLEETBEACON": "beacon",
    "PHOTONCANNON": "cannon",
    "SHIELDBATTERY": "battery, batteries, batt",
    "ASSIMILATOR": "assim",
    "ZEALOT": "lot, chargelot",
    "HIGHTEMPLAR": "ht, templar",
    "DARKTEMPLAR": "dt",
    "WARPPRISM": "prism",
    "OBSERVER": "obs",
    "IMMORTAL": "immo",
    "VOIDRAY": "void",
    "WARPGATERESEARCH": "wg, warp gate tech",
    "ADEPTPIERCINGATTACK": "glaive, glave",
    "CHARGE": "zealot charge, zealot legs",
    "BLINKTECH": "stalker blink",
    "PSISTORMTECH": "storm, psi storm",
    "EXTENDEDTHERMALLANCE": "thermal lance, colossus range",
    "GRAVITICDRIVE": "prism speed, warp prism speed",
    "OBSERVERGRAVITICBOOSTER": "observer speed, obs speed",
    "PHOENIXRANGEUPGRADE": "phoenix range",
    "VOIDRAYSPEEDUPGRADE": "void ray speed",
    "DARKTEMPLARBLINKUPGRADE": "dt blink",
    "SUPPLYDEPOT": "depot",
    "BARRACKS": "rax, barrack",
    "COMMANDCENTER": "cc, command centre",
    "ORBITALCOMMAND": "orbital, oc",
    "PLANETARYFORTRESS": "planetary, pf",
    "ENGINEERINGBAY": "ebay, engi bay, eng bay",
    "FACTORY": "fact, fac",
    "STARPORT": "port",
    "ARMORY": "armoury",
    "MISSILETURRET": "turret",
    "GHOSTACADEMY": "academy",
    "MARINE": "rine",
    "SIEGETANK": "tank",
    "WIDOWMINE": "mine",
    "LIBERATOR": "lib",
    "MEDIVAC": "medevac",
    "BATTLECRUISER": "bc",
    "STIMPACK": "stim",
    "SHIELDWALL": "combat",
    "PUNISHERGRENADES": "concussive, conc, conc shells",
    "BANSHEECLOAK": "cloak, cloaking field",
    "BANSHEESPEED": "hyperflight rotors",
    "HIGHCAPACITYBARRELS": "blue flame",
    "CYCLONELOCKONDAMAGEUPGRADE": "mag field",
    "BATTLECRUISERENABLESPECIALIZATIONS": "yamato, yamato cannon",
    "LIBERATORAGRANGEUPGRADE": "liberator range, lib range",
    "TERRANBUILDINGARMOR": "building armor",
    "HATCHERY": "hatch, macro hatch, macro hatchery",
    "SPAWNINGPOOL": "pool",
    "OVERLORD": "ovie, ovi, ov, ol, lord",
    "OVERLORDTRANSPORT": "dropperlord, ventral sacs",
    "EVOLUTIONCHAMBER": "evo, evo chamber",
    "ROACHWARREN": "warren, rw",
    "BANELINGNEST": "bane nest, nest",
    "HYDRALISKDEN": "hydra den",
    "INFESTATIONPIT": "pit, infestor pit",
    "ULTRALISKCAVERN": "ultra cavern, cavern",
    "NYDUSNETWORK": "nydus",
    "SPINECRAWLER": "spine",
    "SPORECRAWLER": "spore",
    "ZERGLING": "ling, speedling",
    "BANELING": "bane",
    "HYDRALISK": "hydra",
    "MUTALISK": "muta",
    "ULTRALISK": "ultra",
    "ZERGLINGMOVEMENTSPEED": "speed, ling speed, zergling speed, metabolic",
    "ZERGLINGATTACKSPEED": "adrenal",
    "GLIALRECONSTITUTION": "roach speed, glial",
    "CENTRIFICALHOOKS": "bane speed, baneling speed",
    "OVERLORDSPEED": "ovie speed, ovi speed",
    "EVOLVEGROOVEDSPINES": "hydra range",
    "EVOLVEMUSCULARAUGMENTS": "hydra speed",
}
STAPLES = {
    Category.GAS: "gas, gases, gasses, geyser, gas geyser, vespene",
    Category.TOWNHALL: "nat, natural, expand, expansion, expo, base",
    Category.WORKER: "worker",
}
ATTACK, ARMOR = "weapon, attack, atk", "armor, armour, carapace, plating"
# Each line of upgrades: the words for whom it serves, and for what it does. Where players leave
# out the first, all that fit are meant, and the earliest here is the one to call for.
LINES = {
    "PROTOSSGROUNDWEAPONS": ("ground,", ATTACK + ","),
    "PROTOSSGROUNDARMORS": ("ground,", ARMOR),
    "PROTOSSSHIELDS": ("", "shield"),
    "PROTOSSAIRWEAPONS": ("air", ATTACK + ","),
    "PROTOSSAIRARMORS": ("air", ARMOR),
    "TERRANINFANTRYWEAPONS": ("infantry, bio,", ATTACK + ","),
    "TERRANINFANTRYARMORS": ("infantry, bio,", ARMOR),
    "TERRANVEHICLEWEAPONS": ("vehicle, mech,", ATTACK + ","),
    "TERRANSHIPWEAPONS": ("ship, air", ATTACK + ","),
    "TERRANVEHICLEANDSHIPARMORS": ("vehicle and ship, vehicle, mech, ship, air,", ARMOR),
    "ZERGMELEEWEAPONS": ("melee,", ATTACK + ","),
    "ZERGMISSILEWEAPONS": ("missile, range, ranged,", ATTACK + ","),
    "ZERGGROUNDARMORS": ("ground,", ARMOR),
    "ZERGFLYERWEAPONS": ("flyer, air", ATTACK + ","),
    "ZERGFLYERARMORS": ("flyer, air", ARMOR),
}
ADDON_MAKERS = ("BARRACKS", "FACTORY", "STARPORT")
ADDONS = {"REACTOR": "Reactor", "TECHLAB": "Tech Lab"}


class Meaning(NamedTuple):
    title: str
    kinds: tuple[str, ...]


def key_of(text: str) -> str:
    """The same however it is spaced, but "+1" is not "1"."""
    return "+".join(map(spelling, text.split("+")))


@cache
def vocabulary() -> dict[str, dict[Race, Meaning]]:
    """By `key_of` a name, what it means to each race that has it."""
    kinds: dict[str, dict[Race, list[str]]] = {}
    for name, product in _spellings():
        for key in (key_of(name), f"{key_of(name)}S"):
            kinds.setdefault(key, {}).setdefault(product.race, []).append(product.name)
    return {
        key: {race: _meaning(tuple(dict.fromkeys(each))) for race, each in by_race.items()}
        for key, by_race in kinds.items()
    }


def meanings(name: str) -> dict[Race, Meaning]:
    return vocabulary()[key_of(name)]


def nearest(text: str, race: Race | None, *, likeness: float) -> Meaning | None:
    """What `text` may be a slip for."""
    for key in get_close_matches(key_of(text)[:40], _keys(race), 1, likeness):
        return meanings(key)[race] if race else next(iter(meanings(key).values()))
    return None


@cache
def _keys(race: Race | None) -> list[str]:
    """Without the shortest, which are like anything, and the thousands of ways to say "+1"."""
    titles = {key_of(each.title) for each in UPGRADES.values()}
    return [
        key
        for key, by_race in vocabulary().items()
        if race is None or race in by_race
        if key in titles or (len(key) > 3 and key.isalpha())
    ]


def _meaning(kinds: tuple[str, ...]) -> Meaning:
    title = PRODUCTS[kinds[0]].title
    if len(kinds) == 1:
        return Meaning(title, kinds)
    # What they have in common: "Reactor", "Weapons Level 1".
    return Meaning(title.partition(" ")[2], kinds)


def _spellings() -> Iterator[tuple[str, Product]]:
    for product in PRODUCTS.values():
        is_usual_form = getattr(product, "base", product.name) == product.name
        # Old replays have the Mothership Core, and by "Warp Gate" players mean the upgrade.
        is_ordered = product.ability or product.name == "MOTHERSHIPCORE"
        if is_ordered and is_usual_form and product.name != "WARPGATE":
            names = [product.name, product.title, plural(product), product.title.removesuffix("s")]
            names += _listed(SHORT_NAMES.get(product.name, product.name))
            yield from ((name, product) for name in names)
    for category, listed in STAPLES.items():
        yield from ((name, staple(race, category)) for name in _listed(listed) for race in RACES)
    for maker in ADDON_MAKERS:
        for addon, title in ADDONS.items():
            names = [title]
            for host in (maker, *_listed(SHORT_NAMES[maker])):
                names += [f"{host} {title}", f"{title} on {host}", f"{title} on the {host}"]
            yield from ((name, PRODUCTS[maker + addon]) for name in names)
    for line in LINES:
        for level in "123":
            upgrade = UPGRADES[f"{line}LEVEL{level}"]
            yield from ((name, upgrade) for name in _levelled(line, upgrade.race, level))


def _levelled(line: str, race: Race, level: str) -> Iterator[str]:
    whom, what = map(_listed, LINES[line])
    for name in (
        f"{who} {it}{s}" for who in whom for it in what for s in ("", "s")[: 1 + bool(it)]
    ):
        yield f"+{level} {name}"
        if name.strip():
            yield from (f"{name} +{level}", f"{name} level {level}", f"level {level} {name}")
            yield from (f"{name} {level}", f"{race} {name} level {level}")


def _listed(names: str) -> list[str]:
    """A comma at the end stands for no word at all."""
    return re.split(r", ?", names)
