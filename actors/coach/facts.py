"""The typed facts that a position holds, from which the coach's reasons are worded."""

from collections import Counter
from collections.abc import Iterable, Sequence

from actors.coach.position import Position
from protocol.catalogue import UNITS
from protocol.facts import (
    EVERYTHING,
    Figure,
    Had,
    Kinds,
    LostAtHome,
    Measure,
    Observed,
    Seen,
    Side,
    UnderWay,
    forms_of,
)
from protocol.intel import Casualty, Sighting
from protocol.snapshot import Unit, Unknowable


def figure(position: Position, measure: Measure) -> Figure:
    state = position.state
    readings = {
        "workers": state.workers,
        "minerals": state.minerals,
        "gas": state.gas,
        "supply_used": state.supply_used,
        "supply_made": state.supply_cap,
    }
    return Figure(Side.US, state.loop, measure, int(readings[measure]))


def ours(position: Position, of: Kinds, *, unfinished: bool = False) -> Had:
    forms = Counter(position.state.kinds)
    if not unfinished:
        forms.subtract(position.unfinished)
    found = [form for form in forms_of(of).intersection(forms) for _ in range(forms[form])]
    return Had(Side.US, position.loop, of, *_tally(position, sorted(found)), unfinished)


def under_way(position: Position, products: Iterable[str]) -> UnderWay:
    of = tuple(products)
    return UnderWay(Side.US, position.loop, of, sum(position.coming[name] for name in of))


def theirs(position: Position, of: Kinds) -> Had | Seen:
    """All that they have in a replay, and in a live game what we have seen of it."""
    forms = forms_of(of)
    found = [each for each in position.intel.sightings if each.kind in forms]
    if position.state.knows(Unknowable.VISION):
        return seen(position, found, of)
    tally = _tally(position, [each.kind for each in found])
    return Had(Side.THEM, position.loop, of, *tally, unfinished=True)


def seen(position: Position, pieces: Sequence[Unit | Sighting], of: Kinds = EVERYTHING) -> Seen:
    since = min((each.loop for each in pieces if isinstance(each, Sighting)), default=position.loop)
    tally = _tally(position, [each.kind for each in pieces])
    return Seen(Side.THEM, since, of, *tally, position.loop)


def lost_at_home(position: Position, lost: Sequence[Casualty]) -> LostAtHome:
    tally = _tally(position, [each.kind for each in lost])
    return LostAtHome(Side.US, position.loop, EVERYTHING, *tally)


def observed(position: Position, of: str, value: float) -> Observed:
    return Observed(Side.US, position.loop, of, int(value))


def _tally(position: Position, forms: Sequence[str]) -> tuple[dict[str, int], int]:
    units = dict(Counter([UNITS[form].base for form in forms]))
    return units, sum([position.start.values[form] for form in forms])
