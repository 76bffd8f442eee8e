"""A title says no more than its signature."""

import re

import pytest

from actors.opponent.classifier_models import playbook_in
from actors.opponent.observed_build import PROXY
from protocol.catalogue import PRODUCTS, UNITS
from protocol.wording import plural

# Players' words, and what a signature may name to bear each out.
SLANG = {
    "Bane": {"BANELING"},
    "Bio": {"MARINE", "MARAUDER"},
    "Cannon": {"PHOTONCANNON"},
    "Gate": {"GATEWAY"},
    "Gateway army": {"ZEALOT", "STALKER", "ADEPT", "SENTRY"},
    "Glaive Adepts": {"ADEPTPIERCINGATTACK"},
    "Hatch": {"HATCHERY"},
    "Hydra": {"HYDRALISK"},
    "Ling": {"ZERGLING"},
    "Mech": {"SIEGETANK", "HELLION", "HELLIONTANK", "THOR"},
    "Mine": {"WIDOWMINE"},
    "Muta": {"MUTALISK"},
    "Pool": {"SPAWNINGPOOL"},
    "Robo": {"ROBOTICSFACILITY"},
    "Skytoss": {"VOIDRAY", "CARRIER", "TEMPEST"},
    "Storm": {"PSISTORMTECH"},
    "Tank": {"SIEGETANK"},
    "Templar": {"HIGHTEMPLAR"},
}
NUMBERS = {"Two": 2, "Multi": 2, "Three": 3, "third": 3, "Mass": 8, "flood": 20}
NEUTRAL = {"and", "army", "base", "fleet", "flock", "hidden", "opener", "or", "squads", "with"}
NEUTRAL |= {"protoss", "terran"}


def is_hall(sign):
    return all(kind in UNITS and UNITS[kind].category == "townhall" for kind in sign.kinds)


def unsupported(title, pattern, is_opening):
    """The words of a title that a pattern does nothing to bear out."""
    present = [sign for sign in pattern.signs if not sign.under]
    kinds = {kind.removeprefix(PROXY) for sign in present for kind in sign.kinds}
    timed = any(sign.by for sign in present)
    true = {word for word, meant in SLANG.items() if meant & kinds} | NEUTRAL
    true |= {name for kind in kinds for name in (PRODUCTS[kind].title, plural(PRODUCTS[kind]))}
    most = max((sign.number for sign in present if not sign.share), default=0)
    true |= {word for word, number in NUMBERS.items() if most >= number}
    claims = {
        "proxy": any(kind.startswith(PROXY) for sign in present for kind in sign.kinds),
        "first": any(sign.rivals for sign in present),
        "expand": any(is_hall(sign) and sign.number == 2 for sign in present),
        "one": any(is_hall(sign) and sign.under and sign.number == 2 for sign in pattern.signs),
        "rush": timed,
        "early": timed,
        "fast": timed or not is_opening,
    }
    true |= {word for word, holds in claims.items() if holds}
    for phrase in sorted(true, key=len, reverse=True):
        title = re.sub(rf"\b{phrase}\b", "", title, flags=re.IGNORECASE)
    return re.findall(r"\w+", title)


def faults(archetype, title):
    is_opening = archetype.phase == "opening"
    return [w for each in archetype.signature for w in unsupported(title, each, is_opening)]


def test_every_word_of_every_title_is_borne_out():
    found = {name: faults(each, each.title) for name, each in playbook_in().items()}
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    ("name", "title", "words"),
    [
        ("terran_late_bio", "Maxed bio", ["Maxed"]),
        ("protoss_charge_opener", "Blink opener", ["Blink"]),
        ("zerg_lurker_viper", "Lurker Viper", ["Viper"]),
    ],
)
def test_a_title_that_says_more_is_caught(name, title, words):
    assert faults(playbook_in()[name], title) == words
