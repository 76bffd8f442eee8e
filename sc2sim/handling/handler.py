"""One side's handling of its army, a slice at a time."""

from collections.abc import Iterable, Sequence
from math import sqrt

from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.abilities.moving import ATTACK, MOVE
from sc2sim.abilities.spell import Spell
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.movement import speed_of
from sc2sim.engine.orders import Ability
from sc2sim.engine.stats import NOVA
from sc2sim.engine.targeting import nearest
from sc2sim.engine.weapons import MELEE_RANGE, Bounces
from sc2sim.engine.world import World
from sc2sim.handling.fighting import Fight
from sc2sim.handling.habits import HABITS, Habits
from sc2sim.handling.hands import STANDOFF, Hands
from sc2sim.handling.stances import EMPLACED
from sc2sim.handling.tricks import BASIC_TRICKS, TRICKS

DODGED = ("PSISTORMPERSISTENT", "RAVAGERCORROSIVEBILECP", "BLINDINGCLOUDCP")
DODGING = 0.12  # The chance, in each slice, of stepping out from under one.
AREA_CASTERS = ("HIGHTEMPLAR", "DISRUPTOR", "WIDOWMINE", "INFESTOR")
PROVOKED_AT, STUNG_FOR = 9, loops(3)
LEAST_LOSS, MOST_LOSS = 0.3, 0.75  # Of its army, before any side runs.
WORTH_SAVING = 175
OUT_OF_IT = 14
HEALERS_STANDOFF = 0.7  # A share of the others', to be in reach of the front.


