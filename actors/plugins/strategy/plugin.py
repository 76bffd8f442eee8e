"""Turns the build, the threats and the standing advice into one plan."""

from functools import cache

from msgspec.structs import replace

from actors.plugins.behaviour import Behaviour, Behaviours, sits_out
from actors.plugins.races import RACES
from actors.plugins.standing import StandingAdvice
from actors.plugins.strategy import advised, growth, safety
from actors.plugins.strategy.army_mix import ArmyMix
from actors.plugins.strategy.draft import Draft
from actors.plugins.strategy.research import Research
from actors.plugins.strategy.schema import default_strategy
from actors.plugins.strategy.stance import ChooseStance
from actors.plugins.strategy.threats import Threats
from protocol.advice import Directive, Stance
from protocol.clock import loops
from protocol.game import GameStarted
from protocol.plan import Plan
from protocol.tick import Turn

PLAN_LASTS = loops(2)  # Unless there is news.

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
        anyway = advised.agreed(directive, draft, self._data)
        advised.obey(directive, self._standing, draft, self._data)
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
            agreed=anyway,
        )

    def _name(self) -> str:
        phases = self._build.phases
        reached = (phase for phase, supply in phases.items() if supply <= self._peak_supply)
        return f"{self._build.name}: {max(reached, key=phases.__getitem__, default='opening')}"
