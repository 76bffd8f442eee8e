"""Warp Gates and Archons."""

from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops
from protocol.geometry import Point, centre
from sc2sim.abilities.prices import check_price, pay
from sc2sim.abilities.production import Morph
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimOrder, SimPlayer, SimUnit, Target
from sc2sim.engine.movement import approach
from sc2sim.engine.orders import Ability, RefusalError, require
from sc2sim.engine.power import power_sources, powering
from sc2sim.engine.world import World

SLOW_WARP_S = 11.4
ANCHOR_RANGE = 9  # A Pylon this near a Nexus or a Warp Gate warps quickly.
MERGE_PAUSE = 8  # Loops, to turn to each other.
TO_WARP_GATE = Morph(UNITS["WARPGATE"])


class WarpIn(Ability):
    aim = Aim.POINT
    exclusive = True

    def __init__(self, kind: UnitType) -> None:
        super().__init__(kind.warp_ability or "")
        self.kind = self.places = kind

    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.powered, "CantTrainTooFarFromTrainPowerSource")
        require(not unit.orders, "NotWhileOccupied")
        require(
            unit.player.has(unit.player.patch.units[self.kind.name].requires),
            "TechRequirementsNotMet",
        )
        require(unit.cooldowns.get("WARP", 0) <= world.loop, "NotEnoughCharges")

    def check_cost(self, unit: SimUnit) -> None:
        check_price(unit.player, self.kind)
        supply = unit.player.patch.units[self.kind.name].supply
        require(unit.player.can_feed(supply), "NotEnoughFood")

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        check_warp_place(world, unit.player, _place(target))

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        player, place = unit.player, _place(target)
        mechanics = player.patch.mechanics
        pay(player, self.kind)
        unit.cooldowns["WARP"] = world.loop + loops(mechanics.warp_cooldown_s[self.kind.name])
        quick = any(map(_anchored, powering(world, power_sources(player), place)))
        arrival = world.spawn(self.kind, player, place, ready=False)
        arrival.growth = 1 / loops(mechanics.warp_in_s if quick else SLOW_WARP_S)


def check_warp_place(world: World, player: SimPlayer, place: Point) -> None:
    require(not world.ground.blocked[world.ground.cell(*place)], "CantWarpInUnitsThere")
    require(
        any(powering(world, power_sources(player), place)), "CantTrainTooFarFromTrainPowerSource"
    )


def open_warp_gates(world: World, player: SimPlayer) -> None:
    """As in the game, an idle Gateway turns into a Warp Gate unasked, where that is free."""
    if player.patch.units["WARPGATE"].minerals:
        return
    if "WARPGATERESEARCH" in player.upgrades and player.tech["GATEWAY"] > player.tech["WARPGATE"]:
        for unit in player.units.values():
            waiting = unit.kind.name == "GATEWAY" and unit.ready and unit.powered
            if waiting and not unit.orders and TO_WARP_GATE.name not in unit.toggled:
                TO_WARP_GATE.issue(world, unit, None, queue=False)


class Merge(Ability):
    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if queue or not (unit.orders and unit.orders[0].ability is MERGING):
            MERGING.issue(world, unit, None, queue=queue)


class Merging(Ability):
    """What each templar shows until the two have met, aimed at the other."""

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        willing = [
            other
            for other in unit.player.units.values()
            if other is not unit and other.orders and other.orders[0].ability is self
        ]
        partner = min(willing, key=unit.distance, default=None)
        if partner is None:
            raise RefusalError("CantFindEnoughTargets")
        order.target = partner
        if (left := approach(world, unit, partner, 0.2, dt)) is None:
            return None
        order.until = order.until or world.loop - left + MERGE_PAUSE
        if order.until > world.loop:
            return None
        place = world.ground.nearest_open(*centre((unit.pos, partner.pos)))
        world.remove(unit)
        world.remove(partner)
        archon = world.spawn("ARCHON", unit.player, place, ready=False)
        archon.growth = 1 / archon.kind.build_loops
        return 0


def _place(target: Target) -> Point:
    if target is None:
        raise RefusalError("CantWarpInUnitsThere")
    return Point(target.x, target.y)


def _anchored(source: SimUnit) -> bool:
    return source.kind.flying or any(
        unit.ready and unit.distance(source) <= ANCHOR_RANGE
        for unit in source.player.units.values()
        if unit.kind.name == "WARPGATE" or unit.kind.category is Category.TOWNHALL
    )


WARP_INS = [WarpIn(kind) for kind in UNITS.values() if kind.warp_ability]
MERGE, MERGING = Merge("MORPH_ARCHON"), Merging("ARCHON_WARP_TARGET")
