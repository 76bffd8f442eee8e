"""Tech Labs and Reactors, and the structures that they are joined to."""

from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import World

ADDON_OFFSET = Point(2.5, -0.5)


def addon_place(host: SimUnit | Point) -> Point:
    return Point(host.x + ADDON_OFFSET.x, host.y + ADDON_OFFSET.y)


def has_addon(host: SimUnit, kind: str) -> bool:
    return host.addon is not None and host.addon.ready and kind in host.addon.kind.name


def attach(world: World, host: SimUnit) -> None:
    """Join a structure that has landed to the add-on beside it, if there is one."""
    for addon in host.player.units.values():
        if addon.kind.name in ("TECHLAB", "REACTOR") and addon.pos == addon_place(host):
            world.transform(addon, host.kind.name + addon.kind.name)
            addon.host, host.addon = host, addon


def detach(world: World, host: SimUnit) -> None:
    """Leave an add-on standing by itself. An unfinished one is lost."""
    if addon := host.addon:
        host.addon = addon.host = None
        if addon.ready:
            world.transform(addon, "REACTOR" if "REACTOR" in addon.kind.name else "TECHLAB")
        else:
            world.dying.setdefault(addon, None)
