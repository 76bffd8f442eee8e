"""What a trick has to work with: the enemy's army, and ways to give orders and to aim."""

from collections.abc import Callable, Sequence
from math import cos, sin

from protocol.geometry import Point
from sc2sim.abilities.commands import try_command
from sc2sim.abilities.spellbook import SPELLS
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimPlayer, SimUnit, Target
from sc2sim.engine.vision import detects
from sc2sim.engine.world import World

SPELLS_BY_NAME = {spell.name: spell for spell in SPELLS}
CASTING = 0.55  # The chance, in each slice, that a spell gets its click.
STANDOFF = 7  # How far from the enemy those that cannot fight stay.
WALKS_TO_CAST = 3
PLACES_TRIED = 6
LINGERING = ("PSISTORM_PSISTORM", "EFFECT_CORROSIVEBILE", "BLINDINGCLOUD_BLINDINGCLOUD")
LEAD = 14  # In loops: such a spell goes where one that is on the move will be.

Worth = Callable[[SimUnit], float]


class Hands:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.world, self.player = world, player
        self.foes: Sequence[SimUnit] = ()
        self.foes_fly = self.foes_walk = False
        self._tried: set[str] = set()

    def face(self, foes: Sequence[SimUnit]) -> None:
        self.foes = foes
        self.foes_fly = any(foe.kind.flying or foe.kind.tall for foe in foes)
        self.foes_walk = any(not foe.kind.flying for foe in foes)
        self._tried.clear()

    def order(self, unit: SimUnit, ability: str, target: Target = None) -> bool:
        """Returns whether the order was accepted."""
        return try_command(self.world, unit, ability, target)

    def can_cast(self, unit: SimUnit, name: str) -> bool:
        spell = SPELLS_BY_NAME[name]
        return (
            unit.energy >= spell.energy_for(unit)
            and unit.cooldowns.get(name, 0) <= self.world.loop
            and self.player.has(spell.requires)
        )

    def gets_to(self, unit: SimUnit, name: str) -> bool:
        """A player has only so many clicks: at most one for each aimed spell in a slice."""
        if name in self._tried or not self.can_cast(unit, name):
            return False
        self._tried.add(name)
        return self.world.random.random() < CASTING

    def enemies_near(self, unit: SimUnit | Point, radius: float) -> list[SimUnit]:
        around = self.world.near(unit.x, unit.y, radius)
        return [each for each in around if each.player is not self.player and self._is_mark(each)]

    def cast_on(self, unit: SimUnit, name: str, worth: Worth, least: float) -> bool:
        """On the enemy in reach that is worth the most, if that is enough."""
        if not self.gets_to(unit, name):
            return False
        spell = SPELLS_BY_NAME[name]
        near = self.enemies_near(unit, max(spell.reach_of(unit), 9) + WALKS_TO_CAST)
        suitable = (each for each in near if not spell.suits or spell.suits(unit, each))
        best = max(suitable, key=worth, default=None)
        return best is not None and worth(best) >= least and self.order(unit, name, best)

    def cast_over(
        self, unit: SimUnit, name: str, radius: float, worth: Worth, least: float
    ) -> bool:
        """Where it will catch the most, if that is enough."""
        if not self.gets_to(unit, name):
            return False
        reach = min(SPELLS_BY_NAME[name].reach_of(unit), 9) + WALKS_TO_CAST
        best = self.thickest(unit, reach, radius, worth, least)
        if best is None:
            return False
        if SPELLS_BY_NAME[name].aim is Aim.UNIT or best.firm or not best.orders:
            return self.order(unit, name, best)
        lead = LEAD * best.stats.speed * (name in LINGERING)
        ahead = Point(best.x + lead * cos(best.facing), best.y + lead * sin(best.facing))
        return self.order(unit, name, ahead)

    def thickest(
        self, unit: SimUnit, reach: float, radius: float, worth: Worth, least: float
    ) -> SimUnit | None:
        """The enemy about which most would be caught. Friends that would be count against it."""
        places = [each for each in self.enemies_near(unit, reach) if worth(each)]
        if len(places) > PLACES_TRIED:
            places = self.world.random.sample(places, PLACES_TRIED)
        best = None
        for place in places:
            caught = sum(
                -worth(each) if each.player is self.player else worth(each)
                for each in self.world.near(place.x, place.y, radius)
                if each.player is self.player or self._is_mark(each)
            )
            if caught >= least:
                best, least = place, caught
        return best

    def _is_mark(self, enemy: SimUnit) -> bool:
        """Whether it can be seen and hurt, and is not known to be a hallucination."""
        fake = enemy.hallucination and detects(self.world, self.player, enemy)
        return enemy.exposed and not (enemy.invulnerable or fake)
