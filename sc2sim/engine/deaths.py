"""Taking the dead out of the game."""

from protocol.catalogue import Category
from sc2sim.engine.addons import detach
from sc2sim.engine.cargo import NYDUS, nydus_mouths, stow
from sc2sim.engine.displacing import free_from_parasite
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.placement import exit_point
from sc2sim.engine.shots import burst
from sc2sim.engine.world import World


def remove_dead(world: World) -> None:
    """Deaths wait for the end of a slice, so that neither side gains by acting first."""
    while world.dying:
        unit = next(iter(world.dying))
        killer = world.dying.pop(unit)
        if not unit.alive:
            continue
        free_from_parasite(world, unit)
        if unit.passengers:
            _lose_hold(world, unit, killer)
        if killer is not None and unit.counts and unit.kind.category is not Category.TRANSIENT:
            unit.player.score.record("lost", unit.kind)
            killer.score.record("friendly_fire" if killer is unit.player else "killed", unit.kind)
        if unit.addon:
            detach(world, unit)
        unit.health = 0
        world.remove(unit)
        if unit.kind.base == "BANELING" and killer and not unit.inside:
            burst(world, unit)


def _lose_hold(world: World, carrier: SimUnit, killer: SimPlayer | None) -> None:
    nydus = carrier.kind.name in NYDUS
    others = [mouth for mouth in nydus_mouths(carrier) if mouth is not carrier] if nydus else []
    for passenger in carrier.passengers:
        if others:
            stow(passenger, others[0])
        elif nydus or carrier.kind.flying:  # It dies inside, and so does not burst.
            world.dying.setdefault(passenger, killer)
        else:
            stow(passenger, None)
            passenger.x, passenger.y = exit_point(world, carrier, None)
