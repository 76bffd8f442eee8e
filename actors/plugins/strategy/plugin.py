"""Turns the build, the threats and the standing advice into one plan."""

from functools import cache

from msgspec.structs import replace

from actors.plugins.behaviour import Behaviour, Behaviours, sits_out
from actors.plugins.races import RACES
from actors.plugins.standing import StandingAdvice
from actors.plugins.strategy import growth, safety
from actors.plugins.strategy.army_mix import ArmyMix, favouring
from actors.plugins.strategy.draft import Draft
from actors.plugins.strategy.research import Research
from actors.plugins.strategy.schema import default_strategy
from actors.plugins.strategy.stance import ChooseStance
from actors.plugins.strategy.threats import Threats
from protocol.advice import Directive, Expansion, Stance
from protocol.clock import loops
from protocol.game import GameStarted
from protocol.plan import Goal, Plan
from protocol.strategy import MADE_AS
from protocol.tick import Turn

PLAN_LASTS = loops(2)  # Unless there is news.
ADVISED_SHARE = 0.6

_default = cache(default_strategy)


class Strategy:
    behaviours: dict[str, type[Behaviour[Draft]]] = {
        "stance": ChooseStance,
        "army_mix": ArmyMix,
        "detection": safety.Detection,
        "anti_air": safety.AntiAir,
        "hunters": safety.Hunters,
        "build_order": growth.BuildOrder,
        "expanding": growth.Expanding,
        "add_ons": growth.AddOns,
        "research": Research,
        "production": growth.MoreProduction,
        "defence": safety.Defence,
        "workers": growth.Workers,
    }

    def __init__(self, start: GameStarted) -> None:
        self._data = RACES[start.race]
        self._build = _default(start.race)  # Until a turn brings another.
        self._behaviours = Behaviours(self.behaviours, start)
        self._standing = StandingAdvice(start)
        self._threats = Threats(start.map)
        self._peak_supply = 0.0
        self._plan = Plan()
        self._planned_at = 0
        self._planned_for: object = None

    def play(self, turn: Turn) -> Plan:
        if turn.strategy and turn.strategy.race is self._build.race:
            self._build = turn.strategy
        snapshot, intel = turn.snapshot, turn.intel
        rulings = self._standing.rule(turn)
        directive = self._standing.directive
        news = (
            *(self._build, directive, snapshot.supply_used),
            *(intel.read, len(intel.first_seen), len(intel.intruders)),
        )
        is_recent = 0 < snapshot.loop - self._planned_at < PLAN_LASTS
        is_due = snapshot.dead or news != self._planned_for or not is_recent
        if rulings or (is_due and not sits_out(snapshot, self._planned_at, on_odd_ticks=False)):
            self._plan = self._make_plan(turn, directive)
            self._planned_at, self._planned_for = snapshot.loop, news
        return replace(self._plan, rulings=rulings)

    def _make_plan(self, turn: Turn, directive: Directive) -> Plan:
        self._threats.read(turn)
        self._peak_supply = max(self._peak_supply, turn.snapshot.supply_used)
        draft = Draft(turn, self._build, self._threats, self._data)
        self._behaviours.act(draft, turn.snapshot.loop)
        agreed = self._agreed(directive, draft)
        self._obey(directive, draft)
        return Plan(
            name=self._name(),
            stance=draft.stance,
            committed=directive.stance is Stance.ATTACK,
            urgent=draft.outstanding(draft.urgent),
            workers=draft.workers,
            goals=draft.outstanding(draft.goals),
            mix=draft.mix,
            army_first=draft.army_first,
            advised=directive,
            agreed=agreed,
        )

    def _agreed(self, directive: Directive, draft: Draft) -> tuple[str, ...]:
        hall, workers = self._data.townhall, draft.counts[self._data.worker]
        wanted = {name for name, number in draft.goals if draft.counts[name] < number}
        growing = draft.workers > workers or self._data.worker in wanted
        same = {
            "stance": directive.stance is draft.stance,
            "expand": (directive.expand is Expansion.NOW) == (hall in wanted),
            "workers": ((directive.workers or 0) > workers) == growing,
        }
        return tuple(name for name in same if same[name] and getattr(directive, name) is not None)

    def _obey(self, directive: Directive, draft: Draft) -> None:
        hall, wanted = self._data.townhall, []
        if directive.build == "WARPGATE":
            wanted.append(Goal("WARPGATERESEARCH"))
        if name := directive.build:
            wanted.append(Goal(MADE_AS.get(name, name), self._standing.structures))
        if directive.upgrade:
            wanted.append(Goal(directive.upgrade))
        if directive.expand is Expansion.NOW:
            wanted.append(Goal(hall, self._standing.townhalls))
        elif directive.expand is Expansion.HOLD:
            draft.goals = [goal for goal in draft.goals if goal.name != hall or goal.number == 1]
        if directive.workers is not None:
            draft.workers = directive.workers
            draft.goals = [goal for goal in draft.goals if goal.name != self._data.worker]
        # The first of each unit brings its tech with it.
        draft.urgent[:0] = wanted + [Goal(MADE_AS.get(name, name)) for name in directive.units]
        draft.mix = favouring(directive.units, draft.mix, ADVISED_SHARE)
        draft.stance = directive.stance or draft.stance

    def _name(self) -> str:
        phases = self._build.phases
        reached = (phase for phase, supply in phases.items() if supply <= self._peak_supply)
        return f"{self._build.name}: {max(reached, key=phases.__getitem__, default='opening')}"
