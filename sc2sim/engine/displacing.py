"""What spells do to a unit against its orders: move it, break its spell, or change its side."""

from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import World


def teleport(world: World, unit: SimUnit, place: Point) -> None:
    """To the place, or to the open ground nearest it."""
    place = world.ground.clamp(*place)
    x, y = place if unit.kind.flying else world.ground.nearest_open(*place)
    if zone := unit.zone:
        unit.zone = Point(zone.x + x - unit.x, zone.y + y - unit.y)
    unit.x, unit.y = x, y
    unit.route, unit.firm = None, False


def interrupt(unit: SimUnit) -> None:
    """End the spell that it is channelling, if any."""
    if unit.orders and unit.orders[0].ability.channelled and unit.orders[0].begun:
        unit.cancel(unit.orders[0])


def change_sides(world: World, unit: SimUnit) -> None:
    """A Carrier's Interceptors go with it."""
    old, new = unit.player, world.enemy_of(unit.player)
    for order in list(unit.orders):  # Even a morph, whose price and supply are the old side's.
        unit.cancel(order)
    unit.engaged = None
    old.count(unit, -1)
    del old.units[unit.tag]
    unit.player, unit.nearby, new.units[unit.tag] = new, (), unit
    new.count(unit, +1)
    new.in_sight = [other for other in new.in_sight if other is not unit]
    for friend in new.units.values():
        for order in [o for o in friend.orders if o.target is unit and o.ability.fights]:
            friend.cancel(order)
        if friend.engaged is unit:
            friend.engaged = None
    for interceptor in unit.brood if unit.kind.name == "CARRIER" else ():
        if interceptor.alive:
            change_sides(world, interceptor)


def free_from_parasite(world: World, unit: SimUnit) -> None:
    if unit.buffs.pop("NEURALPARASITE", None):
        change_sides(world, unit)
