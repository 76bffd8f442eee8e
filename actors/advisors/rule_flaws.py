"""Which of an advisor's rules can never fire, or cannot work as they were meant to."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from actors.analysis.measures import threatens_cloak
from actors.config.flaws import Complaint
from actors.directives.conditions import (
    ANY_NUMBER,
    NAMEABLE,
    Box,
    Scale,
    States,
    TooHardError,
    bounds,
    numbers,
    overlaps,
    products,
)
from actors.directives.language import BUILT_IN, Language
from actors.directives.predicates import OPPOSITES, Check, Group, Range, accepts, listed
from actors.directives.rules import Rule, When
from actors.directives.vocabulary import PLAYABLE
from protocol.advice import Directive, Expansion
from protocol.catalogue import PRODUCTS, UPGRADES, Category, Race, find, staple
from protocol.features import Temper
from protocol.moments import MomentKind, Phase
from protocol.playbook import UNKNOWN, Style
from protocol.roles import RoleSpec
from protocol.wording import describe

_CALM = (Temper.GREEDY, Temper.EVEN)
# A moment keeps its phase for the half minute that it may wait.
IMPOSSIBLE = {
    "the opening ends by 6:00": When(phase=Phase.OPENING, minute=Range(above=6.6)),
    "the mid game ends by 12:00": When(phase=Phase.MID_GAME, minute=Range(above=12.6)),
    "no phase changes to the opening": When(phase=Phase.OPENING, moment=MomentKind.PHASE_CHANGE),
    "enemy_temper is aggressive whenever army_ratio is below 0.7": When(
        enemy_temper=_CALM, army_ratio=Range(below=0.7)
    ),
    "enemy_temper is aggressive whenever enemy_style is rush": When(
        enemy_temper=_CALM, enemy_style=Style.RUSH
    ),
    "enemy_style is standard while enemy_archetype is unknown": When(
        enemy_archetype=UNKNOWN, enemy_style=(Style.RUSH, Style.PRESSURE, Style.GREEDY)
    ),
}


def rule_flaws(
    rules: Sequence[Rule], role: str, off: Collection[int] = (), language: Language = BUILT_IN
) -> Iterator[Complaint]:
    """`off` are the places of the rules that are switched off, for having a test that is null."""
    spec = language.role(role)
    never_asked = When(none_of=When(moment=spec.moments))
    states = States([never_asked, *IMPOSSIBLE.values(), *(rule.when for rule in rules)], language)
    impossible = {why: _boxes(when, states) or [] for why, when in IMPOSSIBLE.items()}
    taken = [
        box for each in (_boxes(never_asked, states), *impossible.values()) for box in each or ()
    ]
    answering: dict[int, list[Box]] = {}
    dormant: dict[int, list[Box]] = {}
    for index, rule in enumerate(rules):
        tree = rule.when.tree(("when",))
        found = [
            (check.keys, text)
            for check in tree.checks()
            for text in _check_flaws(check, states.scale(check), spec, language)
        ]
        # Without its null, a group may mean something quite other than was meant.
        is_garbled = index in off and any(isinstance(part, Group) for part in tree.parts)
        found += [] if is_garbled else _empty_groups(tree)
        boxes = None if is_garbled else _boxes(rule.when, states)
        if boxes is not None:
            found = found or [
                (("when",), f"the rule never fires, because {why}")
                for why in _contradictions(rule.when, boxes, states, impossible)
            ]
            if not found and states.covers(taken, boxes):
                found = [((), f"the rule never fires, because {_shadow(boxes, answering, states)}")]
            if not found and (blocker := _covering_rule(boxes, dormant, states)):
                found = [((), f"it fires only because {blocker} is switched off by its null")]
        yield from ((("rules", index, *keys), text) for keys, text in found)
        yield from ((("rules", index, "then"), text) for text in _directive_flaws(rule))
        if boxes and not rule.also and _always_asks_for_something(rule):
            (dormant if index in off else answering)[index] = boxes
            taken += [] if index in off else boxes


def _boxes(when: When, states: States) -> list[Box] | None:
    try:
        return states.boxes(when)
    except TooHardError:
        return None


def _empty_groups(group: Group) -> Iterator[Complaint]:
    for part in group.parts:
        if isinstance(part, Group) and part.parts:
            yield from _empty_groups(part)
        elif isinstance(part, Group):
            yield part.keys, "it is empty: give it a test, or leave it out"


def _check_flaws(
    check: Check, scale: Scale | None, role: RoleSpec, language: Language
) -> Iterator[str]:
    feature, names = check.feature, listed(check.wanted)
    if not names:
        yield f"an empty list {'tests nothing' if feature in OPPOSITES else 'never passes'}"
    elif scale:
        yield from _number_flaws(scale, check.wanted)
    elif feature == "moment":
        yield from (
            f"'{moment}' is never put to a {role.name} advisor: it is for the {other.name} role"
            for other in language.roles
            for moment in names
            if moment in other.moments and moment not in role.moments
        )
    elif feature in NAMEABLE:
        yield from (_never_held(name) for name in names if not products(feature, name))


def _number_flaws(scale: Scale, test: Range | float) -> Iterator[str]:
    marks = bounds(test)
    anything = numbers(ANY_NUMBER, marks)
    passing = [value for value in anything if accepts(test, value)]
    # Other scales end where the game does, and a bound beyond that is a fair way to say "any".
    is_other_unit = scale.step is None and max(marks) > scale.high
    if not passing:
        yield "the test never passes, because no number is within all of its bounds"
    elif not any(accepts(test, value) for value in numbers(scale, marks)):
        yield f"the test never passes, because this is {scale.what}"
    elif is_other_unit:
        yield f"{max(marks):g} is no limit at all, because this is {scale.what}"
    elif len(passing) == 1 and passing[0] in marks and _is_seldom(scale, passing[0]):
        yield f"it is hardly ever exactly {passing[0]:g}. Give a range, with above or below"


def _is_seldom(scale: Scale, value: float) -> bool:
    return scale.usual is not None and value not in scale.usual


def _never_held(name: str) -> str:
    product: Any = find(name, PRODUCTS)
    if product.name in UPGRADES:
        return f"'{name}' is research, which cannot be scouted"
    return f"'{name}' never counts under that name. Write {product.base.lower()}"


def _contradictions(
    when: When, boxes: list[Box], states: States, impossible: Mapping[str, list[Box]]
) -> Iterator[str]:
    if not boxes:
        is_lacking = _boxes(When(have=when.have, lacks=when.lacks), states) == []
        yield (
            "what it must have, it must also lack"
            if is_lacking
            else "its tests rule each other out"
        )
        return
    yield from (why for why, never in impossible.items() if states.covers(never, boxes))
    if not _enemy_races(when):
        yield "its tests of the enemy fit no one race"
    seen = products("enemy_has", when.enemy_has)
    if when.enemy_cloak is False and seen and all(threatens_cloak(each.name) for each in seen):
        yield "what enemy_has names makes enemy_cloak true"
    for part in ("army_supply", "workers"):
        if _least(getattr(when, part)) > _most(when.supply_used) + 1:  # One may be in a geyser.
            yield f"{part} cannot be above supply_used"


def _least(test: Any) -> float:
    if isinstance(test, Range):
        return max(test.above or 0, test.at_least or 0)
    return float(test or 0)


def _most(test: Any) -> float:
    limits = (test.below, test.at_most) if isinstance(test, Range) else (test,)
    return min((each for each in limits if each is not None), default=float("inf"))


def _enemy_races(when: When) -> set[str]:
    """A race that is not yet known may be any."""
    races = {race.lower() for race in PLAYABLE}
    wanted = [
        listed(when.enemy_race),
        [each.race.lower() for each in products("enemy_has", when.enemy_has)],
        [name.partition("_")[0] for name in listed(when.enemy_archetype)],
        [name.partition("_")[0] for name in listed(when.enemy_next)],
    ]
    return races.intersection(*(each for each in wanted if each and races.issuperset(each)))


def _shadow(boxes: list[Box], earlier: Mapping[int, list[Box]], states: States) -> str:
    touching = " or ".join(
        f"rules[{index}]"
        for index, theirs in earlier.items()
        if any(overlaps(one, other) for one in theirs for other in boxes)
    )
    winners = _covering_rule(boxes, earlier, states) or touching
    return f"{winners} always matches first" if winners else "no game passes all of its tests"


def _covering_rule(boxes: list[Box], earlier: Mapping[int, list[Box]], states: States) -> str:
    covering = (index for index, theirs in earlier.items() if states.covers(theirs, boxes))
    return next((f"rules[{index}]" for index in covering), "")


def _directive_flaws(rule: Rule) -> Iterator[str]:
    then = rule.then
    asked = {race: then.directive(race) for race in PLAYABLE}
    able = [race for race, directive in asked.items() if _can_make(race, directive)]
    ours = {each.race for each in products("have", rule.when.have)}
    if all(directive == Directive() for directive in asked.values()):
        if not (then.counter or then.carry_on):
            yield "the rule never fires, because it asks for nothing"
        elif not then.carry_on and listed(rule.when.enemy_archetype) == (UNKNOWN,):
            yield "the rule never fires, because an unknown archetype has no counter"
    elif then.units == ():
        yield "an empty list of units does nothing"
    elif not able:
        yield f"no one race can do all of this: {describe(asked[Race.PROTOSS])}"
    elif ours and ours.isdisjoint(able):
        yield f"only {' or '.join(able)} can do this, and `have` names what another race has"
    elif rule.when.race and not any(race.lower() in listed(rule.when.race) for race in able):
        yield f"only {' or '.join(able)} can do this, and `race` names another"
    elif then.expand is Expansion.HOLD and all(
        asked[race].build == staple(race, Category.TOWNHALL).name != "HATCHERY" for race in able
    ):
        yield "to build a town hall is to expand, which `expand: hold` forbids"


def _can_make(race: Race, directive: Directive) -> bool:
    names = filter(None, (*directive.units, directive.build, directive.upgrade))
    return all(PRODUCTS[name].race is race and PRODUCTS[name].ability for name in names)


def _always_asks_for_something(rule: Rule) -> bool:
    """Otherwise it is passed over once its research is done, or while there is no counter."""
    if rule.then.carry_on:
        return True
    return all(rule.then.directive(race, have=UPGRADES) != Directive() for race in PLAYABLE)
