"""Larvae, which a hatchery breeds by itself and from a Queen's injects."""

from math import cos, sin, tau

from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import World

HATCHERIES = ("HATCHERY", "LAIR", "HIVE")
INJECT, INJECT_LOOPS, INJECTED_LARVAE = "QUEENSPAWNLARVATIMER", 640, 3
LARVA_LOOPS, IDLE_LARVAE, MOST_LARVAE = 240, 3, 19


def hatch_larva(world: World, hatchery: SimUnit) -> None:
    angle = tau * world.random.uniform(0.65, 0.85)
    place = Point(hatchery.x + 3 * cos(angle), hatchery.y + 3 * sin(angle))
    larva = world.spawn("LARVA", hatchery.player, world.ground.clamp(*place))
    larva.hatchery, hatchery.brood = hatchery, (*_larvae(hatchery), larva)


def breed(world: World, hatchery: SimUnit, dt: float) -> None:
    """The clock for the next larva stands still while there are three."""
    if hatchery.larva_due > world.loop:
        return
    if len(_larvae(hatchery)) >= IDLE_LARVAE:
        hatchery.larva_due = 0
    elif hatchery.larva_due or hatchery.born == world.loop:
        hatch_larva(world, hatchery)
        full = len(_larvae(hatchery)) >= IDLE_LARVAE
        hatchery.larva_due = 0 if full else (hatchery.larva_due or world.loop) + LARVA_LOOPS
    else:
        hatchery.larva_due = world.loop - dt + LARVA_LOOPS


def finish_inject(world: World, hatchery: SimUnit, loop: float) -> None:
    for _ in range(min(INJECTED_LARVAE, MOST_LARVAE - len(_larvae(hatchery)))):
        hatch_larva(world, hatchery)
    hatchery.player.alerts.append("LarvaHatched")
    hatchery.injects -= 1
    if hatchery.injects:
        hatchery.buffs[INJECT] = loop + INJECT_LOOPS


def wither(world: World, larva: SimUnit, dt: float) -> None:
    if larva.hatchery and not larva.hatchery.alive:
        world.dying.setdefault(larva, None)


def _larvae(hatchery: SimUnit) -> list[SimUnit]:
    return [unit for unit in hatchery.brood if unit.alive and unit.kind.name == "LARVA"]
