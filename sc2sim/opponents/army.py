"""What the army does: it gathers, defends, attacks when the time is right, and hunts."""

from random import Random

from protocol.catalogue import Category
from protocol.clock import loops
from protocol.geometry import Point, centre, is_near
from protocol.odds import odds
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.stats import NOVA
from sc2sim.handling import Handler, is_provoked
from sc2sim.opponents.attack import BATTLE_RADIUS, Attack
from sc2sim.opponents.defence import Defence
from sc2sim.opponents.escorts import Escorts
from sc2sim.opponents.harassment import Harassment
from sc2sim.opponents.intel import OpponentIntel, force_of
from sc2sim.opponents.marching import Marching, in_contact
from sc2sim.opponents.search import Search
from sc2sim.opponents.side import Side, value_of
from sc2sim.opponents.skill import Skill

RETREAT_LOOPS = loops(12)
REST_LOOPS = loops(30)
LONG_ATTACK = loops(70)
NO_RESISTANCE = loops(30)
QUIET_PAUSE = loops(2.5)  # Between commands, while there is nothing to do but wait.
MAXED = 188
GUN_RANGE = 11  # With room for the army to spread.
LARGEST_WAITED_FOR = 110  # In supply.
FAVOURED = 1.15  # The odds at which it sets out, against all that it has seen.
WARY, TIMINGS_OVER = 1.9, loops(390)  # By then, much of an army has been made unseen.
TO_FOLLOW_UP = 1.5  # Its army's price against the enemy's, to attack after a fight that it won.
MADE_MEANWHILE = 28  # The price of what a side makes during a march, for each worker.
BOLDER = 1.25  # With no supply left, and again each time that it then turns back.


