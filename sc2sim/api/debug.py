"""The debug commands. As in the game, they take effect when it next steps."""

from collections.abc import Iterable
from contextlib import suppress
from math import cos, isfinite, sin, sqrt

from s2clientprotocol import debug_pb2

from protocol.catalogue import UNITS_BY_ID, UNKNOWN, Category, UnitType
from protocol.geometry import Point
from sc2sim.engine.deaths import remove_dead
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.ground import outward
from sc2sim.engine.orders import RefusalError
from sc2sim.engine.placement import free_geyser, snap
from sc2sim.engine.step import settle
from sc2sim.engine.world import World
from sc2sim.game import LONG_AGO, Game
from sc2sim.maps.layout import rectangle

SWITCHES = (
    "show_map", "control_enemy", "food", "free", "god", "cooldown", "tech_tree", "fast_build",
)  # fmt: skip
GRANTS = {"minerals": (5000, 0), "gas": (0, 5000), "all_resources": (5000, 5000)}
MOST_CREATED = 5000
ROOM_SEARCH = 8
GOLDEN_ANGLE = 2.39996


class UnsupportedError(Exception):
    """The simulator does not do this. Each argument names one such thing."""


def check_supported(order: debug_pb2.DebugCommand) -> None:
    """Raises `UnsupportedError`, which the bot hears of at once."""
    match order.WhichOneof("command"):
        case "game_state":
            name = debug_pb2.DebugGameState.Name(order.game_state)
            if name not in (*SWITCHES, *GRANTS, "upgrade"):
                raise UnsupportedError(f"the debug command {name}")
        case "create_unit":
            asked = order.create_unit
            number, owner, x, y = asked.unit_type, asked.owner, asked.pos.x, asked.pos.y
            if UNITS_BY_ID.get(number, UNKNOWN) is UNKNOWN or owner not in (1, 2):
                raise UnsupportedError(f"creating unit type {number} for player {owner}")
            if asked.quantity > MOST_CREATED or not isfinite(x + y):
                raise UnsupportedError(f"creating {asked.quantity} units at ({x}, {y})")
        case "kill_unit" | "unit_value" | "end_game":
            pass
        case other:
            raise UnsupportedError(f"the debug command {other}")


def carry_out(game: Game, player: SimPlayer, orders: Iterable[debug_pb2.DebugCommand]) -> None:
    """Those that `check_supported` has passed."""
    world = game.world
    for order in orders:
        match order.WhichOneof("command"):
            case "game_state":
                _cheat(player, debug_pb2.DebugGameState.Name(order.game_state))
            case "create_unit":
                _create(world, order.create_unit)
            case "kill_unit":
                doomed = (world.units[tag] for tag in order.kill_unit.tag if tag in world.units)
                world.dying.update(dict.fromkeys(doomed))
                remove_dead(world)  # What is created next may take their place.
            case "unit_value":
                if unit := world.units.get(order.unit_value.unit_tag):
                    _set_value(world, unit, order.unit_value)
            case "end_game":
                wins = order.end_game.end_result == debug_pb2.DebugEndGame.DeclareVictory
                game.losers = [world.enemy_of(player) if wins else player]
    settle(world)


def _cheat(player: SimPlayer, name: str) -> None:
    if name in SWITCHES:
        player.cheats ^= {name}
    elif name in GRANTS:
        player.minerals += GRANTS[name][0]
        player.gas += GRANTS[name][1]
    else:  # One level of each upgrade.
        known = (None, *player.upgrades)
        for upgrade in player.patch.upgrades.values():
            out = upgrade.absent or upgrade.name in known or upgrade.name in player.researching
            if upgrade.race is player.race and upgrade.follows in known and not out:
                player.learn(upgrade.name)


def _create(world: World, order: debug_pb2.DebugCreateUnit) -> None:
    kind, x, y = UNITS_BY_ID[order.unit_type], order.pos.x, order.pos.y
    player, ground = world.players[order.owner - 1], world.ground
    for number in range(order.quantity):  # In a spiral, so that they do not overlap.
        out, turn = 1.2 * kind.radius * sqrt(number), GOLDEN_ANGLE * number
        place = ground.clamp(x + out * cos(turn), y + out * sin(turn))
        if kind.footprint:
            place = snap(kind, ground.clamp(*place, margin=kind.footprint))
            if not kind.speed and kind.category is not Category.GAS:
                place = _room_near(world, kind, place)
        elif not kind.flying:
            place = ground.nearest_open(*place)
        unit = world.spawn(kind, player, place)
        unit.born = LONG_AGO
        if kind.category is Category.GAS:
            with suppress(RefusalError):
                geyser = unit.geyser = free_geyser(world, unit)
                geyser.gas_building = unit


def _room_near(world: World, kind: UnitType, wanted: Point) -> Point:
    """As in the game, a structure that does not fit is put as near as it does."""
    ground, size = world.ground, kind.footprint
    for dx, dy in outward(ROOM_SEARCH):
        place = Point(wanted.x + dx, wanted.y + dy)
        if (
            place == ground.clamp(*place, margin=size / 2)
            and not ground.blocked[ground.cell(*place)]
            and not any(ground.blocked[c] for c in ground.number(rectangle(place, size, size)))
        ):
            return place
    return wanted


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
