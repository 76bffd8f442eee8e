"""Letting passengers out."""

from sc2sim.abilities.smart import send_to_rally
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.buffs import STUNS
from sc2sim.engine.cargo import HALLS, NYDUS, cargo_of, stow
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import travel
from sc2sim.engine.orders import Ability, require
from sc2sim.engine.placement import exit_point
from sc2sim.engine.terrain import CLIFF
from sc2sim.engine.world import World, Zone

# Loops from one passenger to the next.
UNLOAD_LOOPS = 16
QUICK_UNLOAD_LOOPS = {**dict.fromkeys(NYDUS, 8), **dict.fromkeys(("BUNKER", *HALLS), 0)}


class Unload(Ability):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.aim = Aim.POINT_OR_UNIT if "ALLAT" in name else Aim.NOTHING

    def check(self, world: World, unit: SimUnit) -> None:
        require(cargo_of(unit), "NoCargoToUnload")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        """Aimed at the dropship itself, it leaves its orders alone: a drop on the move."""
        if unit.kind.base in HALLS:  # It does not wait for what is being trained.
            self.run(world, unit, self.order(world), 0)
        elif target is not unit or queue or not unit.orders:
            super().issue(world, unit, target, queue=queue)
        elif not any(zone.strike is _drop and zone.caster is unit for zone in world.zones):
            due, number = max(world.loop, unit.cooldowns.get("UNLOAD", 0)), len(unit.passengers)
            drop = Zone(unit.player, unit.pos, 0, due, None, _drop, number, UNLOAD_LOOPS)
            drop.caster = unit
            world.zones.append(drop)

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if order.target and travel(world, unit, order.target, dt) is None:
            return None
        require(_can_unload(world, unit), "CantUnloadUnitsThere")
        for passenger in cargo_of(unit):
            due = max(unit.cooldowns.get("UNLOAD", 0), world.loop - dt)
            if due > world.loop:
                return None
            _let_out(world, unit, passenger, due)
        return 0


def unload_one(world: World, carrier: SimUnit, index: int) -> None:
    """As a click on one passenger's picture does. One that comes too soon does nothing."""
    cargo = cargo_of(carrier)
    require(0 <= index < len(cargo), "NoCargoToUnload")
    require(_can_unload(world, carrier), "CantUnloadUnitsThere")
    if carrier.cooldowns.get("UNLOAD", 0) <= world.loop:
        _let_out(world, carrier, cargo[index], world.loop)


def _drop(world: World, zone: Zone) -> None:
    carrier = zone.caster
    if carrier and carrier.alive and carrier.passengers and _can_unload(world, carrier):
        _let_out(world, carrier, carrier.passengers[0], zone.due)


def _can_unload(world: World, carrier: SimUnit) -> bool:
    over_land = world.ground.blocked[world.ground.cell(carrier.x, carrier.y)] != CLIFF
    return over_land and STUNS.isdisjoint(carrier.buffs)


def _let_out(world: World, carrier: SimUnit, passenger: SimUnit, moment: float) -> None:
    stow(passenger, None)
    carrier.cooldowns["UNLOAD"] = moment + QUICK_UNLOAD_LOOPS.get(carrier.kind.base, UNLOAD_LOOPS)
    if not carrier.rooted:
        passenger.x, passenger.y = world.ground.nearest_open(carrier.x, carrier.y)
        return
    rally = carrier.worker_rally or carrier.rally
    passenger.x, passenger.y = exit_point(world, carrier, rally)
    if rally is not carrier:
        send_to_rally(world, passenger, rally)


UNLOAD = {
    "BUNKER": Unload("UNLOADALL_BUNKER"),
    "MEDIVAC": Unload("UNLOADALLAT_MEDIVAC"),
    "WARPPRISM": Unload("UNLOADALLAT_WARPPRISM"),
    "OVERLORDTRANSPORT": Unload("UNLOADALLAT_OVERLORD"),
    "NYDUSNETWORK": Unload("UNLOADALL_NYDASNETWORK"),
    "NYDUSCANAL": Unload("UNLOADALL_NYDUSWORM"),
    **dict.fromkeys(HALLS, Unload("UNLOADALL_COMMANDCENTER")),
}
