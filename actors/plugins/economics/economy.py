"""What the economic behaviours act on: our units, this turn's money, and the way to spend it."""

from collections.abc import Iterable

from actors.plugins.dispatch import Dispatch
from actors.plugins.economics.budget import TurnBudget
from actors.plugins.economics.construction import Construction
from actors.plugins.economics.makers import Makers
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.inventory import BUILT_BY_WORKERS
from actors.tick.backoff import Backoff
from protocol.catalogue import missing_for
from protocol.game import GameStarted
from protocol.plan import Goal
from protocol.snapshot import Unit
from protocol.tick import Turn


class Economy(OwnUnits):
    def __init__(
        self,
        start: GameStarted,
        turn: Turn,
        dispatch: Dispatch,
        construction: Construction,
        makers: Makers,
        refusals: Backoff,
    ) -> None:
        super().__init__(start, turn)
        self.plan, self.dispatch, self.makers = turn.plan, dispatch, makers
        self.budget = TurnBudget(start, self)
        self._construction, self._refusals = construction, refusals

    def can_order(self, name: str) -> bool:
        return self._refusals.allows(name, self.loop) and not missing_for(name, self.tech)

    def charged(self, kind: str, energy: float) -> list[Unit]:
        """Those with that much energy, and no order yet."""
        able = (u for u in self.working(kind) if u.energy >= energy and u.tag not in self.claimed)
        return [unit for unit in able if not self.dispatch.just_ordered(unit)]

    def buy(self, goals: Iterable[Goal]) -> None:
        """Make what is short of each goal, or else keep its price from whatever is bought later."""
        tried = set()
        for name, number in goals:
            if self.counts[name] >= number or name in tried or not self.can_order(name):
                continue
            tried.add(name)
            if name in BUILT_BY_WORKERS:
                self._construction.start(name, self, self.budget)
                continue
            while self.counts[name] < number and self.makers.make(name, self, self.budget):
                pass
