"""Turns the build, the threats and the standing advice into one plan."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from msgspec.structs import replace

from actors.analysis.bases import BASE_RADIUS
from actors.config.folder import PACKAGED
from actors.config.yaml_file import read_yaml
from actors.plugins.standing import StandingAdvice
from actors.plugins.strategy.threats import SAFE_ODDS, Threats, beaten, counter_mix
from protocol.advice import Directive, Expansion, Stance
from protocol.catalogue import MADE_WITH, UNITS, Category, missing_for
from protocol.clock import loops, seconds
from protocol.game import GameStarted
from protocol.geometry import is_near
from protocol.plan import Goal, Plan
from protocol.playbook import Style
from protocol.snapshot import Snapshot
from protocol.strategy import DEFAULT_STRATEGY, MADE_AS, StrategyFile
from protocol.tick import Turn

PLAN_LASTS = loops(2)  # Unless there is news.
ADVISED_SHARE = 0.6
COUNTER_SHARE = 0.2  # For the units that the playbook names, where the tech for them stands.
MAXED_OUT = 188
WORN_DOWN = 0.3  # An attack ends at this share of the army that began it.
REST_AFTER_ATTACK = loops(30)
RUSH_GUARD = 14  # The supply of army that it takes to think of anything else.
# An early attack that failed leaves its maker open for a while.
COUNTER_ARMY, COUNTER_ODDS, COUNTER_UNTIL = 24, 1.8, loops(420)
FULL_BASE = 22
PRESSED_BASE = 17
WORKERS_A_GATEWAY = 8
SPARE_WORKERS = 6  # Made ahead, for the next base.
SPARE_MINERALS = 500
SPARE_GAS = 200
GATEWAYS_A_BASE = 4
UPGRADES_FROM = 100  # The supply at which the playbook may add research to the build.
GUARD_AGAINST = {Style.GREEDY: 0.6, Style.PRESSURE: 1.2}


class Strategy:
    def __init__(self, start: GameStarted) -> None:
        self._follow(_default())  # Until a turn brings another.
        self._standing = StandingAdvice(start)
        self._threats = Threats(start.map)
        self._peak_supply = 0.0
        self._attacking = False
        self._rested_at = 0
        self._set_out_with = 0.0
        self._plan = Plan()
        self._planned_at = 0
        self._planned_for: object = None

    def play(self, turn: Turn) -> Plan:
        if turn.strategy and turn.strategy is not self._build:
            self._follow(turn.strategy)
        snapshot, intel = turn.snapshot, turn.intel
        rulings = self._standing.rule(turn)
        directive = self._standing.directive
        news = (
            *(self._build, directive, snapshot.supply_used),
            *(intel.read, len(intel.first_seen), len(intel.intruders)),
        )
        is_recent = 0 < snapshot.loop - self._planned_at < PLAN_LASTS
        if rulings or snapshot.dead or news != self._planned_for or not is_recent:
            self._plan = self._make_plan(turn, directive)
            self._planned_at, self._planned_for = snapshot.loop, news
        return replace(self._plan, rulings=rulings)

    def _make_plan(self, turn: Turn, directive: Directive) -> Plan:
        snapshot = turn.snapshot
        self._threats.read(turn)
        self._peak_supply = max(self._peak_supply, snapshot.supply_used)
        army = snapshot.army_supply
        own_stance = self._stance(turn, army)
        started, tech = snapshot.started(), frozenset(snapshot.tech())
        urgent = (*self._advised(directive), *self._threats.answers(turn.intel))
        goals = self._goals(turn, started)
        if pressed := self._under_pressure(army):
            goals = self._arming(goals, snapshot, tech)
        if directive.expand is Expansion.HOLD:
            goals = (goal for goal in goals if goal.name != "NEXUS" or goal.number == 1)
        placed = _placed(snapshot, started)
        counters = [n for n in _counter(turn).units if not _needs(MADE_AS.get(n, n), tech)]
        mix = counter_mix(self._build, turn.intel, charge=started["CHARGE"] > 0)
        mix = _favouring(counters, mix, COUNTER_SHARE)
        return Plan(
            name=self._name(),
            stance=directive.stance or own_stance,
            committed=directive.stance is Stance.ATTACK,
            urgent=_outstanding(urgent, placed, tech),
            workers=self._workers(started, pressed=pressed)
            if directive.workers is None
            else directive.workers,
            goals=_outstanding(goals, placed, tech),
            mix=_favouring(directive.units, mix, ADVISED_SHARE),
            army_first=pressed or army < self._guard(turn),
            advised=directive,
        )

    def _follow(self, build: StrategyFile) -> None:
        self._build = build
        self._steps = tuple(
            (step.supply, Goal(MADE_AS.get(step.name, step.name), step.number))
            for step in build.steps
        )

    def _name(self) -> str:
        phases = self._build.phases
        reached = (phase for phase, supply in phases.items() if supply <= self._peak_supply)
        return f"{self._build.name}: {max(reached, key=phases.__getitem__, default='opening')}"

    def _stance(self, turn: Turn, army: float) -> Stance:
        build, odds, now = self._build, self._threats.odds, turn.snapshot.loop
        maxed = turn.snapshot.supply_used >= MAXED_OUT
        finishing = beaten(turn.intel) and odds >= build.attack_odds and army > 0
        if self._attacking:
            failing = odds < build.retreat_odds or army < self._set_out_with * WORN_DOWN
            self._attacking = maxed or finishing or not failing
            self._rested_at = now + REST_AFTER_ATTACK
        elif now >= self._rested_at:
            ready = army >= build.attack_supply and odds >= build.attack_odds
            avenging = self._threats.repelled and army >= COUNTER_ARMY and odds >= COUNTER_ODDS
            self._attacking = maxed or finishing or ready or (avenging and now < COUNTER_UNTIL)
            self._set_out_with = army
        if self._attacking:
            return Stance.ATTACK
        return Stance.DEFEND if odds < build.retreat_odds else Stance.HOLD

    def _guard(self, turn: Turn) -> float:
        """The army to have by now. Less will do against an opponent who is building none."""
        now, read = seconds(turn.snapshot.loop), turn.intel.read
        due = max((army for second, army in self._build.guard.items() if second <= now), default=0)
        return due * GUARD_AGAINST.get(read.style, 1) if read.confident else due

    def _under_pressure(self, army: float) -> bool:
        """Whether anything that does not help in the next fight must wait."""
        threats = self._threats
        exposed = threats.rushed and (army < RUSH_GUARD or threats.odds < SAFE_ODDS)
        return threats.invaded or exposed or threats.outmatched

    def _arming(
        self, goals: Iterable[Goal], snapshot: Snapshot, tech: frozenset[str]
    ) -> Iterator[Goal]:
        yield Goal("NEXUS")
        yield Goal("SHIELDBATTERY", 1 + (snapshot.workers > FULL_BASE))
        yield Goal("GATEWAY", round(snapshot.workers / WORKERS_A_GATEWAY))
        rich = snapshot.minerals > SPARE_MINERALS / 2
        mined_out = _short_of_fields(snapshot) and not self._threats.invaded
        for goal in goals:
            if goal.name == "NEXUS":
                if mined_out and snapshot.workers > 2 * FULL_BASE:
                    yield goal
            elif rich or (_arms(goal.name) and not _needs(goal.name, tech)):
                yield goal

    def _workers(self, started: Counter[str], *, pressed: bool) -> int:
        if pressed:
            return min(self._build.workers, PRESSED_BASE * min(2, started["NEXUS"]) + 4)
        return min(self._build.workers, started["NEXUS"] * FULL_BASE + SPARE_WORKERS)

    def _advised(self, directive: Directive) -> Iterator[Goal]:
        if directive.build == "WARPGATE":
            yield Goal("WARPGATERESEARCH")
        if directive.build:
            yield Goal(MADE_AS.get(directive.build, directive.build), self._standing.structures)
        if directive.upgrade:
            yield Goal(directive.upgrade)
        if directive.expand is Expansion.NOW:
            yield Goal("NEXUS", self._standing.townhalls)
        for name in directive.units:
            yield Goal(MADE_AS.get(name, name))  # The first of each brings its tech with it.

    def _goals(self, turn: Turn, started: Counter[str]) -> Iterator[Goal]:
        snapshot, counter = turn.snapshot, _counter(turn)
        yield Goal("NEXUS")
        if counter.build and UNITS[counter.build].category is Category.DEFENCE:
            yield Goal(counter.build)
        gas_to_spare = snapshot.gas > SPARE_GAS + snapshot.minerals
        for supply, goal in self._steps:
            if supply <= snapshot.supply_used and not (gas_to_spare and goal.name == "ASSIMILATOR"):
                yield goal
        if counter.upgrade and snapshot.supply_used >= UPGRADES_FROM:
            yield Goal(counter.upgrade)
        halls = snapshot.ours(Category.TOWNHALL)
        rich = snapshot.minerals > SPARE_MINERALS
        if rich and started["GATEWAY"] < GATEWAYS_A_BASE * len(halls):
            yield Goal("GATEWAY", started["GATEWAY"] + 1)
        if all(hall.ready for hall in halls) and _short_of_fields(snapshot):
            yield Goal("NEXUS", len(halls) + 1)
        if snapshot.minerals > SPARE_MINERALS + snapshot.gas:
            yield Goal("ASSIMILATOR", 2 * sum(hall.ready for hall in halls))


def _short_of_fields(snapshot: Snapshot) -> bool:
    """Whether there are more workers than our bases have work for, as they mine out."""
    halls = [hall.pos for hall in snapshot.ours(Category.TOWNHALL)]
    work = sum(
        3 if each.geyser else 2
        for each in snapshot.resources
        if each.remaining and is_near(each.pos, halls, BASE_RADIUS)
    )
    return bool(snapshot.resources) and snapshot.workers >= work + SPARE_WORKERS


def _arms(name: str) -> bool:
    """Research in a structure that stands is cheap for what it brings. New tech is not."""
    if name in UNITS:
        return name in ("CYBERNETICSCORE", "ASSIMILATOR") or UNITS[name].category is Category.ARMY
    return "LEVEL" not in name


@cache
def _default() -> StrategyFile:
    return read_yaml(PACKAGED / "strategies" / f"{DEFAULT_STRATEGY}.yaml", StrategyFile)


def _counter(turn: Turn) -> Directive:
    read = turn.intel.read
    return read.counter if read.confident else Directive()


def _placed(snapshot: Snapshot, started: Counter[str]) -> Counter[str]:
    """A structure that is only ordered does not count, or its builder would turn back."""
    placed = started.copy()
    for builder in snapshot.ours(Category.WORKER):
        for order in builder.orders:
            if order.ability in MADE_WITH:
                placed[MADE_WITH[order.ability]] -= 1
    return placed


def _outstanding(
    goals: Iterable[Goal], placed: Counter[str], tech: frozenset[str]
) -> tuple[Goal, ...]:
    """The goals that are not met, each after whatever it needs first."""
    unmet = (goal for goal in goals if placed.get(goal.name, 0) < goal.number)
    return tuple(dict.fromkeys(step for goal in unmet for step in (*_needs(goal.name, tech), goal)))


@lru_cache(maxsize=512)
def _needs(name: str, tech: frozenset[str]) -> tuple[Goal, ...]:
    unpowered = "PYLON" not in tech and name not in ("NEXUS", "ASSIMILATOR")
    return tuple(map(Goal, ("PYLON",) * unpowered + missing_for(name, tech)))


def _favouring(units: Iterable[str], mix: dict[str, float], share: float) -> dict[str, float]:
    fighters = [name for name in units if UNITS[name].category is Category.ARMY]
    favoured: dict[str, float] = {}
    for name, part in (
        *((name, part * (1 - share * bool(fighters))) for name, part in mix.items()),
        *((name, share / len(fighters)) for name in fighters),
    ):
        name = MADE_AS.get(name, name)
        favoured[name] = favoured.get(name, 0) + part
    return favoured
