"""Fog, high ground and detection."""

from sc2sim.engine.buffs import REVEALING
from sc2sim.engine.discs import Disc
from sc2sim.engine.entities import RememberedStructure, SimPlayer, SimUnit
from sc2sim.engine.world import World

SKY = 255
FOUNDATION_SIGHT = 4
TOWER_SIGHT = 22
MINING_TRIP = 9
TOWER_HOLD = 2.5
SCAN, MINE = "SCANNERSWEEP", "WIDOWMINEBURROWED"


def update_vision(world: World, player: SimPlayer) -> None:
    """Work out what the player sees. `sight` holds the highest eye on each cell."""
    width, levels = world.ground.width, world.ground.levels
    if "show_map" in player.cheats:
        sight = bytes([SKY]) * len(levels)
    else:
        sight = world.painters[player].paint(*_sight_discs(world, player))
    world.sight[player] = sight
    seen, loop = [], world.loop
    detectors = None
    for unit in world.enemy_of(player).units.values():
        cell = int(unit.y) * width + int(unit.x)
        in_view = sight[cell] >= levels[cell]  # Even if it flies, so Overlords hide on pillars.
        unit.exposed = (in_view or unit.revealed_until >= loop) and not unit.inside
        if unit.exposed:
            if unit.cloaked and not player.detects_all:
                detectors = _detectors(world, player) if detectors is None else detectors
                unit.exposed = _is_found(unit, detectors) or _is_reloading_mine(world, unit)
            if unit.exposed or not unit.burrowed or _is_aiming_mine(world, unit):
                seen.append(unit)
    player.in_sight = seen
    _remember(world, player)


def detects(world: World, player: SimPlayer, unit: SimUnit) -> bool:
    """Whether the player would see through the unit's cloak, or know it for a hallucination."""
    return player.detects_all or _is_found(unit, _detectors(world, player))


def _is_found(unit: SimUnit, detectors: list[tuple[float, float, float]]) -> bool:
    return not REVEALING.isdisjoint(unit.buffs) or any(
        (unit.x - x) ** 2 + (unit.y - y) ** 2 <= reach**2 for x, y, reach in detectors
    )


def _is_aiming_mine(world: World, unit: SimUnit) -> bool:
    """Its beam gives its place away, though it still cannot be shot."""
    return unit.kind.name == MINE and unit.strikes_at >= world.loop


def _is_reloading_mine(world: World, unit: SimUnit) -> bool:
    if unit.kind.name != MINE or unit.fires_at <= world.loop:
        return False
    return not any(map(unit.player.has, ("DRILLCLAWS", world.patch.mechanics.mine_hidden_by)))


def _sight_discs(world: World, player: SimPlayer) -> tuple[set[Disc], set[Disc]]:
    """The fixed and the moving. Neighbours share a disc: places are rounded to odd numbers."""
    fixed: set[Disc] = set()
    moving: set[Disc] = set()
    for unit in player.units.values():
        if unit.eye:
            fixed.add(unit.eye)
        elif (source := unit.source) and _mines_at(unit, source):
            source.eye = source.eye or _eye(world, unit, source)
            fixed.add(source.eye)
        elif unit.progress >= 1 and unit.rooted:
            unit.eye = _eye(world, unit, unit)
            fixed.add(unit.eye)
        elif not unit.hatchery:
            moving.add(_eye(world, unit, unit))
    for zone in world.zones:
        if zone.effect == SCAN and zone.player is player:
            moving.add((int(zone.pos.x), int(zone.pos.y), int(zone.radius), SKY))
    for tower in world.towers:
        if _holds(world, player, tower, moving):
            moving.add((int(tower.x), int(tower.y), TOWER_SIGHT, SKY))
    return fixed, moving


def _eye(world: World, unit: SimUnit, place: SimUnit) -> Disc:
    kind, x, y = unit.kind, int(place.x), int(place.y)
    ground = world.ground
    cell = y * ground.width + x
    height = SKY if kind.flying or kind.tall else ground.levels[cell]
    if ground.terrain.sight_blockers.clearance[cell] > 1:  # Or rounding might take it across.
        x, y = x | 1, y | 1
    return x, y, int(kind.sight) if unit.progress >= 1 else FOUNDATION_SIGHT, height


def _mines_at(worker: SimUnit, source: SimUnit) -> bool:
    """Between its field and its town hall, a worker sees what it would from the field."""
    at_work = worker.sets_off_at > 0 and bool(worker.orders) and worker.orders[0].ability.harvests
    return at_work and abs(worker.x - source.x) + abs(worker.y - source.y) < MINING_TRIP


def _holds(world: World, player: SimPlayer, tower: SimUnit, eyes: set[Disc]) -> bool:
    """With a ground unit beside it, and no enemy there. `eyes` spare most of the searches."""
    x, y, reach = tower.x, tower.y, 2 * TOWER_HOLD + 1
    if not [eye for eye in eyes if -reach < eye[0] - x < reach and -reach < eye[1] - y < reach]:
        return False
    beside = world.near(x, y, TOWER_HOLD)
    return {u.player for u in beside if not (u.kind.flying or u.rooted or u.burrowed)} == {player}


def _detectors(world: World, player: SimPlayer) -> list[tuple[float, float, float]]:
    units = player.units.values()
    return [
        (u.x, u.y, u.kind.sight) for u in units if u.kind.detector and u.ready and u.powered
    ] + [
        (*zone.pos, zone.radius)
        for zone in world.zones
        if zone.effect == SCAN and zone.player is player
    ]


def _remember(world: World, player: SimPlayer) -> None:
    memories = player.remembered
    in_view = {unit.tag: unit for unit in player.in_sight if unit.kind.footprint and unit.exposed}
    for tag, memory in list(memories.items()):
        if tag not in in_view and world.sees(player, *memory.pos):
            del memories[tag]
    for tag, unit in in_view.items():
        known = memories.get(tag)
        if not unit.rooted or unit.burrowed:
            memories.pop(tag, None)
        elif known is None or known.kind is not unit.kind or known.progress != unit.progress:
            memories[tag] = RememberedStructure(tag, unit.kind, unit.pos, unit.progress, unit.cells)
