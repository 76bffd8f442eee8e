"""Defending: each raid gets a squad that can beat it, or else the army gives ground to gather."""

from protocol.catalogue import UNITS, Category
from protocol.clock import loops
from protocol.geometry import Point, centre, is_near
from protocol.odds import odds
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.intel import OpponentIntel, force_of
from sc2sim.opponents.marching import Marching, in_contact
from sc2sim.opponents.side import Side, value_of
from sc2sim.opponents.skill import Skill

ENOUGH = 2.5  # A squad's price, against the raid's.
AT_HAND, GATHERS_AT = 22, 15
AT_THE_HALL = 10
# The odds at which it goes out to meet a raid, stands by a town hall, and storms structures.
TO_MEET, TO_STAND, TO_STORM = 0.9, 0.6, 1.2
TO_FIGHT_ON = 0.35  # Running costs more than most bad fights do.
AN_ARMY = 700  # A raid of this price may be the head of one, and is met with everything.
RESOLVE = loops(4)  # For how long it keeps to a decision to fight.
QUEENS_LEASH = 25
BUNKER_CREW = 4


class Defence:
    def __init__(
        self, side: Side, intel: OpponentIntel, skill: Skill, marching: Marching, keep: Point
    ) -> None:
        """`keep` is where the last stand is made."""
        self._side, self._intel, self._skill, self._marching = side, intel, skill, marching
        self._keep = keep
        self._stood_at = -RESOLVE
        self.front = keep

    def raiders(self) -> list[SimUnit]:
        """A lone worker is only a scout, and an Overlord is not worth an army."""
        intruders = self._intel.intruders
        workers = sum(unit.kind.category is Category.WORKER for unit in intruders)
        return [
            unit
            for unit in intruders
            if (unit.rooted or unit.stats.reach or unit.kind.category is Category.ARMY)
            and (unit.kind.category is not Category.WORKER or workers > 1)
        ]

    def repel(self, troops: list[SimUnit], raiders: list[SimUnit]) -> list[SimUnit]:
        """Returns the troops that are not needed."""
        side = self._side
        raids: dict[SimUnit, list[SimUnit]] = {}
        for raider in raiders:
            home = min(side.halls or side.structures, key=raider.distance)
            raids.setdefault(home, []).append(raider)
        fronts = []
        for home, raid in sorted(raids.items(), key=lambda each: -value_of(each[1])):
            if squad := self._squad(troops, raid):
                fronts.append(self._meet(squad, raid, home))
                chosen = set(squad)
                troops = [unit for unit in troops if unit not in chosen]
        self.front = fronts[0] if fronts else self.front
        return troops

    def post_queens(self, raiders: list[SimUnit]) -> None:
        """They fight beside their Hatcheries, and do not walk out alone to meet an army."""
        side = self._side
        for number, queen in enumerate(side.units["QUEEN"] if side.halls else ()):
            raider = min(raiders, key=queen.distance, default=None)
            hall = side.halls[number % len(side.halls)]
            if queen in side.busy:
                continue
            if raider and raider.distance(queen) < QUEENS_LEASH and not raider.rooted:
                self._marching.advance([queen], raider.pos if raider.kind.flying else self.front)
            elif not queen.orders and queen.distance(hall) > 8:
                side.send(queen, hall.pos.towards(side.enemy_start, 4))

    def man_bunkers(self, troops: list[SimUnit], *, needed: bool) -> list[SimUnit]:
        """Returns the troops that stay outside."""
        side = self._side
        for bunker in side.units["BUNKER"]:
            if not needed and bunker.passengers:
                side.order(bunker, "UNLOADALL_BUNKER")
            elif needed and bunker.ready and (room := BUNKER_CREW - len(bunker.passengers)):
                marines = (u for u in troops if u.kind.name == "MARINE" and u.distance(bunker) < 12)
                crew = sorted(marines, key=bunker.distance)[:room]
                for marine in crew:
                    side.order(marine, "SMART", bunker)
                self._marching.withheld.update(crew)
                troops = [unit for unit in troops if unit not in crew]
        return troops

    def _squad(self, troops: list[SimUnit], raid: list[SimUnit]) -> list[SimUnit]:
        if not self._skill.adapts:
            return troops
        walks, flies = (any(u.kind.flying is way for u in raid) for way in (False, True))
        able = [u for u in troops if walks or (flies and u.stats.air) or not u.stats.reach]
        near = self._intel.force_near(raid[0].pos, AT_HAND)
        price = max(value_of(raid), sum(UNITS[name].value * n for name, n in near.items()))
        wanted, squad = ENOUGH * price + 200, []
        if price > AN_ARMY or 2 * wanted > value_of(able):
            return able
        for unit in sorted(able, key=raid[0].distance):
            if wanted > 0 and unit.stats.reach:
                squad.append(unit)
                wanted -= unit.kind.value
        return squad

    def _meet(self, squad: list[SimUnit], raid: list[SimUnit], home: SimUnit) -> Point:
        """Returns where it sends them."""
        middle = centre(unit.pos for unit in squad)
        guns = [unit.pos for unit in raid if unit.rooted and unit.ready and unit.stats.ground]
        exposed = [u for u in raid if u.rooted or not is_near(u.pos, guns, AT_THE_HALL)]
        raider = min(exposed, key=lambda unit: (unit.rooted, unit.distance(middle)))
        refuge = self._refuge(squad, raid, raider, home) if self._skill.judges else None
        if refuge:
            self._marching.fall_back(squad, refuge, self._intel.fighters)
        else:
            self._marching.advance(squad, raider.pos)
        return refuge or raider.pos

    def _refuge(
        self, squad: list[SimUnit], raid: list[SimUnit], raider: SimUnit, home: SimUnit
    ) -> Point | None:
        """Where to wait, if it is too soon to fight."""
        side, ground = self._side, self._side.world.ground
        theirs = self._intel.force_near(raider.pos, GATHERS_AT if raider.rooted else AT_HAND)
        if not theirs:
            return None
        outside = raider.distance(side.player.start) > self._keep.distance(side.player.start) + 7
        if side.shut_in and outside and not raider.rooted:
            return self._keep
        guns = [u for u in side.structures if u.kind.category is Category.DEFENCE and u.ready]
        helpers = [u for u in (*side.units["QUEEN"], *guns) if u.distance(raider) < AT_THE_HALL]
        at_hand = [unit for unit in squad if unit.distance(raider) < AT_HAND]
        now, soon = (odds(force_of([*units, *helpers]), theirs) for units in (at_hand, squad))
        at_the_hall = any(unit.gap(home) < max(unit.stats.reach + 1, 6) for unit in raid)
        needed = TO_STORM if raider.rooted else TO_STAND if at_the_hall else TO_MEET
        last_stand = at_the_hall and not raider.rooted and home.distance(side.player.start) < 1
        loop = side.world.loop
        begun = in_contact(at_hand, loop)
        if (begun or loop < self._stood_at + RESOLVE) and now >= TO_FIGHT_ON and not raider.rooted:
            return None
        if now >= max(needed, min(0.8 * soon, TO_MEET)) or (last_stand and now > 0.8 * soon):
            self._stood_at = loop if soon < ENOUGH else self._stood_at
            return None
        if soon >= needed or last_stand:
            place = raider.pos.towards(centre(unit.pos for unit in squad), GATHERS_AT)
        elif (soon >= TO_STAND and not at_the_hall) or raider.rooted:
            place = home.pos.towards(raider.pos, -2)
        else:
            place = self._further_back(raider, home)
        return ground.nearest_open(*ground.clamp(*place))

    def _further_back(self, raider: SimUnit, home: SimUnit) -> Point:
        """From an outer base to the natural, from there up the ramp, and then to the workers."""
        start = self._side.player.start
        natural = self._side.natural_of(start)
        if (
            min(home.distance(natural), home.distance(start), raider.distance(natural))
            > AT_THE_HALL
        ):
            return natural
        return self._keep if raider.distance(self._keep) > 3 else start
