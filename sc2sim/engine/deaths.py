"""Taking the dead out of the game."""

from protocol.catalogue import Category
from sc2sim.engine.addons import detach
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
        for passenger in unit.passengers:
            if unit.kind.flying:  # It goes down inside, and so does not burst.
                world.dying.setdefault(passenger, killer)
            else:
                passenger.inside = None
                passenger.x, passenger.y = exit_point(world, unit, None)
        if killer is not None and unit.kind.category is not Category.TRANSIENT:
            unit.player.score.record("lost", unit.kind)
            killer.score.record("friendly_fire" if killer is unit.player else "killed", unit.kind)
        if unit.addon:
            detach(world, unit)
        unit.health = 0
        world.remove(unit)
        if unit.kind.base == "BANELING" and killer and not unit.inside:
            burst(world, unit)
