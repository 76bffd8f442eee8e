"""The build order, and what is added to it as income grows: bases, gas, production and workers."""

from collections import defaultdict

from actors.analysis.bases import BASE_RADIUS
from actors.plugins.behaviour import Behaviour
from actors.plugins.inventory import TAKES_ADDON
from actors.plugins.strategy.draft import Draft
from protocol.catalogue import UNITS, Category, Race
from protocol.geometry import is_near
from protocol.plan import Goal
from protocol.snapshot import Snapshot
from protocol.strategy import MADE_AS

FULL_BASE = 22
PRESSED_BASE = 19
SPARE_WORKERS = 6  # Made ahead, for the next base.
FEWEST_WORKERS = 12
SPARE_MINERALS = 300
SPARE_GAS = 200
MOST_OF_EACH_BASE = 4


class BuildOrder(Behaviour[Draft]):
    def act(self, draft: Draft) -> None:
        snapshot, data = draft.snapshot, self.race_data
        if data.each_base and not draft.needs(data.each_base):
            draft.urgent.append(Goal(data.each_base, min(MOST_OF_EACH_BASE, len(draft.halls))))
        draft.goals.append(Goal(data.townhall))
        few = draft.threats.rushed and snapshot.workers < FULL_BASE * draft.counts[data.gas]
        needless = data.gas if few or snapshot.gas > SPARE_GAS + snapshot.minerals else None
        # After a rush, supply says that a third base is due long before there are workers for it.
        is_early = snapshot.workers < min(snapshot.army_supply / 0.7, 2 * PRESSED_BASE)
        for step in draft.build.steps:
            name = MADE_AS.get(step.name, step.name)
            waits = name == needless or (is_early and name == data.townhall and step.number > 2)
            is_due = step.supply <= snapshot.supply_used and not waits
            if is_due and draft.counts[name] < step.number:
                draft.goals.append(Goal(name, step.number))


class Expanding(Behaviour[Draft]):
    """Spare workers bring another base, and spare minerals more gas."""

    def act(self, draft: Draft) -> None:
        snapshot, data, bases = draft.snapshot, self.race_data, len(draft.halls)
        if draft.counts[data.townhall] == bases and short_of_fields(snapshot):
            draft.goals.append(Goal(data.townhall, bases + 1))
        short_of_gas = snapshot.minerals > SPARE_MINERALS + 4 * snapshot.gas
        if short_of_gas and snapshot.workers > FULL_BASE and any(map(_takes_gas, draft.mix)):
            draft.goals.append(
                Goal(data.gas, min(2 * bases, snapshot.workers // FEWEST_WORKERS + 2))
            )


class MoreProduction(Behaviour[Draft]):
    """Money that is left over buys more of whichever structure has the most to make."""

    def act(self, draft: Draft) -> None:
        snapshot, usual = draft.snapshot, self.race_data.production
        if snapshot.minerals < SPARE_MINERALS:
            return
        work: defaultdict[str, float] = defaultdict(float)
        for name, share in draft.mix.items():
            kind = UNITS[name]
            maker = kind.made_by[0] if UNITS[kind.made_by[0]].is_structure else usual
            if not draft.needs(name) and (not kind.gas or snapshot.gas > SPARE_GAS):
                work[maker] += share * kind.build_loops / kind.supply
        maker = max(work, key=lambda each: work[each] / max(1, draft.counts[each]), default=usual)
        built = sum(each.ready for each in snapshot.structures() if _is_a(each.kind, maker))
        most = snapshot.workers / self.race_data.workers_a_producer + 1
        if (wanted := min(built + snapshot.minerals // SPARE_MINERALS, int(most))) > 0:
            draft.goals.append(Goal(maker, wanted))


class AddOns(Behaviour[Draft]):
    """A structure that the build order leaves bare gets whichever the mix is shorter of."""

    race = Race.TERRAN

    def act(self, draft: Draft) -> None:
        for host in TAKES_ADDON:
            planned = {step.name: step.number for step in draft.build.steps if host in step.name}
            labs, reactors = f"{host}TECHLAB", f"{host}REACTOR"
            listed = planned.get(labs, 0) + planned.get(reactors, 0)
            shares = {n: share for n, share in draft.mix.items() if UNITS[n].made_by[0] == host}
            if (
                shares
                and listed <= draft.addons_of(host) < draft.counts[host]
                and draft.snapshot.gas
            ):
                with_lab = sum(share for n, share in shares.items() if UNITS[n].needs_techlab)
                short = draft.counts[labs] < with_lab / sum(shares.values()) * draft.counts[host]
                name = labs if short else reactors
                draft.goals.append(Goal(name, draft.counts[name] + 1))


class Workers(Behaviour[Draft]):
    def act(self, draft: Draft) -> None:
        data = self.race_data
        bases = draft.counts[data.townhall]
        room = FULL_BASE * bases + SPARE_WORKERS
        if draft.threats.pressed:
            room = PRESSED_BASE * (1 if draft.threats.rushed else min(2, bases)) + 2
        elif draft.army_first:
            room = min(room, 2 * FULL_BASE + SPARE_WORKERS)
        draft.workers = min(draft.build.workers, room)
        if data.production == data.townhall:  # Workers would take every larva, if paid first.
            draft.goals.append(Goal(data.worker, draft.workers))
            breathing = draft.threats.pressed and not draft.intel.intruders
            draft.workers = min(draft.workers, PRESSED_BASE + 2 if breathing else FEWEST_WORKERS)


def short_of_fields(snapshot: Snapshot) -> bool:
    """Whether there are more workers than our bases have work for, as they mine out."""
    halls = [hall.pos for hall in snapshot.ours(Category.TOWNHALL)]
    work = sum(
        3 if each.geyser else 2
        for each in snapshot.resources
        if each.remaining and is_near(each.pos, halls, BASE_RADIUS)
    )
    return bool(snapshot.resources) and snapshot.workers >= work + SPARE_WORKERS


def _takes_gas(name: str) -> bool:
    return UNITS[name].gas > 0


def _is_a(kind: str, name: str) -> bool:
    return kind == name or name in UNITS[kind].counts_as
