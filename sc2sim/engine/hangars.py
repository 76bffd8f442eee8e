"""Carriers, which fight through their Interceptors."""

from protocol.clock import loops
from sc2sim.engine.combat import is_armed
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.movement import glide
from sc2sim.engine.world import World

FULL = 8
LAUNCH_LOOPS, BUILD_LOOPS = 5, loops(9)
LEASH = 12


def work_hangar(world: World, carrier: SimUnit, dt: float) -> None:
    """It builds Interceptors by itself, and launches them at whatever it attacks."""
    flight = carrier.brood = [each for each in carrier.brood if each.alive]
    player, price = carrier.player, world.patch.units["INTERCEPTOR"].minerals
    due = carrier.cooldowns.setdefault("BUILD_INTERCEPTORS", world.loop + BUILD_LOOPS)
    wanted = carrier.docked + len(flight) < FULL and "BUILD_INTERCEPTORS" not in carrier.toggled
    if wanted and due <= world.loop and player.minerals >= price:
        player.minerals -= price
        carrier.docked += 1
        carrier.cooldowns["BUILD_INTERCEPTORS"] = world.loop + BUILD_LOOPS
    target = carrier.engaged
    if (
        target
        and target.alive
        and is_armed(carrier)
        and carrier.gap(target) <= carrier.stats.reach + 0.5
    ):
        launches = int(world.loop // LAUNCH_LOOPS - (world.loop - dt) // LAUNCH_LOOPS)
        for _ in range(min(carrier.docked, launches)):
            carrier.docked -= 1
            flight.append(world.spawn("INTERCEPTOR", player, carrier.pos))
            flight[-1].host = carrier
        for interceptor in flight:
            interceptor.engaged = target


def fly_sortie(world: World, interceptor: SimUnit, dt: float) -> None:
    """With nothing to attack within its leash it goes home, and with no home it dies."""
    carrier, target = interceptor.host, interceptor.engaged
    if carrier is None:
        return
    if not carrier.alive:
        world.dying.setdefault(interceptor, None)
    elif target is None or carrier.gap(target) > LEASH:
        interceptor.engaged, interceptor.nearby = None, ()
        if glide(interceptor, carrier.x, carrier.y, 1, interceptor.stats.speed, dt) is not None:
            carrier.docked += 1
            world.dying.setdefault(interceptor, None)
