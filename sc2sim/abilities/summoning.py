"""The spells that make a unit or a structure."""

from collections.abc import Callable
from math import inf

from protocol.catalogue import UNITS
from protocol.clock import LOOPS_PER_SECOND, loops
from sc2sim.abilities.harvest import GATHER
from sc2sim.abilities.moving import ATTACK
from sc2sim.abilities.prices import check_price, pay
from sc2sim.abilities.spell import Cast, Effect, Spell
from sc2sim.engine.entities import SimUnit, Target
from sc2sim.engine.orders import require
from sc2sim.engine.placement import check_vacant, snap
from sc2sim.engine.summons import swoop
from sc2sim.engine.world import World, Zone

WORM = UNITS["NYDUSCANAL"]
# How many of each kind one Hallucination makes.
HALLUCINATIONS = {
    "PROBE": 4,
    **dict.fromkeys(("ZEALOT", "STALKER", "ADEPT", "HIGHTEMPLAR"), 2),
    **dict.fromkeys(("ARCHON", "IMMORTAL", "COLOSSUS", "DISRUPTOR", "WARPPRISM"), 1),
    **dict.fromkeys(("PHOENIX", "VOIDRAY", "ORACLE"), 1),
}


class SummonWorm(Spell):
    """It is paid for as a structure is, and needs sight of its place instead of creep."""

    def check_cost(self, unit: SimUnit) -> None:
        check_price(unit.player, WORM)

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        site = snap(WORM, target or unit)
        require(world.sees(unit.player, *world.ground.clamp(*site)), "CantSeeBuildLocation")
        super().check_target(world, unit, target)
        check_vacant(world, unit, WORM, site)


def summon_worm(cast: Cast) -> None:
    pay(cast.caster.player, WORM)
    zone = cast.hang(0, WORM.build_loops / LOOPS_PER_SECOND, _scream)
    zone.victim = planting(WORM.name)(cast)


def call_down_mule(cast: Cast) -> None:
    world = cast.world
    hall = min(cast.caster.player.halls, key=lambda hall: hall.distance(cast.place))
    place = world.ground.nearest_open(*cast.place.towards(hall.pos, 1.5))
    mule = world.spawn("MULE", cast.caster.player, place)
    mule.expires = world.loop + loops(64)
    if cast.target in world.minerals:
        GATHER["MULE"].issue(world, mule, cast.target, queue=False)


def hallucinating(kind: str) -> Effect:
    def hallucinate(cast: Cast) -> None:
        for _ in range(HALLUCINATIONS[kind]):
            _summon(cast, kind, 43, hallucination=True)

    return hallucinate


def spawn_changeling(cast: Cast) -> None:
    _summon(cast, "CHANGELING", 107)


def spawn_locusts(cast: Cast) -> None:
    for _ in range(2):
        ATTACK.issue(cast.world, _summon(cast, "LOCUSTMPFLYING", 18), cast.place, queue=False)


def land_locust(cast: Cast) -> None:
    swoop(cast.world, cast.caster, cast.place)


def auto_turret(cast: Cast) -> None:
    planting("AUTOTURRET", cast.mechanics.auto_turret_s)(cast)


def spread_tumour(cast: Cast) -> None:
    planting("CREEPTUMOR")(cast)
    cast.caster.cooldowns["BUILD_CREEPTUMOR_TUMOR"] = inf  # It spreads only once.


def planting(kind: str, life_s: float = inf) -> Callable[[Cast], SimUnit]:
    def plant(cast: Cast) -> SimUnit:
        world, product = cast.world, UNITS[kind]
        planted = world.spawn(product, cast.caster.player, snap(product, cast.place), ready=False)
        planted.growth = 1 / product.build_loops
        planted.expires = world.loop + life_s * LOOPS_PER_SECOND
        return planted

    return plant


def _summon(cast: Cast, kind: str, life_s: float, *, hallucination: bool = False) -> SimUnit:
    world, caster = cast.world, cast.caster
    place = caster.pos if UNITS[kind].flying else world.ground.nearest_open(caster.x, caster.y)
    unit = world.spawn(kind, caster.player, place, hallucination=hallucination)
    unit.expires = world.loop + loops(life_s)
    return unit


def _scream(world: World, zone: Zone) -> None:
    if zone.victim and zone.victim.alive:
        world.enemy_of(zone.player).alerts.append("NydusWormDetected")
