"""Which units to make: the build's own, moved towards its answers to what we have seen."""

from collections import Counter
from collections.abc import Iterable

from actors.analysis.kinds import ARMY_KINDS
from actors.plugins.behaviour import Behaviour
from actors.plugins.strategy.draft import Draft
from protocol.catalogue import UNITS, Race, UnitType
from protocol.strategy import MADE_AS, Trait

PRIOR_VALUE = 600  # The build's own mix weighs as much as an enemy army of this value.
AIR_TECH = {"STARGATE": 400, "SPIRE": 600, "FUSIONCORE": 600, "FLEETBEACON": 600}
SLOW_ZEALOTS = 0.5  # Without Charge they seldom reach what shoots.
COUNTER_SHARE = 0.2  # For those of the build's units that the playbook names.
RAW_SHARE = 0.3  # What a unit is morphed from is kept in stock, at this much of its share.


class ArmyMix(Behaviour[Draft]):
    def act(self, draft: Draft) -> None:
        build, intel = draft.build, draft.intel
        values: Counter[Trait] = Counter(
            {"air": sum(AIR_TECH.get(name, 0) for name in intel.first_seen)}
        )
        for name, number in draft.threats.their_army.items():
            values[trait(UNITS[name])] += round(number) * UNITS[name].value
        total = PRIOR_VALUE + values.total()
        mix = {name: share * PRIOR_VALUE / total for name, share in build.mix.items()}
        for sort, value in values.items():
            for name, share in build.answers.get(sort, build.mix).items():
                mix[name] = mix.get(name, 0) + share * value / total
        if "ZEALOT" in mix and not draft.counts["CHARGE"] and intel.enemy_race is not Race.ZERG:
            mix["ZEALOT"] *= SLOW_ZEALOTS
        known = set(build.mix).union(*build.answers.values())
        counters = [n for n in draft.counter.units if n in known and not draft.needs(n)]
        draft.mix = favouring(counters, mix, COUNTER_SHARE)


def favouring(units: Iterable[str], mix: dict[str, float], share: float) -> dict[str, float]:
    """The mix in what is really ordered, with this share of it given to the units."""
    fighters = [name for name in units if name in ARMY_KINDS and not UNITS[name].detector]
    favoured: dict[str, float] = {}
    for name, part in (
        *((name, part * (1 - share * bool(fighters))) for name, part in mix.items()),
        *((name, share / len(fighters)) for name in fighters),
    ):
        name = MADE_AS.get(name, name)
        favoured[name] = favoured.get(name, 0) + part
    for name, part in list(favoured.items()):
        if UNITS[name].morph:
            favoured.setdefault(UNITS[name].made_by[0], RAW_SHARE * part)
    return favoured


def trait(kind: UnitType) -> Trait:
    flies = kind.flying and bool(kind.weapons)
    return "air" if flies else "armored" if "armored" in kind.attributes else "light"
