"""The debug commands. Each that is not carried out raises `UnsupportedError`."""

from contextlib import suppress
from math import cos, isfinite, sin, sqrt

from s2clientprotocol import debug_pb2

from protocol.catalogue import UNITS_BY_ID, UNKNOWN, UPGRADES, Category
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.orders import RefusalError
from sc2sim.engine.placement import free_geyser, snap
from sc2sim.engine.step import settle
from sc2sim.engine.world import World
from sc2sim.game import LONG_AGO, Game

SWITCHES = (
    "show_map", "control_enemy", "food", "free", "god", "cooldown", "tech_tree", "fast_build",
)  # fmt: skip
GRANTS = {"minerals": (5000, 0), "gas": (0, 5000), "all_resources": (5000, 5000)}
MOST_CREATED = 5000
GOLDEN_ANGLE = 2.39996


class UnsupportedError(Exception):
    """The simulator does not do this. Each argument names one such thing."""


def carry_out(game: Game, player: SimPlayer, order: debug_pb2.DebugCommand) -> None:
    world = game.world
    match order.WhichOneof("command"):
        case "game_state":
            _cheat(player, debug_pb2.DebugGameState.Name(order.game_state))
        case "create_unit":
            _create(world, order.create_unit)
        case "kill_unit":
            doomed = (world.units[tag] for tag in order.kill_unit.tag if tag in world.units)
            world.dying.update(dict.fromkeys(doomed))
        case "unit_value":
            if unit := world.units.get(order.unit_value.unit_tag):
                _set_value(world, unit, order.unit_value)
        case "end_game":
            wins = order.end_game.end_result == debug_pb2.DebugEndGame.DeclareVictory
            game.losers = [world.enemy_of(player) if wins else player]
        case other:
            raise UnsupportedError(f"the debug command {other}")
    settle(world)


def _cheat(player: SimPlayer, name: str) -> None:
    if name in SWITCHES:
        player.cheats ^= {name}
    elif name in GRANTS:
        player.minerals += GRANTS[name][0]
        player.gas += GRANTS[name][1]
    elif name == "upgrade":  # One level each time.
        known = (None, *player.upgrades)
        for upgrade in UPGRADES.values():
            begun = upgrade.name in known or upgrade.name in player.researching
            if upgrade.race is player.race and upgrade.follows in known and not begun:
                player.learn(upgrade.name)
    else:
        raise UnsupportedError(f"the debug command {name}")


def _create(world: World, order: debug_pb2.DebugCreateUnit) -> None:
    kind, x, y = UNITS_BY_ID.get(order.unit_type, UNKNOWN), order.pos.x, order.pos.y
    if kind is UNKNOWN or order.owner not in (1, 2):
        raise UnsupportedError(f"creating unit type {order.unit_type} for player {order.owner}")
    if order.quantity > MOST_CREATED or not isfinite(x + y):
        raise UnsupportedError(f"creating {order.quantity} units at ({x}, {y})")
    player, ground = world.players[order.owner - 1], world.ground
    for number in range(order.quantity):  # In a spiral, so that they do not overlap.
        out, turn = 1.2 * kind.radius * sqrt(number), GOLDEN_ANGLE * number
        place = ground.clamp(x + out * cos(turn), y + out * sin(turn))
        if kind.footprint:
            place = snap(kind, ground.clamp(*place, margin=kind.footprint))
        elif not kind.flying:
            place = ground.nearest_open(*place)
        unit = world.spawn(kind, player, place)
        unit.born = LONG_AGO
        if kind.category is Category.GAS:
            with suppress(RefusalError):
                geyser = unit.geyser = free_geyser(world, unit)
                geyser.gas_building = unit


def _set_value(world: World, unit: SimUnit, order: debug_pb2.DebugSetUnitValue) -> None:
    value = max(0, order.value) if isfinite(order.value) else 0
    match order.unit_value:
        case debug_pb2.DebugSetUnitValue.Energy:
            unit.energy = min(value, unit.kind.energy)
        case debug_pb2.DebugSetUnitValue.Shields:
            unit.shields = min(value, unit.kind.shields)
        case debug_pb2.DebugSetUnitValue.Life if value:
            unit.health = min(value, unit.stats.health)
        case _:
            world.dying.setdefault(unit, None)
