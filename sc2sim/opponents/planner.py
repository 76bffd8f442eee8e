"""The order of spending: what is urgent, the build's opening, then whatever the game calls for."""

from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.geometry import Point
from protocol.snapshot import MAX_SUPPLY
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.builds import OpponentBuild, RaceBuilds
from sc2sim.opponents.buyer import Buyer
from sc2sim.opponents.composition import Composition
from sc2sim.opponents.fortifying import Fortifying
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.omens import Omens
from sc2sim.opponents.recruiting import SURPLUS, Recruiting
from sc2sim.opponents.side import Side, value_of
from sc2sim.opponents.skill import Skill

LATE = loops(480)  # By now a build has had its attack, or has missed it.
GROWS_EVERY = loops(2.5)  # Unless it is saving for something.
NATURALS_PAY = loops(135)  # Against a rush that is found out sooner, one is given up.
A_SCOUT = 100  # The price of an intruder that is no cause for alarm.
LAID_OUT = 36  # The supply by which an opening has its chief structures.
DEPOT_SUPPLY = 8
FEWEST_WORKERS = 17
# Its army's price against the enemy's, below which the army comes before all else, or growth.
PRESSED, BEHIND = 0.65, 0.95
# The steps of an opening that wait while it expects an attack.
LUXURIES = (
    "ROBOTICSFACILITY", "TWILIGHTCOUNCIL", "STARGATE", "FLEETBEACON", "ROBOTICSBAY",
    "TEMPLARARCHIVE", "FORGE", "FACTORY", "STARPORT", "FUSIONCORE", "ARMORY", "ENGINEERINGBAY",
    "LAIR", "SPIRE", "LURKERDENMP", "EVOLUTIONCHAMBER",
)  # fmt: skip
# Below this share of the usual army, it builds defences and no workers beyond those of two bases.
EXPOSED, TWO_BASES = 0.85, 46
UNSEEN = 1.25  # An army is larger than what a scout saw of it.
WORTH_TOWERS = 400  # The price of the enemy's flyers.


