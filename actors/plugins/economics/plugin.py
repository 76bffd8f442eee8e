"""Pays for the plan, in its order of priority."""

from collections.abc import Iterable

from actors.plugins.dispatch import Dispatch
from actors.plugins.economics.budget import Budget
from actors.plugins.economics.chrono import Chrono
from actors.plugins.economics.construction import Construction
from actors.plugins.economics.mining import Mining
from actors.plugins.economics.own_units import Estate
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
        self._start = start
        self._dispatch = Dispatch()
        self._sites = Sites(start)
        self._construction = Construction(self._sites, self._dispatch)
        self._production = Production(self._sites, self._dispatch)
        self._mining = Mining(self._dispatch)
        self._chrono = Chrono(self._dispatch)
        self._backoff = Backoff()

    def play(self, turn: Turn) -> Orders:
        plan, estate = turn.plan, Estate(self._start, turn)
        self._note_refusals(turn.snapshot)
        mix = {n: share for n, share in plan.mix.items() if self._backoff.allows(n, estate.loop)}
        budget = Budget(self._start, estate)
        self._dispatch.begin(estate.loop)
        self._sites.survey(estate)
        self._production.carry_on(estate, budget)
        self._construction.carry_on(estate, budget)

        self._pursue([_pylons(estate), *plan.urgent, Goal("PROBE", plan.workers)], estate, budget)
        if plan.army_first:
            self._production.raise_army(mix, estate, budget)
        self._pursue(plan.goals, estate, budget)
        if not plan.army_first:
            self._production.raise_army(mix, estate, budget)

        self._chrono.boost(estate)
        self._mining.assign(estate, self._construction.builders)
        return Orders(self._dispatch.commands())

    def _note_refusals(self, snapshot: Snapshot) -> None:
        """What the game will not make must not hold up its maker, or the money."""
        refused = (each for each in snapshot.refused if not each.reason.startswith(OF_THE_PLACE))
        for ability in {each.ability for each in refused} & MADE_WITH.keys():
            self._backoff.refused(MADE_WITH[ability], snapshot.loop)

    def _pursue(self, goals: Iterable[Goal], estate: Estate, budget: Budget) -> None:
        tried = set()
        for name, number in goals:
            if estate.counts[name] >= number or name in tried or missing_for(name, estate.tech):
                continue
            tried.add(name)
            if not self._backoff.allows(name, estate.loop):
                continue
            if PRODUCTS[name].made_by == ("PROBE",):
                self._construction.start(name, estate, budget)
                continue
            while estate.counts[name] < number and self._production.make(name, estate, budget):
                pass


def _pylons(estate: Estate) -> Goal:
    """One more when supply would run out before it is up, or a structure has lost its power."""
    snapshot, pylons = estate.snapshot, estate.counts["PYLON"]
    rising = pylons - len(estate.working("PYLON"))
    halls = [hall for hall in estate.every("NEXUS") if NEARLY_DONE < hall.progress < 1]
    coming = {"PYLON": rising, "NEXUS": len(halls)}
    cap = snapshot.supply_cap + sum(
        n * estate.figures(k).supply_provided for k, n in coming.items()
    )
    appetite = sum(APPETITE.get(u.kind, 0) for u in estate.structures if u.progress > NEARLY_DONE)
    short = cap < MAX_SUPPLY and cap - snapshot.supply_used <= appetite
    dark = not rising and any(each.ready and not each.powered for each in estate.structures)
    return Goal("PYLON", pylons + (short or dark))
