"""From a situation to the named features that rules test."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

from actors.analysis.measures import (
    head_count,
    in_contact,
    share,
    threatens_cloak,
    value,
    worker_places,
)
from actors.directives.vocabulary import is_armed_flyer
from protocol.advice import Directive
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops, seconds
from protocol.features import Features, Temper
from protocol.game import GameStarted
from protocol.intel import Sighting
from protocol.moments import Moment
from protocol.odds import odds
from protocol.playbook import UNKNOWN, Read, Style
from protocol.snapshot import Snapshot
from protocol.tick import Situation

# Added to both sides of a ratio, so that two Zerglings against nothing is not a rout.
SMOOTHING = 200
# A Hatchery's larvae, or a Queen's injects, make about as many units as this many Gateways.
LARVA_SOURCE = 2
SAME_BASE = 15


def features_of(
    now: Situation, moment: Moment, start: GameStarted | None = None, opponent: str = ""
) -> Features:
    """`opponent` is the name under which memory files the game."""
    state, intel = now.snapshot, now.intel
    army, enemy_army = state.ours(Category.ARMY), intel.theirs(Category.ARMY)
    bases = len(state.ours(Category.TOWNHALL))
    enemy_bases = max(1, len(intel.theirs(Category.TOWNHALL)))
    army_ratio = _ratio(value(army), value(enemy_army))
    engaged, engaging = in_contact(state)
    enemy_race: Any = intel.enemy_race.lower()
    race: Any = start.race.lower() if start else None
    started = state.started()
    read = intel.read if intel.read.confident else Read()
    return Features(
        moment=moment.kind,
        phase=moment.phase,
        minute=seconds(state.loop) / 60,
        stance=now.plan.stance,
        minerals=state.minerals,
        gas=state.gas,
        supply_used=state.supply_used,
        supply_left=state.supply_left,
        workers=state.workers,
        bases=bases,
        saturation=state.workers / max(1, worker_places(state)),
        production_per_base=_production_per_base(state),
        static_defence=len(state.ours(Category.DEFENCE)),
        army_supply=state.army_supply,
        anti_air_share=share(army, lambda kind: kind.hits_air),
        detection=any(unit.type.detector and unit.ready for unit in state.own),
        army_ratio=army_ratio,
        fight_ratio=_ratio(value(engaged), value(engaging)) if engaged else army_ratio,
        under_attack=bool(intel.intruders),
        enemy_race=enemy_race,
        enemy_temper=_temper(now, read.style, army_ratio, enemy_bases - bases),
        enemy_bases=enemy_bases,
        enemy_air_share=share(enemy_army, is_armed_flyer),
        enemy_armored_share=share(enemy_army, lambda kind: "armored" in kind.attributes),
        enemy_light_share=share(enemy_army, lambda kind: "light" in kind.attributes),
        enemy_cloak=any(map(threatens_cloak, intel.first_seen)),
        enemy_archetype=read.archetype,
        enemy_style=read.style,
        enemy_next=read.next.archetype if read.next else UNKNOWN,
        have=tuple(sorted(started)),
        enemy_has=tuple(intel.first_seen),
        race=race,
        opponent=opponent,
        seen_main=intel.seen_main,
        seen_natural=intel.seen_natural,
        count=_our_counts(state, started),
        enemy_count=dict(
            Counter(name for e in intel.sightings for name in (e.type.base, *e.type.counts_as))
        ),
        odds=odds(head_count(army), head_count(enemy_army)) if army or enemy_army else 1,
        trade=sum(each.type.value * (-1 if each.ours else 1) for each in intel.casualties),
        enemy_army_age=_age(enemy_army, state.loop),
        weak_share=share(army, lambda kind: kind.base in read.weak),
        counter=read.counter,
        strong=read.strong,
        next_counter=read.next.counter if read.next else Directive(),
    )


def _age(army: Sequence[Sighting], loop: int) -> float:
    """Seconds since we saw the middle one. With none known, it is as old as the game."""
    return seconds(loop - median([each.loop for each in army] or [0]))


def _our_counts(state: Snapshot, started: Counter[str]) -> dict[str, int]:
    counts = {name: number for name, number in started.items() if name in UNITS}
    if in_view := state.ours(Category.WORKER):  # The others are inside gas buildings.
        counts[in_view[0].type.base] += max(0, state.workers - len(in_view))
    return counts


def _production_per_base(state: Snapshot) -> float:
    halls = state.ours(Category.TOWNHALL)
    if not any(hall.type.race is Race.ZERG for hall in halls):
        return len(state.ours(Category.PRODUCTION)) / max(1, len(halls))
    queens = sum(unit.type.base == "QUEEN" for unit in state.own)
    bases = sum(
        all(hall.pos.distance(other.pos) > SAME_BASE for other in halls[:index])
        for index, hall in enumerate(halls)
    )
    return LARVA_SOURCE * (len(halls) + min(queens, len(halls))) / bases


def _ratio(ours: float, theirs: float) -> float:
    return (ours + SMOOTHING) / (theirs + SMOOTHING)


def _temper(now: Situation, style: Style, army_ratio: float, extra_bases: int) -> Temper:
    attacked = now.intel.last_attacked
    lately_attacked = attacked is not None and now.loop - attacked < loops(60)
    if lately_attacked or army_ratio < 0.7 or style is Style.RUSH:
        return Temper.AGGRESSIVE
    return Temper.GREEDY if extra_bases > 0 or style is Style.GREEDY else Temper.EVEN
