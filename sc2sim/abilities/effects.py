"""What spells do once they are cast. Times are seconds on the game's clock."""

from collections.abc import Callable
from math import inf

from protocol.catalogue import UNITS
from protocol.clock import LOOPS_PER_SECOND, loops
from sc2sim.abilities.harvest import GATHER
from sc2sim.abilities.prices import pay
from sc2sim.abilities.spell import Cast, Effect, hostile
from sc2sim.engine.damage import restore, strike, wound
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.larvae import INJECT, INJECT_LOOPS
from sc2sim.engine.placement import snap
from sc2sim.engine.upkeep import CLOAKS, switch_off
from sc2sim.engine.vision import SCAN
from sc2sim.engine.world import World, Zone
from sc2sim.maps.layout import rectangle

BLINK_RANGE = 8
LOCK_ON_SHOTS, LOCK_ON_RANGE = 20, 15


def buffing(name: str, seconds: float) -> Effect:
    return lambda cast: cast.buff(cast.target, name, seconds)


def hurting(amount: float) -> Effect:
    return lambda cast: wound(cast.world, cast.target, amount, cast.caster.player)


def blasting(
    damage: float,
    radius: float,
    delay_s: float,
    *,
    shown_as: str | None = None,
    repeats: int = 1,
    hits: Callable[[SimUnit], bool] = lambda _: True,
) -> Effect:
    def blast(cast: Cast) -> None:
        def hurt(world: World, zone: Zone) -> None:
            for unit in filter(hits, world.near(*zone.pos, zone.radius)):
                wound(world, unit, damage, cast.caster.player)

        period = loops(delay_s)
        due, player = cast.world.loop + period, cast.caster.player
        cast.world.zones.append(
            Zone(player, cast.place, radius, due, shown_as, hurt, repeats, period)
        )

    return blast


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


def lock_on(cast: Cast) -> None:
    """The Cyclone fires on the move, so the shots come from a zone that follows it."""
    cyclone, target = cast.caster, cast.target
    upgraded = "CYCLONELOCKONDAMAGEUPGRADE" in cyclone.player.upgrades

    def shoot(world: World, zone: Zone) -> None:
        if (
            cyclone.alive
            and target.alive
            and target.exposed
            and cyclone.gap(target) <= LOCK_ON_RANGE
        ):
            wound(world, target, 30 if upgraded else 20, cyclone.player)
            cyclone.fires_at = cyclone.cooldowns["LOCKON_LOCKON"] = zone.due + 2 * zone.period
            target.buffs["LOCKON"] = cyclone.fires_at
        else:
            zone.repeats = 1

    cast.world.zones.append(
        Zone(cyclone.player, cast.place, 0, cast.world.loop, None, shoot, LOCK_ON_SHOTS, 16)
    )


def emp(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, 1.5):
        unit.shields, unit.energy = max(0, unit.shields - 100), max(0, unit.energy - 100)
        unit.hurt_at = cast.world.loop
        cast.buff(unit, "EMPDECLOAK", 7)


def feedback(cast: Cast) -> None:
    drained, cast.target.energy = cast.target.energy, 0
    wound(cast.world, cast.target, drained / 2, cast.caster.player)


def fungal_growth(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, 2.25):
        if hostile(cast.caster, unit) and not unit.rooted:
            cast.buff(unit, "FUNGALGROWTH", 3)
            wound(cast.world, unit, 25, cast.caster.player)


def transfuse(cast: Cast) -> None:
    restore(cast.target, health=125)


def explode(cast: Cast) -> None:
    world, baneling = cast.world, cast.caster
    world.transform(baneling, "BANELING")
    victims = (
        u for u in world.near(*cast.place, 2.2) if hostile(baneling, u) and not u.kind.flying
    )
    victim, arms = min(victims, key=baneling.distance, default=None), baneling.stats.ground
    if victim and arms:
        strike(world, baneling, arms, victim)
    world.dying.setdefault(baneling, None)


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


def force_field(cast: Cast) -> None:
    world, ground, place = cast.world, cast.world.ground, cast.place
    square = ground.number(rectangle(ground.clamp(*place, margin=2), 3, 3))
    cells = tuple(cell for cell in square if not ground.blocked[cell])
    ground.occupy(cells, solid=True)
    due = world.loop + loops(11)
    world.zones.append(
        Zone(cast.caster.player, place, 1.7, due, "FORCEFIELD", lambda *_: ground.vacate(cells))
    )


def shred_armor(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, 2.9):
        cast.buff(unit, "RAVENSHREDDERMISSILETINT", 21)
        cast.buff(unit, "RAVENSHREDDERMISSILEARMORREDUCTION", 21)


def tend(cast: Cast) -> None:
    cast.caster.engaged = cast.target


def salvage(cast: Cast) -> None:
    pay(cast.caster.player, cast.caster.kind, -0.75)
    cast.world.dying.setdefault(cast.caster, None)
