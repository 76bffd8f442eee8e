"""Choosing what to make: the build's opening, then whatever the game calls for."""

from collections.abc import Iterator

from protocol.catalogue import PRODUCTS, UNITS, Category, Race, missing_for
from protocol.clock import loops
from protocol.geometry import Point
from protocol.snapshot import MAX_SUPPLY
from sc2sim.engine.unit import Unit
from sc2sim.opponents.builds import Build, Doctrine
from sc2sim.opponents.intel import Intel
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill
from sc2sim.opponents.workshop import Outcome, Workshop

LATE = loops(480)
MAKERS_A_BASE = 3
SURPLUS = 300  # Minerals with nothing to spend them on.


class Planner:
    def __init__(
        self,
        side: Side,
        workshop: Workshop,
        intel: Intel,
        doctrine: Doctrine,
        build: Build,
        skill: Skill,
    ) -> None:
        self._side, self._workshop, self._intel = side, workshop, intel
        self._doctrine, self._build, self._skill = doctrine, build, skill
        self._steps = build.steps(side.player.race)
        self._zerg = side.player.race is Race.ZERG
        self._highest_supply = 0.0
        self._orders_left = 0
        self.committed = True  # To the build's first attack, and so not growing past it.

    def spend(self) -> None:
        side = self._side
        self._workshop.open()
        self._orders_left = self._skill.orders_at_once
        self._highest_supply = max(self._highest_supply, side.player.supply_used)
        self.committed &= side.world.loop < LATE
        self._supply()
        pressed = self._pressed()
        if pressed:
            self._train_army()
            self._shore_up()
        self._open(expanding=not pressed)
        self._detect()
        self._train_workers()
        if not pressed and (
            not self.committed or self._highest_supply > self._steps[-1].supply + 25
        ):
            self._grow()
        self._train_army()
        self._spend_surplus()

    def on_gas(self) -> int:
        """How many workers gas is worth."""
        player, workers = self._side.player, len(self._side.workers)
        glut = player.gas > 150 + 8 * workers and player.gas > 2 * player.minerals
        return workers // 8 if glut else max(0, min(workers - 10, workers // 3 + 1))

    def _make(self, name: str, near: Point | None = None) -> bool:
        if self._orders_left <= 0:
            return False
        outcome = self._workshop.make(name, near)
        self._orders_left -= outcome is Outcome.ORDERED
        unpowered = outcome is Outcome.NO_ROOM and name in UNITS and UNITS[name].needs_power
        if unpowered and not self._unfinished("PYLON"):
            self._make("PYLON", near)
        return outcome is Outcome.ORDERED

    def _want(self, name: str, count: int = 1) -> None:
        """Make it, or else the first thing that it needs."""
        side = self._side
        if side.count(name) < count:
            owned = {kind for kind, units in side.units.items() if units} | {*side.player.upgrades}
            first = (*missing_for(name, owned), name)[0]
            if first == name or not side.count(first):
                self._make(first)

    def _unfinished(self, name: str) -> int:
        return self._side.coming[name] + sum(not unit.ready for unit in self._side.units[name])

    def _pressed(self) -> bool:
        """Whether the army comes before everything else."""
        side, intel = self._side, self._intel
        ours = sum(unit.kind.value for unit in side.army)
        ours += sum(UNITS[name].value * side.coming[name] for name in self._mix())
        inside = sum(unit.kind.value for unit in intel.intruders if unit in intel.fighters)
        return self._skill.judges and ours < max(1.3 * inside, 0.75 * intel.army_value - 150)

    def _supply(self) -> None:
        side, player = self._side, self._side.player
        coming = 8 * self._unfinished(side.depot)
        coming += sum(h.kind.supply_provided for h in side.halls if 0.75 < h.progress < 1)
        margin = 1 if player.supply_used < 18 else 2 + player.supply_used / 9
        if player.supply_used > 30 and not self._zerg:
            margin += 1.2 * len(self._makers())
        room = player.supply_made + coming - player.supply_used
        while room <= margin and room + player.supply_used < MAX_SUPPLY and self._make(side.depot):
            room += 8

    def _open(self, *, expanding: bool) -> None:
        side, skill = self._side, self._skill
        # A build that its workers cannot bring to the supply of its next step goes on regardless.
        reached = max(self._highest_supply, (side.world.loop - loops(150)) / loops(5))
        for supply, name, count in self._steps:
            if supply > reached:
                return
            if side.count(name) >= count or not self._within_skill(name):
                continue
            if name != side.hall or (expanding and count <= skill.most_bases):
                self._make(name)

    def _within_skill(self, name: str) -> bool:
        return "LEVEL" not in name or int(name[-1]) <= self._skill.upgrade_levels

    def _places(self) -> int:
        """How many workers its bases will have work for."""
        side = self._side
        fields = sum(len(side.world.fields_near(hall)) for hall in self._bases())
        return 2 * fields + 3 * side.count(side.refinery)

    def _bases(self) -> list[Unit]:
        side = self._side
        return [hall for hall in side.halls if hall.pos in side.world.layout.bases]

    def _train_workers(self) -> None:
        side = self._side
        most = min(self._skill.most_workers, self._places() + 4)
        if self.committed:
            most = min(most, self._build.workers)
        if self._zerg and side.army_supply < (len(side.workers) - 34) * 0.5:
            self._train_army()
        while side.count(side.worker) < most and self._make(side.worker):
            pass

    def _mix(self) -> dict[str, float]:
        side, intel = self._side, self._intel
        moved_on = not self.committed and not self._build.keeps_mix and len(side.workers) > 36
        mix = dict(self._doctrine.late_mix if moved_on else self._build.mix)
        if self._skill.judges and intel.air_value > 0.25 * intel.army_value:
            share = intel.air_value / intel.army_value
            answer = self._doctrine.anti_air
            mix[answer] = mix.get(answer, 0) + share * sum(mix.values()) / UNITS[answer].supply
        return mix

    def _train_army(self) -> None:
        side, player = self._side, self._side.player
        mix = {n: share for n, share in self._mix().items() if player.has(UNITS[n].requires)}
        if self._zerg and not mix:
            mix = {"ZERGLING": 1}
        while mix and side.army_supply < self._skill.most_army:
            name = min(mix, key=lambda name: (side.count(name) + 0.5) / mix[name])
            kind = UNITS[name]
            if not (player.can_feed(max(1, kind.supply)) and self._make(name)):
                del mix[name]
                # What costs only minerals would crowd out what is waiting for gas.
                if kind.gas > player.gas and self._workshop.minerals < 2 * kind.minerals:
                    self._workshop.minerals -= kind.minerals * side.count(side.refinery) // 4

    def _shore_up(self) -> None:
        side, guard = self._side, self._doctrine.guard
        if guard and side.player.halls and side.count(guard) < 2 and side.world.loop < LATE:
            hall = side.player.halls[-1]
            self._make(guard, hall.pos.towards(side.enemy_start, 5))

    def _detect(self) -> None:
        side, doctrine = self._side, self._doctrine
        if not self._intel.fears_cloak:
            return
        self._want(doctrine.detector, 1 + (side.army_supply > 40))
        if not side.player.has(UNITS[doctrine.tower].requires):
            self._want(doctrine.tower)
        elif not side.coming[doctrine.tower]:
            for hall in side.player.halls:
                if all(tower.distance(hall) > 10 for tower in side.units[doctrine.tower]):
                    self._make(doctrine.tower, hall.pos)
                    return

    def _grow(self) -> None:
        side, skill = self._side, self._skill
        workers = len(side.workers)
        mining = sum(len(side.world.fields_near(hall)) > 4 for hall in self._bases())
        full = workers + 6 >= self._places() and mining < skill.most_bases
        if full and not self._unfinished(side.hall):
            self._make(side.hall)
        flowing = sum(bool(u.parent and u.parent.contents) for u in side.units[side.refinery])
        if flowing + side.coming[side.refinery] < (workers - 8) // 8 and side.player.gas < 300:
            self._make(side.refinery)
        if self._zerg:
            self._want("QUEEN", min(len(side.player.halls), 4) + 1)
        elif side.player.race is Race.TERRAN and skill.boosts:
            self._want("ORBITALCOMMAND", min(len(side.player.halls), 3))
        if workers > 30 or not skill.judges:
            for name in self._mix():
                self._unlock(name)
        if workers > 36 and skill.upgrade_levels:
            due = (n for n in self._doctrine.upgrades.split() if not side.count(n))
            for name in [name for name in due if self._within_skill(name)][:2]:
                self._want(name)

    def _unlock(self, name: str) -> None:
        side = self._side
        owned = {kind for kind, units in side.units.items() if units} | {"ROACH", "ZERGLING"}
        for need in missing_for(name, owned)[:1]:
            self._want(need)

    def _makers(self) -> list[Unit]:
        return [u for u in self._side.structures if u.kind.category is Category.PRODUCTION]

    def _spend_surplus(self) -> None:
        side, workshop = self._side, self._workshop
        for addon in self._addons():
            self._make(addon)
        if workshop.minerals < SURPLUS or side.army_supply >= self._skill.most_army:
            return
        if self._zerg:
            if not side.units["LARVA"] and not self._unfinished(side.hall):
                if len(side.halls) <= self._skill.most_bases:
                    self._make(side.hall)
            return
        makers = self._makers()
        building = sum(not maker.ready for maker in makers) + len(side.plots)
        room = len(makers) < MAKERS_A_BASE * len(side.workers) / 17 + 1
        if room and building < workshop.minerals // SURPLUS + 1 and side.player.can_feed(2):
            mix = self._mix()
            affordable = [name for name in mix if 2 * UNITS[name].gas <= max(0, workshop.gas)]
            wanted = min(affordable, key=lambda n: side.count(n) / mix[n], default=next(iter(mix)))
            self._make(PRODUCTS[wanted].made_by[0])
        elif (
            not room
            and not self._unfinished(side.hall)
            and len(side.halls) < self._skill.most_bases
        ):
            self._make(side.hall)

    def _addons(self) -> Iterator[str]:
        """For Barracks beyond those of the opening, a Tech Lab and a Reactor by turns."""
        side = self._side
        if self._highest_supply > 50 and any(u.annex is None for u in side.units["BARRACKS"]):
            labs, reactors = side.count("BARRACKSTECHLAB"), side.count("BARRACKSREACTOR")
            if side.player.gas >= 50:
                yield "BARRACKSTECHLAB" if labs <= reactors else "BARRACKSREACTOR"
