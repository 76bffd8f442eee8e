"""The economics plugin, which spends on the plan in its order of priority."""

from collections.abc import Iterable

from msgspec.structs import replace

from actors.plugins.dispatch import Dispatch
from actors.plugins.economics.budget import TurnBudget
from actors.plugins.economics.chrono import Chrono
from actors.plugins.economics.construction import Construction
from actors.plugins.economics.mining import Mining
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.economics.production import Production
from actors.plugins.economics.sites import Sites
from actors.tick.backoff import Backoff
from protocol.catalogue import MADE_WITH, PRODUCTS, missing_for
from protocol.game import GameStarted
from protocol.plan import Goal
from protocol.snapshot import MAX_SUPPLY, Snapshot
from protocol.tick import Orders, Turn

# The supply that each maker uses in the time that it takes to get a Pylon up.
APPETITE = {"NEXUS": 2, "GATEWAY": 2, "WARPGATE": 2, "ROBOTICSFACILITY": 4, "STARGATE": 4}
NEARLY_DONE = 0.7
# Refusals that say nothing against the product: another site may do.
OF_THE_PLACE = ("CantBuild", "CantFindPlacement", "CouldntReach", "CantSeeBuild", "MustTarget")


class Economics:
    def __init__(self, start: GameStarted) -> None:
        # With every product listed, a price is looked up and not worked out anew.
        prices = {name: start.price(name) for name in PRODUCTS}
        figures = {name: start.figures(name) for name in PRODUCTS}
        self._start = replace(start, prices=prices, changed=figures)
        self._dispatch = Dispatch()
        self._sites = Sites(start)
        self._construction = Construction(self._sites, self._dispatch)
        self._production = Production(self._sites, self._dispatch)
        self._mining = Mining(self._dispatch)
        self._chrono = Chrono(self._dispatch)
        self._backoff = Backoff()

    def play(self, turn: Turn) -> Orders:
        plan, own_units = turn.plan, OwnUnits(self._start, turn)
        self._note_refusals(turn.snapshot)
        mix = {n: share for n, share in plan.mix.items() if self._backoff.allows(n, own_units.loop)}
        budget = TurnBudget(self._start, own_units)
        self._dispatch.begin(own_units.loop)
        self._sites.survey(own_units)
        self._production.carry_on(own_units, budget)
        self._construction.carry_on(own_units, budget)

        self._pursue(
            [_pylons(own_units), *plan.urgent, Goal("PROBE", plan.workers)], own_units, budget
        )
        if plan.army_first:
            self._production.raise_army(mix, own_units, budget)
        self._pursue(plan.goals, own_units, budget)
        if not plan.army_first:
            self._production.raise_army(mix, own_units, budget)

        self._production.end_turn()
        self._chrono.boost(own_units)
        self._mining.assign(own_units, self._construction.builders)
        return Orders(self._dispatch.commands())

    def _note_refusals(self, snapshot: Snapshot) -> None:
        """What the game will not make must not hold up its maker, or the money."""
        refused = (each for each in snapshot.refused if not each.reason.startswith(OF_THE_PLACE))
        for ability in {each.ability for each in refused} & MADE_WITH.keys():
            self._backoff.refused(MADE_WITH[ability], snapshot.loop)

    def _pursue(self, goals: Iterable[Goal], own_units: OwnUnits, budget: TurnBudget) -> None:
        tried = set()
        for name, number in goals:
            if (
                own_units.counts[name] >= number
                or name in tried
                or missing_for(name, own_units.tech)
            ):
                continue
            tried.add(name)
            if not self._backoff.allows(name, own_units.loop):
                continue
            if PRODUCTS[name].made_by == ("PROBE",):
                self._construction.start(name, own_units, budget)
                continue
            while own_units.counts[name] < number and self._production.make(
                name, own_units, budget
            ):
                pass


def _pylons(own_units: OwnUnits) -> Goal:
    """One more when supply would run out before it is up, or a structure has lost its power."""
    snapshot, pylons = own_units.snapshot, own_units.counts["PYLON"]
    rising = pylons - len(own_units.working("PYLON"))
    halls = [hall for hall in own_units.every("NEXUS") if NEARLY_DONE < hall.progress < 1]
    coming = {"PYLON": rising, "NEXUS": len(halls)}
    cap = snapshot.supply_cap + sum(
        n * own_units.figures(k).supply_provided for k, n in coming.items()
    )
    appetite = sum(
        APPETITE[u.kind]
        for u in own_units.structures
        if u.kind in APPETITE and u.progress > NEARLY_DONE
    )
    short = cap < MAX_SUPPLY and cap - snapshot.supply_used <= appetite
    dark = not rising and bool(own_units.unpowered())
    return Goal("PYLON", pylons + (short or dark))
