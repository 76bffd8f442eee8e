"""Where the army goes: it gathers, defends, attacks as one body, retreats and hunts."""

from statistics import median

from protocol.catalogue import Category
from protocol.clock import loops
from protocol.geometry import Point, centre
from protocol.odds import odds
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.stats import NOVA
from sc2sim.handling import HABITS, Handler, is_provoked
from sc2sim.opponents.intel import OpponentIntel, force_of
from sc2sim.opponents.scanning import Scanner
from sc2sim.opponents.scouting import Search
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill

BATTLE_RADIUS = 16
BODY_RADIUS = 9
LOST_FIGHT = 0.72
RETREAT_LOOPS = loops(12)
REST_LOOPS = loops(30)
LONGEST_WAIT = loops(8)
MAXED = 188
ESCORTS = ("OBSERVER", "OVERSEER")


class OpponentArmy:
    def __init__(
        self, side: Side, intel: OpponentIntel, skill: Skill, *, attack_at: float, natural: Point
    ) -> None:
        self._side, self._intel, self._skill = side, intel, skill
        self._handler = Handler(side.world, side.player, HABITS if skill.micro else None)
        self._scanner = Scanner(side, intel)
        self._search = Search(side)
        self._attack_at = min(attack_at, skill.most_army * 0.7)
        self._natural = natural
        self._force: list[SimUnit] = []  # Those that are out on an attack.
        self._retreated_at = -REST_LOOPS
        self._marched_at = 0
        self._posts: dict[Point, Point] = {}
        self.attacks = 0  # How many have ended, or have gone on for long.
        self._set_out_at = 0
        self.front = side.player.start

    def command(self) -> None:
        side, loop = self._side, self._side.world.loop
        troops = [u for u in side.army if u.alive and u.ready and u.kind.base != "QUEEN"]
        troops = [unit for unit in troops if unit not in side.busy]
        self._force = [unit for unit in self._force if unit.alive]
        raiders = self._raiders()
        self._defend_with_queens(raiders)
        if self._force and self._must_return(raiders):
            self._call_off()
        if not self._force and not raiders and self._ready(troops):
            self._force, self._set_out_at, self._marched_at = list(troops), loop, loop
        if self._force:
            out = set(self._force)
            reserve = [unit for unit in troops if unit not in out]
            self._attack([] if raiders else reserve)
            troops = reserve if raiders else []
        if raiders:
            self._defend(troops, raiders)
        elif troops:
            self.front = self._post()
            fleeing = loop < self._retreated_at + RETREAT_LOOPS
            self._move(troops, self.front, fighting=not fleeing, spread=2 + len(troops) ** 0.5)
        for escort in (unit for name in ESCORTS for unit in side.units[name]):
            hidden = min(self._intel.hidden, key=escort.distance, default=None)
            near = hidden and hidden.distance(self.front) < 30
            side.send(escort, hidden.pos if hidden and near else self.front, fighting=False)

    def fight(self) -> None:
        """Between commands, for those that are in a fight. At home, it lets the enemy come."""
        side, loop = self._side, self._side.world.loop
        self._scanner.scan()
        foes = [foe for foe in self._intel.fighters if foe.alive and foe.exposed]
        fleeing = loop < self._retreated_at + RETREAT_LOOPS
        if not foes or fleeing or not (self._force or is_provoked(side.army, foes, loop)):
            self._handler.stand_down()
            return
        troops = (*side.army, *side.units[NOVA])
        self._handler.fight([u for u in troops if u.alive and u.ready and u not in side.busy], foes)

    def _raiders(self) -> list[SimUnit]:
        """A lone worker is only a scout, and what flies unarmed is not worth an army."""
        intruders = self._intel.intruders
        workers = sum(unit.kind.category is Category.WORKER for unit in intruders)
        return [
            unit
            for unit in intruders
            if (unit.rooted or unit.stats.reach)
            and (unit.kind.category is not Category.WORKER or workers > 1)
        ]

    def _ready(self, troops: list[SimUnit]) -> bool:
        side, loop = self._side, self._side.world.loop
        if not troops or loop < max(self._skill.earliest_attack, self._retreated_at + REST_LOOPS):
            return False
        spent = not side.workers or not side.player.halls or not side.world.minerals
        if side.player.supply_used >= MAXED or spent:
            return True
        favoured = not self._skill.judges or odds(force_of(troops), self._intel.army) > 1.1
        return side.army_supply >= self._attack_at and favoured

    def _must_return(self, raiders: list[SimUnit]) -> bool:
        if not raiders:
            return False
        ours = sum(unit.kind.value for unit in self._force)
        theirs = sum(unit.kind.value for unit in raiders)
        nearer_home = self.front.distance(raiders[0].pos) < self.front.distance(
            self._side.enemy_start
        )
        return theirs > ours * (0.15 if nearer_home else 0.6)

    def _call_off(self) -> None:
        self._force = []
        self.attacks += 1
        self._attack_at = min(self._attack_at * 1.3 + 8, self._skill.most_army * 0.7, 110)

    def _attack(self, reserve: list[SimUnit]) -> None:
        loop, force = self._side.world.loop, self._force
        middle = Point(median(u.x for u in force), median(u.y for u in force))
        walkers = [unit for unit in force if not unit.kind.flying]
        body = self.front = min(walkers or force, key=lambda unit: unit.distance(middle)).pos
        self._force += [unit for unit in reserve if unit.distance(body) < BATTLE_RADIUS]
        if loop > self._set_out_at + loops(100):
            self.attacks = max(self.attacks, 1)
        foes = [u for u in self._intel.fighters if any(u.distance(f) < 12 for f in force[::3])]
        if foes and self._skill.judges and (self._handler.beaten or self._losing(foes, reserve)):
            self._handler.stand_down()
            self._call_off()
            self._retreated_at = loop
            return
        target = self._target(body, foes)
        if target is None:
            for unit in force:
                self._handler.pack_up(unit)
            self._search.comb([*force, *reserve])
            return
        self._move([unit for unit in reserve if unit not in force], body)
        radius = BODY_RADIUS + len(force) ** 0.5 / 2
        strays = [unit for unit in force if unit.distance(body) > radius]
        if foes or len(strays) < 0.25 * len(force) or loop > self._marched_at + 2 * LONGEST_WAIT:
            self._marched_at = loop
        waiting = 0 < loop - self._marched_at < LONGEST_WAIT
        lead = body.distance(target) - radius / 2
        for unit in force:
            ahead = not foes and unit.distance(target) < lead and unit.distance(body) > radius / 2
            unarmed = not unit.stats.reach and unit.distance(body) > 3
            self._move([unit], body if waiting or ahead or unarmed else target, spread=0)

    def _losing(self, foes: list[SimUnit], reserve: list[SimUnit]) -> bool:
        place = centre(foe.pos for foe in foes)
        ours = [u for u in (*self._force, *reserve) if u.distance(place) < BATTLE_RADIUS + 8]
        theirs = [u for u in self._intel.fighters if u.distance(place) < BATTLE_RADIUS]
        limit = LOST_FIGHT - 0.2 * (self._side.player.supply_used > MAXED)
        if len(ours) < len(self._force) / 2:  # Only stragglers have met them.
            ours = self._force
        return odds(force_of(ours), force_of(theirs)) < limit

    def _target(self, body: Point, foes: list[SimUnit]) -> Point | None:
        side = self._side
        shoots_up = any(unit.stats.air for unit in self._force)
        foes = [foe for foe in foes if shoots_up or not foe.kind.flying]
        if foes:
            return min(foes, key=lambda foe: foe.distance(body)).pos
        known = [
            memory.pos
            for memory in side.player.remembered.values()
            if memory.kind.category is not Category.TRANSIENT
        ]
        known += [
            u.pos for u in side.player.in_sight if u.kind.footprint and u.kind.flying and shoots_up
        ]
        return min(known, key=body.distance, default=None) or self._search.unvisited_start()

    def _defend(self, troops: list[SimUnit], raiders: list[SimUnit]) -> None:
        side = self._side
        if not troops:
            return
        middle = centre(unit.pos for unit in troops)
        raider = min(raiders, key=lambda unit: (unit.rooted, unit.distance(middle)))
        self.front = raider.pos
        hall = min(side.halls or side.structures, key=raider.distance)
        guards = [u for u in (*troops, *side.units["QUEEN"], *side.structures) if u.stats.reach]
        outmatched = self._skill.judges and odds(force_of(guards), force_of(raiders)) < LOST_FIGHT
        if outmatched and raider.distance(hall) > 9 and not raider.rooted:
            self.front = hall.pos.towards(side.player.start, 4)
        self._move(troops, self.front)

    def _defend_with_queens(self, raiders: list[SimUnit]) -> None:
        side = self._side
        for number, queen in enumerate(side.units["QUEEN"] if side.halls else ()):
            raider = min(raiders, key=queen.distance, default=None)
            hall = side.halls[number % len(side.halls)]
            if self._handler.engages(queen):
                continue
            if raider and raider.distance(queen) < 25:
                side.send(queen, raider.pos)
            elif not queen.orders and queen.distance(hall) > 8:
                side.send(queen, hall.pos.towards(side.enemy_start, 4))

    def _post(self) -> Point:
        """Where the army waits: before the town hall that is nearest to the enemy."""
        side, ground = self._side, self._side.world.ground
        halls = [hall.pos for hall in side.halls[1:3]] or [side.player.start]
        hall = min(halls, key=side.enemy_start.distance)
        if hall not in self._posts:
            facing = self._natural if hall == side.player.start else side.enemy_start
            region = ground.regions[ground.cell(*hall)]
            self._posts[hall] = ground.nearest_open(*hall.towards(facing, 7), region=region)
        return self._posts[hall]

    def _move(
        self, units: list[SimUnit], place: Point, *, fighting: bool = True, spread: float = 0
    ) -> None:
        for unit in units:
            arrived = unit.distance(place) < spread
            if fighting and (self._handler.engages(unit) or self._handler.occupies(unit)):
                continue
            if not unit.stats.speed or unit.burrowed:
                if unit.distance(place) >= spread + 4:
                    self._handler.pack_up(unit)
            elif arrived:
                if unit.orders and not unit.engaged:
                    self._side.order(unit, "STOP")
                self._handler.dig_in(unit, self._side.enemy_start)
            elif not (fighting and unit.engaged):
                self._side.send(unit, place, fighting=fighting)
