"""What standing advice changes in the plan, and which of it the strategy would do anyway."""

from collections import defaultdict
from collections.abc import Iterator

from actors.plugins.economics.budget import GAS_A_LOOP, MINERALS_A_LOOP
from actors.plugins.races import RaceData
from actors.plugins.standing import StandingAdvice
from actors.plugins.strategy.army_mix import favouring
from actors.plugins.strategy.draft import Draft
from actors.plugins.strategy.growth import SPARE_GAS
from protocol.advice import Directive, Expansion
from protocol.catalogue import UNITS
from protocol.plan import Goal
from protocol.strategy import MADE_AS

ADVISED_SHARE = 0.6
ARMY_BUDGET = 0.9  # The part of our income that goes on the army.


def agreed(directive: Directive, draft: Draft, data: RaceData) -> tuple[str, ...]:
    if directive == Directive():
        return ()
    workers = draft.counts[data.worker]
    wanted = {name for name, number in draft.goals if draft.counts[name] < number}
    growing = draft.workers > workers or data.worker in wanted
    same = {
        "stance": directive.stance is draft.stance,
        "expand": (directive.expand is Expansion.NOW) == (data.townhall in wanted),
        "workers": ((directive.workers or 0) > workers) == growing,
    }
    return tuple(name for name in same if same[name] and getattr(directive, name) is not None)


def obey(directive: Directive, standing: StandingAdvice, draft: Draft, data: RaceData) -> None:
    hall, wanted = data.townhall, []
    if directive.build == "WARPGATE":
        wanted.append(Goal("WARPGATERESEARCH"))
    if name := directive.build:
        wanted.append(Goal(MADE_AS.get(name, name), standing.structures))
    if directive.upgrade:
        wanted.append(Goal(directive.upgrade))
    if directive.expand is Expansion.NOW:
        wanted.append(Goal(hall, standing.townhalls))
    elif directive.expand is Expansion.HOLD:
        draft.goals = [goal for goal in draft.goals if goal.name != hall or goal.number == 1]
    if directive.workers is not None:
        draft.workers = directive.workers
        draft.goals = [goal for goal in draft.goals if goal.name != data.worker]
    units = [MADE_AS.get(name, name) for name in directive.units]
    draft.mix = favouring(directive.units, draft.mix, ADVISED_SHARE)
    # The first of each unit brings its tech with it.
    draft.urgent[:0] = [*wanted, *map(Goal, units)]
    if not draft.threats.invaded and (fighters := [name for name in units if name in draft.mix]):
        draft.urgent += _means_to_make(fighters, draft, data)
    draft.stance = directive.stance or draft.stance


def _means_to_make(units: list[str], draft: Draft, data: RaceData) -> Iterator[Goal]:
    """The gas and the production that it takes to spend our income on the mix."""
    in_a_batch = {name: share / UNITS[name].supply for name, share in draft.mix.items()}
    price = sum(number * UNITS[name].value for name, number in in_a_batch.items())
    batches = ARMY_BUDGET * MINERALS_A_LOOP * draft.snapshot.workers / price  # In each loop.
    if draft.snapshot.gas < draft.snapshot.minerals + SPARE_GAS:
        gas = batches * sum(number * UNITS[name].gas_value for name, number in in_a_batch.items())
        yield Goal(data.gas, min(2 * len(draft.halls), round(gas / GAS_A_LOOP)))
    busy: defaultdict[str, float] = defaultdict(float)
    for kind in (UNITS[name] for name in units):
        if UNITS[maker := kind.made_by[0]].is_structure and draft.counts[maker]:
            for name in (maker, f"{maker}TECHLAB") if kind.needs_techlab else (maker,):
                busy[name] += batches * in_a_batch[kind.name] * kind.build_loops
    yield from (Goal(name, round(number)) for name, number in busy.items())
