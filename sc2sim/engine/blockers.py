"""The bodies that one side's ground units must walk round.

Friends on the move make way for each other (see `crowding`). Enemies do not, and nor do friends
that stand firm, to shoot or to hold. So only the front of an army fights, and a body can be
surrounded. Terrain stops only a unit's centre, so the walls beside one that holds its position get
posts, which nothing wider than the gap can pass.
"""

from collections.abc import Iterable
from math import hypot, sqrt

from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.ground import Ground, outward
from sc2sim.engine.stats import PHASED

BUCKET = 2
ROW = 1024
BODILESS = (*PHASED, "INTERCEPTOR")
SQUEEZE = 0.97  # Bodies give a little, or no unit would pass a gap of its own width.
WIDEST_GAP = 1.5  # Beside a unit that holds, for the wall there to matter.

Body = tuple[float, float, float, SimUnit | None]  # x, y, radius, and the unit if it is one.


class Blockers:
    def __init__(self) -> None:
        self.buckets: dict[int, list[Body]] = {}

    def add(self, x: float, y: float, radius: float, unit: SimUnit | None = None) -> None:
        body, buckets = (x, y, radius, unit), self.buckets
        rows = range(int(y - radius) // BUCKET, int(y + radius) // BUCKET + 1)
        for column in range(int(x - radius) // BUCKET, int(x + radius) // BUCKET + 1):
            for row in rows:
                buckets.setdefault(column * ROW + row, []).append(body)

    def add_posts(self, ground: Ground, holder: SimUnit) -> None:
        """At the nearest point of each blocked cell about it."""
        for dx, dy in outward(2):
            column, row = map(int, ground.clamp(holder.x + dx, holder.y + dy))
            if ground.blocked[ground.cell(column, row)]:
                x, y = min(max(holder.x, column), column + 1), min(max(holder.y, row), row + 1)
                if hypot(x - holder.x, y - holder.y) < holder.extent + WIDEST_GAP:
                    self.add(x, y, 0, holder)

    def first_in_way(
        self, unit: SimUnit, dx: float, dy: float, length: float, *, friends: bool
    ) -> tuple[float, Body | None]:
        """How far the unit can go along a direction of length 1, and what stops it."""
        x, y, own, buckets = unit.x, unit.y, unit.extent, self.buckets
        left, right = (x, x + dx * length) if dx > 0 else (x + dx * length, x)
        bottom, top = (y, y + dy * length) if dy > 0 else (y + dy * length, y)
        rows = range(int(bottom - own) // BUCKET, int(top + own) // BUCKET + 1)
        first = None
        for column in range(int(left - own) // BUCKET, int(right + own) // BUCKET + 1):
            for row in rows:
                for body in buckets.get(column * ROW + row, ()):
                    bx, by, radius, other = body
                    along = (bx - x) * dx + (by - y) * dy
                    if along <= 0.01:  # It may always walk out of a body.
                        continue
                    aside = (bx - x) * dy - (by - y) * dx
                    radius = (radius + own) * SQUEEZE
                    if not -radius < aside < radius:
                        continue
                    free = along - sqrt(radius * radius - aside * aside)
                    if free < length and _blocks(other, unit, friends):
                        length, first = free, body
        return max(length, 0), first


def blockers_for(
    ground: Ground, player: SimPlayer, enemy: SimPlayer, fields: list[tuple[float, float, float]]
) -> Blockers | None:
    """None if it has met no enemy, so that a march costs nothing. `fields` are Force Fields."""
    holders = holders_among(enemy.units.values()) if enemy.in_sight else []
    if not (player.in_sight or fields or holders):
        return None
    blockers = walls_of(ground, holders)  # Even unseen, as from the foot of a ramp.
    for field in fields:
        blockers.add(*field)
    firm = [u for u in player.units.values() if u.firm or not (u.stats.speed or u.kind.footprint)]
    for unit in (*player.in_sight, *firm):
        if has_body(unit) and not (unit.kind.flying or unit.kind.tall):
            blockers.add(unit.x, unit.y, unit.extent, unit)
    return blockers if blockers.buckets else None


def walls_of(ground: Ground, holders: list[SimUnit]) -> Blockers:
    blockers = Blockers()
    for holder in holders:
        blockers.add(holder.x, holder.y, holder.extent, holder)
        blockers.add_posts(ground, holder)
    return blockers


def holders_among(units: Iterable[SimUnit]) -> list[SimUnit]:
    """Those that hold their position, on the ground and in the way."""
    held = [unit for unit in units if unit.firm and unit.orders and unit.orders[0].ability.holds]
    return [unit for unit in held if has_body(unit) and not (unit.kind.flying or unit.kind.tall)]


def has_body(unit: SimUnit) -> bool:
    """Structures are part of the terrain, and workers at their mining pass through everyone."""
    return not (
        unit.kind.footprint
        or (unit.orders and unit.orders[0].ability.harvests)
        or unit.inside
        or unit.burrowed
        or unit.hatchery
        or unit.kind.name in BODILESS
    )


def _blocks(other: SimUnit | None, unit: SimUnit, friends: bool) -> bool:
    if other is None:  # A Force Field.
        return "massive" not in unit.kind.attributes
    if other.player is unit.player:
        return friends and (other.firm or not other.stats.speed)
    return other.health > 0
