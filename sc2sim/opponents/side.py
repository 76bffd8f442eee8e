"""An opponent's own units, indexed, and the methods by which it gives them orders."""

from collections import Counter, defaultdict

from protocol.catalogue import Category, UnitType, staple
from protocol.geometry import Point
from sc2sim.abilities.commands import try_command
from sc2sim.abilities.construction import Build
from sc2sim.abilities.production import AddOn, ProductionAbility
from sc2sim.engine.entities import SimPlayer, SimUnit, Target
from sc2sim.engine.world import World

SAME_PLACE = 3


class Side:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.world, self.player = world, player
        self.enemy_start = world.enemy_of(player).start  # Even on a map with four.
        self.worker, self.hall, self.depot, self.refinery = (
            staple(player.race, category).name
            for category in (Category.WORKER, Category.TOWNHALL, Category.SUPPLY, Category.GAS)
        )
        self.busy: set[SimUnit] = set()  # Workers that are kept from mining. Never iterated over.
        self.count_units()

    def count_units(self) -> None:
        self.units: defaultdict[str, list[SimUnit]] = defaultdict(list)  # By their usual form.
        self.coming: Counter[str] = Counter()  # Paid for, and not yet on the map.
        self.plots: list[tuple[UnitType, Point]] = []  # Where builders are on their way to.
        self.structures: list[SimUnit] = []
        self.army: list[SimUnit] = []
        for unit in self.player.units.values():
            kind = unit.kind
            self.units[kind.base].append(unit)
            if kind.category is Category.ARMY:
                self.army.append(unit)
                continue
            if kind.footprint and kind.category is not Category.TRANSIENT:
                self.structures.append(unit)
                for name in kind.counts_as:
                    self.units[name].append(unit)
            for order in unit.orders:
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

    def count(self, name: str) -> int:
        """With those that are unfinished or only ordered."""
        return len(self.units[name]) + self.coming[name] + (name in self.player.upgrades)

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
        """Returns whether the order was accepted."""
        return try_command(self.world, unit, ability, target, queue=queue)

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
