"""What spells do once they are cast. Times are seconds on the game's clock."""

from math import inf

from msgspec.structs import replace

from protocol.catalogue import UNITS
from protocol.clock import LOOPS_PER_SECOND, loops
from protocol.geometry import Point
from sc2sim.abilities.harvest import GATHER
from sc2sim.abilities.moving import ATTACK
from sc2sim.abilities.prices import pay
from sc2sim.abilities.spell import Cast, Channel, Effect
from sc2sim.engine.damage import restore, wound
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.larvae import INJECT, INJECT_LOOPS
from sc2sim.engine.placement import snap
from sc2sim.engine.shots import detonate
from sc2sim.engine.upkeep import CLOAKS, TRANSFUSION_LOOPS, switch_off
from sc2sim.engine.vision import SCAN
from sc2sim.engine.world import World, Zone

BLINK_RANGE = 8


def buffing(name: str, seconds: float) -> Effect:
    return lambda cast: cast.buff(cast.target, name, seconds)


def stimming(buff: str, price: float) -> Effect:
    def stim(cast: Cast) -> None:
        cast.caster.health -= price
        cast.buff(cast.caster, buff, 11)

    return stim


def switching_on(buff: str) -> Effect:
    def switch_on(cast: Cast) -> None:
        cast.caster.buffs[buff] = inf
        cast.caster.cloaked = buff in CLOAKS

    return switch_on


def switching_off(buff: str) -> Effect:
    return lambda cast: switch_off(cast.caster, buff)


def blink(cast: Cast) -> None:
    unit, world = cast.caster, cast.world
    landing = unit.pos.towards(cast.place, min(BLINK_RANGE, unit.distance(cast.place)))
    unit.x, unit.y = world.ground.nearest_open(*landing)
    unit.route = None


def jump(cast: Cast) -> None:
    cast.caster.x, cast.caster.y = cast.place


def call_down_mule(cast: Cast) -> None:
    world = cast.world
    hall = min(cast.caster.player.halls, key=lambda hall: hall.distance(cast.place))
    place = world.ground.nearest_open(*cast.place.towards(hall.pos, 1.5))
    mule = world.spawn("MULE", cast.caster.player, place)
    mule.expires = world.loop + loops(64)
    if cast.target in world.minerals:
        GATHER["MULE"].issue(world, mule, cast.target, queue=False)


def scan(cast: Cast) -> None:
    world = cast.world
    world.zones.append(Zone(cast.caster.player, cast.place, 13, world.loop + loops(8.6), SCAN))


def drop_supplies(cast: Cast) -> None:
    depot = cast.target
    depot.player.count(depot, -1)
    depot.buffs["SUPPLYDROP"] = inf
    depot.player.count(depot, +1)


def feedback(cast: Cast) -> None:
    drained, cast.target.energy = cast.target.energy, 0
    wound(cast.world, cast.target, drained / 2, cast.caster.player)


def snipe(cast: Cast) -> None:
    bonus = cast.mechanics.snipe_psionic_bonus * ("psionic" in cast.target.kind.attributes)
    wound(cast.world, cast.target, cast.mechanics.snipe_damage + bonus, cast.caster.player)


def yamato(cast: Cast) -> None:
    wound(cast.world, cast.target, 240, cast.caster.player)


def guardian_shield(cast: Cast) -> None:
    cast.buff(cast.caster, "GUARDIANSHIELD", cast.mechanics.guardian_s)


def scramble(cast: Cast) -> None:
    cast.buff(cast.target, "RAVENSCRAMBLERMISSILE", cast.mechanics.matrix_s)


def transfuse(cast: Cast) -> None:
    restore(cast.target, health=cast.mechanics.transfusion_at_once)
    cast.target.buffs["TRANSFUSION"] = cast.world.loop + TRANSFUSION_LOOPS


def explode(cast: Cast) -> None:
    detonate(cast.world, cast.caster)


def lift(cast: Cast) -> SimUnit:
    """While it hangs there it counts as a flyer."""
    target = cast.target
    for channel in [order for order in target.orders if isinstance(order.ability, Channel)]:
        target.cancel(channel)
    target.kind, target.firm = replace(target.kind, flying=True), False
    target.buffs["GRAVITONBEAM"] = inf
    return target


def set_down(world: World, unit: SimUnit, _: bool) -> None:
    unit.kind = world.patch.units[unit.kind.name]
    unit.buffs.pop("GRAVITONBEAM", None)
    unit.x, unit.y = world.ground.nearest_open(unit.x, unit.y)


def abduct(cast: Cast) -> None:
    target, ground = cast.target, cast.world.ground
    place = ground.clamp(*cast.caster.pos.towards(cast.place, 1.5))
    x, y = place if target.kind.flying else ground.nearest_open(*place)
    if zone := target.zone:
        target.zone = Point(zone.x + x - target.x, zone.y + y - target.y)
    target.x, target.y = x, y
    target.route, target.firm = None, False
    target.fires_at = max(target.fires_at, cast.world.loop + loops(0.7))


def spawn_locusts(cast: Cast) -> None:
    world, host = cast.world, cast.caster
    for step in (1, 2):
        place = world.ground.nearest_open(*host.pos.towards(cast.place, step))
        locust = world.spawn("LOCUSTMP", host.player, place)
        locust.expires = world.loop + loops(18)
        ATTACK.issue(world, locust, cast.place, queue=False)


def auto_turret(cast: Cast) -> None:
    planting("AUTOTURRET", cast.mechanics.auto_turret_s)(cast)


def planting(kind: str, life_s: float = inf) -> Effect:
    def plant(cast: Cast) -> None:
        world, product = cast.world, UNITS[kind]
        planted = world.spawn(product, cast.caster.player, snap(product, cast.place), ready=False)
        planted.growth = 1 / product.build_loops
        planted.expires = world.loop + life_s * LOOPS_PER_SECOND
        if cast.caster.rooted:  # A tumour spreads only once.
            cast.caster.cooldowns["BUILD_CREEPTUMOR_TUMOR"] = inf

    return plant


def inject(cast: Cast) -> None:
    cast.target.injects += 1
    cast.target.buffs.setdefault(INJECT, cast.world.loop + INJECT_LOOPS)


def tend(cast: Cast) -> None:
    cast.caster.engaged = cast.target


def salvage(cast: Cast) -> None:
    if cast.caster not in cast.world.dying:
        pay(cast.caster.player, cast.caster.kind, -0.75)
        cast.world.dying[cast.caster] = None
