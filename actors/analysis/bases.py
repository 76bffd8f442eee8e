"""The map's bases: what belongs to one, and which are still to be had."""

from protocol.catalogue import Category
from protocol.game import Map
from protocol.geometry import Point, is_near
from protocol.intel import Intel
from protocol.snapshot import Snapshot

BASE_RADIUS = 10  # A base's resources lie within this of its town hall.
SITE_RADIUS = 6


def free_bases(game_map: Map, snapshot: Snapshot, intel: Intel) -> list[Point]:
    """Bases that neither side is known to hold, and that are not mined out."""
    taken = [unit.pos for unit in snapshot.ours(Category.TOWNHALL)]
    taken += [each.pos for each in intel.sightings if each.type.is_structure]
    if len(game_map.enemy_starts) == 1 and not intel.first_seen:
        taken += game_map.enemy_starts
    minerals = [each.pos for each in snapshot.resources if not each.geyser]
    return [
        base
        for base in game_map.bases
        if not is_near(base, taken, SITE_RADIUS)
        and (not minerals or is_near(base, minerals, BASE_RADIUS))
    ]
