"""What the strategic behaviours act on: a plan in the making, and what it goes by."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from actors.plugins.inventory import TAKES_ADDON, paid_for
from actors.plugins.races import RaceData
from actors.plugins.strategy.threats import Threats
from protocol.advice import Directive, Stance
from protocol.catalogue import PRODUCTS, Category, Race, missing_for
from protocol.plan import Goal
from protocol.strategy import MADE_AS, StrategyFile
from protocol.tick import Turn

HOSTS = {f"{host}{addon}": host for host in TAKES_ADDON for addon in ("TECHLAB", "REACTOR")}


class Draft:
    def __init__(self, turn: Turn, build: StrategyFile, threats: Threats, data: RaceData) -> None:
        self.snapshot, self.intel = snapshot, intel = turn.snapshot, turn.intel
        self.build, self.threats = build, threats
        self.counts, self.tech = paid_for(snapshot, data.worker), frozenset(snapshot.tech())
        self.halls = [hall for hall in snapshot.ours(Category.TOWNHALL) if hall.ready]
        self.counter = intel.read.counter if intel.read.confident else Directive()
        # The fields of the plan. A goal may be met already, or lack its prerequisites.
        self.stance = Stance.HOLD
        self.urgent: list[Goal] = []
        self.workers = 0
        self.goals: list[Goal] = []
        self.mix: dict[str, float] = {}
        self.army_first = False

    def needs(self, name: str) -> tuple[str, ...]:
        """What must come before it, earliest first."""
        return _needs(MADE_AS.get(name, name), self.tech)

    def addons_of(self, host: str) -> int:
        return self.counts[f"{host}TECHLAB"] + self.counts[f"{host}REACTOR"]

    def outstanding(self, goals: Iterable[Goal]) -> tuple[Goal, ...]:
        """The goals that are not met, each after whatever it needs first."""
        unmet = (goal for goal in goals if self.counts[goal.name] < goal.number)
        return tuple(dict.fromkeys(step for goal in unmet for step in self._steps_to(goal)))

    def _steps_to(self, goal: Goal) -> Iterator[Goal]:
        for step in (*map(Goal, self.needs(goal.name)), goal):
            if (host := HOSTS.get(step.name)) and self.counts[step.name] < step.number:
                yield Goal(host, self.addons_of(host) + 1)
            yield step


@lru_cache(maxsize=512)
def _needs(name: str, tech: frozenset[str]) -> tuple[str, ...]:
    powered = PRODUCTS[name].race is Race.PROTOSS and name not in ("NEXUS", "ASSIMILATOR", "PYLON")
    return ("PYLON",) * (powered and "PYLON" not in tech) + missing_for(name, tech)
