"""What lies within the strategy in play. A strict advisor keeps to it, and a flexible one need not.

Only units and tech can lie outside. Stance, bases, workers, supply, gas and defences never do.
"""

from functools import lru_cache

from msgspec.structs import replace

from actors.directives.vocabulary import ARMY, STRUCTURES
from protocol.advice import Directive, LeftOut
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Category, Race, missing_for
from protocol.features import Features, Repertoire
from protocol.strategy import MADE_AS, StrategyFile

HOME_GUARD = "QUEEN"  # Every Zerg base has one, and it answers nothing away from home.
TECH = frozenset(
    name
    for name in STRUCTURES.catalogue
    if UNITS[name].category in (Category.TECH, Category.PRODUCTION) or name in ("LAIR", "HIVE")
)
CHOICES = TECH.union(ARMY.catalogue) - {"WARPGATE"}  # What one strategy has and another has not.


def repertoire_of(strategy: StrategyFile) -> Repertoire:
    answers = (name for mix in strategy.answers.values() for name in mix)
    names = {*strategy.mix, *answers, *(step.name for step in strategy.steps)}
    return Repertoire(strategy.name, tuple(sorted(names)))


def within_strategy(race: Race, features: Features) -> frozenset[str]:
    """Those of `CHOICES` that the strategy names or needs, or that a threat excuses."""
    named = features.strategy.names if features.strategy else ()
    own = _with_tech((*named, HOME_GUARD))
    army = [UNITS[name] for name, kind in ARMY.catalogue.items() if kind.race is race]
    shoots_up = any(each.hits_air and each.name in own - {HOME_GUARD} for each in army)
    excused = (
        each.name
        for each in army
        if (each.detector and features.enemy_cloak)
        or (each.hits_air and features.enemy_air_share > 0 and not shoots_up)
        or (features.under_attack and not missing_for(_made_as(each.name), features.have))
    )
    allowed = CHOICES & (own | _with_tech(tuple(excused)))
    return frozenset(name for name in allowed if PRODUCTS[name].race is race)


def keep_to_strategy(
    directive: Directive, race: Race, features: Features
) -> tuple[Directive, tuple[LeftOut, ...]]:
    """The part that a strict advisor may give, and the rest. With no strategy, it gives all."""
    if (strategy := features.strategy) is None:
        return directive, ()
    outside = CHOICES - within_strategy(race, features)
    asked = {"units": directive.units, "build": [directive.build], "upgrade": [directive.upgrade]}
    barred = [
        (field, name)
        for field, names in asked.items()
        for name in filter(None, names)
        if name not in strategy.names and _departs(name, race, outside)
    ]
    kept = replace(
        directive,
        units=tuple(name for name in directive.units if ("units", name) not in barred),
        **{field: None for field, _ in barred if field != "units"},
    )
    why = f"is outside {strategy.name}, and the advisor is strict"
    return kept, tuple(LeftOut(field, f"{PRODUCTS[name].title} {why}") for field, name in barred)


def _departs(name: str, race: Race, outside: frozenset[str]) -> bool:
    """What cannot be made at all is left for the ruling, which has the better reason."""
    if name not in PRODUCTS or PRODUCTS[name].race is not race:
        return False
    if name in UPGRADES:  # The bot takes weapons and armour under any strategy.
        return "LEVEL" not in name and not outside.isdisjoint(missing_for(name, ()))
    is_addon = UNITS[name].category is Category.ADDON
    return (UNITS[name].made_by[0] if is_addon and UNITS[name].made_by else name) in outside


@lru_cache(maxsize=256)
def _with_tech(names: tuple[str, ...]) -> frozenset[str]:
    steps = ((name, _made_as(name), *missing_for(_made_as(name), ())) for name in names)
    return frozenset(step for each in steps for step in each)


def _made_as(name: str) -> str:
    return MADE_AS.get(name, name)
