"""Which abilities each kind of unit has."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain

from sc2.dicts.generic_redirect_abilities import GENERIC_REDIRECT_ABILITIES
from sc2.dicts.unit_abilities import UNIT_ABILITIES
from sc2.ids.ability_id import AbilityId

from protocol.catalogue import PRODUCTS, UNITS, Category, UnitType
from sc2sim.abilities.cancelling import CANCEL_QUEUED, CANCEL_STRUCTURE
from sc2sim.abilities.construction import BUILD, REPAIR, Halt
from sc2sim.abilities.forms import addon_abilities, form_changes
from sc2sim.abilities.harvest import GATHER, RETURN
from sc2sim.abilities.moving import (
    ATTACK,
    HOLD,
    MOVE,
    PATROL,
    STOP,
    Attack,
    Charge,
    FullHangar,
    Move,
)
from sc2sim.abilities.nukes import ARM_NUKE
from sc2sim.abilities.production import COCOONS, production_of
from sc2sim.abilities.smart import RALLY_UNITS, RALLY_WORKERS, SMART
from sc2sim.abilities.spell import CancelSpell
from sc2sim.abilities.spellbook import SPELLS
from sc2sim.abilities.summoning import WORM
from sc2sim.abilities.transport import LOAD
from sc2sim.abilities.unloading import UNLOAD
from sc2sim.abilities.warping import MERGE, WARP_INS
from sc2sim.engine.cargo import NYDUS
from sc2sim.engine.entities import SimUnit, Target
from sc2sim.engine.orders import Ability, require
from sc2sim.engine.world import World

GENERIC = {exact.value: generic.value for exact, generic in GENERIC_REDIRECT_ABILITIES.items()}
HALLUCINATION = "HALLUCINATION"  # In place of a kind: whatever it looks like, it can do only these.
# By the name of the kind of unit, as burnysc2 found them in the game with everything researched.
IN_THE_GAME = {kind.name: own for kind, own in UNIT_ABILITIES.items()}


class Tunnel(Move):
    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.stats.speed, "TechRequirementsNotMet")


class MineAttack(Attack):
    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.fires_at <= world.loop, "Cooldown")


class HallucinatedSmart(Move):
    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        hostile = isinstance(target, SimUnit) and target.player is world.enemy_of(unit.player)
        (ATTACK if hostile else MOVE).issue(world, unit, target, queue=queue)


def repertoire(unit: SimUnit) -> str:
    """The unit's key in `abilities`."""
    return HALLUCINATION if unit.hallucination else unit.kind.name


@cache
def abilities() -> dict[str, list[Ability]]:
    """By the name of the kind of unit."""
    table = defaultdict(list, {kind.name: list(_basic_abilities(kind)) for kind in UNITS.values()})
    for product in PRODUCTS.values():
        addon = isinstance(product, UnitType) and product.category is Category.ADDON
        if product.ability and not addon and product is not WORM:
            way = MERGE if product.name == "ARCHON" else BUILD.get(product.name)
            for maker in product.made_by:
                table[maker].append(way or production_of(product))
    for name, shift in form_changes():
        table[name].append(shift)
    for spell in SPELLS:
        for name in spell.casters:
            table[name] += [spell, CancelSpell(spell.cancel, spell)] if spell.cancel else [spell]
    table["WARPGATE"] += WARP_INS
    table["ZEALOT"].append(Charge("EFFECT_CHARGE"))
    table["WIDOWMINEBURROWED"].append(MineAttack("WIDOWMINEATTACK_WIDOWMINEATTACK"))
    table["CARRIER"].append(FullHangar("BUILD_INTERCEPTORS"))
    for name, ability in addon_abilities():
        table[name].append(ability)
    table["SCV"].append(Halt("HALT_TERRANBUILD"))
    table["GHOSTACADEMY"].append(ARM_NUKE)
    table["ROACHBURROWED"] += [Tunnel("MOVE_MOVE"), PATROL, HOLD, ATTACK]
    table[HALLUCINATION] = [MOVE, PATROL, HOLD, ATTACK, STOP, HallucinatedSmart("SMART")]
    return dict(table)


def every_ability() -> Iterator[Ability]:
    """One that several kinds have comes once for each."""
    return chain.from_iterable(abilities().values())


def _basic_abilities(kind: UnitType) -> Iterator[Ability]:
    unborn = kind.name in ("EGG", *COCOONS.values())
    mobile = kind.speed > 0 and kind.name != "LARVA" and not unborn
    if mobile:
        yield from (MOVE, PATROL, HOLD)
    listed = IN_THE_GAME.get(kind.name, ())
    if mobile or kind.weapons:
        yield ATTACK
    if mobile or kind.weapons or AbilityId.STOP_STOP in listed:
        yield STOP
    trains = kind.category in (Category.PRODUCTION, Category.TOWNHALL)
    trains |= kind.name in ("BUNKER", *NYDUS)
    if mobile or unborn or trains or kind.weapons or AbilityId.SMART in listed:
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
    yield from (table[kind.base] for table in (LOAD, UNLOAD) if kind.base in table)