class Planner:
    def __init__(
        self,
        side: Side,
        buyer: Buyer,
        intel: OpponentIntel,
        omens: Omens,
        composition: Composition,
        race_builds: RaceBuilds,
        build: OpponentBuild,
        skill: Skill,
        keep: Point,
    ) -> None:
        self._side, self._buyer, self._intel, self._omens = side, buyer, intel, omens
        self._composition, self._race_builds = composition, race_builds
        self._build, self._skill = build, skill
        self._recruiting = Recruiting(side, buyer, composition, race_builds, skill)
        self._fortifying = Fortifying(side, buyer, race_builds, keep)
        self._steps = build.steps(side.player.race)
        self._zerg = side.player.race is Race.ZERG
        last, all_in = self._steps[-1].supply, build.workers < 45 or not skill.adapts
        self._grows_from = last + 25 if all_in else min(last, 70)  # In supply.
        self._highest_supply = 0.0
        self._grown_at, self._saving = 0, False
        self.committed = True  # To the build's first attack, and so not growing past it.
        self.wary = False  # Of an attack that the build's own army would come too late for.

    def spend(self, *, hunting: bool) -> None:
        side, recruiting, adapts = self._side, self._recruiting, self._skill.adapts
        self._buyer.open()
        self._highest_supply = max(self._highest_supply, side.player.supply_used)
        self.committed &= side.world.loop < LATE
        self._supply()
        if hunting and not self._has_hunters():
            return
        if self._intel.fears_cloak:
            self._fortifying.detect(1 + (side.army_supply > 40))
        elif adapts and len(side.workers) > 50 and side.player.race is not Race.TERRAN:
            self._fortifying.detect(1)
        strength = self._strength()
        threat = self._threat() if self._skill.judges else 0
        pressed = strength < PRESSED * threat
        behind = adapts and strength < max(BEHIND * threat, self._omens.usual_value())
        self.wary = adapts and (pressed or side.shut_in or (behind and self._omens.rush))
        outgrown = self._highest_supply > self._grows_from
        growing = not pressed and (outgrown or not self.committed)
        if pressed or (behind and side.shut_in):
            self._hold_on()
        self._answer_air_and_cloak()
        if behind and self._highest_supply > LAID_OUT:
            self._catch_up(threat, growing=growing)
        self._open(pressed=pressed)
        if not (behind and self._zerg):  # Drones would take every larva.
            self._train_workers()
        if growing and side.world.loop >= self._grown_at + GROWS_EVERY * (not self._saving):
            self._grow(expanding=not behind or len(side.halls) <= self._omens.bases)
        if self.wary or self._highest_supply >= min(self._steps[-1].supply, 50):
            recruiting.add_on()
        recruiting.train()
        if behind and self._zerg:
            self._train_workers()
        elif behind and side.player.race is Race.PROTOSS and len(side.player.halls) > 1:
            self._fortifying.guard(1)
        if self._highest_supply >= 26 or pressed:  # Before that, the bank is for the next step.
            self._spend_surplus(growing=growing)

    def on_gas(self) -> int:
        """How many workers gas is worth."""
        player, workers = self._side.player, len(self._side.workers)
        most = max(0, min(workers - 10, workers // 3 + 1, 3 * self._refineries()))
        spare = player.gas - max(player.minerals, 50 if self.wary else 100) - 1.5 * workers
        return most if spare < 0 else most // 2 if spare < 80 else workers // 24

    def _strength(self) -> int:
        """The price of its army, with what is on the way."""
        side = self._side
        coming = sum(UNITS[name].value * side.coming[name] for name in self._composition.shares)
        return side.army_value + coming + value_of(side.units[self._race_builds.guard])

    def _threat(self) -> float:
        """The price of the army that it may have to meet. One that is in its base counts double."""
        intel = self._intel
        inside = value_of(u for u in intel.intruders if u.kind.category is Category.ARMY)
        guns = value_of(u for u in intel.intruders if u.rooted and u.stats.ground)
        return max(
            2 * inside * (inside > A_SCOUT) + 1.5 * guns,
            intel.army_value * (UNSEEN if self._skill.adapts else 1) - 150,
            self._omens.rush_value(),
        )

    def _catch_up(self, threat: float, *, growing: bool) -> None:
        """The army, and what makes it stronger soon, before new bases and new tech."""
        exposed = self._strength() < EXPOSED * max(threat, self._omens.usual_value())
        if not self._zerg and not (exposed and len(self._side.workers) > TWO_BASES):
            self._train_workers()
        if exposed:
            self._fortifying.guard(2)
        if growing:
            self._buyer.unlock_in_turn(self._composition.to_unlock[:2])
            self._recruiting.research()
        self._recruiting.add_makers(growing=True)
        self._recruiting.train()

    def _hold_on(self) -> None:
        side, buyer, race = self._side, self._buyer, self._side.player.race
        adapts, workers = self._skill.adapts, len(side.workers)
        if self._zerg:
            buyer.want("QUEEN", len(side.player.halls))
        for hall in side.halls if side.shut_in and side.world.loop < NATURALS_PAY else ():
            if hall.progress < 0.8:
                side.order(hall, "CANCEL_BUILDINPROGRESS")
        at_the_door = any(unit.kind.category is Category.ARMY for unit in self._intel.intruders)
        if adapts and not at_the_door:
            if side.count(side.worker) < FEWEST_WORKERS:
                buyer.make(side.worker)
            holding = [*self._race_builds.holding_mix][: 1 if side.army_value < 500 else None]
            buyer.unlock_in_turn(holding)
        self._recruiting.train(anything=True)
        if adapts or race is not Race.TERRAN:
            self._fortifying.guard(1 + (race is not Race.TERRAN and workers > 24))
        if adapts and race is Race.TERRAN:
            buyer.want("SUPPLYDEPOT", 3)  # For the wall.
        if adapts and not self._zerg:
            first = next(iter(self._race_builds.holding_mix))
            buyer.want(UNITS[first].made_by[0], min(workers // 8, 4))

    def _supply(self) -> None:
        side, player = self._side, self._side.player
        if player.supply_made >= MAX_SUPPLY:
            return
        made = player.supply_made + DEPOT_SUPPLY * side.unfinished(side.depot)
        made += sum(hall.kind.supply_provided for hall in side.halls if 0.75 < hall.progress < 1)
        margin = 1 if player.supply_used < 18 else 1 + player.supply_used / 10
        if player.supply_used > 30:
            makers = sum(unit.kind.category is Category.PRODUCTION for unit in side.structures)
            margin += makers + 2 * self._zerg * (len(side.player.halls) - 1)
        elif self._skill.adapts and len(side.workers) >= 18:
            margin += 1 + 2 * self._zerg
        while made <= min(player.supply_used + margin, MAX_SUPPLY - 1):
            if not self._buyer.make(side.depot):
                return
            made += DEPOT_SUPPLY

    def _open(self, *, pressed: bool) -> None:
        side = self._side
        # A build that cannot reach the supply of its next step goes on by the clock.
        reached = max(self._highest_supply, (side.world.loop - loops(150)) / loops(5))
        for supply, name, number in self._steps:
            if supply > reached:
                return
            if side.count(name) >= number or not self._within_skill(name):
                continue
            if name == side.hall and (pressed or side.shut_in or number > self._skill.most_bases):
                continue
            if self.wary and side.world.loop < LATE and _is_luxury(name):
                continue
            if name != side.refinery or side.player.gas < 200:
                self._buyer.make(name)

    def _within_skill(self, name: str) -> bool:
        return "LEVEL" not in name or int(name[-1]) <= self._skill.upgrade_levels

    def _answer_air_and_cloak(self) -> None:
        side, composition = self._side, self._composition
        flyers = self._skill.adapts and composition.air_value >= WORTH_TOWERS
        if flyers:
            self._buyer.unlock(composition.to_unlock[0])
            if self._zerg:
                self._buyer.want("QUEEN", len(side.player.halls) + 3)
        if self._intel.fears_cloak or (flyers and len(side.workers) > 30):
            self._fortifying.cover_workers()

    def _has_hunters(self) -> bool:
        """Otherwise it makes them. With no supply to spare, it gives up a worker."""
        side = self._side
        lacking = [name for name in self._race_builds.hunters if side.count(name) < 2]
        for name in lacking:
            self._buyer.want(name, 2)
        if lacking and side.player.supply_used > MAX_SUPPLY - UNITS[lacking[0]].supply:
            miners = side.miners()
            for worker in sorted(miners[1:], key=miners[0].distance)[:3] if miners else ():
                side.order(worker, "ATTACK_ATTACK", miners[0])
        return not lacking or side.player.supply_used < MAX_SUPPLY - 20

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
        most = min(self._skill.most_workers, self._build.workers if self.committed else MAX_SUPPLY)
        if side.count(side.worker) >= most:
            return
        most = min(most, self._places() + (8 if self._skill.adapts else 4))
        if self._zerg and side.army_supply < (len(side.workers) - 34) / 2:
            self._recruiting.train()  # Drones would take every larva.
        while side.count(side.worker) < most and self._buyer.make(side.worker):
            pass

    def _grow(self, *, expanding: bool) -> None:
        side, skill, buyer = self._side, self._skill, self._buyer
        workers = len(side.workers)
        mining = sum(len(side.world.fields_near(hall)) > 4 for hall in self._bases())
        full = workers + 6 + 2 * skill.adapts >= self._places() and mining < skill.most_bases
        if expanding and full and not (side.shut_in or side.unfinished(side.hall)):
            buyer.make(side.hall)
        if self._refineries() < (workers - 8) // 8 and side.player.gas < 300:
            buyer.make(side.refinery)
        if self._zerg:
            buyer.want("QUEEN", min(len(side.player.halls), 4) + 1)
        elif side.player.race is Race.TERRAN and skill.boosts:
            buyer.want("ORBITALCOMMAND", min(len(side.player.halls), 3 + skill.adapts))
        if workers > 24:
            buyer.unlock_in_turn(self._composition.to_unlock)
        if workers > 30 and skill.upgrade_levels:
            self._recruiting.research()
        if skill.adapts and side.player.race is Race.PROTOSS and side.army_supply > 80:
            buyer.want("WARPPRISM")
        self._grown_at, self._saving = side.world.loop, buyer.workshop.minerals < 0

    def _spend_surplus(self, *, growing: bool) -> None:
        side, skill = self._side, self._skill
        spare = self._buyer.workshop.minerals
        rich = spare >= SURPLUS
        if side.army_supply >= skill.most_army or not (rich or (growing and skill.adapts)):
            return
        if self._recruiting.add_makers(growing=growing and skill.adapts, spare=spare) and rich:
            room = len(side.halls) < skill.most_bases + self._zerg
            if room and not (side.units["LARVA"] or side.shut_in or side.unfinished(side.hall)):
                self._buyer.make(side.hall)


def _is_luxury(name: str) -> bool:
    return name in LUXURIES or "LEVEL" in name
