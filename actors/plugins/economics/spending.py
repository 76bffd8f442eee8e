"""What money is spent on. The behaviours that come first are paid first."""

from math import ceil

from actors.plugins.behaviour import Behaviour
from actors.plugins.economics.economy import Economy
from protocol.catalogue import Category
from protocol.plan import Goal
from protocol.snapshot import MAX_SUPPLY

# The supply that each can use in the time that it takes to provide more.
APPETITE = {
    **dict.fromkeys(("NEXUS", "COMMANDCENTER", "ORBITALCOMMAND", "PLANETARYFORTRESS"), 2.0),
    **dict.fromkeys(("HATCHERY", "LAIR", "HIVE", "QUEEN"), 3.0),
    **dict.fromkeys(("GATEWAY", "WARPGATE", "BARRACKS", "BARRACKSREACTOR", "STARPORTREACTOR"), 2.0),
    **dict.fromkeys(("ROBOTICSFACILITY", "STARGATE", "FACTORY", "STARPORT"), 3.0),
    "LARVA": 1.0,
}
WORKERS_A_SUPPLY = 3  # What they mine in that time pays for one.
MINERALS_A_SUPPLY = 100
NEARLY_DONE = 0.7
SPARE_MINERALS = 150  # With this much and no gas, a cheaper unit is better than none.
DOOMED = 0.25  # Of the life that a structure should have by now.
UNIQUE = "MOTHERSHIP"


class Cancelling(Behaviour[Economy]):
    """An unfinished structure that is about to fall gives most of its price back."""

    def act(self, economy: Economy) -> None:
        for unit in economy.structures if economy.turn.intel.intruders else ():
            if unit.progress < 1 and economy.is_dangerous(unit.pos):
                whole = (unit.type.health + unit.type.shields) * (0.1 + 0.9 * unit.progress)
                if unit.health + unit.shields < DOOMED * whole:
                    economy.dispatch.order(unit, "CANCEL_BUILDINPROGRESS")


class Supply(Behaviour[Economy]):
    """More when it would run out before that is ready, or a structure has lost its power."""

    def act(self, economy: Economy) -> None:
        snapshot, name = economy.snapshot, self.race_data.supply
        finished = [each for each in snapshot.ours(Category.SUPPLY) if each.progress >= 1]
        rising, gives = economy.counts[name] - len(finished), economy.figures(name).supply_provided
        halls = [hall for hall in economy.bases if NEARLY_DONE < hall.progress < 1]
        cap = snapshot.supply_cap + rising * gives
        cap += len(halls) * economy.figures(self.race_data.townhall).supply_provided
        short = 0.0
        if cap < MAX_SUPPLY:
            appetite = sum(
                need
                for kind, need in APPETITE.items()
                for unit in economy.every(kind)
                if unit.progress > NEARLY_DONE
            )
            means = snapshot.workers / WORKERS_A_SUPPLY + snapshot.minerals / MINERALS_A_SUPPLY - 2
            short = min(MAX_SUPPLY, snapshot.supply_used + max(1, int(min(appetite, means)))) - cap
        more = max(ceil(short / gives), not rising and bool(economy.unpowered()))
        economy.buy([Goal(name, economy.counts[name] + more)])


class Urgent(Behaviour[Economy]):
    def act(self, economy: Economy) -> None:
        economy.buy(economy.plan.urgent)


class Workers(Behaviour[Economy]):
    def act(self, economy: Economy) -> None:
        economy.buy([Goal(self.race_data.worker, economy.plan.workers)])


class Production(Behaviour[Economy]):
    """The plan's goals, and an army from whatever is furthest below its share of the mix."""

    def act(self, economy: Economy) -> None:
        if economy.plan.army_first:
            self._raise_army(economy)
        economy.buy(economy.plan.goals)
        if not economy.plan.army_first:
            self._raise_army(economy)

    def _raise_army(self, economy: Economy) -> None:
        budget, makers, counts = economy.budget, economy.makers, economy.counts

        def filled(name: str) -> float:
            """The size of army in which this kind would have its share, with half of one more."""
            return (counts[name] + 0.5) * economy.figures(name).supply / economy.plan.mix[name]

        names = [
            name
            for name, share in economy.plan.mix.items()
            if share > 0 and budget.has_room_for(name) and not (name == UNIQUE and counts[name])
            if makers.maker_of(name, economy) and economy.can_order(name)
        ]
        while names := [n for n in names if budget.has_room_for(n) and makers.maker_of(n, economy)]:
            name = min(names, key=filled)
            if not makers.make(name, economy, budget):
                names.remove(name)
                if budget.minerals < SPARE_MINERALS:
                    return
