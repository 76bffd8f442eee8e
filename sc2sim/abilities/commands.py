"""Giving a unit an order, and asking which it could be given."""

from collections.abc import Iterator
from functools import cache

from sc2.ids.ability_id import AbilityId

from sc2sim.abilities.by_unit import GENERIC, IN_THE_GAME, abilities, repertoire
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimUnit, Target
from sc2sim.engine.orders import Ability, RefusalError, require
from sc2sim.engine.world import World

# Other ids that the game takes for the same order.
SYNONYMS = {
    AbilityId.MORPHZERGLINGTOBANELING_BANELING.value: AbilityId.MORPHTOBANELING_BANELING.value,
    AbilityId.LIBERATORMORPHTOAG_LIBERATORAGMODE.value: AbilityId.MORPH_LIBERATORAGMODE.value,
    AbilityId.EFFECT_SALVAGE.value: AbilityId.SALVAGEEFFECT_SALVAGE.value,
    AbilityId.ZERGBUILD_CREEPTUMOR.value: AbilityId.BUILD_CREEPTUMOR_TUMOR.value,
    **{
        ability.value: AbilityId[ability.name.replace("SWARM", "")].value
        for ability in AbilityId
        if ability.name.startswith("ARMORYRESEARCHSWARM_TERRANVEHICLEANDSHIPPLATING")
    },
}
MOST_ORDERS = 32


def command(
    world: World, unit: SimUnit, ability: int | str, target: Target = None, *, queue: bool = False
) -> Ability:
    """Give one unit an order, by the ability's id or its burnysc2 name. Raises `RefusalError`.

    Example::

        command(game.world, worker, "MOVE_MOVE", Point(40, 40))
    """
    require(unit.alive, "CantTargetDeadUnits")
    require(unit.inside is None or unit.inside.geyser, "YouCantIssueCommandsToThatUnit")
    require(not queue or len(unit.orders) < MOST_ORDERS, "OrderQueueIsFull")
    number = AbilityId[ability].value if isinstance(ability, str) else ability
    chosen = _choose(world, unit, SYNONYMS.get(number, number), queue)
    target = _aimed(world, chosen, target)
    chosen.check_cost(unit)
    chosen.check_target(world, unit, target)
    chosen.issue(world, unit, target, queue=queue)
    return chosen


def try_command(
    world: World, unit: SimUnit, ability: str, target: Target = None, *, queue: bool = False
) -> bool:
    """Like `command`, but returns whether the order was accepted."""
    try:
        command(world, unit, ability, target, queue=queue)
    except RefusalError:
        return False
    return True


def available(world: World, unit: SimUnit, *, ignore_means: bool = False) -> Iterator[Ability]:
    for ability in abilities().get(repertoire(unit), ()):
        try:
            ability.check(world, unit)
            if not ignore_means:
                ability.check_cost(unit)
        except RefusalError:
            continue
        yield ability


@cache
def modelled(kind: str, ability: int) -> bool:
    """False for what the game would carry out and the simulator cannot."""
    ability = SYNONYMS.get(ability, ability)
    if _matching(kind, ability):
        return True
    real = {each.value for each in IN_THE_GAME.get(kind, ())}
    known = any(_matching(other, ability) for other in abilities())
    return known and ability not in real | {GENERIC.get(each) for each in real}


@cache
def withheld(kind: str) -> tuple[str, ...]:
    """The abilities that a kind of unit has in the game but not here, by burnysc2's names.

    >>> withheld("BANELING"), withheld("ADEPT")
    (('BEHAVIOR_BUILDINGATTACKON',), ())
    """
    real = () if kind == "TECHLAB" else IN_THE_GAME.get(kind, ())  # It is listed as if attached.
    return tuple(sorted(each.name for each in real if not modelled(kind, each.value)))


def named(unit: SimUnit, number: int) -> tuple[Ability, ...]:
    """The unit's abilities that an id stands for, whether or not it can use them now."""
    return _matching(repertoire(unit), SYNONYMS.get(number, number))


@cache
def _matching(kind: str, number: int) -> tuple[Ability, ...]:
    """By the exact id, or else by the generic one, for which there may be several."""
    own = abilities().get(kind, ())
    if number in GENERIC and (exact := tuple(each for each in own if each.id == number)):
        return exact
    generic = GENERIC.get(number, number)
    return tuple(each for each in own if GENERIC.get(each.id, each.id) == generic)


def _choose(world: World, unit: SimUnit, number: int, queue: bool) -> Ability:
    """An order behind a change of form is one for the form to come."""
    forms = [
        order.ability.becomes
        for order in unit.orders
        if order.ability.becomes and (queue or order.ability.binds(begun=order.begun))
    ]
    candidates = _matching(repertoire(unit), number)
    if forms and not candidates:
        candidates = _matching(forms[-1].name, number)
    refusal = RefusalError("NotSupported")
    for ability in reversed(candidates):
        try:
            ability.check(world, unit)
        except RefusalError as reason:
            refusal = reason
        else:
            return ability
    raise refusal


def _aimed(world: World, ability: Ability, target: Target) -> Target:
    if ability.aim is Aim.NOTHING:
        return None
    if ability.aim is Aim.UNIT:
        require(isinstance(target, SimUnit), "MustTargetUnit")
    if target is None:
        require(ability.aim is Aim.POINT_OR_NOTHING, "MustTargetVisibleLocation")
        return None
    if isinstance(target, SimUnit) and ability.aim in (Aim.UNIT, Aim.POINT_OR_UNIT):
        return target
    return world.ground.clamp(target.x, target.y)
