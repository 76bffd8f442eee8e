"""Whether a fact is so, by the plain reading of its replay."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import singledispatch
from itertools import combinations
from math import dist
from statistics import fmean

from benchmarks.plain_orders import orders, unlocked
from benchmarks.plain_reading import PlainReading, PlainUnit
from protocol.catalogue import PRODUCTS, UNITS
from protocol.facts import (
    Bases,
    Began,
    Blocked,
    Estimate,
    Fact,
    Figure,
    Had,
    Lost,
    LostAtHome,
    Made,
    Near,
    Observed,
    Proxy,
    Researched,
    Seen,
    Side,
    Started,
    Tally,
    Trade,
    UnderWay,
    forms_of,
)

BASE_REACH, MAIN_REACH, GAS_REACH = 18, 24, 9
FAR_FROM_HOME = 40
HALF_A_MINUTE, TEN_SECONDS, BETWEEN_READINGS = 672, 224, 160
CHRONO_SAVES = 1 / 2  # In patch 4.0 it doubled a structure's speed.
DRONES_AT_ONCE = 6


def contradictions(facts: Iterable[Fact], reading: PlainReading, player: int) -> Iterator[str]:
    """A line for each fact that is not so. `player` is the one whom the facts call "us"."""
    for fact in facts:
        for complaint in _check(fact, reading, player if fact.side is Side.US else 3 - player):
            yield f"{complaint}: {fact!r}"


@singledispatch
def _check(fact: Fact, reading: PlainReading, player: int) -> Iterator[str]:
    yield "nothing checks such a fact"


@_check.register
def _estimate(fact: Estimate, reading: PlainReading, player: int) -> Iterator[str]:
    return iter(())  # It claims nothing that a replay holds.


@_check.register
def _figure(fact: Figure, reading: PlainReading, player: int) -> Iterator[str]:
    if (really := int(reading.stats_at(player, fact.loop)[fact.measure])) != fact.value:
        yield f"it was {really}"


@_check.register
def _had(fact: Had, reading: PlainReading, player: int) -> Iterator[str]:
    forms = [
        unit.form(fact.loop)
        for unit in reading.units_of(player)
        if (unit.appeared if fact.unfinished else unit.finished) <= fact.loop < unit.died
    ]
    return _same_tally(fact, forms, reading)


@_check.register
def _near(fact: Near, reading: PlainReading, player: int) -> Iterator[str]:
    forms = [
        unit.form(fact.loop)
        for unit in reading.units_of(player)
        if (unit.appeared if fact.unfinished else unit.finished) <= fact.loop < unit.died
        if dist(unit.place, fact.spot) < fact.reach
    ]
    return _same_tally(fact, forms, reading)


@_check.register
def _proxy(fact: Proxy, reading: PlainReading, player: int) -> Iterator[str]:
    started = (u for u in reading.units_of(player) if u.forms[0] == (fact.loop, fact.kind))
    if not any(
        int(dist(unit.place, reading.home(3 - player))) == fact.distance
        and dist(unit.place, reading.home(player)) > FAR_FROM_HOME
        for unit in started
    ):
        yield "none was started there then"


@_check.register
def _bases(fact: Bases, reading: PlainReading, player: int) -> Iterator[str]:
    """The reading has no minerals, and no place for a hall that has flown."""
    standing = [each for each in reading.units_of(player) if each.appeared <= fact.loop < each.died]
    halls = [unit for unit in standing if unit.forms[0][1] in forms_of(("townhall",))]
    gas = [unit.place for unit in standing if unit.forms[0][1] in forms_of(("gas",))]
    unmoved = {
        hall.place
        for hall in halls
        if not any(UNITS[form].flying for loop, form in hall.forms if loop <= fact.loop)
    }
    if len(set(fact.places) - unmoved) > len(halls) - len(unmoved):
        yield f"town halls stood at {sorted(unmoved)}"
    if any(dist(*pair) < GAS_REACH for pair in combinations(fact.places, 2)):
        yield "a base is counted twice"
    for hall in unmoved:
        mines_gas = any(dist(hall, each) < GAS_REACH for each in gas)
        if mines_gas and not any(dist(hall, place) < BASE_REACH for place in fact.places):
            yield f"there was a base at {hall}"


@_check.register
def _made(fact: Made, reading: PlainReading, player: int) -> Iterator[str]:
    made = []
    for unit in reading.units_of(player):
        firsts = {form: loop for loop, form in unit.forms[::-1]}
        made += [
            (loop, UNITS[form].base)
            for form, loop in firsts.items()
            if (loop, form) == unit.forms[0] or UNITS[form].morph
            if max(1, fact.loop) <= loop <= fact.end and form in forms_of(fact.of)
        ]
    spent = sum(reading.type_of(form).minerals + reading.type_of(form).gas for _, form in made)
    really = Counter(form for _, form in made), spent, min(made)[0] if made else None
    if really != (fact.units, fact.value, fact.first):
        yield f"it was {really}"


@_check.register
def _lost(fact: Lost, reading: PlainReading, player: int) -> Iterator[str]:
    fallen = [
        unit
        for unit in _fallen(reading, player, fact.loop, fact.end)
        if unit.form(unit.died) in forms_of(fact.of)
        if fact.tags is None or unit.tag in fact.tags
    ]
    yield from _same_tally(fact, [unit.form(unit.died) for unit in fallen], reading)
    killers: Counter[str] = Counter()
    for unit in fallen:
        if unit.killed_by:
            killers[unit.killed_by] += reading.type_of(unit.form(unit.died)).value
    if dict(killers) != fact.killers:
        yield f"the killers were {dict(killers)}"


@_check.register
def _trade(fact: Trade, reading: PlainReading, player: int) -> Iterator[str]:
    yield from _lost(fact.ours, reading, player)
    yield from _lost(fact.theirs, reading, 3 - player)
    tags = {*(fact.ours.tags or ()), *(fact.theirs.tags or ())}
    fallen = [reading.units[tag] for tag in tags]
    x, y = (fmean(unit.died_at[axis] for unit in fallen) for axis in (0, 1))
    whose = player if "your" in fact.place else 3 - player
    if not _lies_in(fact.place, (x, y), reading, whose):
        yield f"it was around {x:.0f}, {y:.0f}"


@_check.register
def _researched(fact: Researched, reading: PlainReading, player: int) -> Iterator[str]:
    really = {
        name for loop, whose, name in reading.upgrades if whose == player and loop <= fact.loop
    }
    if really != set(fact.upgrades):
        yield f"it was {sorted(really)}"


@_check.register
def _blocked(fact: Blocked, reading: PlainReading, player: int) -> Iterator[str]:
    during = [each for loop, each in reading.stats[player].items() if fact.loop <= loop < fact.end]
    if not during or int(during[0]["supply_made"]) != fact.supply:
        yield "the cap was another"
    if any(each["supply_made"] - each["supply_used"] >= 1 for each in during):
        yield "supply was free"


@_check.register
def _observed(fact: Observed, reading: PlainReading, player: int) -> Iterator[str]:
    yield "no replay shows such a thing"


@_check.register
def _seen(fact: Seen, reading: PlainReading, player: int) -> Iterator[str]:
    there = (u for u in reading.units_of(player) if u.appeared <= fact.end and fact.loop < u.died)
    return _at_least(fact, [{u.form(fact.loop), u.form(fact.end)} for u in there])


@_check.register
def _lost_at_home(fact: LostAtHome, reading: PlainReading, player: int) -> Iterator[str]:
    # A town hall that flew shows where it landed by the workers that it makes, or by dying there.
    marks = forms_of(("townhall", "gas", "worker", "MULE"))
    bases = {unit.place for unit in reading.units_of(player) if unit.forms[0][1] in marks}
    landed = {form for form in forms_of(("townhall",)) if not UNITS[form].flying}
    bases |= {
        u.died_at for u in reading.units_of(player) if u.was_lost and u.forms[-1][1] in landed
    }
    fallen = _fallen(reading, player, fact.loop - HALF_A_MINUTE, fact.loop)
    near = (u for u in fallen if any(dist(u.died_at, base) < MAIN_REACH for base in bases))
    return _at_least(fact, [{unit.form(unit.died)} for unit in near])


@_check.register
def _under_way(fact: UnderWay, reading: PlainReading, player: int) -> Iterator[str]:
    really = sum(each.begun <= fact.loop < each.ended for each in orders(reading, player, fact.of))
    if really != fact.count:
        yield f"it was {really}"


@_check.register
def _started(fact: Started, reading: PlainReading, player: int) -> Iterator[str]:
    begun = (
        each for each in orders(reading, player, fact.of) if fact.loop < each.begun <= fact.end
    )
    if (really := dict(Counter(e.product for e in begun if not e.cancelled))) != fact.products:
        yield f"it was {really}"


@_check.register
def _began(fact: Began, reading: PlainReading, player: int) -> Iterator[str]:
    """A Protoss order may be later than its build time says, by what Chrono Boost can save."""
    product = PRODUCTS[fact.kind]
    fitting = []
    for each in orders(reading, player, (fact.kind,)):
        hurried = each.dated_back and product.race == "Protoss"
        latest = each.begun + (CHRONO_SAVES * (each.ended - each.begun) if hurried else 0)
        if not each.cancelled and latest >= fact.loop and each.begun <= fact.loop + TEN_SECONDS:
            fitting.append(each)
    if len(fitting) < fact.count or fitting[0].begun > fact.loop or product.title != fact.name:
        yield f"the orders were {fitting}"
    elif fact.estimated not in {each.dated_back for each in fitting}:
        yield "it is marked wrongly as estimated, or as not"
    elif any(fact.loop < loop <= fitting[0].ended for loop in unlocked(fact.kind, reading, player)):
        yield "it could not yet be made"
    before, after = (
        reading.stats_at(player, fact.loop + step)["supply_used"] for step in (-1, BETWEEN_READINGS)
    )
    # Between two readings it can also dip as Drones build, or peak before units die.
    slack = DRONES_AT_ONCE if product.race == "Zerg" else 2
    died = _fallen(reading, player, fact.loop - BETWEEN_READINGS, fact.loop + BETWEEN_READINGS)
    slack += int(sum(reading.type_of(unit.form(unit.died)).supply for unit in died))
    if not min(before, after) - slack <= fact.supply <= max(before, after) + slack:
        yield f"supply went from {before} to {after}"


def _at_least(fact: Tally, forms_of_each: list[set[str]]) -> Iterator[str]:
    really = Counter(base for forms in forms_of_each for base in {UNITS[f].base for f in forms})
    if excess := Counter(fact.units) - really:
        yield f"there were fewer by {dict(excess)}"


def _fallen(reading: PlainReading, player: int, loop: int, end: int) -> list[PlainUnit]:
    return [unit for unit in reading.units_of(player) if loop <= unit.died <= end and unit.was_lost]


def _same_tally(fact: Tally, forms: list[str], reading: PlainReading) -> Iterator[str]:
    types = [reading.type_of(form) for form in forms if form in forms_of(fact.of)]
    really = dict(Counter(each.base for each in types)), sum(each.value for each in types)
    if really != (fact.units, fact.value):
        yield f"it was {really}"


def _lies_in(place: str, spot: tuple[float, float], reading: PlainReading, whose: int) -> bool:
    from_home = dist(spot, reading.home(whose))
    if place.endswith("main"):
        return from_home < MAIN_REACH
    if place.endswith("expansion"):
        marks = forms_of(("townhall", "gas"))
        bases = (unit.place for unit in reading.units_of(whose) if unit.forms[0][1] in marks)
        return from_home >= MAIN_REACH and any(dist(spot, base) < BASE_REACH for base in bases)
    return from_home <= dist(spot, reading.home(3 - whose))
