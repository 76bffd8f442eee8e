"""Which abilities each kind of unit has."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain

from sc2.dicts.generic_redirect_abilities import GENERIC_REDIRECT_ABILITIES

from protocol.catalogue import PRODUCTS, UNITS, Category, UnitType
from sc2sim.abilities.cancelling import CANCEL_QUEUED, CANCEL_STRUCTURE
from sc2sim.abilities.construction import BUILD, REPAIR, Halt
from sc2sim.abilities.forms import flying_addons, form_changes
from sc2sim.abilities.harvest import GATHER, RETURN
from sc2sim.abilities.moving import ATTACK, HOLD, MOVE, PATROL, STOP, Attack, Charge, FullHangar
from sc2sim.abilities.production import COCOONS, production_of
from sc2sim.abilities.smart import RALLY_UNITS, RALLY_WORKERS, SMART
from sc2sim.abilities.spellbook import SPELLS
from sc2sim.abilities.transport import TRANSPORT
from sc2sim.abilities.warping import MERGE, WARP_INS
from sc2sim.engine.orders import Ability

GENERIC = {exact.value: generic.value for exact, generic in GENERIC_REDIRECT_ABILITIES.items()}
UNMODELLED_PRODUCTS = ("NYDUSCANAL",)


@cache
def abilities() -> dict[str, list[Ability]]:
    """By the name of the kind of unit."""
    table = defaultdict(list, {kind.name: list(_basic_abilities(kind)) for kind in UNITS.values()})
    for product in PRODUCTS.values():
        if product.ability and product.name not in UNMODELLED_PRODUCTS:
            way = MERGE if product.name == "ARCHON" else BUILD.get(product.name)
            for maker in product.made_by:
                table[maker].append(way or production_of(product))
    for name, shift in form_changes():
        table[name].append(shift)
    for spell in SPELLS:
        for name in spell.casters:
            table[name].append(spell)
    table["WARPGATE"] += WARP_INS
    table["ZEALOT"].append(Charge("EFFECT_CHARGE"))
    table["WIDOWMINEBURROWED"].append(Attack("WIDOWMINEATTACK_WIDOWMINEATTACK"))
    table["CARRIER"].append(FullHangar("BUILD_INTERCEPTORS"))
    for name, ability in flying_addons():
        table[name].append(ability)
    table["SCV"].append(Halt("HALT_TERRANBUILD"))
    return dict(table)


def every_ability() -> Iterator[Ability]:
    """One that several kinds have comes once for each."""
    return chain.from_iterable(abilities().values())


def _basic_abilities(kind: UnitType) -> Iterator[Ability]:
    unborn = kind.name in ("EGG", *COCOONS.values())
    mobile = kind.speed > 0 and kind.name != "LARVA" and not unborn
    if mobile:
        yield from (MOVE, PATROL, HOLD)
    if mobile or kind.weapons:
        yield from (ATTACK, STOP)
    trains = kind.category in (Category.PRODUCTION, Category.TOWNHALL) or kind.name == "BUNKER"
    if mobile or unborn or trains or kind.weapons:
        yield SMART
    if (unborn or trains) and not mobile:
        line = (kind.name, *kind.counts_as)
        yield from (RALLY_WORKERS[hall] for hall in line if hall in RALLY_WORKERS)
        if "COMMANDCENTER" not in line:
            yield RALLY_UNITS
    if kind.footprint:
        yield CANCEL_STRUCTURE
    if kind.footprint or unborn:
        yield from CANCEL_QUEUED
    yield from (table[kind.name] for table in (GATHER, RETURN, REPAIR) if kind.name in table)
    yield from TRANSPORT.get(kind.base, ())
