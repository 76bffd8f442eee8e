"""Choosing what to make: the build's opening, then whatever the game calls for."""

from protocol.catalogue import UNITS, Category, Race, missing_for
from protocol.clock import loops
from protocol.geometry import Point
from protocol.snapshot import MAX_SUPPLY
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.builds import OpponentBuild, RaceBuilds
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill
from sc2sim.opponents.workshop import Attempt, Workshop

LATE = loops(480)  # By now a build has had its attack, or has missed it.
WORKERS_A_MAKER = 5.5
SURPLUS = 300  # Minerals with nothing to spend them on.
EXCESS = 1.5  # How far past its share a kind may go, for want of anything better to make.
DEPOT_SUPPLY = 8


class Planner:
    def __init__(
        self,
        side: Side,
        workshop: Workshop,
        intel: OpponentIntel,
        race_builds: RaceBuilds,
        build: OpponentBuild,
        skill: Skill,
    ) -> None:
        self._side, self._workshop, self._intel = side, workshop, intel
        self._race_builds, self._build, self._skill = race_builds, build, skill
        self._steps = build.steps(side.player.race)
        self._zerg = side.player.race is Race.ZERG
        self._highest_supply = 0.0
        self._orders_left = 0
        self._mix = build.mix
        self.committed = True  # To the build's first attack, and so not growing past it.

    def spend(self) -> None:
        side = self._side
        self._workshop.open()
        self._orders_left = self._skill.orders_at_once
        self._highest_supply = max(self._highest_supply, side.player.supply_used)
        self.committed &= side.world.loop < LATE
        self._mix = self._choose_mix()
        self._supply()
        if pressed := self._under_pressure():
            self._train_army()
            self._build_defences()
        self._open(expanding=not pressed)
        self._detect()
        self._train_workers()
        outgrown = self._highest_supply > self._steps[-1].supply + 25
        if not pressed and (outgrown or not self.committed):
            self._grow()
        self._add_on()
        self._train_army()
        self._spend_surplus()

    def on_gas(self) -> int:
        """How many workers gas is worth."""
        player, workers = self._side.player, len(self._side.workers)
        most = max(0, min(workers - 10, workers // 3 + 1))
        spare = player.gas - max(player.minerals, 100) - 2 * workers
        return most if spare < 0 else most // 2 if spare < 150 else workers // 16

    def _make(self, name: str, near: Point | None = None) -> bool:
        if self._orders_left <= 0:
            return False
        outcome = self._workshop.make(name, near)
        self._orders_left -= outcome is Attempt.ORDERED
        unpowered = outcome is Attempt.NO_ROOM and UNITS[name].needs_power
        if unpowered and not self._unfinished("PYLON"):
            self._make("PYLON", near)
        return outcome is Attempt.ORDERED

    def _want(self, name: str, count: int = 1) -> None:
        """Make it, or else the first thing that it needs."""
        if self._side.count(name) < count and self._unlock(name):
            self._make(name)

    def _unlock(self, name: str) -> bool:
        """Returns whether nothing is missing."""
        side = self._side
        owned = {kind for kind, units in side.units.items() if units} | {*side.player.upgrades}
        missing = missing_for(name, owned)
        if missing and not side.count(missing[0]):
            self._make(missing[0])
        return not missing

    def _unfinished(self, name: str) -> int:
        return self._side.coming[name] + sum(not unit.ready for unit in self._side.units[name])

    def _under_pressure(self) -> bool:
        """Whether the army comes before everything else."""
        side, intel = self._side, self._intel
        ours = sum(unit.kind.value for unit in side.army)
        ours += sum(UNITS[name].value * side.coming[name] for name in self._mix)
        inside = sum(unit.kind.value for unit in intel.intruders if unit in intel.fighters)
        return self._skill.judges and ours < max(1.3 * inside, 0.75 * intel.army_value - 150)

    def _supply(self) -> None:
        side, player = self._side, self._side.player
        made = player.supply_made + DEPOT_SUPPLY * self._unfinished(side.depot)
        made += sum(hall.kind.supply_provided for hall in side.halls if 0.75 < hall.progress < 1)
        margin = 1 if player.supply_used < 18 else 1 + player.supply_used / 9
        if player.supply_used > 30:
            margin += len(self._makers())
        while made <= min(player.supply_used + margin, MAX_SUPPLY - 1) and self._make(side.depot):
            made += DEPOT_SUPPLY

    def _open(self, *, expanding: bool) -> None:
        side = self._side
        # A build that cannot reach the supply of its next step goes on by the clock.
        reached = max(self._highest_supply, (side.world.loop - loops(150)) / loops(5))
        for supply, name, number in self._steps:
            if supply > reached:
                return
            if side.count(name) >= number or not self._within_skill(name):
                continue
            if name == side.hall and not (expanding and number <= self._skill.most_bases):
                continue
            if name != side.refinery or side.player.gas < 200:
                self._make(name)

    def _within_skill(self, name: str) -> bool:
        return "LEVEL" not in name or int(name[-1]) <= self._skill.upgrade_levels

    def _bases(self) -> list[SimUnit]:
        return [hall for hall in self._side.halls if hall.pos in self._side.world.layout.bases]

    def _places(self) -> int:
        """How many workers its bases will have work for."""
        fields = sum(len(self._side.world.fields_near(hall)) for hall in self._bases())
        return 2 * fields + 3 * self._refineries()

    def _refineries(self) -> int:
        side = self._side
        flowing = (bool(unit.geyser and unit.geyser.contents) for unit in side.units[side.refinery])
        return sum(flowing) + side.coming[side.refinery]

    def _train_workers(self) -> None:
        side = self._side
        most = min(self._skill.most_workers, self._places() + 4)
        if self.committed:
            most = min(most, self._build.workers)
        if self._zerg and side.army_supply < (len(side.workers) - 34) / 2:
            self._train_army()  # Drones would take every larva.
        while side.count(side.worker) < most and self._make(side.worker):
            pass

    def _choose_mix(self) -> dict[str, float]:
        side, intel = self._side, self._intel
        moved_on = not self.committed and not self._build.keeps_mix and len(side.workers) > 36
        mix = dict(self._race_builds.late_mix if moved_on else self._build.mix)
        answer = self._race_builds.anti_air
        if self._skill.judges and intel.air_value > 0.25 * intel.army_value:
            share = intel.air_value / intel.army_value
            mix[answer] = mix.get(answer, 0) + share * sum(mix.values()) / UNITS[answer].supply
        elif intel.saw_structure_fly:
            mix.setdefault(answer, sum(mix.values()) / 5)
        return mix

    def _train_army(self) -> None:
        side, player, workshop = self._side, self._side.player, self._workshop
        mix = {n: share for n, share in self._mix.items() if player.has(UNITS[n].requires)}
        if self._zerg and not mix:
            mix = {"ZERGLING": 1}
        whole = sum(share * UNITS[name].supply for name, share in mix.items())
        scale = (side.army_supply + 8) / (whole or 1)
        while mix and side.army_supply < self._skill.most_army:
            name = min(mix, key=lambda name: (side.count(name) + 0.5) / mix[name])
            kind = UNITS[name]
            plenty = side.count(name) > EXCESS * scale * mix[name] and not (
                kind.weapons and workshop.minerals > SURPLUS / 2
            )
            if plenty or not (player.can_feed(max(1, kind.supply)) and self._make(name)):
                del mix[name]

    def _build_defences(self) -> None:
        side, guard = self._side, self._race_builds.guard
        if guard and side.player.halls and side.count(guard) < 2 and side.world.loop < LATE:
            self._make(guard, side.player.halls[-1].pos.towards(side.enemy_start, 5))

    def _detect(self) -> None:
        side, race_builds = self._side, self._race_builds
        if not self._intel.fears_cloak:
            return
        self._want(race_builds.detector, 1 + (side.army_supply > 40))
        if self._unlock(race_builds.tower) and not side.coming[race_builds.tower]:
            for hall in side.player.halls:
                if all(tower.distance(hall) > 10 for tower in side.units[race_builds.tower]):
                    self._make(race_builds.tower, hall.pos)
                    return

    def _grow(self) -> None:
        side, skill = self._side, self._skill
        workers = len(side.workers)
        mining = sum(len(side.world.fields_near(hall)) > 4 for hall in self._bases())
        full = workers + 6 >= self._places() and mining < skill.most_bases
        if full and not self._unfinished(side.hall):
            self._make(side.hall)
        if self._refineries() < (workers - 8) // 8 and side.player.gas < 200:
            self._make(side.refinery)
        if self._zerg:
            self._want("QUEEN", min(len(side.player.halls), 4) + 1)
        elif side.player.race is Race.TERRAN and skill.boosts:
            self._want("ORBITALCOMMAND", min(len(side.player.halls), 3))
        for name in self._mix if workers > 24 else ():
            self._unlock(name)
        if workers > 36 and skill.upgrade_levels:
            due = (name for name in self._race_builds.upgrades.split() if not side.count(name))
            for name in [name for name in due if self._within_skill(name)][:2]:
                self._want(name)

    def _makers(self) -> list[SimUnit]:
        return [unit for unit in self._side.structures if unit.kind.category is Category.PRODUCTION]

    def _add_on(self) -> None:
        """Barracks beyond those of the opening take a Tech Lab and a Reactor by turns."""
        side = self._side
        if self._highest_supply > 50 and side.player.gas >= 50:
            labs, reactors = side.count("BARRACKSTECHLAB"), side.count("BARRACKSREACTOR")
            if labs + reactors < side.player.tech["BARRACKS"]:
                self._make("BARRACKSTECHLAB" if labs <= reactors else "BARRACKSREACTOR")

    def _spend_surplus(self) -> None:
        side, workshop, mix = self._side, self._workshop, self._mix
        opening = self._highest_supply < 26  # What is in the bank then is for the next step.
        if opening or workshop.minerals < SURPLUS or side.army_supply >= self._skill.most_army:
            return
        makers = self._makers()
        if self._zerg or len(makers) > len(side.workers) / WORKERS_A_MAKER:
            room = len(side.halls) < self._skill.most_bases + self._zerg
            if room and not side.units["LARVA"] and not self._unfinished(side.hall):
                self._make(side.hall)
            return
        rising = sum(not maker.ready for maker in makers) + len(side.plots)
        if rising <= workshop.minerals // SURPLUS and side.player.can_feed(2):
            plain = [
                name for name in mix if not UNITS[name].gas or "GATEWAY" in UNITS[name].made_by
            ]
            self._make(UNITS[next(iter(plain or mix))].made_by[0])
