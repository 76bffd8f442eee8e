"""The play-by-play: cues from the game's moments, and from the same events on the other side."""

from collections.abc import Iterator

from actors.analysis.episode import Episode
from actors.analysis.measures import in_contact, value
from actors.analysis.watchers import BATTLE_VALUE, WORKER_RAID, reveals_tech
from actors.commentary.cues import Cue, Sides
from protocol.catalogue import UNITS, UPGRADES, Category
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.game import Map
from protocol.geometry import Point
from protocol.intel import Casualty
from protocol.moments import Moment, MomentKind
from protocol.snapshot import Unknowable
from protocol.tick import Situation
from protocol.wording import count_of, plural, several

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
CLEAR_WIN = 1.4  # Killed over lost.
FIRST_BLOOD = loops(8)  # A battle is noticed this long after its first losses, at most.
SAME_BASE = 15
AT_HOME = 25

Call = tuple[Beat, dict[str, object]]


class Caster:
    def __init__(self, map: Map) -> None:
        self._map = map
        self._fallen: list[Casualty] = []  # Since the battle began, or lately if there is none.
        self._counted_to = -1
        self._in_battle = False
        self._bases = [map.start]
        self._announced: set[str] = set()
        self._razing = Episode(lull=loops(15))
        self._worker_raid = Episode(lull=loops(10))

    def of_moment(self, moment: Moment, now: Situation, sides: Sides) -> Cue | None:
        self._count_losses(now)
        call = self._of_fight(moment, now, sides) or _of_news(moment, now, sides)
        return Cue(call[0], moment.loop, call[1]) if call else None

    def other_half(self, now: Situation, sides: Sides) -> Iterator[Cue]:
        state, ours, theirs = now.snapshot, sides.about(ours=True), sides.about(ours=False)
        self._count_losses(now)
        razed = [e for e in _lately(now, ours=False, seconds=5) if e.type.is_structure]
        if self._razing.begins(bool(razed), now.loop):
            worst = max((each.type for each in razed), key=lambda kind: kind.value)
            yield Cue(Beat.BUILDING_LOST, now.loop, theirs | {"thing": several(1, worst)})
        workers = _workers_lost(now, ours=False)
        if self._worker_raid.begins(workers >= WORKER_RAID, now.loop):
            yield Cue(Beat.WORKERS_LOST, now.loop, theirs | {"number": workers})

        halls = state.ours(Category.TOWNHALL)
        for hall in halls:
            if not hall.type.flying and all(hall.pos.distance(b) > SAME_BASE for b in self._bases):
                self._bases.append(hall.pos)
                yield Cue(Beat.EXPANSION, now.loop, ours | {"nth": _nth([h.pos for h in halls])})

        kinds = {unit.kind for unit in state.own if unit.progress >= 1 and not unit.hallucination}
        for name in sorted({*(UNITS[k].base for k in kinds), *state.upgrades} - self._announced):
            self._announced.add(name)
            if name in UPGRADES:
                yield Cue(Beat.UPGRADE, now.loop, {"thing": UPGRADES[name].title})
            elif name in UNITS and reveals_tech(UNITS[name]):
                yield Cue(Beat.TECH, now.loop, ours | {"thing": several(1, UNITS[name])})

    def _count_losses(self, now: Situation) -> None:
        self._fallen += [each for each in now.intel.casualties if each.loop > self._counted_to]
        self._counted_to = now.loop
        if not self._in_battle:
            self._fallen = [each for each in self._fallen if now.loop - each.loop < FIRST_BLOOD]

    def _of_fight(self, moment: Moment, now: Situation, sides: Sides) -> Call | None:
        if moment.kind is MomentKind.BATTLE_ENDED:
            fallen, self._fallen, self._in_battle = self._fallen, [], False
            return _outcome(fallen, sides)
        if moment.kind is not MomentKind.BATTLE_STARTED or moment.place is None:
            return None
        self._in_battle = True
        where = self._where(moment.place, now, sides)
        ours, theirs = (
            count_of((u.type for u in side), most=2) for side in in_contact(now.snapshot)
        )
        if "nothing" not in (ours, theirs):
            return Beat.BATTLE, {"ours": ours, "theirs": theirs, "where": where}
        fallen_units = count_of(each.type for each in self._fallen)
        return (Beat.BLOODSHED, {"fallen": fallen_units, "where": where}) if self._fallen else None

    def _where(self, place: Point, now: Situation, sides: Sides) -> str:
        ours = [hall.pos for hall in now.snapshot.ours(Category.TOWNHALL)] or [self._map.start]
        theirs = [hall.pos for hall in now.intel.theirs(Category.TOWNHALL)]
        to_us = min(map(place.distance, ours))
        to_them = min(map(place.distance, theirs or self._map.enemy_starts), default=to_us)
        near, far = sorted((to_us, to_them))
        nearer = sides.name(ours=to_us < to_them)
        if near < AT_HOME:
            return f"at {nearer}'s base"
        return f"on {nearer}'s side of the map" if far > 1.5 * near else "in the middle of the map"


