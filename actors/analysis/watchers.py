"""Each watcher follows one side of the game, and reports what is new in it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from actors.analysis.episode import Episode
from actors.analysis.kinds import ARMY_KINDS
from actors.analysis.measures import in_contact, value, worker_places
from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops
from protocol.game import Map
from protocol.geometry import Point, centre, is_near
from protocol.intel import Casualty
from protocol.moments import MomentKind as Kind
from protocol.plan import Plan
from protocol.snapshot import MAX_SUPPLY, Snapshot, Unit, Unknowable
from protocol.tick import Situation
from protocol.wording import count_of, plural

BATTLE_VALUE = 250  # On each side: anything less is a skirmish.
WORKER_RAID = 3
BANK_FLOOR = 500
SCOUTING_GROUND = 45  # A scout is a unit this near to an enemy start.
ARMY_TO_READ = 600
SAME_BASE = 15
RAID_LASTS = loops(20)
JUST_FALLEN = loops(8)
NO_PLAN = Plan()


class News(NamedTuple):
    kind: Kind
    text: str
    subject: str | None = None
    place: Point | None = None


class FightWatcher:
    def __init__(self) -> None:
        self._raid = Episode(lull=loops(15))
        self._battle = Episode(lull=loops(8))
        self._score_before_battle = (0.0, 0.0)

    def watch(self, now: Situation) -> Iterator[News]:
        intruding = set(now.intel.intruders)
        intruders = [unit for unit in now.snapshot.enemy if unit.tag in intruding]
        if self._raid.begins(bool(intruders), now.loop):
            text = f"Our base is under attack by {count_of(unit.type for unit in intruders)}."
            yield News(Kind.BASE_UNDER_ATTACK, text, place=centre(u.pos for u in intruders))

        score, was_on, place = now.snapshot.score, self._battle.active, _battlefield(now)
        if self._battle.begins(place is not None, now.loop):
            yield News(Kind.BATTLE_STARTED, "A battle has begun.", place=place)
        elif was_on and not self._battle.active:
            killed, lost = self._score_before_battle
            trade = f"we killed {score.killed - killed:.0f} and lost {score.lost - lost:.0f}"
            yield News(Kind.BATTLE_ENDED, f"The battle is over: {trade}.")
        if not self._battle.active and not _just_fallen(now):
            self._score_before_battle = (score.killed, score.lost)


class LossWatcher:
    def __init__(self, map: Map) -> None:
        self._enemy_starts = map.enemy_starts
        self._counted_to = -1
        self._razing = Episode(lull=loops(15))
        self._worker_raid = Episode(lull=loops(10))

    def watch(self, now: Situation) -> Iterator[News]:
        ours = [each for each in now.intel.casualties if each.ours]
        new = [each for each in ours if each.loop > self._counted_to]
        self._counted_to = max((each.loop for each in new), default=self._counted_to)

        razed = [each for each in new if each.type.is_structure]
        if self._razing.begins(bool(razed), now.loop):
            worst = max(razed, key=lambda each: each.type.value)
            yield News(Kind.BUILDING_LOST, f"Lost {count_of([worst.type])}.", worst.kind, worst.pos)

        since = now.loop - RAID_LASTS
        recent = [each for each in ours if each.loop > since]
        workers = [each for each in recent if each.type.category is Category.WORKER]
        if self._worker_raid.begins(len(workers) >= WORKER_RAID, now.loop):
            yield News(Kind.WORKERS_LOST, f"Lost {len(workers)} workers.", place=workers[-1].pos)

        for scout in (each for each in new if self._was_scouting(each, now)):
            text = f"Lost our scouting {scout.type.title}."
            yield News(Kind.SCOUT_LOST, text, scout.kind, scout.pos)

    def _was_scouting(self, dead: Casualty, now: Situation) -> bool:
        if dead.type.is_structure or dead.type.category is Category.ARMY:
            return False
        if not now.snapshot.knows(Unknowable.UNIT_POSITIONS):  # Nor whether it was alone.
            return False
        if not any(dead.pos.distance(start) < SCOUTING_GROUND for start in self._enemy_starts):
            return False
        company: list[Unit | Casualty] = [
            *now.snapshot.own,
            *(c for c in now.intel.casualties if c.ours and c is not dead),
        ]
        return not any(each.pos.distance(dead.pos) < 15 for each in company)


class EconomyWatcher:
    def __init__(self) -> None:
        self._past_first_supply = False
        self._starting_cap: int | None = None
        self._squeeze = Episode(onset=loops(2), lull=loops(10))
        self._block = Episode(onset=loops(3), lull=loops(5))
        self._bank = Episode(onset=loops(10), lull=loops(15))
        self._saturation = Episode(onset=loops(5), lull=loops(20))

    def watch(self, now: Situation) -> Iterator[News]:
        state = now.snapshot
        yield from self._watch_supply(state)

        too_much = max(BANK_FLOOR, state.score.mineral_income / 2)
        can_spend = state.supply_used < MAX_SUPPLY - 10
        if self._bank.begins(can_spend and state.minerals >= too_much, now.loop):
            yield News(Kind.UNSPENT_BANK, f"{state.minerals} minerals are unspent.")

        expanding = not all(hall.ready for hall in state.ours(Category.TOWNHALL))
        full = not expanding and 0 < worker_places(state) <= state.workers
        if self._saturation.begins(full, now.loop):
            yield News(Kind.BASES_SATURATED, f"Our bases are full with {state.workers} workers.")

    def _watch_supply(self, state: Snapshot) -> Iterator[News]:
        # Standard openings touch their first cap on purpose.
        self._starting_cap = self._starting_cap or state.supply_cap
        self._past_first_supply |= state.supply_cap > self._starting_cap or state.loop > loops(60)
        if not self._past_first_supply:
            return
        supply = f"{state.supply_used:.0f}/{state.supply_cap}"
        if self._block.begins(state.supply_blocked, state.loop):
            yield News(Kind.SUPPLY_BLOCK, f"Supply blocked at {supply}.")
        tight = state.supply_cap < MAX_SUPPLY and state.supply_left <= 2 + state.supply_used // 25
        squeezed = tight and not state.supply_blocked and not _supply_is_coming(state)
        if self._squeeze.begins(squeezed, state.loop):
            yield News(Kind.SUPPLY_BLOCK_IMMINENT, f"Supply is at {supply} with none on the way.")


class OpponentWatcher:
    def __init__(self, map: Map) -> None:
        self._bases = list(map.enemy_starts)
        self._met = False
        self._known: set[str] = set()
        self._army: list[str] = []
        self._mainstay: str | None = None
        self._reads: set[str] = set()

    def watch(self, now: Situation) -> Iterator[News]:
        if not self._met and now.intel.sightings and now.snapshot.knows(Unknowable.VISION):
            self._met = True
            first = now.intel.sightings[0]
            text = f"First sight of the enemy: {count_of([first.type])}."
            yield News(Kind.FIRST_CONTACT, text, first.kind, first.pos)

        for kind in (UNITS[name] for name in now.intel.first_seen if name not in self._known):
            self._known.add(kind.name)
            if reveals_tech(kind):
                yield News(Kind.ENEMY_TECH_SEEN, f"The enemy has {count_of([kind])}.", kind.name)

        for hall in now.intel.theirs(Category.TOWNHALL):
            if not hall.type.flying and not is_near(hall.pos, self._bases, SAME_BASE):
                self._bases.append(hall.pos)
                yield News(Kind.ENEMY_EXPANSION, "The enemy has expanded.", hall.kind, hall.pos)

        read = now.intel.read
        if read.confident and read.archetype not in self._reads:
            self._reads.add(read.archetype)
            yield News(Kind.OPPONENT_READ, str(read))

        yield from self._watch_army(now)

    def _watch_army(self, now: Situation) -> Iterator[News]:
        army = [each.kind for each in now.intel.theirs(Category.ARMY)]
        if army == self._army:
            return
        self._army = army
        worth: Counter[str] = Counter()
        for name in army:
            worth[UNITS[name].base] += UNITS[name].value
        if worth.total() < ARMY_TO_READ:
            return
        leader, lead = worth.most_common(1)[0]
        if self._mainstay is None:
            self._mainstay = leader
        elif lead > 1.5 * worth[self._mainstay]:
            text = f"Their army has shifted from {plural(UNITS[self._mainstay])} to "
            self._mainstay = leader
            yield News(Kind.ARMY_SHIFT, f"{text}{plural(UNITS[leader])}.", leader)


class PlanWatcher:
    def __init__(self) -> None:
        self._plan = NO_PLAN

    def watch(self, now: Situation) -> Iterator[News]:
        before, self._plan = self._plan, now.plan
        if before.name not in (NO_PLAN.name, now.plan.name):
            old, new = (
                each.name.removeprefix(f"{before.strategy}: ") for each in (before, now.plan)
            )
            yield News(Kind.STRATEGY_TRANSITION, f"Our plan moves from {old} to {new}.")


def _just_fallen(now: Situation) -> list[Casualty]:
    since = now.loop - JUST_FALLEN
    return [each for each in now.intel.casualties if each.loop > since and each.kind in ARMY_KINDS]


def _battlefield(now: Situation) -> Point | None:
    if not now.snapshot.knows(Unknowable.UNIT_POSITIONS):
        fallen = _just_fallen(now)
        return centre(each.pos for each in fallen) if value(fallen) >= BATTLE_VALUE else None
    ours, theirs = in_contact(now.snapshot)
    if min(value(ours), value(theirs)) < BATTLE_VALUE:
        return None
    return centre(unit.pos for unit in (*ours, *theirs))


def _supply_is_coming(state: Snapshot) -> bool:
    ordered = (UNITS.get(order.product or "") for unit in state.own for order in unit.orders)
    return any(kind and kind.category is Category.SUPPLY for kind in ordered) or any(
        unit.type.supply_provided and not unit.ready for unit in state.own
    )


def reveals_tech(kind: UnitType) -> bool:
    if kind.is_structure:
        return kind.category is Category.TECH or (kind.gas > 0 and kind.category != Category.ADDON)
    return kind.category is Category.ARMY and (kind.can_hide or kind.flying or kind.value >= 275)