class OpponentArmy:
    def __init__(
        self,
        side: Side,
        intel: OpponentIntel,
        skill: Skill,
        handler: Handler,
        random: Random,
        *,
        attack_at: float,
        keep: Point,
    ) -> None:
        self._side, self._intel, self._skill = side, intel, skill
        self._handler, self._random, self._keep = handler, random, keep
        self._marching = Marching(side, handler)
        self._defence = Defence(side, intel, skill, self._marching, keep)
        self._escorts = Escorts(side, intel)
        self._harassment = Harassment(side, intel, random)
        self._search = Search(side, handler)
        self._attack_at = min(attack_at, skill.most_army * 0.7)
        self._attack: Attack | None = None
        self._retreated_at = -REST_LOOPS
        self._resisted_at = self._commanded_at = 0
        self._boldness = BOLDER
        self.has_attacked = False  # Whether an attack has ended, or has gone on for long.
        self.hunting = False  # For the last structures of a beaten enemy.
        self.front = side.player.start

    def command(self) -> None:
        side, defence = self._side, self._defence
        quiet = not (self._attack or side.player.in_sight)
        if quiet and side.world.loop < self._commanded_at + QUIET_PAUSE:
            return
        self._commanded_at = side.world.loop
        self._marching.withheld.clear()
        self.hunting = False
        raiders = defence.raiders()
        if self._skill.adapts:
            free = not (raiders or side.shut_in or self._attack)
            self._harassment.run(may_begin=free and side.army_value > 0.8 * self._intel.army_value)
        troops = [unit for unit in self._at_liberty(side.army) if unit.kind.base != "QUEEN"]
        if not (self._attack or raiders) and self._ready(troops):
            self._attack = Attack(side, self._intel, self._marching, list(troops))
            self._resisted_at = side.world.loop
            if self._skill.adapts:
                self._attack.choose_objective(self._random)
        if self._attack:
            troops = self._press(self._attack, troops, raiders)
        troops = defence.man_bunkers(troops, needed=not self._attack)
        if raiders:
            troops = defence.repel(troops, raiders)
        defence.post_queens(raiders)
        if self._attack:
            self._marching.advance(troops, self.front)
        else:
            self.front = defence.front if raiders else self._post()
            if self._keeps_running(troops):
                self._marching.fall_back(troops, self._post(), self._intel.fighters)
            else:
                self._marching.gather(troops, self._post())
        self._escorts.follow(self.front, attacking=bool(self._attack))

    def fight(self) -> None:
        """Between commands, for those that are in a fight. At home, it lets the enemy come."""
        side, withheld = self._side, self._marching.withheld
        if side.world.zones:
            self._intel.watch_for_spines()
        foes = [foe for foe in self._intel.fighters if foe.alive and foe.exposed]
        if foes and (self._attack or is_provoked(side.army, foes, side.world.loop)):
            troops = self._at_liberty([*side.army, *side.units[NOVA]])
            self._handler.fight([unit for unit in troops if unit not in withheld], foes)
        else:
            self._handler.stand_down()

    def _at_liberty(self, units: list[SimUnit]) -> list[SimUnit]:
        player, busy = self._side.player, self._side.busy
        return [
            unit
            for unit in units
            if unit.alive
            and unit.progress >= 1
            and unit.player is player
            and not (unit.inside or unit in busy)
        ]

    def _ready(self, troops: list[SimUnit]) -> bool:
        side, intel, skill = self._side, self._intel, self._skill
        rested = max(skill.earliest_attack, self._retreated_at + REST_LOOPS)
        if not troops or side.world.loop < rested:
            return False
        spent = not side.workers or not side.player.halls or not side.world.minerals
        if side.player.supply_used >= MAXED or spent:
            return True
        due = side.army_supply >= self._attack_at
        theirs = intel.army_value + MADE_MEANWHILE * len(side.workers)
        exposed = intel.lately_killed > side.army_value / 3 or intel.found_undefended
        won = exposed and side.army_value > TO_FOLLOW_UP * theirs
        if not (due or (won and skill.adapts)):
            return False
        favoured = WARY if skill.adapts and side.world.loop > TIMINGS_OVER else FAVOURED
        return not skill.judges or odds(force_of(troops), intel.army()) > favoured

    def _press(
        self, attack: Attack, troops: list[SimUnit], raiders: list[SimUnit]
    ) -> list[SimUnit]:
        """Returns the troops that are not in the attack: all of them, if it is over."""
        side, loop = self._side, self._side.world.loop
        reserve = attack.muster(troops)
        self.front = attack.body
        self.has_attacked |= loop > attack.began + LONG_ATTACK
        if not attack.force or self._needed_at_home(attack, reserve, raiders):
            self._call_off()
            return troops
        maxed = side.player.supply_used >= MAXED or not side.workers
        beaten = bool(attack.foes) and self._handler.beaten
        if self._skill.judges and (beaten or attack.would_lose(self._boldness if maxed else 1)):
            self._boldness *= BOLDER if maxed else 1
            self._handler.stand_down()
            self._call_off()
            self._retreated_at = loop
            return troops
        known = side.player.remembered.values()
        if attack.foes or not self._search.has_seen_start():
            self._resisted_at = loop
        homeless = all(memory.kind.category is not Category.TOWNHALL for memory in known)
        self.hunting = loop > self._resisted_at + NO_RESISTANCE * (1 if homeless else 3)
        target = attack.target()
        if not self._search.has_seen_start() and homeless and not attack.foes:
            near = target and target.distance(attack.body) < 25
            attack.march(target if target and near else side.enemy_start)
        elif target is None:
            self._search.comb([*attack.force, *reserve])
            return []
        elif self.hunting:
            self._marching.advance(troops, target)
            return []
        else:
            attack.march(target)
        return reserve

    def _needed_at_home(
        self, attack: Attack, reserve: list[SimUnit], raiders: list[SimUnit]
    ) -> bool:
        raiders = [unit for unit in raiders if unit.stats.reach]
        if not raiders:
            return False
        unmet = value_of(raiders) - 0.8 * value_of(reserve)
        home, away = map(attack.body.distance, (raiders[0].pos, self._side.enemy_start))
        return unmet > value_of(attack.force) * (0.15 if home < away else 0.5)

    def _keeps_running(self, troops: list[SimUnit]) -> bool:
        """It turns on pursuers that have outrun the rest of their army."""
        loop, intel = self._side.world.loop, self._intel
        if loop >= self._retreated_at + RETREAT_LOOPS or not troops:
            return False
        if loop < self._retreated_at + loops(3) or not in_contact(troops, loop, share=0.1):
            return True
        rear = max(troops, key=lambda unit: unit.hurt_at)
        ours = [unit for unit in troops if unit.distance(rear) < BATTLE_RADIUS]
        return odds(force_of(ours), intel.force_near(rear.pos, BATTLE_RADIUS)) < 1

    def _call_off(self) -> None:
        self._attack, self.has_attacked = None, True
        most = min(self._skill.most_army * 0.7, LARGEST_WAITED_FOR)
        self._attack_at = min(self._attack_at * 1.3 + 8, most)

    def _post(self) -> Point:
        """Where the army waits: before its expansions, and as near to one as to another."""
        side, ground = self._side, self._side.world.ground
        bases = side.bases_from[side.enemy_start]
        halls = [hall.pos for hall in side.halls[1:3] if hall.pos in bases and hall.progress > 0.5]
        if not halls or side.shut_in:
            guns = [each.pos for each in side.player.remembered.values() if each.kind.hits_ground]
            return side.player.start if is_near(self._keep, guns, GUN_RANGE) else self._keep
        exposed = min(halls, key=bases.__getitem__)
        place = centre([*halls, exposed]).towards(side.enemy_start, 7)
        return ground.nearest_open(*place, region=ground.regions[ground.cell(*exposed)])
