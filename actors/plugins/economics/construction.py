"""Walks a worker to each site, and orders the structure once it is there and the money is too."""

from dataclasses import dataclass

from actors.plugins.dispatch import ORDER_LAG, Dispatch
from actors.plugins.economics.budget import TurnBudget
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.economics.placement import Placement
from protocol.catalogue import UNITS, Category, missing_for
from protocol.clock import loops
from protocol.geometry import Point
from protocol.snapshot import Unit

DETOUR = 1.2
ARRIVED = 5
PATIENCE = loops(25)  # Beyond the walk.
ATTEMPTS = 2
SEARCH_AGAIN = loops(2)


@dataclass
class BuildJob:
    name: str
    site: Point
    worker: int
    deadline: int
    attempts: int = 0
    ordered: int = -ORDER_LAG


class Construction:
    def __init__(self, placement: Placement, dispatch: Dispatch) -> None:
        self._placement = placement
        self._dispatch = dispatch
        self._jobs: list[BuildJob] = []
        self._chosen: dict[str, tuple[Point | None, int]] = {}

    def carry_on(self, own: OwnUnits, budget: TurnBudget) -> None:
        if not self._jobs:
            return
        standing = {each.pos for each in own.structures}
        workers = own.workers | {each.tag: each for each in own.busy_workers}
        jobs, self._jobs = self._jobs, []
        for job in jobs:
            if job.site not in standing and self._viable(job, workers.get(job.worker), own):
                self._advance(job, workers[job.worker], own, budget)

    def start(self, name: str, own: OwnUnits, budget: TurnBudget) -> None:
        """Send a builder if the money will be there when it arrives, and save up if not."""
        if site := self._site(name, own):
            self._send(name, site, own, budget)
        elif UNITS[name].needs_power:
            self._make_room(name, own, budget)

    def _send(self, name: str, site: Point, own: OwnUnits, budget: TurnBudget) -> None:
        if (worker := own.nearest_miner(site)) is None:
            return
        walk = _walk(worker, site)
        if not budget.affords(name, within=walk):
            budget.save_for(name, due_in=walk)
            return
        self._chosen.clear()
        job = BuildJob(name, site, worker.tag, own.loop + round(2 * walk) + PATIENCE)
        self._advance(job, worker, own, budget)

    def _site(self, name: str, own: OwnUnits) -> Point | None:
        """Searching is slow, so its answer is kept for a moment."""
        if name not in self._chosen or own.loop >= self._chosen[name][1]:
            site = self._placement.choose(name, own, self._promised())
            self._chosen[name] = site, own.loop + SEARCH_AGAIN
        return self._chosen[name][0]

    def _make_room(self, name: str, own: OwnUnits, budget: TurnBudget) -> None:
        if own.counts["PYLON"] > len(own.working("PYLON")) or not budget.affords("PYLON"):
            return
        if site := self._placement.pylon_for(name, own, self._promised()):
            self._send("PYLON", site, own, budget)

    def _promised(self) -> dict[Point, str]:
        return {job.site: job.name for job in self._jobs}

    def _viable(self, job: BuildJob, worker: Unit | None, own: OwnUnits) -> bool:
        if worker is None:
            if job.worker in own.snapshot.dead:
                self._placement.avoid(job.site, own.loop)
            return False
        waiting = own.loop - job.ordered < ORDER_LAG or _shows(job, worker)
        if (job.attempts >= ATTEMPTS and not waiting) or own.loop >= job.deadline:
            self._placement.avoid(job.site, own.loop)
            return False
        plan = own.turn.plan
        wanted = UNITS[job.name].category is Category.SUPPLY or any(
            goal.name == job.name and goal.number > own.counts[job.name]
            for goal in (*plan.urgent, *plan.goals)
        )
        return wanted and not missing_for(job.name, own.tech)

    def _advance(self, job: BuildJob, worker: Unit, own: OwnUnits, budget: TurnBudget) -> None:
        self._jobs.append(job)
        own.counts[job.name] += 1
        own.workers.pop(worker.tag, None)
        kind = UNITS[job.name]
        if _shows(job, worker):
            return  # The game has taken the money.
        if own.loop - job.ordered < ORDER_LAG:
            budget.spend(job.name)
        elif worker.pos.distance(job.site) > ARRIVED:
            self._dispatch.order(worker, "MOVE", job.site)
            budget.save_for(job.name, due_in=_walk(worker, job.site) / 2)
        elif budget.affords(job.name) and kind.ability:
            target = _geyser(job.site, own) if kind.category is Category.GAS else job.site
            self._dispatch.insist(worker, kind.ability, target)
            job.attempts += 1
            job.ordered = own.loop
            budget.spend(job.name)
        else:
            budget.save_for(job.name)


def _shows(job: BuildJob, worker: Unit) -> bool:
    return any(order.product == job.name for order in worker.orders)


def _walk(worker: Unit, site: Point) -> float:
    return max(0, worker.pos.distance(site) - ARRIVED / 2) * DETOUR / worker.type.speed


def _geyser(site: Point, own: OwnUnits) -> int | None:
    """Looked up at the last moment, since its tag changes when it leaves the fog."""
    return next((each.tag for each in own.snapshot.resources if each.pos == site), None)
