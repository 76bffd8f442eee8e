"""A player's sight as the units and resources of a snapshot, with no API in between.

Figures are cut to the 32 bits that the API carries, so that a war room acts alike by both routes.
"""

from array import array
from struct import Struct

from protocol.catalogue import UNKNOWN, UnitType
from protocol.geometry import Point
from protocol.ids import GameIds
from protocol.snapshot import Order, Resource, Score, Unit
from sc2sim.abilities.harvest import Staffing
from sc2sim.engine.entities import RememberedStructure, SimOrder, SimUnit
from sc2sim.players.sight import Neutrals, Sight

ONE, SEVEN = Struct("f"), Struct("7f")
UNSTAFFED = Staffing(0, 0)
new_tuple = tuple.__new__  # Makes a `Point` in a third of the time.


class SnapshotParts:
    """What lies under fog is handed out again. A unit in sight is as quickly made as compared."""

    def __init__(self, sight: Sight, ids: GameIds) -> None:
        self._sight = sight
        self._ids = ids
        self._kept: dict[int, tuple[object, Unit]] = {}  # With what each was made from.
        self._neutrals: Neutrals | None = None
        self._deposits: list[tuple[SimUnit, Point, bool]] = []
        self._fogged_resources: tuple[Resource, ...] = ()
        self._memories: list[RememberedStructure] = []
        self._fogged_structures: list[Unit] = []

    def own(self) -> tuple[Unit, ...]:
        if len(self._kept) > 2 * len(self._sight.player.units):  # Most are dead.
            self._kept.clear()
        staffing, make, still = self._sight.staffing().get, self._unit, self._still
        return tuple(
            [
                make(unit, staffing(unit, UNSTAFFED))
                if unit.orders or unit.buffs or unit.carried or unit.stats.reach or unit.kind.energy
                else still(unit, staffing(unit, UNSTAFFED))
                for unit in self._sight.own()
            ]
        )

    def enemy(self) -> tuple[Unit, ...]:
        in_sight, fogged = self._sight.enemies()
        if fogged != self._memories:
            self._memories = fogged
            self._fogged_structures = [
                self._outline(s.tag, s.kind, s.pos, s.progress, fogged=True) for s in fogged
            ]
        seen = [
            self._unit(unit, UNSTAFFED)
            if unit.exposed
            else self._outline(unit.tag, unit.kind, unit.pos, 0, fogged=False)
            for unit in in_sight
        ]
        return (*seen, *self._fogged_structures)

    def resources(self) -> tuple[Resource, ...]:
        neutrals = self._sight.neutrals()
        if neutrals is not self._neutrals:
            self._neutrals, self._deposits = neutrals, self._deposits_in(neutrals.in_sight)
            self._fogged_resources = tuple(
                Resource(unit.tag, pos, geyser, None)
                for unit, pos, geyser in self._deposits_in(neutrals.fogged)
            )
        seen = [Resource(u.tag, pos, geyser, u.contents) for u, pos, geyser in self._deposits]
        return (*seen, *self._fogged_resources)

    def score(self) -> Score:
        score, loop = self._sight.player.score, self._sight.world.loop
        totals = score.totals
        minerals, gas = array("f", [score.rate("minerals", loop), score.rate("vespene", loop)])
        return Score(
            minerals,
            gas,
            totals.get("collected_minerals", 0.0) + totals.get("collected_vespene", 0.0),
            totals.get("killed_value_units", 0.0) + totals.get("killed_value_structures", 0.0),
            sum([n for (name, _), n in score.by_heading.items() if name.startswith("lost")], 0.0),
        )

    def _still(self, unit: SimUnit, staffing: Staffing) -> Unit:
        """One with no orders, weapon or energy is mostly as it was."""
        state = (
            unit.stats,
            unit.x,
            unit.y,
            unit.health,
            unit.shields,
            unit.progress,
            unit.powered,
            staffing,
        )
        kept = self._kept.get(unit.tag)
        if kept is None or kept[0] != state:
            kept = self._kept[unit.tag] = state, self._unit(unit, staffing)
        return kept[1]

    def _unit(self, unit: SimUnit, staffing: Staffing) -> Unit:
        sight, kind = self._sight, self._ids.units.get(unit.kind.id, UNKNOWN)
        x, y, health, shields, energy, progress, cooldown = SEVEN.unpack(
            SEVEN.pack(
                unit.x, unit.y, unit.health, unit.shields, unit.energy, unit.progress,
                sight.cooldown(unit),
            )
        )  # fmt: skip
        orders = sight.orders(unit)
        harvesters, ideal_harvesters = staffing
        return Unit(
            unit.tag,
            kind.name,
            new_tuple(Point, (x, y)),
            health,
            shields,
            energy,
            progress,
            tuple(map(self._order, orders)) if orders else (),
            sight.buffs(unit),
            cooldown,
            harvesters,
            ideal_harvesters,
            not kind.needs_power or unit.powered,
            False,
            False,
            unit.hallucination and sight.is_hallucination(unit),
        )

    def _order(self, order: SimOrder) -> Order:
        target, progress = order.target, order.progress
        return Order(
            self._ids.abilities[order.ability.id],
            target.tag if isinstance(target, SimUnit) else target and as_sent(target),
            ONE.unpack(ONE.pack(progress))[0] if progress else 0.0,
        )

    def _outline(
        self, tag: int, kind: UnitType, pos: Point, progress: float, *, fogged: bool
    ) -> Unit:
        """A structure under fog, or else a cloaked unit that is not detected."""
        kind = self._ids.units.get(kind.id, UNKNOWN)
        return Unit(
            tag,
            kind.name,
            as_sent(pos),
            health=0.0,
            shields=0.0,
            energy=0.0,
            progress=ONE.unpack(ONE.pack(progress))[0],
            cooldown=0.0,
            powered=not kind.needs_power,
            fogged=fogged,
            hidden=not fogged,
        )

    def _deposits_in(self, units: list[SimUnit]) -> list[tuple[SimUnit, Point, bool]]:
        ids = self._ids
        return [
            (unit, as_sent(unit.pos), unit.kind.id in ids.geysers)
            for unit in units
            if unit.kind.id in ids.resources
        ]


def as_sent(point: Point) -> Point:
    """As it would come out of one of the API's messages."""
    return new_tuple(Point, array("f", point))
