"""The spells that move a unit at once: Blink, shades, recalls and the like."""

from cmath import rect
from math import sqrt

from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.abilities.moving import MOVE
from sc2sim.abilities.spell import Cast, Effect
from sc2sim.engine.buffs import STUNS
from sc2sim.engine.displacing import interrupt, teleport
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.stats import SHADE
from sc2sim.engine.world import World, Zone

BLINK_RANGE = 8
SHADE_LOOPS = 160
NEXUS_RECALL_RADIUS = 2.5
GOLDEN_ANGLE = 2.39996


def blink(cast: Cast) -> None:
    unit = cast.caster
    reach = min(BLINK_RANGE, unit.distance(cast.place))
    teleport(cast.world, unit, unit.pos.towards(cast.place, reach))


def jump(cast: Cast) -> None:
    """It is seen where it will arrive, and until then can neither act nor be hurt."""
    teleport(cast.world, cast.caster, cast.place)
    cast.buff(cast.caster, "JUMPING", 4)


def abduct(cast: Cast) -> None:
    target = cast.target
    interrupt(target)
    teleport(cast.world, target, cast.caster.pos.towards(cast.place, 1.5))
    target.fires_at = max(target.fires_at, cast.world.loop + loops(0.7))


def send_shade(cast: Cast) -> None:
    world, adept = cast.world, cast.caster
    shade = world.spawn(SHADE, adept.player, adept.pos)
    shade.host, adept.brood, shade.expires = adept, (shade,), world.loop + SHADE_LOOPS
    MOVE.issue(world, shade, cast.place, queue=False)


def shade_of(unit: SimUnit) -> SimUnit | None:
    """Of an Adept, or of the shade itself."""
    return next((each for each in unit.brood if each.alive), unit if unit.host else None)


def cancel_shade(cast: Cast) -> None:
    if shade := shade_of(cast.caster):
        cast.world.remove(shade)


def recalling(delay_s: float) -> Effect:
    """Those in the circle are helpless for a while, and then appear about the caster."""

    def recall(cast: Cast) -> None:
        world, caster = cast.world, cast.caster
        radius = NEXUS_RECALL_RADIUS if caster.rooted else cast.mechanics.recall_radius
        called = [
            unit
            for unit in world.near(*cast.place, radius)
            if unit.player is caster.player and unit is not caster and _recallable(unit)
        ]
        for number, unit in enumerate(called):
            unit.drop_orders()
            cast.buff(unit, "RECALLING", delay_s)
            offset = rect(caster.extent + 0.6 * sqrt(number + 1), GOLDEN_ANGLE * number)
            zone = cast.hang(0, delay_s, _arrive)
            zone.pos, zone.victim = Point(offset.real, offset.imag), unit

    return recall


def _recallable(unit: SimUnit) -> bool:
    free = unit.ready and not unit.invulnerable and STUNS.isdisjoint(unit.buffs)
    return free and not unit.kind.footprint and unit.kind.name != "INTERCEPTOR"


def _arrive(world: World, zone: Zone) -> None:
    """The zone's place is taken from the caster, which may have moved."""
    caster, unit = zone.caster, zone.victim
    if caster and unit and caster.alive and unit.alive and not unit.inside:
        teleport(world, unit, Point(caster.x + zone.pos.x, caster.y + zone.pos.y))
