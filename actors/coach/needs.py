"""A need: something that the rules say the player should do now, not yet put into words."""

from typing import NamedTuple

from actors.coach.position import Position
from protocol.catalogue import PRODUCTS, UNITS, Category, Race, UnitType
from protocol.clock import loops
from protocol.coaching import WINDOW_LOOPS, CountDelta, Domain, Expands, Predicate, Topic, Urgency
from protocol.facts import Sentence
from protocol.snapshot import MAX_SUPPLY
from protocol.wording import several

LONGEST_WINDOW = loops(60)
REACTION_LOOPS = loops(8)
WARP_IN_LOOPS = loops(23)

DOMAINS = {
    Topic.DEFEND: Domain.MILITARY,
    Topic.RETREAT: Domain.MILITARY,
    Topic.ANTI_AIR: Domain.MILITARY,
    Topic.READ: Domain.MILITARY,
    Topic.ARMY: Domain.MILITARY,
    Topic.COUNTER: Domain.MILITARY,
    Topic.ATTACK: Domain.MILITARY,
    Topic.SCOUT: Domain.MILITARY,
    Topic.OPEN: Domain.MILITARY,
    Topic.DETECTION: Domain.TECH,
    Topic.UPGRADE: Domain.TECH,
    Topic.EXPAND: Domain.EXPAND,
}


class Need(NamedTuple):
    topic: Topic
    order: str  # An imperative, without a capital or a full stop.
    fact: Sentence  # The evidence.
    predicate: Predicate
    urgency: Urgency = Urgency.ECONOMIC
    patience_s: float = 0  # How long the player has to see to it unprompted.
    about_enemy: bool = False

    @property
    def domain(self) -> Domain:
        return DOMAINS.get(self.topic, Domain.BUILD)


def order_for(name: str, number: int = 1) -> str:
    """As in "build a Pylon", "make 4 Roaches" or "research Blink"."""
    product = PRODUCTS[name]
    if not isinstance(product, UnitType):
        return f"research {product.title}"
    verb = "morph" if product.morph else "build" if product.is_structure else "make"
    return f"{verb} {several(number, product)}"


def batch(name: str, position: Position, *, most: int = 8) -> int:
    """How many of a unit make one round of production that the player can pay for and house."""
    unit, state = UNITS[name], position.state
    if unit.is_structure:
        return max(1, min(most, position.affordable(name, within_s=10)))
    each = position.start.figures(name).supply or 0.5
    room = (min(MAX_SUPPLY, state.supply_cap) - state.supply_used) / each
    number = int(min(most, room, _slots(unit, position), position.affordable(name, within_s=10)))
    return max(2, number - number % 2) if name == "ZERGLING" else max(1, number)


def window_for(predicate: Predicate | None, position: Position) -> int:
    """The default, stretched by the time it takes to save up, to free a maker, or to walk."""
    match predicate:
        case None:
            needed = 2 * WINDOW_LOOPS
        case CountDelta(products=(name, *_), number=number) if name in PRODUCTS:
            needed = max(_saving(name, number, position), _making(name, number, position))
        case CountDelta():
            needed = 0
        case Expands():
            needed = loops(25) + _saving(position.staple(Category.TOWNHALL), 1, position)
        case _:
            needed = loops(30)
    return min(LONGEST_WINDOW, max(WINDOW_LOOPS, needed + REACTION_LOOPS))


def _slots(unit: UnitType, position: Position) -> int:
    """How many can be started at once."""
    ready = position.ready
    if unit.made_by == ("LARVA",):
        return max(ready["LARVA"], len(position.halls)) * (2 if unit.name == "ZERGLING" else 1)
    maker = unit.made_by[0]
    if unit.needs_techlab:
        return ready[f"{maker}TECHLAB"]
    warp_gates = ready["WARPGATE"] if maker == "GATEWAY" else 0
    reactors = ready[f"{maker}REACTOR"] if unit.race is Race.TERRAN else 0
    return sum(ready[each] for each in unit.made_by) + warp_gates + reactors


def _saving(name: str, number: int, position: Position) -> int:
    state, price = position.state, position.start.price(name)
    minutes = max(
        (number * price.minerals - state.minerals) / max(1, state.score.mineral_income),
        (number * price.gas - state.gas) / max(1, state.score.gas_income),
    )
    return loops(60 * max(0, minutes))


def _making(name: str, number: int, position: Position) -> int:
    unit = UNITS.get(name)
    if unit is None or unit.is_structure or unit.morph or unit.made_by in ((), ("LARVA",)):
        return 0
    rounds = (number - 1) // max(1, _slots(unit, position))
    each = position.start.figures(name).build_loops
    return rounds * each + (WARP_IN_LOOPS if unit.warp_ability else 0)