class Handler:
    """With no `habits` it only attack-moves, sieges and stims, as an unskilled player does.

    Example::

        handler = Handler(world, player)
        handler.fight(army, enemies_in_sight)  # Before each slice.
        if handler.beaten:
            handler.run(army, player.start)
    """

    def __init__(self, world: World, player: SimPlayer, habits: Habits | None = HABITS) -> None:
        self._world, self._player, self._skilled = world, player, habits is not None
        self._habits = habits or HABITS
        self._hands = Hands(world, player)
        self._attack = Fight(habits) if habits else ATTACK
        self._near: dict[SimUnit, SimUnit] = {}  # Each that is in the fight now, with its foe.
        self._ours: dict[SimUnit, int] = {}  # The price of each that has been in this fight.
        self._theirs: dict[SimUnit, int] = {}
        self._closing = False

    @property
    def beaten(self) -> bool:
        """Whether it is trading badly, and has lost more than it will bear.

        The larger army can break off and come again. The smaller has to stand for longer.
        """
        lost = lost_share(self._ours)
        if lost <= lost_share(self._theirs):
            return False
        outnumbered = sum(self._theirs.values()) / sum(self._ours.values())
        return lost >= min(max(self._habits.nerve * sqrt(outnumbered), LEAST_LOSS), MOST_LOSS)

    def fight(self, units: Sequence[SimUnit], foes: Sequence[SimUnit]) -> None:
        """Take over the units that are near a foe, unless they are busy."""
        hands, tricks = self._hands, TRICKS if self._skilled else BASIC_TRICKS
        self._near = {
            unit: found[0]
            for unit, found in zip(units, nearest(units, foes, 1, armed=False), strict=True)
            if found
        }
        hands.face(foes)
        if not any(self._shoots(unit) or unit.kind.base in TRICKS for unit in self._near):
            self.stand_down()
            return
        self._theirs |= {foe: foe.kind.value for foe in foes}
        self._closing = self._skilled and hands.foes_walk and self._still_closing()
        room = self._habits.spreading * (self._skilled and any(map(_splashes, foes)))
        for unit, foe in self._near.items():
            self._ours[unit], unit.elbow_room = unit.kind.value, room
            if not self.occupies(unit) and not (self._skilled and self._save(unit, foe)):
                trick = tricks.get(unit.kind.base)
                if not (trick and trick(hands, unit, foe)) and unit.stats.speed:
                    self._close_with(unit, foe)
        if self._skilled:
            self._dodge()

    def advance(self, units: Iterable[SimUnit], place: Point) -> None:
        """Send those that have no order towards the fight."""
        for unit in units:
            self.pack_up(unit)
            if unit.stats.speed and not unit.orders:
                self._attack.issue(self._world, unit, place, queue=False)

    def run(self, units: Iterable[SimUnit], place: Point) -> None:
        """What is dug in stays, to cover the rest."""
        for unit in units:
            if unit.stats.speed and not self.occupies(unit):
                jumps = unit.kind.name == "BATTLECRUISER" and self._skilled
                if not (jumps and self._hands.order(unit, "EFFECT_TACTICALJUMP", place)):
                    MOVE.issue(self._world, unit, place, queue=False)

    def stand_down(self) -> None:
        for unit in self._ours:
            unit.elbow_room = 0
        self._near, self._ours, self._theirs = {}, {}, {}

    def dig_in(self, unit: SimUnit, facing: Point) -> None:
        if way := EMPLACED.get(unit.kind.name):
            self._hands.order(unit, way.dig_in, unit.pos.towards(facing, 4))

    def pack_up(self, unit: SimUnit) -> None:
        if unit.kind.base in EMPLACED and not (unit.stats.speed or unit.engaged):
            self._hands.order(unit, EMPLACED[unit.kind.base].pack_up)

    def engages(self, unit: SimUnit) -> bool:
        """Whether it is in the fight, where an order from the army would only get in the way."""
        return unit in self._near

    def occupies(self, unit: SimUnit) -> bool:
        """Whether it is in the middle of a spell, a change of form or a dodge."""
        if not unit.orders:
            return False
        ability = unit.orders[0].ability
        return len(unit.orders) > 1 or isinstance(ability, Spell) or ability.becomes is not None

    def _save(self, unit: SimUnit, foe: SimUnit) -> bool:
        """Pull a badly hurt unit out of the fight, if it is worth the click and can get away."""
        kind, stats = unit.kind, unit.stats
        if kind.value < WORTH_SAVING or not stats.speed or life_share(unit) > self._habits.saving:
            return False
        if kind.name == "BATTLECRUISER":
            return self._hands.order(unit, "EFFECT_TACTICALJUMP", self._player.start)
        quicker = speed_of(self._world, unit) > speed_of(self._world, foe)
        if not (kind.flying or (quicker and stats.reach > MELEE_RANGE)):
            return False
        self._keep_away(unit, foe, OUT_OF_IT)
        return True

    def _still_closing(self) -> bool:
        """Until its ground army is in the fight, its flyers would draw all the fire."""
        since = self._world.loop - STUNG_FOR
        walkers = [unit for unit in self._near if not unit.kind.flying and unit.stats.reach]
        return bool(walkers) and not any(unit.firm or unit.hurt_at > since for unit in walkers)

    def _shoots(self, unit: SimUnit) -> bool:
        """Whether it has something to attack, if only a structure."""
        hands, stats = self._hands, unit.stats
        aims = unit.nearby or (stats.ground and hands.foes_walk) or (stats.air and hands.foes_fly)
        return bool(aims) and unit.kind.name != "HIGHTEMPLAR"

    def _close_with(self, unit: SimUnit, foe: SimUnit) -> None:
        waits = self._closing and unit.kind.flying and not unit.engaged
        if (self._shoots(unit) and not waits) or unit.kind.name in EMPLACED:
            if unit.orders and unit.orders[0].ability is self._attack:
                unit.orders[0].target = foe.pos
            else:
                self._redirect(unit, self._attack, foe.pos)
            return
        standoff = STANDOFF * (HEALERS_STANDOFF if unit.kind.name == "MEDIVAC" else 1)
        self._keep_away(unit, foe, standoff)

    def _keep_away(self, unit: SimUnit, foe: SimUnit, distance: float) -> None:
        if abs(unit.distance(foe) - distance) > 1:
            post = self._world.ground.clamp(*foe.pos.towards(unit.pos, distance))
            self._redirect(unit, MOVE, post)

    def _redirect(self, unit: SimUnit, ability: Ability, place: Point) -> None:
        """A new order, under which it keeps its target or its patient."""
        engaged = unit.engaged
        ability.issue(self._world, unit, place, queue=False)
        unit.engaged = engaged

    def _dodge(self) -> None:
        world = self._world
        dangers = [(zone.pos, zone.radius) for zone in world.zones if zone.effect in DODGED]
        dangers += [(u.pos, 2.0) for u in self._player.in_sight if u.kind.name == NOVA]
        for place, radius in dangers:
            if world.random.random() >= DODGING:
                continue
            for unit in world.near(*place, radius):
                if unit in self._ours and unit.stats.speed and not self.occupies(unit):
                    out = world.ground.clamp(*place.towards(unit.pos, radius + unit.extent + 0.5))
                    MOVE.issue(world, unit, out, queue=False)
                    self._attack.issue(world, unit, out, queue=True)


def is_provoked(units: Sequence[SimUnit], foes: Sequence[SimUnit], loop: int) -> bool:
    """Whether an army that waits for the enemy should now go for it."""
    return any(unit.hurt_at > loop - STUNG_FOR for unit in units) or any(
        found and unit.distance(found[0]) < PROVOKED_AT
        for unit, found in zip(units, nearest(units, foes, 1, armed=False), strict=True)
    )


def lost_share(prices: dict[SimUnit, int]) -> float:
    total = sum(prices.values())
    return sum(price for unit, price in prices.items() if not unit.alive) / total if total else 0


def life_share(unit: SimUnit) -> float:
    return (unit.health + unit.shields) / (unit.stats.health + unit.kind.shields)


def _splashes(foe: SimUnit) -> bool:
    splash = foe.stats.ground.splash if foe.stats.ground else None
    return foe.kind.base in AREA_CASTERS or not (splash is None or isinstance(splash, Bounces))
