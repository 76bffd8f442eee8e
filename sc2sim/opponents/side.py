"""An opponent's own units, indexed, and the methods by which it gives them orders."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import inf

from protocol.catalogue import Category, UnitType, staple
from protocol.geometry import Point
from sc2sim.abilities.commands import try_command
from sc2sim.abilities.construction import Build
from sc2sim.abilities.production import AddOn, ProductionAbility
from sc2sim.abilities.warping import MERGING
from sc2sim.engine.entities import SimPlayer, SimUnit, Target
from sc2sim.engine.world import World

SAME_PLACE = 3
ARMY, TRANSIENT = Category.ARMY, Category.TRANSIENT  # An enum is slow to look into.


class Side:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.world, self.player = world, player
        self.bases_from = {start: _bases_by_walk(world, start) for start in world.layout.starts}
        # Where the enemy may have started, which scouting narrows down.
        self.enemy_starts = sorted(world.layout.starts_but(player.start), key=player.start.distance)
        self.worker, self.hall, self.depot, self.refinery = (
            staple(player.race, category).name
            for category in (Category.WORKER, Category.TOWNHALL, Category.SUPPLY, Category.GAS)
        )
        self.busy: set[SimUnit] = set()  # Units with a job of their own. Never iterated over.
        self.shut_in = False  # Whether it is unsafe to leave the main base.
        self.count_units()

    @property
    def enemy_start(self) -> Point:
        return self.enemy_starts[0]

    def natural_of(self, start: Point) -> Point:
        return next((base for base in self.bases_from[start] if base.distance(start) > 5), start)

    def count_units(self) -> None:
        self.units: defaultdict[str, list[SimUnit]] = defaultdict(list)  # By their usual form.
        self.coming: Counter[str] = Counter()  # Paid for, and not yet on the map.
        self.plots: list[tuple[UnitType, Point]] = []  # Where builders are on their way to.
        self.structures: list[SimUnit] = []
        self.army: list[SimUnit] = []
        for unit in self.player.units.values():
            kind, orders = unit.kind, unit.orders
            category = kind.category
            if category is ARMY:
                if not (orders and orders[0].ability is MERGING):
                    self.units[kind.base].append(unit)
                    self.army.append(unit)
                continue
            self.units[kind.base].append(unit)
            if kind.footprint and category is not TRANSIENT:
                self.structures.append(unit)
                for name in kind.counts_as:
                    self.units[name].append(unit)
            for order in orders:
                way = order.ability
                if way.harvests:
                    break
                if isinstance(way, ProductionAbility) and not isinstance(way, AddOn):
                    self.coming[way.product.name] += way.number
                elif isinstance(way, Build) and order.target and not order.begun:
                    self.coming[way.product.name] += 1
                    self.plots.append((way.product, Point(order.target.x, order.target.y)))
        self.workers, self.halls = self.units[self.worker], self.units[self.hall]
        self.army_supply = sum(unit.kind.supply for unit in self.army if unit.kind.base != "QUEEN")
        self.army_value = value_of(self.army)

    def count(self, name: str) -> int:
        """With those that are unfinished or only ordered."""
        return len(self.units[name]) + self.coming.get(name, 0) + (name in self.player.upgrades)

    def owned(self) -> set[str]:
        """The kinds of which it has any, even unfinished, and its upgrades."""
        return {name for name, units in self.units.items() if units} | {*self.player.upgrades}

    def unfinished(self, name: str) -> int:
        return self.coming[name] + [unit.progress < 1 for unit in self.units[name]].count(True)

    def miners(self) -> list[SimUnit]:
        """The workers that can be spared for a job."""
        return [
            worker
            for worker in self.workers
            if worker.alive
            and worker not in self.busy
            and not (worker.source and worker.source.geyser and worker.orders)
            and (not worker.orders or worker.orders[0].ability.harvests)
        ]

    def order(
        self, unit: SimUnit, ability: str, target: Target = None, *, queue: bool = False
    ) -> bool:
        """Returns whether the order was accepted. A Neural Parasite may have taken the unit."""
        ours = unit.player is self.player
        return ours and try_command(self.world, unit, ability, target, queue=queue)

    def send(self, unit: SimUnit, place: Point, *, fighting: bool = True) -> None:
        """Unless it is there or on its way: a new order costs a new route."""
        ability = "ATTACK_ATTACK" if fighting else "MOVE_MOVE"
        if not unit.orders:
            settled = unit.distance(place) < SAME_PLACE
        else:
            order = unit.orders[0]
            settled = (
                order.ability.name == ability
                and isinstance(order.target, Point)
                and order.target.distance(place) < SAME_PLACE
            )
        if not settled:
            self.order(unit, ability, place)


def nearest_free(workers: list[SimUnit], place: SimUnit | Point) -> list[SimUnit]:
    """Nearest first. One that carries a load counts as further off."""
    return sorted(workers, key=lambda worker: worker.distance(place) + worker.carried)


def value_of(units: Iterable[SimUnit]) -> int:
    return sum([unit.kind.value for unit in units])


def _bases_by_walk(world: World, start: Point) -> dict[Point, float]:
    """Those that can be walked to, nearest first, with how far it is."""
    walks = {base: world.paths.length(start, base, 0) for base in world.layout.bases}
    return {base: walks[base] for base in sorted(walks, key=walks.__getitem__) if walks[base] < inf}
