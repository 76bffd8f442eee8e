"""What the coach's model is told, and the checks that its reply must pass to be heard."""

import re
from functools import cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from actors.coaching.needs import Need
from actors.coaching.position import Position
from actors.coaching.predicates import obstacle, units_near
from actors.coaching.progress import field_army
from actors.coaching.voices import LONGEST_ORDER, is_short_order
from actors.config.coaches import VoiceFile
from protocol.catalogue import PRODUCTS, Category, Product, Race, UnitType, find, missing_for
from protocol.coaching import ArmyMoves, CountDelta, Domain, Expands, Predicate, UnitsNear, Urgency
from protocol.geometry import centre
from protocol.snapshot import MAX_SUPPLY
from protocol.wording import one_line, plural, printable

CHECKS = ("suggested", "count", "advance", "retreat", "expand", "army_home", "none")
LONGEST_LINE = 200
MOST_ASKED = 12
MARCH = 20
HOME_RADIUS = 25

INSTRUCTIONS = f"""\
Give one piece of advice that the player can act on at once, with the tech that they have.
- text: what you say, in at most two short sentences. Leave it empty if nothing is worth saying. \
In a CRISIS drop your manner: start with a verb, ask nothing, and use at most {LONGEST_ORDER} words.
- domain: build, military, expand or tech.
- check: how we will see that they did it. suggested: you advise just what the rules suggest. \
count: they start `number` more of `product`. advance or retreat: the army moves. expand: they \
take a base. army_home: the army gathers at home. none: nothing above fits.
- product and number: for count only; otherwise "" and 0.
The enemy is under fog: mention only what has been seen."""


class CoachReply(Struct, frozen=True):
    text: str
    domain: Annotated[str, Meta(extra_json_schema={"enum": [*map(str, Domain)]})]
    check: Annotated[str, Meta(extra_json_schema={"enum": [*CHECKS]})]
    product: str
    number: int


class Line(NamedTuple):
    text: str
    domain: Domain
    predicate: Predicate | None


class UnfitError(Exception):
    """Why a model's advice must not reach the player."""


def system_prompt(voice: VoiceFile, race: Race) -> str:
    names = ", ".join(name.lower() for name in _makeable(race))
    return (
        f"You coach a {race} player during a game of StarCraft II. "
        f"{one_line(voice.persona)}\n\n{INSTRUCTIONS}\n\nProducts: {names}"
    )


def question(summary: str, need: Need | None) -> str:
    if need is None:
        return f"{summary}\n\nThe rules see nothing wrong. Is one thing clearly worth saying?"
    return f"{summary}\n\n{need.urgency}. {need.fact} The rules suggest: {need.order}."


def read_reply(text: str, need: Need | None, position: Position) -> Line | None:
    """None if the model chose to say nothing. `position` is the one in which it would be heard."""
    reply = msgspec.json.decode(text, type=CoachReply)
    said = one_line(printable(reply.text))
    if not said:
        return None
    if len(said) > LONGEST_LINE:
        raise UnfitError("it is too long to read during a game")
    if need and need.urgency is Urgency.CRISIS and not is_short_order(said):
        raise UnfitError("a crisis needs a short order")
    predicate = _predicate(reply, need, position)
    if predicate and (why := obstacle(predicate, position.state)):
        raise UnfitError(why)
    _check_names(said, need, predicate, position)
    domain = Domain.__members__.get(reply.domain.strip().upper())
    if domain is None:
        raise UnfitError("it names no domain")
    return Line(said, need.domain if need and predicate == need.predicate else domain, predicate)


def _predicate(reply: CoachReply, need: Need | None, position: Position) -> Predicate | None:
    match reply.check.strip().lower():
        case "suggested" if need:
            return need.predicate
        case "count":
            return _count(reply.product, reply.number, position)
        case "expand":
            if position.coming[position.staple(Category.TOWNHALL)]:
                raise UnfitError("a base is already under way")
            return Expands()
        case "advance" | "retreat" | "army_home" as move:
            return _move(move, position)
        case "none":
            return None
    raise UnfitError("its check is not one of ours")


def _count(name: str, number: int, position: Position) -> CountDelta:
    product = find(name, _makeable(position.race))
    if product is None:
        raise UnfitError(f"{position.race} cannot make that")
    if isinstance(product, UnitType):
        number = min(max(1, number), MOST_ASKED)
        if not product.morph and position.state.supply_used + number * product.supply > MAX_SUPPLY:
            raise UnfitError("there is no supply for it")
    elif position.have[product.name]:
        raise UnfitError(f"{product.title} is already started")
    else:
        number = 1
    if position.affordable(product.name, within_s=45) < number:
        raise UnfitError("the player cannot pay for it")
    return CountDelta((product.name,), number)


def _move(move: str, position: Position) -> Predicate:
    army, map = field_army(position.state), position.start.map
    if not army or not map.enemy_starts:
        raise UnfitError("there is no army")
    if move == "army_home":
        gathered = UnitsNear(map.start, HOME_RADIUS, (len(army) + 1) // 2)
        if units_near(gathered, position.state) < gathered.number:
            return gathered
    else:
        goal = map.start if move == "retreat" else map.enemy_starts[0]
        if centre(unit.pos for unit in army).distance(goal) > MARCH + 10:
            return ArmyMoves(goal, MARCH, retreat=move == "retreat")
    raise UnfitError("the army is already there")


def _check_names(
    text: str, need: Need | None, predicate: Predicate | None, position: Position
) -> None:
    """All that it names must have been seen, or be within the player's reach."""
    asked = predicate.products[:1] if isinstance(predicate, CountDelta) else ()
    reach = {*position.tech, *position.have, *asked}
    ours = _named(f"{need.order} {need.fact}") if need else []
    for product in _named(text):
        theirs = product.name in position.intel.first_seen or _is_their_research(product, position)
        possible = product.race is position.race and not missing_for(product.name, reach)
        if not (theirs or possible or product in ours or product.name in reach):
            raise UnfitError(f"the player has neither seen nor the tech for {product.title}")


def _is_their_research(product: Product, position: Position) -> bool:
    """Research cannot be seen, so its building stands for it."""
    return not isinstance(product, UnitType) and product.made_by[0] in position.intel.first_seen


def _named(text: str) -> list[Product]:
    titles = _titles()
    return [titles[found.lower()] for found in _any_title().findall(text)]


@cache
def _titles() -> dict[str, Product]:
    # "Charge" and "Burrow" are also plain verbs.
    named = (p for p in PRODUCTS.values() if p.ability and p.name not in ("CHARGE", "BURROW"))
    return {title.lower(): each for each in named for title in (each.title, plural(each))}


@cache
def _any_title() -> re.Pattern[str]:
    longest_first = sorted(_titles(), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})\b", re.I | re.ASCII)


@cache
def _makeable(race: Race) -> dict[str, Product]:
    return {name: each for name, each in PRODUCTS.items() if each.race is race and each.ability}