def _of_news(moment: Moment, now: Situation, sides: Sides) -> Call | None:
    state, intel = now.snapshot, now.intel
    ours, theirs = sides.about(ours=True), sides.about(ours=False)
    subject = UNITS[moment.subject or "UNKNOWN"]
    thing = {"thing": several(1, subject)}
    attackers = [unit.type for unit in state.enemy if unit.tag in intel.intruders]
    halls = [hall.pos for hall in intel.theirs(Category.TOWNHALL)]
    nth = "new" if state.knows(Unknowable.VISION) else _nth(halls)  # Fog may hide earlier ones.
    read = {"build": intel.read.title, "confidence": f"{intel.read.confidence:.0%}"}
    workers = _workers_lost(now, ours=True)
    supply = f"{state.supply_used:.0f}/{state.supply_cap}"
    # The game may have moved on since the moment, so each is called only while it is still true.
    calls: dict[str, tuple[object, Beat, dict[str, object]]] = {
        MomentKind.FIRST_CONTACT: (True, Beat.CONTACT, {**thing}),
        MomentKind.BASE_UNDER_ATTACK: (
            attackers,
            Beat.RAID,
            {"attackers": count_of(attackers)},
        ),
        MomentKind.BUILDING_LOST: (True, Beat.BUILDING_LOST, ours | thing),
        MomentKind.SCOUT_LOST: (True, Beat.SCOUT_LOST, {"unit": subject.title}),
        MomentKind.SUPPLY_BLOCK: (state.supply_blocked, Beat.SUPPLY_BLOCK, {"supply": supply}),
        MomentKind.UNSPENT_BANK: (True, Beat.BANK, {"minerals": f"{state.minerals:,}"}),
        MomentKind.WORKERS_LOST: (workers > 1, Beat.WORKERS_LOST, ours | {"number": workers}),
        MomentKind.ENEMY_TECH_SEEN: (True, Beat.TECH, theirs | thing),
        MomentKind.ENEMY_EXPANSION: (True, Beat.EXPANSION, theirs | {"nth": nth}),
        MomentKind.OPPONENT_READ: (intel.read.confident, Beat.READ, {**read}),
        MomentKind.ARMY_SHIFT: (True, Beat.ARMY_SHIFT, {"units": plural(subject)}),
    }
    if moment.kind not in calls:
        return None
    holds, beat, facts = calls[moment.kind]
    return (beat, facts) if holds else None


def _outcome(fallen: list[Casualty], sides: Sides) -> Call | None:
    if value(fallen) < BATTLE_VALUE:
        return None
    ours, theirs = [e for e in fallen if e.ours], [e for e in fallen if not e.ours]
    lighter, heavier = sorted((ours, theirs), key=value)
    if value(heavier) < CLEAR_WIN * value(lighter):
        return Beat.BATTLE_EVEN, {"killed": f"{value(theirs):,}", "lost": f"{value(ours):,}"}
    return Beat.BATTLE_WON, sides.ranked(we_won=lighter is ours) | {
        "killed": f"{value(heavier):,}",
        "lost": f"{value(lighter):,}" if lighter else "nothing",
        "fallen": count_of(each.type for each in heavier),
    }


def _lately(now: Situation, *, ours: bool, seconds: float) -> list[Casualty]:
    since = now.loop - loops(seconds)
    return [each for each in now.intel.casualties if each.ours is ours and each.loop > since]


def _workers_lost(now: Situation, *, ours: bool) -> int:
    return sum(e.type.category is Category.WORKER for e in _lately(now, ours=ours, seconds=20))


def _nth(halls: list[Point]) -> str:
    """A second town hall inside a base is no base of its own."""
    bases = sum(all(a.distance(b) > SAME_BASE for b in halls[:i]) for i, a in enumerate(halls))
    return ORDINALS[bases - 1] if 1 < bases <= len(ORDINALS) else "new"
