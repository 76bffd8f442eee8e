"""Turns the build, the threats and the standing advice into one plan."""

from collections import Counter
from collections.abc import Iterable, Iterator

from actors.plugins.standing import BASE_RADIUS, StandingAdvice
from actors.plugins.strategy.build import GATEWAY_ROBO, Build
from actors.plugins.strategy.threats import Threats, beaten, counter_mix
from protocol.advice import Directive, Expansion, Stance
from protocol.catalogue import UNITS, Category, missing_for
from protocol.clock import loops, seconds
from protocol.game import GameStarted
from protocol.plan import Goal, Plan
from protocol.snapshot import Snapshot
from protocol.tick import Turn

FAVOURED_SHARE = 0.6
MAXED_OUT = 188
WORN_DOWN = 0.3  # An attack ends at this share of the usual army.
REST_AFTER_ATTACK = loops(30)
FULL_BASE = 22
SPARE_WORKERS = 6  # Made ahead, for the next base.
SPARE_MINERALS = 500
GATEWAYS_A_BASE = 4
# Nothing makes these directly: two templar merge, and gateways turn by themselves.
MADE_AS = {"ARCHON": "HIGHTEMPLAR", "WARPGATE": "GATEWAY"}


class Strategy:
    def __init__(self, start: GameStarted, build: Build = GATEWAY_ROBO) -> None:
        self._build = build
        self._standing = StandingAdvice(start)
        self._threats = Threats()
        self._peak_supply = 0.0
        self._attacking = False
        self._rested_at = 0

    def play(self, turn: Turn) -> Plan:
        snapshot = turn.snapshot
        rulings = self._standing.rule(turn)
        directive = self._standing.directive
        self._threats.read(turn)
        self._peak_supply = max(self._peak_supply, snapshot.supply_used)
        army = sum(unit.type.supply for unit in snapshot.ours(Category.ARMY))
        own_stance = self._stance(turn, army)
        started, tech = snapshot.started(), snapshot.tech()
        urgent = (*self._advised(directive), *self._threats.answers(turn.intel))
        goals = self._goals(snapshot, started)
        if self._stays_home(directive, army, snapshot):
            goals = (goal for goal in goals if goal.name != "NEXUS" or goal.number == 1)
        return Plan(
            name=self._name(),
            stance=directive.stance or own_stance,
            rulings=rulings,
            committed=directive.stance is Stance.ATTACK,
            urgent=_outstanding(urgent, started, tech),
            workers=self._workers(started) if directive.workers is None else directive.workers,
            goals=_outstanding(goals, started, tech),
            mix=_favouring(directive.units, counter_mix(self._build, turn.intel)),
            army_first=self._in_danger() or army < self._guard(snapshot),
        )

    def _name(self) -> str:
        reached = [phase for phase in self._build.phases if phase.supply <= self._peak_supply]
        return f"{self._build.name}: {reached[-1].name}"

    def _stance(self, turn: Turn, army: float) -> Stance:
        build, odds, now = self._build, self._threats.odds, turn.snapshot.loop
        maxed = turn.snapshot.supply_used >= MAXED_OUT
        finishing = beaten(turn.intel) and odds >= build.attack_odds and army > 0
        if self._attacking:
            failing = odds < build.retreat_odds or army < build.attack_supply * WORN_DOWN
            self._attacking = maxed or finishing or not failing
            self._rested_at = now + REST_AFTER_ATTACK
        elif now >= self._rested_at:
            ready = army >= build.attack_supply and odds >= build.attack_odds
            self._attacking = maxed or finishing or ready
        if self._attacking:
            return Stance.ATTACK
        return Stance.DEFEND if odds < build.retreat_odds else Stance.HOLD

    def _in_danger(self) -> bool:
        return self._threats.invaded or self._threats.rushed or self._threats.odds < 1

    def _guard(self, snapshot: Snapshot) -> int:
        due = [supply for second, supply in self._build.guard if second <= seconds(snapshot.loop)]
        return max(due, default=0)

    def _stays_home(self, directive: Directive, army: float, snapshot: Snapshot) -> bool:
        threats = self._threats
        exposed = threats.rushed and (army < self._guard(snapshot) + 4 or threats.odds < 1)
        return directive.expand is Expansion.HOLD or threats.invaded or exposed

    def _workers(self, started: Counter[str]) -> int:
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

    def _goals(self, snapshot: Snapshot, started: Counter[str]) -> Iterator[Goal]:
        yield Goal("NEXUS")
        for step in self._build.steps:
            if step.supply <= snapshot.supply_used:
                yield Goal(step.name, step.number)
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
        if each.remaining and any(each.pos.distance(hall) < BASE_RADIUS for hall in halls)
    )
    return bool(snapshot.resources) and snapshot.workers >= work + SPARE_WORKERS


def _outstanding(goals: Iterable[Goal], started: Counter[str], tech: set[str]) -> tuple[Goal, ...]:
    """The goals that are not finished with, each after whatever it needs first."""
    steps = []
    for goal in goals:
        # A structure that is only ordered stays in the plan, or its builder would turn back.
        if started[goal.name] < goal.number or _is_structure(goal.name):
            needs = missing_for(goal.name, tech)
            if "PYLON" not in tech and goal.name not in ("NEXUS", "ASSIMILATOR"):
                needs = ("PYLON", *needs)
            steps += [*map(Goal, needs), goal]
    return tuple(dict.fromkeys(steps))


def _is_structure(name: str) -> bool:
    return name in UNITS and UNITS[name].is_structure


def _favouring(units: tuple[str, ...], mix: dict[str, float]) -> dict[str, float]:
    fighters = [MADE_AS.get(name, name) for name in units if UNITS[name].category is Category.ARMY]
    if not fighters:
        return mix
    favoured = {name: share * (1 - FAVOURED_SHARE) for name, share in mix.items()}
    for name in fighters:
        favoured[name] = favoured.get(name, 0) + FAVOURED_SHARE / len(fighters)
    return favoured
