"""What each player had, and had lost, at each stats sample. No figure looks past its loop."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.replay import Player
from protocol.catalogue import UNITS, Category, Race
from protocol.facts import forms_of

Series = NDArray[np.float32]  # A value for each sample.
Loops = NDArray[np.int_]

NEVER = 2**31
FIGHTERS = (Category.ARMY, Category.SUPPORT)
STATS = (
    "workers",
    "income",
    "gas_income",
    "bank",
    "supply_used",
    "supply_made",
    "army",
    "economy",
    "technology",
    "army_in_progress",
    "economy_in_progress",
    "technology_in_progress",
    "killed",
)


class Standing(NamedTuple):
    """One player through a game."""

    race: Race
    figures: dict[str, Series]  # The `STATS`, what was standing, and running totals.
    units: dict[str, Series]  # The value of each kind in the army.


class Positions(NamedTuple):
    loops: Loops
    ours: Standing
    theirs: Standing


def positions(me: Player, them: Player) -> Positions:
    at = np.array([max(a.loop, b.loop) for a, b in zip(me.samples, them.samples, strict=False)])
    return Positions(at, _standing(me, at), _standing(them, at))


def running_average(rows: NDArray[np.float32], memory: float) -> NDArray[np.float32]:
    """`memory` is the weight that the average keeps from one row to the next."""
    average = (1 - memory) * rows
    average[0] = rows[0]
    for doubling in range(len(rows).bit_length()):  # Each pass takes in twice as many rows.
        reach = 2**doubling
        average[reach:] += memory**reach * average[:-reach]
    return average


def _standing(player: Player, at: Loops) -> Standing:
    stats = np.array([*map(attrgetter(*STATS), player.samples[: len(at)])], np.float32).clip(0)
    counts, types = _counts(player, at), player.patch.units

    def number_of(kind: str) -> Series:
        present = (counts[name] for name in counts.keys() & forms_of((kind,)))
        return sum(present, np.zeros(len(at), np.float32))

    figures = dict(zip(STATS, stats.T, strict=True)) | _losses(player, at)
    figures |= {
        "larvae": number_of("LARVA"),
        "bases": number_of(Category.TOWNHALL),
        "structures": number_of("structures"),
        "upgrades": _running_total([(each.loop, 1) for each in player.upgrades], at),
        "levels": _running_total([(e.loop, "LEVEL" in e.kind) for e in player.upgrades], at),
    }
    fighters = counts.keys() & forms_of(FIGHTERS)
    return Standing(player.race, figures, {n: counts[n] * types[n].value for n in sorted(fighters)})


def _counts(player: Player, at: Loops) -> dict[str, Series]:
    """How many of each kind were finished and alive."""
    spans: defaultdict[str, list[int]] = defaultdict(list)
    for life in player.lives:
        if life.finished is not None and not life.hallucination:
            since, form = life.finished, life.kind
            for morph in life.morphs:
                if morph.loop > since:
                    spans[form] += since, morph.loop
                    since = morph.loop
                form = morph.kind
            spans[form] += since, life.death.loop if life.death else NEVER
    counts: dict[str, Series] = {}
    for form, edges in spans.items():
        steps = np.bincount(at.searchsorted(edges), (1, -1) * (len(edges) // 2), len(at) + 1)
        kind = UNITS[form].base
        counts[kind] = counts.get(kind, 0) + steps.cumsum(dtype=np.float32)[:-1]
    return counts


def _losses(player: Player, at: Loops) -> dict[str, Series]:
    by_category: defaultdict[Category, list[tuple[int, int]]] = defaultdict(list)
    for life in player.lives:
        if life.death and life.lost:
            kind = life.type_at(life.death.loop)
            by_category[kind.category].append((life.death.loop, kind.value))

    def value(categories: Iterable[Category]) -> Series:
        return _running_total([loss for each in categories for loss in by_category[each]], at)

    def number(category: Category) -> Series:
        return _running_total([(loop, 1) for loop, _ in by_category[category]], at)

    others = {*Category} - {*FIGHTERS, Category.WORKER, Category.TOWNHALL, Category.TRANSIENT}
    return {
        "lost": value(Category),
        "army_lost": value(FIGHTERS),
        "buildings_lost": value(others),
        "workers_lost": number(Category.WORKER),
        "bases_lost": number(Category.TOWNHALL),
    }


def _running_total(events: Sequence[tuple[int, int]], at: Loops) -> Series:
    when, amount = np.array(events, int).reshape(-1, 2).T
    return np.bincount(at.searchsorted(when), amount, len(at) + 1).cumsum(dtype=np.float32)[:-1]
