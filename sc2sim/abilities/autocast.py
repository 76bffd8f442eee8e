"""The abilities that a unit uses unasked, and the switch for each."""

from sc2sim.abilities.commands import named, try_command
from sc2sim.abilities.construction import REPAIR, repairable
from sc2sim.abilities.spellbook import SPELLS
from sc2sim.abilities.warping import open_warp_gates
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.orders import require
from sc2sim.engine.world import World

ON_AT_FIRST = (
    "BUILD_INTERCEPTORS", "EFFECT_CHARGE", "LOCKON_LOCKON", "MEDIVACHEAL_HEAL", "MORPH_WARPGATE",
    "SHIELDBATTERYRECHARGEEX5_SHIELDBATTERYRECHARGE",
)  # fmt: skip
AMBUSHERS = ("BANELING", "HYDRALISK", "QUEEN", "RAVAGER", "ROACH", "ULTRALISK", "ZERGLING")
UNBURROWS = {f"{kind}BURROWED": f"BURROWUP_{kind}" for kind in AMBUSHERS}
OFF_AT_FIRST = (*UNBURROWS.values(), *(repair.name for repair in REPAIR.values()))
REPAIR_RANGE, AMBUSH_RANGE = 7, 2
LOCK_ON = next(spell for spell in SPELLS if spell.name == "LOCKON_LOCKON")


def toggle_autocast(unit: SimUnit, ability: int) -> None:
    """Raises `RefusalError` if the unit has no such autocast."""
    names = {each.name for each in named(unit, ability)} & {*ON_AT_FIRST, *OFF_AT_FIRST}
    require(names, "NotSupported")
    unit.toggled ^= names
    unit.player.autocasts |= not names.isdisjoint(OFF_AT_FIRST)


def autocast(world: World, player: SimPlayer) -> None:
    """Before each slice. Healing, Charge and Interceptors are the engine's."""
    open_warp_gates(world, player)
    if player.tech["CYCLONE"]:
        for unit in player.fighting:
            if unit.kind.name == "CYCLONE" and unit.alive and not unit.inside:
                _lock_on(world, unit)
    for unit in list(player.units.values()) if player.autocasts else ():
        if unit.toggled and not unit.inside and (not unit.orders or unit.orders[0].ability.fights):
            _repair(world, unit)
            _ambush(world, unit)


def _lock_on(world: World, cyclone: SimUnit) -> None:
    """On the unit that it is attacking, or else the nearest, but never unasked on a structure."""
    if LOCK_ON.name in cyclone.toggled or cyclone.cooldowns.get(LOCK_ON.name, 0) > world.loop:
        return
    for target in filter(None, (cyclone.engaged, *cyclone.nearby)):
        in_reach = cyclone.gap(target) <= LOCK_ON.reach_of(cyclone)
        if in_reach and not target.rooted and LOCK_ON.try_at_once(world, cyclone, target):
            return


def _repair(world: World, worker: SimUnit) -> None:
    """Afterwards it goes back to what it was doing."""
    repair = REPAIR.get(worker.kind.name)
    if repair and repair.name in worker.toggled and worker.player.minerals >= 1:
        near = world.near(worker.x, worker.y, REPAIR_RANGE)
        damaged = [unit for unit in near if repairable(worker, unit)]
        payable = [unit for unit in damaged if worker.player.gas >= 1 or not unit.kind.gas]
        if payable:
            worker.orders.insert(0, repair.order(world, min(payable, key=worker.gap)))


def _ambush(world: World, unit: SimUnit) -> None:
    unburrow = UNBURROWS.get(unit.kind.name, "")
    if unburrow in unit.toggled and any(
        enemy.exposed and not enemy.kind.flying and unit.gap(enemy) <= AMBUSH_RANGE
        for enemy in unit.player.in_sight
    ):
        try_command(world, unit, unburrow)
