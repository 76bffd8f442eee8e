"""Nukes: armed in a Ghost Academy, and called down by a Ghost."""

from math import inf

from protocol.catalogue import Race, Upgrade
from protocol.clock import loops
from sc2sim.abilities.production import ProductionAbility
from sc2sim.abilities.spell import Cast
from sc2sim.engine.damage import wound
from sc2sim.engine.entities import SimOrder, SimUnit
from sc2sim.engine.orders import require
from sc2sim.engine.splash import ring_share
from sc2sim.engine.world import World, Zone

NUKE = Upgrade(
    id=0, name="NUKE", title="Nuke", race=Race.TERRAN, minerals=100, gas=100,
    build_loops=loops(43), ability="BUILD_NUKE", requires="FACTORY",
)  # fmt: skip
AIMS_S, LANDS_S = 11.4, 14.3  # For the last few seconds it falls whatever becomes of the Ghost.
DOT_RADIUS = 0.5
RINGS = ((4, 1), (6, 0.5), (8, 0.25))
DAMAGE, STRUCTURE_DAMAGE = 300, 500


class ArmNuke(ProductionAbility):
    """The catalogue does not list a nuke, whose figures are the same in every patch."""

    def build_loops(self, unit: SimUnit) -> float:
        return NUKE.build_loops

    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.ready, "BuildingIsUnderConstruction")
        require(unit.player.has(NUKE.requires), "TechRequirementsNotMet")
        arming = any(order.ability is self for order in unit.orders)
        require(not arming and "ARMED" not in unit.buffs, "CantHoldAnyMoreAmmo")

    def deliver(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        unit.buffs["ARMED"] = inf
        unit.player.alerts.append("NukeComplete")


def armed_silo(ghost: SimUnit) -> SimUnit | None:
    return next((unit for unit in ghost.player.units.values() if "ARMED" in unit.buffs), None)


def call_down(cast: Cast) -> SimUnit:
    if silo := armed_silo(cast.caster):
        del silo.buffs["ARMED"]
    cast.hang(DOT_RADIUS, LANDS_S, _detonate, "NUKEPERSISTENT")
    for player in cast.world.players:
        player.alerts.append("NuclearLaunchDetected")
    return cast.caster


def stop_aiming(world: World, ghost: SimUnit, launched: bool) -> None:
    """A nuke that is called off is lost."""
    if not launched:
        dots = [zone for zone in world.zones if zone.strike is _detonate and zone.caster is ghost]
        for dot in dots[-1:]:
            world.zones.remove(dot)


def _detonate(world: World, zone: Zone) -> None:
    for unit in world.near(*zone.pos, RINGS[-1][0]):
        share = ring_share(RINGS, unit.distance(zone.pos) - unit.kind.radius)
        damage = STRUCTURE_DAMAGE if unit.kind.footprint else DAMAGE
        wound(world, unit, share * damage, zone.player)


ARM_NUKE = ArmNuke(NUKE)
