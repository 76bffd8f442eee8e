"""Plays a list of products in order, each as soon as it can pay. It is told no times or places."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import ceil, inf

from protocol.catalogue import PRODUCTS, UNITS, Category, Race
from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.abilities import command
from sc2sim.abilities.construction import BUILD
from sc2sim.abilities.harvest import is_gas, staffing
from sc2sim.engine.larvae import INJECT
from sc2sim.engine.orders import RefusalError
from sc2sim.engine.placement import can_place, snap
from sc2sim.engine.upkeep import CHRONO

GIVE_UP = loops(25)  # On what money cannot buy, such as a unit that needed an add-on swap.
WORKER_INCOME = 0.042  # A loop.
GAS_HORIZON = 40  # Products.
OVERTAKING = 2  # Units' starts are estimates, so this many may be passed while they wait.
SCOUTS_AFTER = {Race.PROTOSS: "GATEWAY", Race.TERRAN: "BARRACKS"}
SCOUTING = loops(70)


@dataclass(eq=False)
class Item:
    name: str
    builder: object = None
    site: object = None
    stuck_since: int | None = None


class Follower:
    def __init__(self, world, player, order):
        self.world, self.player = world, player
        self.pending = [Item(name) for name in order]
        self.away = {}  # Workers that are not to be sent to mine, and until when.
        self.scouts_after = SCOUTS_AFTER.get(player.race)
        start = player.start
        self.bases = sorted(
            world.layout.bases, key=lambda base: world.paths.length(start, base, 0)
        )[1:]
        self.claimed = []
        self.crew = self.crew_until = 0

    def think(self):
        self.units = [unit for unit in self.player.units.values() if unit.ready]
        self.workers = [unit for unit in self.units if unit.kind.category is Category.WORKER]
        self._spend()
        self._cast()
        self._mine()

    def _spend(self):
        minerals, gas, waiting = self.player.minerals, self.player.gas, 0
        rate = WORKER_INCOME * max(1, len(self._miners()))
        for item in self.pending[:8]:
            wanted = PRODUCTS[item.name]
            number = 2 if item.name == "ZERGLING" else 1
            minerals, gas = minerals - wanted.minerals * number, gas - wanted.gas * number
            if item.name in BUILD:
                self._send_builder(item, max(0, -minerals) / rate)
            affordable = minerals >= 0 and (gas >= 0 or not wanted.gas)
            if affordable and waiting <= OVERTAKING and self._start(item):
                self.pending.remove(item)
                continue
            waiting += OVERTAKING + 1 if item.name in BUILD else 1
            if affordable and item is self.pending[0]:
                item.stuck_since = item.stuck_since or self.world.loop
                if self.world.loop - item.stuck_since > GIVE_UP:
                    self.pending.remove(item)

    def _start(self, item):
        wanted = PRODUCTS[item.name]
        if item.name in BUILD:
            arrived = item.builder and item.builder.distance(item.site) < 4
            if not (arrived and self._try(item.builder, wanted.ability, item.site)):
                return False
            del self.away[item.builder]
            return True
        for unit in self.units:
            warp = unit.kind.name == "WARPGATE" and getattr(wanted, "warp_ability", None)
            if warp and self._try(unit, warp, Point(unit.x + 2, unit.y)):
                return True
            suits = unit.kind.name in wanted.made_by and self._has_room(unit)
            if suits and self._try(unit, wanted.ability):
                return True
        return False

    def _has_room(self, maker):
        slots = 2 if maker.addon and "REACTOR" in maker.addon.kind.name else 1
        nearly_done = maker.orders and maker.orders[0].progress > 0.96
        return not maker.kind.footprint or len(maker.orders) < slots + bool(nearly_done)

    def _send_builder(self, item, loops_to_afford):
        item.site = item.site or self._site(UNITS[item.name])
        if item.builder or item.site is None or not (miners := self._miners()):
            return
        builder = min(miners, key=lambda unit: unit.distance(item.site) + unit.carried)
        walk = 1.25 * builder.distance(item.site) / builder.stats.speed
        if walk >= max(loops_to_afford, self._loops_until(PRODUCTS[item.name].requires)):
            item.builder, self.away[builder] = builder, inf
            self._try(builder, "MOVE", Point(item.site.x, item.site.y))

    def _loops_until(self, requirement):
        if self.player.has(requirement):
            return 0
        begun = (u for u in self.player.units.values() if u.kind.name == requirement)
        return min(((1 - u.progress) * u.kind.build_loops for u in begun), default=inf)

    def _site(self, kind):
        world, start = self.world, self.player.start
        if kind.category is Category.TOWNHALL:
            return self.bases.pop(0)
        if kind.category is Category.GAS:
            free = (geyser for geyser in world.geysers if geyser not in self.claimed)
            self.claimed.append(
                min(free, key=lambda geyser: world.paths.length(start, geyser.pos, 0))
            )
            return self.claimed[-1]
        fields = world.fields_near(self.player.halls[0])
        front = start.towards(fields[0].pos, -4 if kind.race is Race.ZERG else -10)
        grid = (Point(front.x + dx, front.y + dy) for dx, dy in product(range(-14, 15), repeat=2))
        width = 5.5 if kind.category is Category.PRODUCTION and kind.race is Race.TERRAN else 3
        for place in sorted(grid, key=front.distance):
            clear = all(
                abs(place.x - o.x) >= width or abs(place.y - o.y) >= 4 for o in self.claimed
            )
            if clear and can_place(world, self.player, kind, place):
                self.claimed.append(snap(kind, place))
                return self.claimed[-1]
        return None

    def _cast(self):
        player = self.player
        for unit in self.units:
            if unit.kind.name == "ORBITALCOMMAND" and unit.energy >= 50:
                self._try(unit, "CALLDOWNMULE_CALLDOWNMULE", self.world.fields_near(unit)[0])
            elif unit.kind.name == "NEXUS" and unit.energy >= 50 and player.has("PYLON"):
                busy = [u for u in self.units if u.rooted and u.orders and CHRONO not in u.buffs]
                if busy:  # Research and army first: they are the newest structures.
                    self._try(unit, "EFFECT_CHRONOBOOSTENERGYCOST", busy[-1])
            elif unit.kind.name == "QUEEN" and unit.energy >= 25 and not unit.orders:
                hall = min(player.halls, key=unit.distance)
                if INJECT not in hall.buffs:
                    self._try(unit, "EFFECT_INJECTLARVA", hall)
        if self.scouts_after and any(
            u.kind.name == self.scouts_after for u in player.units.values()
        ):
            self.scouts_after, scout = None, self._miners()[0]
            self.away[scout] = self.world.loop + SCOUTING
            self._try(scout, "MOVE", self.bases[1])

    def _mine(self):
        places = staffing(self.world, self.player)
        lack = Counter({place: ideal - assigned for place, (assigned, ideal) in places.items()})
        geysers, crew = [place for place in places if is_gas(place)], self._gas_crew()
        for index, place in enumerate(geysers):
            lack[place] -= 3 - min(3, (crew + len(geysers) - 1 - index) // len(geysers))
        spare = [w for w in self.workers if not w.orders and self.away.get(w, 0) <= self.world.loop]
        halls = [place for place in lack if not is_gas(place)]
        for place, short in lack.items():
            if is_gas(place) and short > 0:
                spare += sorted((w for w in self._miners() if not w.carried), key=place.distance)[
                    :1
                ]
            elif short < 0 and (is_gas(place) or any(lack[hall] > 0 for hall in halls)):
                sources = [place] if is_gas(place) else self.world.fields_near(place)
                spare += [w for w in self._harvesting() if w.source in sources and not w.carried][
                    :1
                ]
        for worker in spare:
            place = max(
                lack, key=lambda p: (lack[p] > 0, is_gas(p) == (lack[p] > 0), -worker.distance(p))
            )
            lack[place] -= 1
            load = Counter(each.source for each in self._miners())
            source = (
                place if is_gas(place) else min(self.world.fields_near(place), key=load.__getitem__)
            )
            self._try(worker, "HARVEST_GATHER", source)

    def _gas_crew(self):
        """As many as have the gas for each coming product by the time that its minerals are in."""
        if self.world.loop >= self.crew_until:
            minerals, gas, rate = -self.player.minerals, -self.player.gas, 0
            for item in self.pending[:GAS_HORIZON]:
                minerals += PRODUCTS[item.name].minerals
                gas += PRODUCTS[item.name].gas
                wait = minerals / (WORKER_INCOME * max(1, len(self._miners())))
                rate = max(rate, gas / max(wait, loops(10)))
            self.crew, self.crew_until = ceil(rate / WORKER_INCOME), self.world.loop + loops(8)
        return self.crew

    def _harvesting(self):
        return [w for w in self.workers if w.alive and w.orders and w.orders[0].ability.harvests]

    def _miners(self):
        return [worker for worker in self._harvesting() if not is_gas(worker.source)]

    def _try(self, unit, ability, target=None):
        with suppress(RefusalError):
            return command(self.world, unit, ability, target)
        return None
