"""Units as the API shows them, with the same fields present as in the game's own frames.

Building a message costs several times as much as updating one, so each unit's message is kept
from frame to frame, and only the parts that have changed are written again.
"""

from dataclasses import dataclass
from math import inf

from s2clientprotocol import common_pb2, raw_pb2
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId

from protocol.catalogue import UNKNOWN, Category, UnitType
from protocol.geometry import Point
from protocol.ids import GEYSER_IDS, MINERAL_IDS
from sc2sim.abilities.harvest import Staffing, deposit_of
from sc2sim.engine.cargo import CAPACITY, NYDUS, capacity, cargo_of, space_taken
from sc2sim.engine.entities import NEUTRAL, SimOrder, SimUnit
from sc2sim.engine.world import Zone
from sc2sim.players.sight import Sight

FLYING_HEIGHT = 3.75


@dataclass(slots=True)
class CachedUnit:
    """A message, with what each of its parts was last written from."""

    raw: raw_pb2.Unit
    pos: common_pb2.Point
    looks: tuple[object, ...]
    place: tuple[object, ...] = ()
    state: tuple[object, ...] = ()
    buffs: tuple[object, ...] = ()
    orders: object = None
    aim: object = None
    timer: tuple[int, int] | None = None


class RawUnits:
    """The API's messages for the units in one player's sight, rewritten only where changed."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._world = world = sight.world
        self._viewer = sight.player
        self._heights = (world.layout.heights.ravel() * (32 / 255) - 16).tolist()
        self._kept: dict[SimUnit, CachedUnit] = {}

    def visible(self, unit: SimUnit, staffing: Staffing | None = None) -> raw_pb2.Unit:
        kind, kept = unit.kind, self._kept.get(unit)
        looks: tuple[object, ...] = (unit.stats, unit.cloaked, unit.player)
        if unit.passengers or kind.name in NYDUS:
            looks += tuple((u, u.health, u.shields, u.energy) for u in cargo_of(unit))
        if not kind.speed:
            addon = unit.addon and unit.addon.ready and unit.addon
            gas = unit.geyser and unit.geyser.contents
            looks += (unit.powered, addon, gas, unit.rally, unit.worker_rally, staffing)
        if kept is None or kept.looks != looks:
            raw = self._write_unit(unit, staffing)
            kept = self._kept[unit] = CachedUnit(raw, raw.pos, looks)
        raw = kept.raw
        place = (unit.x, unit.y, unit.facing)
        if place != kept.place:
            pos, kept.place = kept.pos, place
            pos.x, pos.y, raw.facing = place
            pos.z = self._z(kind, unit)
        state = (
            unit.health,
            unit.shields,
            unit.energy,
            unit.progress,
            bool(unit.orders or unit.engaged),
        )
        if state != kept.state:
            kept.state = raw.health, raw.shield, raw.energy, raw.build_progress, raw.is_active = (
                state
            )
        carried = unit.carried
        buffs = (carried and unit.carried_resource, *unit.buffs) if carried or unit.buffs else ()
        if buffs != kept.buffs:
            kept.buffs, raw.buff_ids[:] = buffs, [BuffId[n].value for n in self._sight.buffs(unit)]
        if unit.hallucination:
            raw.is_hallucination = self._sight.is_hallucination(unit)
        if unit.timer or unit.expires < inf or kind.base == "WIDOWMINE":
            self._update_timer(unit, kept)
        if unit.player is self._viewer:
            self._update_own(unit, kept)
        return raw

    def neutral(self, unit: SimUnit) -> raw_pb2.Unit:
        kept = self._kept.get(unit)
        if kept is None:
            raw = self._write_unit(unit, None)
            kept = self._kept[unit] = CachedUnit(raw, raw.pos, ())
        raw = kept.raw
        if unit.kind.id in MINERAL_IDS:
            raw.mineral_contents = unit.contents
        elif unit.kind.id in GEYSER_IDS:
            raw.vespene_contents = unit.contents
        else:
            raw.health = unit.health
        return raw

    def hidden(self, unit: SimUnit) -> raw_pb2.Unit:
        """A cloaked unit that is in sight, but not detected."""
        raw = self._outline(unit.tag, unit.kind, unit.pos, raw_pb2.Hidden, raw_pb2.Enemy)
        raw.cloak, raw.is_flying, raw.is_burrowed = raw_pb2.Cloaked, unit.kind.flying, False
        return raw

    def snapshot(
        self, tag: int, kind: UnitType, pos: Point, owner: int, progress: float = 1
    ) -> raw_pb2.Unit:
        side = raw_pb2.Neutral if owner == NEUTRAL else raw_pb2.Enemy
        raw = self._outline(tag, kind, pos, raw_pb2.Snapshot, side)
        raw.owner, raw.facing, raw.build_progress = owner, 0, progress
        raw.cloak, raw.is_powered = raw_pb2.CloakedUnknown, False
        return raw

    def placeholder(self, kind: UnitType, pos: Point) -> raw_pb2.Unit:
        """A structure that has been ordered but not started."""
        raw = self._outline(0, kind, pos, raw_pb2.Placeholder, raw_pb2.Self)
        raw.owner = self._viewer.id
        return raw

    def effect(self, zone: Zone) -> raw_pb2.Unit:
        """The game sends a few effects as units, and burnysc2 turns them back."""
        side = raw_pb2.Self if zone.player is self._viewer else raw_pb2.Enemy
        raw = self._outline(0, UNKNOWN, zone.pos, raw_pb2.Visible, side)
        raw.unit_type, raw.owner = UnitTypeId[zone.effect or ""].value, zone.player.id
        raw.radius = zone.radius
        return raw

    def forget_dead(self) -> None:
        self._kept = {unit: kept for unit, kept in self._kept.items() if unit.alive}

    def _update_timer(self, unit: SimUnit, kept: CachedUnit) -> None:
        raw, timer = kept.raw, self._sight.timer(unit)
        if timer:
            raw.buff_duration_remain, raw.buff_duration_max = timer
        elif kept.timer:
            raw.ClearField("buff_duration_remain")
            raw.ClearField("buff_duration_max")
        kept.timer = timer

    def _update_own(self, unit: SimUnit, kept: CachedUnit) -> None:
        raw, given = kept.raw, self._sight.orders(unit)
        target = (
            unit.engaged if unit.engaged and unit.engaged.alive and unit.engaged.exposed else None
        )
        aim = (self._sight.cooldown(unit), target)
        if unit.stats.reach and aim != kept.aim:
            kept.aim, raw.weapon_cooldown = aim, aim[0]
            if target:
                raw.engaged_target_tag = target.tag
            else:
                raw.ClearField("engaged_target_tag")
        orders = [(o.ability, o.target, o.progress) for o in given] if given else None
        if orders != kept.orders:
            kept.orders, written = orders, raw.orders
            del written[len(given) :]
            for index, order in enumerate(given):
                _write_order(order, written[index] if index < len(written) else written.add())

    def _write_unit(self, unit: SimUnit, staffing: Staffing | None) -> raw_pb2.Unit:
        kind, stats, mine = unit.kind, unit.stats, unit.player is self._viewer
        other = raw_pb2.Neutral if unit.player.id == NEUTRAL else raw_pb2.Enemy
        side = raw_pb2.Self if mine else other
        raw = self._outline(unit.tag, kind, unit.pos, raw_pb2.Visible, side)
        raw.owner, raw.facing, raw.build_progress = unit.player.id, unit.facing, unit.progress
        cloak = raw_pb2.CloakedAllied if mine else raw_pb2.CloakedDetected
        raw.cloak = cloak if unit.cloaked and "BURROWED" not in kind.name else raw_pb2.NotCloaked
        raw.is_selected = raw.is_hallucination = raw.is_active = False
        raw.health, raw.shield, raw.energy = unit.health, unit.shields, unit.energy
        raw.health_max, raw.shield_max, raw.energy_max = stats.health, kind.shields, kind.energy
        raw.is_flying, raw.is_burrowed = kind.flying, unit.burrowed
        raw.is_powered = kind.needs_power and unit.powered
        raw.armor_upgrade_level, raw.shield_upgrade_level = stats.armor_level, stats.shield_level
        if stats.reach:
            raw.attack_upgrade_level = stats.attack_level
        if kind.detector:
            raw.detect_range = kind.sight
        if kind.category is Category.GAS:
            raw.vespene_contents = deposit_of(unit).contents
        if mine:
            _add_private_facts(unit, raw, staffing)
        return raw

    def _outline(
        self,
        tag: int,
        kind: UnitType,
        pos: Point,
        display: "raw_pb2.DisplayType.ValueType",
        side: "raw_pb2.Alliance.ValueType",
    ) -> raw_pb2.Unit:
        raw = raw_pb2.Unit(display_type=display, alliance=side, tag=tag, unit_type=kind.id)
        raw.radius, raw.is_on_screen, raw.is_blip = kind.radius, False, False
        raw.pos.x, raw.pos.y, raw.pos.z = *pos, self._z(kind, pos)
        return raw

    def _z(self, kind: UnitType, place: SimUnit | Point) -> float:
        ground: float = self._heights[int(place.y) * self._world.ground.width + int(place.x)]
        return ground + FLYING_HEIGHT if kind.flying else ground


def _write_order(order: SimOrder, raw: raw_pb2.UnitOrder) -> None:
    raw.ability_id, target = order.ability.id, order.target
    if isinstance(target, SimUnit):
        raw.target_unit_tag = target.tag
    elif target is None:
        raw.ClearField("target")
    else:
        place = raw.target_world_space_pos
        place.x, place.y = target
    if order.progress or raw.progress:
        raw.progress = order.progress


def _add_private_facts(unit: SimUnit, raw: raw_pb2.Unit, staffing: Staffing | None) -> None:
    raw.assigned_harvesters, raw.ideal_harvesters = staffing or (0, 0)
    if unit.addon and unit.addon.ready:
        raw.add_on_tag = unit.addon.tag
    if unit.kind.base in CAPACITY:
        raw.cargo_space_taken, raw.cargo_space_max = space_taken(unit), capacity(unit)
    for each in cargo_of(unit):
        raw.passengers.add(
            tag=each.tag,
            unit_type=each.kind.id,
            health=each.health,
            health_max=each.stats.health,
            shield=each.shields,
            shield_max=each.kind.shields,
            energy=each.energy,
            energy_max=each.kind.energy,
        )
    for rally in (unit.worker_rally, unit.rally):
        if rally is not None:
            tag = rally.tag if isinstance(rally, SimUnit) else None
            raw.rally_targets.add(point=common_pb2.Point(x=rally.x, y=rally.y), tag=tag)
