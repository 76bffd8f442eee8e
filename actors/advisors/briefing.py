"""The position as an advisor's model is shown it: every feature that rules can test, and more."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from actors.analysis.history import GameHistory
from actors.analysis.home import HOME_REACH
from actors.analysis.measures import value
from actors.analysis.summary import summary_lines, unit_counts
from actors.directives.repertoire import within_strategy
from actors.directives.rules import FEATURE_TYPES
from protocol.advice import Directive
from protocol.catalogue import Category
from protocol.clock import seconds, timestamp
from protocol.features import Features
from protocol.game import GameStarted
from protocol.geometry import Point, is_near
from protocol.intel import Sighting
from protocol.snapshot import Snapshot, Unit, Unknowable
from protocol.tick import Situation
from protocol.wording import describe, one_line, printable

# These have lines of their own. Any other feature is shown by its name, with no edit here.
SHOWN_APART = ("minute", "have", "count", "enemy_has", "enemy_count", "opponent")
LONGEST_TEXT = 80
PLACES = ("at our bases", "in our half", "in their half", "at their bases")
FIELD_ARMY = (Category.ARMY, Category.SUPPORT)

Locate = Callable[[Point], str]


def brief(start: GameStarted, now: Situation, history: GameHistory, features: Features) -> str:
    state, shared = now.snapshot, summary_lines(start, now, history)
    locate = _locator(start, now)

    def as_in_summary(*headings: str) -> dict[str, object]:
        return {heading: shared[heading] for heading in headings}

    facts = {name: getattr(features, name) for name in FEATURE_TYPES if name not in SHOWN_APART}
    theirs = {name: facts.pop(name) for name in [*facts] if name.startswith(("enemy_", "seen_"))}
    repertoire = features.strategy and sorted(within_strategy(start.race, features))
    lines = {
        "Time": timestamp(now.loop),
        "Us": _facts(facts),
        **as_in_summary("Income", "Plan", "Standing advice"),
        "Within the strategy": repertoire and ", ".join(repertoire),
        **_ours(state, locate),
        **as_in_summary("Upgrades"),
        "Them": _facts({"opponent": _public_name(features.opponent)} | theirs),
        **_theirs(now, locate),
        **as_in_summary("Read"),
        "Counter": features.counter != Directive() and describe(features.counter),
        **as_in_summary("In our base", "In contact", "Trades"),
        "Also": _facts(features.extra),
        **as_in_summary("So far", "Lately"),
    }
    return "\n".join(f"{heading}: {text}" for heading, text in lines.items() if text)


def _ours(state: Snapshot, locate: Locate) -> dict[str, object]:
    ready = [unit for unit in state.real if unit.ready]
    army = [unit for unit in ready if unit.type.category in FIELD_ARMY]
    rest = [unit for unit in ready if unit.type.category not in (*FIELD_ARMY, Category.WORKER)]
    making = Counter(unit.type.base for unit in state.real if not unit.ready)
    making.update(state.ordered)
    return {
        f"Army (value {value(army)})": _by_place(army, locate, unit_counts) or "none",
        "Structures": unit_counts(unit for unit in rest if unit.type.is_structure),
        "Other": unit_counts(unit for unit in rest if not unit.type.is_structure),
        "Making": ", ".join(f"{number}x {name}" for name, number in making.most_common()),
        "Idle": state.knows(Unknowable.ORDERS) and unit_counts(u for u in rest if _is_idle(u)),
    }


def _is_idle(unit: Unit) -> bool:
    """A Warp Gate shows no order while it cools down."""
    return unit.type.category is Category.PRODUCTION and not unit.orders and unit.kind != "WARPGATE"


def _theirs(now: Situation, locate: Locate) -> dict[str, object]:
    def aged(sightings: Iterable[Sighting]) -> str:
        ages = defaultdict(list)
        for each in sightings:
            ages[each.type.base].append(round(seconds(now.loop - each.loop)))
        spans = {kind: dict.fromkeys(map(str, (min(a), max(a)))) for kind, a in ages.items()}
        return ", ".join(f"{len(ages[k])}x {k} ({'-'.join(spans[k])} s)" for k in ages)

    intel, army = now.intel, now.intel.theirs(Category.ARMY)
    rest = [each for each in intel.sightings if each.type.category is not Category.ARMY]
    known = intel.counts()
    return {
        f"Enemy army seen (value {value(army)})": _by_place(army, locate, aged) or "none",
        "Enemy structures": aged(each for each in rest if each.type.is_structure),
        "Enemy other": aged(each for each in rest if not each.type.is_structure),
        "Seen before, none known now": ", ".join(k for k in intel.first_seen if k not in known),
    }


def _locator(start: GameStarted, now: Situation) -> Locate:
    """Where their start is still a guess, no place is called their base until one is seen."""
    starts = start.map.enemy_starts
    ours = [hall.pos for hall in now.snapshot.ours(Category.TOWNHALL)] or [start.map.start]
    theirs = [hall.pos for hall in now.intel.theirs(Category.TOWNHALL)]
    theirs = theirs or [*starts] * (len(starts) == 1)

    def locate(place: Point) -> str:
        if not now.snapshot.knows(Unknowable.UNIT_POSITIONS):
            return ""
        if min([*ours, *(theirs or starts)], key=place.distance) in ours:
            return PLACES[0 if is_near(place, ours, HOME_REACH) else 1]
        return PLACES[3 if is_near(place, theirs, HOME_REACH) else 2]

    return locate


def _by_place(
    pieces: Sequence[Unit | Sighting], locate: Locate, listed: Callable[[Any], str]
) -> str:
    groups: dict[str, list[Unit | Sighting]] = {place: [] for place in ("", *PLACES)}
    for each in pieces:
        groups[locate(each.pos)].append(each)
    return "; ".join(f"{listed(each)} {place}".strip() for place, each in groups.items() if each)


def _public_name(opponent: str | None) -> str | None:
    """`zerg:rush/hard` without its build, which a player has to scout."""
    return re.sub(":[^/]*", "", opponent or "") or None


def _facts(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {_written(v)}" for name, v in values.items() if v is not None)


def _written(fact: object) -> str:
    match fact:
        case bool():
            return "yes" if fact else "no"
        case float():
            return f"{fact:.3g}" if abs(fact) < 100 else f"{fact:.1f}".removesuffix(".0")
        case tuple():
            return " ".join(map(_written, fact)) or "none"
    return one_line(printable(str(fact)))[:LONGEST_TEXT]
