"""What shades, Changelings, Locusts, Stasis Wards and Motherships do by themselves."""

from protocol.catalogue import Race
from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.engine.buffs import DISABLING, STASIS, STUNS, put_on
from sc2sim.engine.displacing import interrupt, teleport
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import World

DISGUISES = {
    Race.PROTOSS: "CHANGELINGZEALOT",
    Race.TERRAN: "CHANGELINGMARINE",
    Race.ZERG: "CHANGELINGZERGLING",
}
DISGUISE_RANGE = 12
WARD_TRIGGER, WARD_RADIUS, STASIS_LOOPS = 4, 5, loops(21.4)
SWOOP_RANGE, SWOOP_LOOPS = 6, loops(1)
CLOAK_FIELD_RADIUS = 5


def follow_adept(world: World, shade: SimUnit, dt: float) -> None:
    """When its time is up, the Adept takes its place and its orders."""
    adept = shade.host
    if adept is None:
        return
    lost = not adept.alive or adept.inside or adept.player is not shade.player
    if lost or not STUNS.isdisjoint(adept.buffs):
        world.dying.setdefault(shade, None)
    elif world.loop >= shade.expires:
        teleport(world, adept, shade.pos)
        adept.drop_orders()
        adept.orders, shade.orders = shade.orders, []


def disguise(world: World, changeling: SimUnit, dt: float) -> None:
    for enemy in changeling.player.in_sight:
        if enemy.distance(changeling) <= DISGUISE_RANGE:
            world.transform(changeling, DISGUISES[enemy.player.race])
            return


def look_for_prey(world: World, locust: SimUnit, dt: float) -> None:
    """Unless it has been told to move, it comes down within range of the first that it meets."""
    if locust.orders and not locust.orders[0].ability.fights:
        return
    prey = (u for u in locust.player.in_sight if u.exposed and not u.kind.flying)
    target = min(prey, key=locust.gap, default=None)
    if target and (gap := locust.gap(target)) <= SWOOP_RANGE:
        reach = world.patch.units["LOCUSTMP"].weapons[0].range
        swoop(world, locust, locust.pos.towards(target.pos, max(0, gap - reach)))


def swoop(world: World, locust: SimUnit, place: Point) -> None:
    world.transform(locust, "LOCUSTMP")
    teleport(world, locust, place)
    locust.fires_at = world.loop + SWOOP_LOOPS


def lie_in_wait(world: World, ward: SimUnit, dt: float) -> None:
    ward.cloaked = ward.burrowed = True
    caught = [
        unit
        for unit in world.near(ward.x, ward.y, WARD_RADIUS)
        if unit.player is not ward.player
        and not (unit.kind.flying or unit.kind.footprint or unit.hatchery or unit.invulnerable)
        and unit.ready
    ]
    if any(ward.distance(unit) <= WARD_TRIGGER for unit in caught):
        world.dying.setdefault(ward, None)
        for unit in caught:
            interrupt(unit)
            put_on(unit, STASIS, world.loop, STASIS_LOOPS)


def cloak_field(world: World, mothership: SimUnit, dt: float) -> None:
    on = world.patch.mechanics.cloak_field_s == 0 or "CLOAKFIELD" in mothership.buffs
    if on and DISABLING.isdisjoint(mothership.buffs):
        for unit in world.near(mothership.x, mothership.y, CLOAK_FIELD_RADIUS):
            if unit.player is mothership.player and unit is not mothership and unit.ready:
                put_on(unit, "CLOAKFIELDEFFECT", world.loop, loops(1))


SUMMONS_CHORES = {
    "ADEPTPHASESHIFT": follow_adept,
    "CHANGELING": disguise,
    "LOCUSTMPFLYING": look_for_prey,
    "ORACLESTASISTRAP": lie_in_wait,
    "MOTHERSHIP": cloak_field,
}
