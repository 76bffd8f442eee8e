"""The economics plugin, which spends on the plan in its order of priority."""

from typing import cast

from msgspec.structs import replace

from actors.plugins.behaviour import Behaviour, Behaviours, sits_out
from actors.plugins.dispatch import Dispatch
from actors.plugins.economics import protoss, spending, terran, zerg
from actors.plugins.economics.construction import Construction
from actors.plugins.economics.economy import Economy
from actors.plugins.economics.makers import Makers
from actors.plugins.economics.mining import Mining
from actors.plugins.economics.placement import Placement
from actors.tick.backoff import Backoff
from protocol.catalogue import MADE_WITH, PRODUCTS
from protocol.game import GameStarted
from protocol.snapshot import Snapshot
from protocol.tick import Orders, Turn

# Refusals that say nothing against the product: another site or moment may do.
PASSING = ("CantBuild", "CantFindPlace", "CouldntReach", "CantSeeBuild", "MustTarget", "NotEnough")


class Economics:
    behaviours: dict[str, type[Behaviour[Economy]]] = {
        "placement": Placement,
        "cancelling": spending.Cancelling,
        "lifting": terran.Lifting,
        "repair": terran.Repair,
        "supply": spending.Supply,
        "urgent": spending.Urgent,
        "workers": spending.Workers,
        "production": spending.Production,
        "chrono_boost": protoss.ChronoBoost,
        "mules": terran.Mules,
        "depots": terran.Depots,
        "injects": zerg.Injects,
        "creep": zerg.Creep,
        "mining": Mining,
    }

    def __init__(self, start: GameStarted) -> None:
        # With every product listed, a price is looked up and not worked out anew.
        prices = {name: start.price(name) for name in PRODUCTS}
        figures = {name: start.figures(name) for name in PRODUCTS}
        self._start = replace(start, prices=prices, changed=figures)
        self._behaviours = Behaviours(self.behaviours, self._start)
        self._dispatch = Dispatch()
        placement = cast(Placement, self._behaviours.named["placement"])
        self._construction = Construction(placement, self._dispatch)
        self._makers = Makers(placement, self._dispatch)
        self._refusals = Backoff()
        self._acted_at = 0

    def play(self, turn: Turn) -> Orders:
        self._note_refusals(turn.snapshot)
        if sits_out(turn.snapshot, self._acted_at, on_odd_ticks=True):
            return Orders()
        self._acted_at = turn.snapshot.loop
        self._dispatch.begin(turn.snapshot.loop)
        economy = Economy(
            self._start, turn, self._dispatch, self._construction, self._makers, self._refusals
        )
        self._makers.carry_on(economy, economy.budget)
        self._construction.carry_on(economy, economy.budget)
        self._behaviours.act(economy, economy.loop)
        self._makers.end_turn()
        return Orders(self._dispatch.commands())

    def _note_refusals(self, snapshot: Snapshot) -> None:
        """What the game will not make must not hold up its maker, or the money."""
        refused = (each for each in snapshot.refused if not each.reason.startswith(PASSING))
        for ability in {each.ability for each in refused} & MADE_WITH.keys():
            self._refusals.refused(MADE_WITH[ability], snapshot.loop)
