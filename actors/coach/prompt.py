"""What the coach's model is told, and the checks that its reply must pass to be heard."""

import re
from functools import cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from actors.coach.needs import Need
from actors.coach.position import Position
from actors.coach.predicates import obstacle, units_near
from actors.coach.progress import field_army
from actors.coach.schema import VoiceFile
from actors.coach.voices import IMPERATIVES, LONGEST_ORDER, is_short_order
from protocol.catalogue import (
    PRODUCTS,
    UPGRADES,
    Category,
    Product,
    Race,
    UnitType,
    find,
    missing_for,
)
from protocol.coaching import ArmyMoves, CountDelta, Domain, Expands, Predicate, UnitsNear, Urgency
from protocol.geometry import centre
from protocol.snapshot import MAX_SUPPLY
from protocol.wording import one_line, plural, printable

CHECKS = ("suggested", "count", "advance", "retreat", "expand", "army_home", "none")
LONGEST_LINE = 200
MOST_ASKED = 12
MARCH = 20
HOME_RADIUS = 25
PAY_WITHIN_S = 45

INSTRUCTIONS = f"""\
Give one piece of advice that the player can act on at once. If you say nothing or break a rule \
below, the player hears what the rules suggest instead.
- text: what you say, in two short sentences and {LONGEST_LINE} characters at most, or "". The \
enemy is under fog: name a unit, structure or upgrade only if it has been seen, the rules name it, \
or the player has the tech for it or gets that from your `product`.
- domain: {", ".join(Domain)}.
- check: how we will see that they did it. Use one that is open now. suggested: you advise just \
what the rules suggest. count: they start `number` more of `product`. advance or retreat: the army \
moves {MARCH} cells toward the enemy's main or ours. expand: they take a base. army_home: half of \
the army gathers in our main. none: nothing above fits.
- product and number: for count only; otherwise "" and 0. The number is at least 1 and at most \
{MOST_ASKED}. The player must have the tech, have the money within {PAY_WITHIN_S} s, stay within \
{MAX_SUPPLY} supply, and not have started that research."""
IN_A_CRISIS = (
    f"Drop your manner: use at most {LONGEST_ORDER} words and no question mark, and start with "
    f"one of these verbs: {', '.join(IMPERATIVES)}."
)


class CoachReply(Struct, frozen=True):
    text: str
    domain: Annotated[str, Meta(extra_json_schema={"enum": [*map(str, Domain)]})]
    check: Annotated[str, Meta(extra_json_schema={"enum": [*CHECKS]})]
    product: str
    number: int


class CoachLine(NamedTuple):
    text: str
    domain: Domain
    predicate: Predicate | None


class BadReplyError(Exception):
    """Why a model's advice must not reach the player."""


def system_prompt(voice: VoiceFile, race: Race) -> str:
    names = ", ".join(name.lower() for name in _makeable(race))
    return (
        f"You coach a {race} player during a game of StarCraft II. "
        f"{one_line(voice.persona)}\n\n{INSTRUCTIONS}\n\nProducts: {names}"
    )


def question(summary: str, need: Need | None, position: Position, limit_s: float) -> str:
    research = ", ".join(name.lower() for name in position.coming if name in UPGRADES)
    checks = ", ".join(check for check in CHECKS if _is_open(check, need, position))
    lines = (
        f"{need.urgency}. {need.fact} The rules suggest: {need.order}."
        if need
        else "The rules see nothing wrong. Is one thing clearly worth saying?",
        IN_A_CRISIS if need and need.urgency is Urgency.CRISIS else "",
        research and f"Research under way: {research}.",
        f"Checks open now: {checks}. Answer within {limit_s:g} s.",
    )
    return f"{summary}\n\n" + "\n".join(filter(None, lines))


def read_reply(text: str, need: Need | None, position: Position) -> CoachLine | None:
    """None if the model chose to say nothing. `position` is the one in which it would be heard."""
    reply = msgspec.json.decode(text, type=CoachReply)
    said = one_line(printable(reply.text))
    if not said:
        return None
    if len(said) > LONGEST_LINE:
        raise BadReplyError("it is too long to read during a game")
    if need and need.urgency is Urgency.CRISIS and not is_short_order(said):
        raise BadReplyError("a crisis needs a short order")
    check = reply.check.strip().lower()
    predicate = (
        _count(reply.product, reply.number, position)
        if check == "count"
        else _predicate(check, need, position)
    )
    if predicate and (why := obstacle(predicate, position.state)):
        raise BadReplyError(why)
    _check_names(said, need, predicate, position)
    domain = Domain.__members__.get(reply.domain.strip().upper())
    if domain is None:
        raise BadReplyError("it names no domain")
    return CoachLine(
        said, need.domain if need and predicate == need.predicate else domain, predicate
    )


def _is_open(check: str, need: Need | None, position: Position) -> bool:
    """Whether a reply with this check could be heard. For a count, that rests on the product."""
    try:
        predicate = None if check == "count" else _predicate(check, need, position)
    except BadReplyError:
        return False
    return not (predicate and obstacle(predicate, position.state))


def _predicate(check: str, need: Need | None, position: Position) -> Predicate | None:
    match check:
        case "suggested" if need:
            return need.predicate
        case "expand":
            if position.coming[position.staple(Category.TOWNHALL)]:
                raise BadReplyError("a base is already under way")
            if position.fight_at_home:
                raise BadReplyError("a base is under attack")
            return Expands()
        case "advance" | "retreat" | "army_home" as move:
            return _move(move, position)
        case "none":
            return None
    raise BadReplyError("its check is not one of ours")


def _count(name: str, number: int, position: Position) -> CountDelta:
    product = find(name, _makeable(position.race))
    if product is None:
        raise BadReplyError(f"{position.race} cannot make that")
    if isinstance(product, UnitType):
        if number > MOST_ASKED:
            raise BadReplyError(f"it asks for more than {MOST_ASKED}")
        number = max(1, number)
        supply = number * position.start.figures(product.name).supply
        if not product.morph and position.state.supply_used + supply > MAX_SUPPLY:
            raise BadReplyError("there is no supply for it")
    elif position.have[product.name]:
        raise BadReplyError(f"{product.title} is already started")
    else:
        number = 1
    if position.affordable(product.name, within_s=PAY_WITHIN_S) < number:
        raise BadReplyError("the player cannot pay for it")
    return CountDelta((product.name,), number)


def _move(move: str, position: Position) -> Predicate:
    army, map = field_army(position.state), position.start.map
    if not army or not map.enemy_starts:
        raise BadReplyError("there is no army")
    if move == "army_home":
        gathered = UnitsNear(map.start, HOME_RADIUS, (len(army) + 1) // 2)
        if units_near(gathered, position.state) < gathered.number:
            return gathered
    elif move == "advance" and position.fight_at_home:
        raise BadReplyError("a base is under attack")
    else:
        goal = map.start if move == "retreat" else map.enemy_starts[0]
        if move == "advance" and position.fortress_at(goal):
            raise BadReplyError("it would send the army into static defence")
        if centre(unit.pos for unit in army).distance(goal) > MARCH + 10:
            return ArmyMoves(goal, MARCH, retreat=move == "retreat")
    raise BadReplyError("the army is already there")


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
            raise BadReplyError(f"the player has neither seen nor the tech for {product.title}")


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
