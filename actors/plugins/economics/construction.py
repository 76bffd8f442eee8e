"""Walks a probe to each site, and orders the structure once it is there and the money is too."""

from dataclasses import dataclass
from math import dist

from actors.plugins.dispatch import ORDER_LAG, Dispatch
from actors.plugins.economics.budget import TurnBudget
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.economics.sites import Sites
from protocol.catalogue import UNITS, Category, missing_for
from protocol.clock import loops
from protocol.geometry import Point
from protocol.snapshot import Unit

PROBE_SPEED = UNITS["PROBE"].speed
DETOUR = 1.2
ARRIVED = 5
PATIENCE = loops(25)  # Beyond the walk.
ATTEMPTS = 2
SEARCH_AGAIN = loops(2)


@dataclass
class BuildJob:
    name: str
    site: Point
    probe: int
    deadline: int
    attempts: int = 0
    ordered: int = -ORDER_LAG


class Construction:
    def __init__(self, sites: Sites, dispatch: Dispatch) -> None:
        self._sites = sites
        self._dispatch = dispatch
        self._jobs: list[BuildJob] = []
        self._chosen: dict[str, tuple[Point | None, int]] = {}

    @property
    def builders(self) -> set[int]:
        return {job.probe for job in self._jobs}

    def carry_on(self, own_units: OwnUnits, budget: TurnBudget) -> None:
        if not self._jobs:
            return
        standing = {each.pos for each in own_units.structures}
        self._jobs = [
            j for j in self._jobs if j.site not in standing and self._viable(j, own_units)
        ]
        for job in self._jobs:
            own_units.counts[job.name] += 1
            self._advance(job, own_units, budget)

    def start(self, name: str, own_units: OwnUnits, budget: TurnBudget) -> None:
        """Send a builder if the money will be there when it arrives, and save up if not."""
        site = self._site(name, own_units)
        if site is None:
            if UNITS[name].needs_power:
                self._make_room(name, own_units, budget)
        else:
            self._send(name, site, own_units, budget)

    def _send(self, name: str, site: Point, own_units: OwnUnits, budget: TurnBudget) -> None:
        probe = self._builder(site, own_units)
        if probe is None:
            return
        walk = _walk(probe, site)
        if not budget.affords(name, within=walk):
            budget.save_for(name, due_in=walk)
            return
        job = BuildJob(name, site, probe.tag, own_units.loop + round(2 * walk) + PATIENCE)
        self._jobs.append(job)
        self._chosen.clear()
        own_units.counts[name] += 1
        self._advance(job, own_units, budget)

    def _site(self, name: str, own_units: OwnUnits) -> Point | None:
        """Searching is slow, so its answer is kept for a moment."""
        if name not in self._chosen or own_units.loop >= self._chosen[name][1]:
            site = self._sites.choose(name, own_units, self._promised())
            self._chosen[name] = site, own_units.loop + SEARCH_AGAIN
        return self._chosen[name][0]

    def _make_room(self, name: str, own_units: OwnUnits, budget: TurnBudget) -> None:
        coming = own_units.counts["PYLON"] > len(own_units.working("PYLON"))
        if coming or not budget.affords("PYLON"):
            return
        if site := self._sites.pylon_for(name, own_units, self._promised()):
            self._send("PYLON", site, own_units, budget)

    def _promised(self) -> set[Point]:
        return {job.site for job in self._jobs}

    def _builder(self, site: Point, own_units: OwnUnits) -> Unit | None:
        busy, wells = self.builders, {well.tag for well in own_units.wells}

        def cost(probe: Unit) -> tuple[bool, float]:
            order = probe.orders[0] if probe.orders else None
            laden = bool(order and (order.target in wells or order.ability == "HARVEST_RETURN"))
            return laden, dist(probe.pos, site)

        free = (probe for probe in own_units.probes.values() if probe.tag not in busy)
        return min(free, key=cost, default=None)

    def _viable(self, job: BuildJob, own_units: OwnUnits) -> bool:
        probe = own_units.probes.get(job.probe)
        if probe is None:
            if job.probe in own_units.snapshot.dead:
                self._sites.avoid(job.site, own_units.loop)
            return False
        refused = job.attempts >= ATTEMPTS and not _building(job, probe, own_units.loop)
        if refused or own_units.loop >= job.deadline:
            self._sites.avoid(job.site, own_units.loop)
            return False
        plan = own_units.turn.plan
        wanted = job.name == "PYLON" or any(
            goal.name == job.name and goal.number > own_units.counts[job.name]
            for goal in (*plan.urgent, *plan.goals)
        )
        return wanted and not missing_for(job.name, own_units.tech)

    def _advance(self, job: BuildJob, own_units: OwnUnits, budget: TurnBudget) -> None:
        probe, kind = own_units.probes[job.probe], UNITS[job.name]
        if _building(job, probe, own_units.loop):
            budget.spend(job.name)
        elif probe.pos.distance(job.site) > ARRIVED:
            self._dispatch.order(probe, "MOVE", job.site)
            budget.save_for(job.name, due_in=_walk(probe, job.site) / 2)
        elif budget.affords(job.name) and kind.ability:
            target = _geyser(job.site, own_units) if kind.category is Category.GAS else job.site
            self._dispatch.insist(probe, kind.ability, target)
            job.attempts += 1
            job.ordered = own_units.loop
            budget.spend(job.name)
        else:
            budget.save_for(job.name)


def _building(job: BuildJob, probe: Unit, loop: int) -> bool:
    return loop - job.ordered < ORDER_LAG or any(o.product == job.name for o in probe.orders)


def _walk(probe: Unit, site: Point) -> float:
    return max(0, probe.pos.distance(site) - ARRIVED / 2) * DETOUR / PROBE_SPEED


def _geyser(site: Point, own_units: OwnUnits) -> int | None:
    """Looked up at the last moment, since its tag changes when it leaves the fog."""
    return next((each.tag for each in own_units.snapshot.resources if each.pos == site), None)
