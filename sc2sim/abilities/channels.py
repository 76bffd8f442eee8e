"""What the spells do that keep their caster busy. Times are seconds on the game's clock."""

from math import inf

from msgspec.structs import replace

from protocol.clock import loops
from sc2sim.abilities.moving import MOVE
from sc2sim.abilities.spell import Cast
from sc2sim.engine.damage import wound
from sc2sim.engine.displacing import change_sides, free_from_parasite, interrupt
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.stats import NOVA
from sc2sim.engine.world import World

NOVA_S = 2.1
PARASITE_S = 11
CONSUME_S, CONSUME_ENERGY = 2.86, 50
SPRAY_WARMS_UP_S, SPRAY_RATES = 4.3, (7, 35)  # Damage a second, before and after.


def hold_target(cast: Cast) -> SimUnit:
    return cast.target


def lift(cast: Cast) -> SimUnit:
    """While it hangs there it counts as a flyer."""
    target = cast.target
    interrupt(target)
    target.kind, target.firm = replace(target.kind, flying=True), False
    target.buffs["GRAVITONBEAM"] = inf
    return target


def set_down(world: World, unit: SimUnit, _: bool) -> None:
    unit.kind = world.patch.units[unit.kind.name]
    unit.buffs.pop("GRAVITONBEAM", None)
    unit.x, unit.y = world.ground.nearest_open(unit.x, unit.y)


def send_nova(cast: Cast) -> SimUnit:
    nova = cast.world.spawn(NOVA, cast.caster.player, cast.caster.pos)
    nova.expires = cast.world.loop + loops(NOVA_S)
    MOVE.issue(cast.world, nova, cast.place, queue=False)
    return nova


def end_nova(world: World, nova: SimUnit, bursts: bool) -> None:
    mechanics = world.patch.mechanics
    for unit in world.near(nova.x, nova.y, mechanics.nova_radius) if bursts else ():
        if not unit.kind.flying:
            extra = min(unit.shields, mechanics.nova_shield_bonus)
            wound(world, unit, mechanics.nova_damage + extra, nova.player)
    world.dying.setdefault(nova, None)


def take_over(cast: Cast) -> SimUnit:
    change_sides(cast.world, cast.target)
    cast.buff(cast.target, "NEURALPARASITE", PARASITE_S)
    return cast.target


def give_back(world: World, unit: SimUnit, _: bool) -> None:
    free_from_parasite(world, unit)


def consume(world: World, viper: SimUnit, structure: SimUnit, since: float, until: float) -> None:
    share = (until - since) / CONSUME_S
    wound(world, structure, share * world.patch.mechanics.consume_damage, viper.player)
    viper.energy = min(viper.kind.energy, viper.energy + share * CONSUME_ENERGY)


def spray(world: World, corruptor: SimUnit, structure: SimUnit, since: float, until: float) -> None:
    weak = max(0, min(until, SPRAY_WARMS_UP_S) - since)
    damage = weak * SPRAY_RATES[0] + (until - since - weak) * SPRAY_RATES[1]
    wound(world, structure, damage, corruptor.player)
