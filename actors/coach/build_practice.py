"""Coaching a build: which step to call now, and which of the usual advice it leaves room for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from actors.coach.agenda import PAUSE_BETWEEN_LINES
from actors.coach.needs import Need, order_for
from actors.coach.position import Position
from actors.coach.progress import Progress, Tracker
from protocol.builds import LONGEST_BUILD, Build, BuildStep, beyond_the_start
from protocol.catalogue import PRODUCTS, UNITS, Category, missing_for
from protocol.clock import loops
from protocol.coaching import CountDelta, Outcome, Resolution, Topic, Urgency
from protocol.facts import Estimate, Sentence, Side, say

LEAD = loops(5)
SAVING_S = 8  # A step is not called until it can be paid for this soon,
LONGEST_SAVING = loops(20)  # unless the money is plainly going elsewhere.
BETWEEN_CALLS = loops(2)
CHASE_AFTER = loops(15)  # Each step is chased once.
LET_GO_AFTER = loops(50)
STALLED_AFTER = loops(90)
# Whatever the build says, these are worth hearing.
SAFETY = {Topic.DEFEND, Topic.RETREAT, Topic.DETECTION, Topic.ANTI_AIR, Topic.SCOUT}
WORKERS = {(name,) for name, unit in UNITS.items() if unit.category is Category.WORKER}
TECH_LABS = {name for name in UNITS if name.endswith("TECHLAB")}


@dataclass
class Pending:
    step: BuildStep
    possible: int | None = None  # Since when only money has been lacking.
    called: int | None = None
    chased: bool = False
    prepared: bool = False  # Whether something that it needs has been called for.


class BuildPractice:
    """Show it each position. It is over once every step is started or has been let go."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._pending = [Pending(step) for step in build.steps]
        self._tracker = Tracker()
        self._started: Counter[str] = Counter()
        self._placed: Counter[str] = Counter()  # A worker on its way may yet be sent elsewhere.
        self._last_call = -PAUSE_BETWEEN_LINES
        self._last_progress = 0
        self._most_supply = 0.0

    @property
    def is_over(self) -> bool:
        return not self._pending

    def farewell(self) -> str:
        left = sum(_lacking(step, self._placed) > 0 for step in self._build.steps)
        lead = "That is as far as the build goes" if left else "That is the whole build"
        return f"{lead}. From here you get the usual advice."

    def see(self, position: Position, usual: Sequence[Need]) -> Need | None:
        """The call to make now. In a crisis the build waits, and nothing in it grows late."""
        loop = position.loop
        in_crisis = position.fight_at_home or any(need.urgency is Urgency.CRISIS for need in usual)
        if not self._most_supply:
            self._begin(position)
        progress = self._tracker.see(position.state)
        self._started, self._placed = beyond_the_start(progress.starts), placed(progress)
        if in_crisis:
            self._last_progress = loop
            for each in self._pending:
                each.called = each.called and loop
        self._settle(position)
        if in_crisis or loop < self._last_call + BETWEEN_CALLS:
            return None
        if need := self._chase(position) or self._call(position):
            self._last_call = self._last_progress = loop
        return need

    def permits(self, need: Need, position: Position) -> bool:
        """Whether a piece of the usual advice fits in with the build."""
        if need.urgency is Urgency.CRISIS or need.topic in SAFETY:
            return True
        if position.loop < self._last_call + PAUSE_BETWEEN_LINES:
            return False
        asked = need.predicate.products[0] if isinstance(need.predicate, CountDelta) else ""
        to_come = [each for each in self._pending if asked in each.step.kinds]
        match need.topic:
            case Topic.SUPPLY:  # A build may run to its cap on purpose, but not sit there.
                return not to_come or (position.state.supply_blocked and not to_come[0].called)
            case Topic.WORKERS:  # It may also stop making them.
                wanted = [each.step.supply for each in self._pending if each.step.supply]
                return not wanted or wanted[0] > position.state.supply_used + 1
            case Topic.MACRO:
                return asked not in PRODUCTS or not PRODUCTS[asked].minerals
            case Topic.SPEND:
                return not to_come and any(asked in step.kinds for step in self._build.steps)
        return False

    def ended(self, resolution: Resolution) -> None:
        """A step that the player says no to is let go."""
        asked = resolution.command.predicate
        if resolution.outcome is Outcome.DECLINED and isinstance(asked, CountDelta):
            self._pending = [
                each
                for each in self._pending
                if each.called is None or each.step.kinds != asked.products
            ]

    def _begin(self, position: Position) -> None:
        """A coach that was restarted begins in the middle of a game."""
        self._last_progress = position.loop
        if position.loop < LEAD:
            self._build = self._build.starting_with(position.state.workers)
            self._pending = [Pending(step) for step in self._build.steps]

    def _settle(self, position: Position) -> None:
        loop, supply, before = position.loop, position.state.supply_used, len(self._pending)
        self._pending = [
            each
            for each in self._pending
            if _lacking(each.step, self._placed)
            and (each.called is None or loop < each.called + LET_GO_AFTER)
        ]
        waits = any(not _is_due(each.step, position) for each in self._pending[:1])
        on_its_way = waits and (self._pending[0].step.loop or supply > self._most_supply)
        if on_its_way or len(self._pending) < before:
            self._last_progress = loop
        self._most_supply = max(self._most_supply, supply)
        if loop > min(LONGEST_BUILD, self._last_progress + STALLED_AFTER):
            self._pending = []

    def _call(self, position: Position) -> Need | None:
        """Steps keep their order, but one that waits for tech holds up none with a time."""
        unanswered = passed = 0
        for each in self._pending:
            step = each.step
            if not _lacking(step, self._started):
                continue
            if each.called is not None:
                unanswered += not each.chased
                continue
            is_placed = step.loop is not None or step.supply or step.cue
            must_wait = unanswered > (step.loop is not None) or (passed and not is_placed)
            if must_wait or not _is_due(step, position):
                break
            if missing := self._missing(step, position):
                passed += 1
                if need := self._prepare(each, missing[0], position):
                    return need
                continue
            each.possible = each.possible or position.loop
            has_waited = position.loop >= each.possible + LONGEST_SAVING
            if not (has_waited or position.affordable(step.kinds[0], within_s=SAVING_S)):
                break
            each.called = position.loop
            return self._need(step, _when(step, position))
        return None

    def _chase(self, position: Position) -> Need | None:
        for each in self._pending:
            step = each.step
            if each.called is None or each.chased or position.loop < each.called + CHASE_AFTER:
                continue
            too_soon = step.loop is None and (step.supply or 0) > position.state.supply_used
            is_owed = _lacking(step, self._started) and not too_soon
            if is_owed and position.affordable(step.kinds[0]):
                each.chased = True
                return self._need(step, say("It is late."))
        return None

    def _prepare(self, waiting: Pending, name: str, position: Position) -> Need | None:
        """A build may leave out something that one of its steps needs."""
        is_listed = any(name in step.kinds for step in self._build.steps)
        if waiting.prepared or is_listed or position.coming[name] or name not in PRODUCTS:
            return None
        waiting.prepared = True
        why = say("The build needs it for {step}.", step=waiting.step.called)
        return Need(Topic.BUILD, order_for(name), why, CountDelta((name,)))

    def _missing(self, step: BuildStep, position: Position) -> tuple[str, ...]:
        """What it waits for that will not be ready within the lead."""
        finishing = [
            unit.type.base
            for unit in position.state.real
            if (1 - unit.progress) * position.start.figures(unit.type.base).build_loops <= LEAD
        ]
        tech = position.tech.union(finishing)
        if tech & TECH_LABS:  # Builds swap them.
            tech |= TECH_LABS
        if step.after is not None:
            cue = self._build.steps[step.after]
            ready = beyond_the_start(Counter(finishing) + Counter(position.state.upgrades))
            if sum(ready[kind] for kind in cue.kinds) <= cue.total - cue.count:
                return cue.kinds
        return min((missing_for(kind, tech) for kind in step.kinds), key=len)

    def _need(self, step: BuildStep, why: Sentence) -> Need:
        number, first = min(step.count, _lacking(step, self._started)), PRODUCTS[step.kinds[0]]
        order = order_for(first.name, number).replace(first.title, step.name)
        return Need(Topic.BUILD, order, why, CountDelta(step.kinds, number))


def placed(progress: Progress) -> Counter[str]:
    """All that has been started since the game began, a structure from when it is on the map."""
    ordered = progress.snapshot.ordered
    walking = {kind: ordered[kind] for kind in ordered if PRODUCTS[kind].made_by in WORKERS}
    return beyond_the_start(progress.starts) - Counter(walking)


def _lacking(step: BuildStep, started: Counter[str]) -> int:
    return max(0, step.total - sum(started[kind] for kind in step.kinds))


def _is_due(step: BuildStep, position: Position) -> bool:
    """A step with a time goes by that, since supply may stand still for long."""
    if step.loop is not None:
        return position.loop >= step.loop - LEAD
    return position.state.supply_used >= (step.supply or 0) - 1


def _when(step: BuildStep, position: Position) -> Sentence:
    planned = Estimate(Side.US, step.loop or position.loop, "the build's supply", step.supply or 0)
    parts = ["{planned} supply" if step.supply else "", "{planned.time}" if step.loop else ""]
    if when := ", ".join(filter(None, parts)):
        return say(f"Due at {when}.", planned=planned)
    return say("It is next.")
