"""The overview between events: the phase, who leads in the fighting, and one detail."""

from collections import Counter
from collections.abc import Iterator

from actors.analysis.measures import value
from actors.commentary.cues import Cue, Sides
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.moments import Moment, MomentKind, Phase
from protocol.snapshot import Unknowable
from protocol.tick import Situation
from protocol.wording import count_of

EVERY = loops(45)
REAL_FIGHTING = 500  # In losses of both sides together.
CLEAR_LEAD = 0.15  # Of those losses.


class Narrator:
    def __init__(self) -> None:
        self._next = EVERY
        self._phase = self._phase_told = Phase.OPENING
        self._battles = 0
        self._losses_told = 0.0
        self._we_led: bool | None = None
        self._told: Counter[str] = Counter()

    def note(self, moment: Moment) -> None:
        self._phase = moment.phase
        self._battles += moment.kind is MomentKind.BATTLE_STARTED

    def cue(self, now: Situation, sides: Sides) -> Cue | None:
        if now.loop < self._next:
            return None
        self._next = now.loop + EVERY
        score = now.snapshot.score
        losses, margin = score.killed + score.lost, score.killed - score.lost
        facts = {
            "phase": self._phase.replace("_", " "),
            "story": self._story(losses),
            "detail": self._detail(now, sides),
            "leader": sides.name(ours=margin > 0),
            "trailer": sides.name(ours=margin <= 0),
            "margin": f"{abs(margin):,.0f}",
        }
        beat = self._beat(losses, margin)
        self._phase_told, self._losses_told = self._phase, losses
        return Cue(beat, now.loop, facts)

    def _beat(self, losses: float, margin: float) -> Beat:
        if self._phase is not self._phase_told:
            return Beat.NEW_PHASE
        if losses < REAL_FIGHTING:
            return Beat.CALM
        if abs(margin) < CLEAR_LEAD * losses:
            return Beat.LEVEL
        led, self._we_led = self._we_led, margin > 0
        return Beat.LEAD if led in (None, self._we_led) else Beat.SWING

    def _story(self, losses: float) -> str:
        if (lately := losses - self._losses_told) >= REAL_FIGHTING:
            return f"The last stretch cost the two sides {lately:,.0f} in resources."
        if not self._battles:
            return "There has been no real battle yet."
        battles = "one battle" if self._battles == 1 else f"{self._battles} battles"
        return f"We have seen {battles} so far."

    def _detail(self, now: Situation, sides: Sides) -> str:
        """Whichever has been told least."""
        topic, text = min(_details(now, sides), key=lambda each: self._told[each[0]])
        self._told[topic] = max(self._told.values(), default=0) + 1
        return text


def _details(now: Situation, sides: Sides) -> Iterator[tuple[str, str]]:
    state, (home, away) = now.snapshot, sides
    fog = state.knows(Unknowable.VISION)
    has = f"{away} has shown" if fog else f"{away} has"
    ours, theirs = state.ours(Category.ARMY), now.intel.theirs(Category.ARMY)
    halls, their_halls = state.ours(Category.TOWNHALL), now.intel.theirs(Category.TOWNHALL)

    if ours and theirs:
        mine, others = (count_of((each.type for each in side), most=2) for side in (ours, theirs))
        yield "armies", f"{home} fields {mine}; {has} {others}."
        yield "value", f"{home}'s army is worth {value(ours):,}, and {has} {value(theirs):,}."
    elif ours:
        yield "armies", f"{home} fields {count_of(each.type for each in ours)}."
    elif theirs:
        yield "armies", f"{home} has no army, and {has} {count_of(e.type for e in theirs)}."
    if fog:
        yield "workers", f"{home} has {state.workers} workers and {_town_halls(len(halls))}."
    else:
        workers = len(now.intel.theirs(Category.WORKER))
        yield "workers", f"{home} has {state.workers} workers to about {workers} for {away}."
    if their_halls and len(halls) + len(their_halls) > 2:
        yield "bases", f"{home} has {_town_halls(len(halls))}, and {has} {len(their_halls)}."
    if income := state.score.mineral_income:
        gas = f" and {state.score.gas_income:,.0f} gas" if state.score.gas_income else ""
        yield "income", f"{home} is mining {income:,.0f} minerals{gas} a minute."
    if rising := [
        u.type for u in state.own if u.type.is_structure and u.type.value and not u.ready
    ]:
        yield "building", f"{home} is building {count_of(rising)}."
    yield "supply", f"{home} is at {state.supply_used:.0f} supply of {state.supply_cap}."


def _town_halls(number: int) -> str:
    return "one town hall" if number == 1 else f"{number} town halls"
