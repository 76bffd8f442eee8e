"""The game as one player is allowed to see it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from s2clientprotocol import common_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.effect_id import EffectId

from protocol.catalogue import UPGRADES, Race
from protocol.geometry import Point
from sc2sim.abilities.construction import Build
from sc2sim.abilities.harvest import staffing
from sc2sim.api.raw_units import RawUnits
from sc2sim.api.scoreboard import Scoreboard
from sc2sim.engine.entities import NEUTRAL, SimPlayer, SimUnit
from sc2sim.engine.ground import CLIFF, OPEN
from sc2sim.engine.power import RADIUS, power_sources
from sc2sim.engine.world import World


class View:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.placeholders = False
        self._world = world
        self._player = player
        self._raw_units = raw_units = RawUnits(world, player)
        self._scoreboard = Scoreboard(world, player)
        self._levels = np.frombuffer(world.ground.levels, np.uint8)
        self._explored = np.zeros(len(self._levels), np.bool_)
        self._creep = np.zeros_like(self._explored)
        # Everything neutral is known from the start, and stays so until seen to be gone.
        self._neutrals = {u: world.ground.cell(u.x, u.y) for u in world.neutral.units.values()}
        self._snapshots = {
            unit: raw_pb2.ObservationRaw(
                units=[raw_units.snapshot(unit.tag, unit.kind, unit.pos, NEUTRAL)]
            ).SerializeToString()
            for unit in self._neutrals
        }
        self._neutrals_seen: list[SimUnit] | None = None
        self._fogged_neutrals = b""
        self._obstacles_at: tuple[int, int] | None = None
        self._map = self._bare_map()

    def observe(self, observation: api.Observation) -> None:
        """Fill in a frame. The player's news is handed over, and so is not told twice."""
        world, player = self._world, self._player
        observation.game_loop = world.loop
        raw = observation.raw_data
        raw.units.extend([*self._own(), *self._enemies()])
        self._show_neutrals(raw)
        self._describe_map(raw.map_state)
        self._describe_player(raw.player)
        self._scoreboard.write(observation)
        self._show_effects(raw)
        if player.deaths:
            raw.event.dead_units.extend(player.deaths)
            self._raw_units.forget_dead()
        observation.alerts.extend(map(api.Alert.Value, dict.fromkeys(player.alerts)))
        player.deaths.clear()
        player.alerts.clear()

    def start_raw(self) -> raw_pb2.StartRaw:
        """The pathing grid leaves out the structures that the player has not seen."""
        world, player = self._world, self._player
        state = (world.ground.version, hash(tuple(player.remembered)))
        if state != self._obstacles_at:
            self._obstacles_at = state
            blocked = np.frombuffer(world.ground.blocked, np.uint8).copy()
            for unit in world.enemy_of(player).units.values():
                if unit.cells and unit.tag not in player.remembered:
                    cells = list(unit.cells)
                    blocked[cells] = np.where(blocked[cells] == CLIFF, CLIFF, OPEN)
            self._draw(self._map.pathing_grid, blocked == OPEN)
        return self._map

    def _own(self) -> Iterator[raw_pb2.Unit]:
        staffed, raw_units = staffing(self._world, self._player), self._raw_units
        for unit in self._player.units.values():
            if unit.inside is None:
                yield raw_units.visible(unit, staffed.get(unit))
            if self.placeholders:
                for order in unit.orders:
                    if isinstance(order.ability, Build) and order.target and not order.begun:
                        site = Point(order.target.x, order.target.y)
                        yield raw_units.placeholder(order.ability.product, site)

    def _enemies(self) -> Iterator[raw_pb2.Unit]:
        raw_units, enemy = self._raw_units, self._world.enemy_of(self._player)
        fogged = dict(self._player.remembered)
        for unit in self._player.in_sight:
            if unit.alive:
                fogged.pop(unit.tag, None)
                yield raw_units.visible(unit) if unit.exposed else raw_units.hidden(unit)
        for each in fogged.values():
            yield raw_units.snapshot(each.tag, each.kind, each.pos, enemy.id, each.progress)

    def _show_neutrals(self, raw: raw_pb2.ObservationRaw) -> None:
        """Most are under fog most of the time, and go in as one piece that is kept ready."""
        sight, levels = self._world.sight[self._player], self._world.ground.levels
        seen = [unit for unit, cell in self._neutrals.items() if sight[cell] >= levels[cell]]
        if seen != self._neutrals_seen:
            self._neutrals_seen, hidden = seen, self._neutrals.keys() - seen
            fogged = (self._snapshots[unit] for unit in self._neutrals if unit in hidden)
            self._fogged_neutrals = b"".join(fogged)
        for unit in seen:
            if not unit.alive:
                del self._neutrals[unit]
        raw.units.extend([self._raw_units.neutral(unit) for unit in seen if unit.alive])
        raw.MergeFromString(self._fogged_neutrals)

    def _show_effects(self, raw: raw_pb2.ObservationRaw) -> None:
        world, player = self._world, self._player
        for zone in world.zones:
            if not zone.effect or not (zone.player is player or world.sees(player, *zone.pos)):
                continue
            if zone.effect in EffectId.__members__:
                raw.effects.add(
                    effect_id=EffectId[zone.effect].value,
                    pos=[_point(zone.pos)],
                    alliance=raw_pb2.Self if zone.player is player else raw_pb2.Enemy,
                    owner=zone.player.id,
                    radius=zone.radius,
                )
            else:
                raw.units.append(self._raw_units.effect(zone))

    def _describe_map(self, state: raw_pb2.MapState) -> None:
        seen = np.frombuffer(self._world.sight[self._player], np.uint8) >= self._levels
        self._explored |= seen
        creep = np.frombuffer(self._world.creep.cells, np.bool_)
        self._creep = (self._creep & ~seen) | (creep & seen)
        self._draw(state.visibility, self._explored.view(np.uint8) + seen.view(np.uint8))
        self._draw(state.creep, self._creep)

    def _describe_player(self, raw: raw_pb2.PlayerRaw) -> None:
        player = self._player
        raw.camera.x, raw.camera.y = player.start
        raw.upgrade_ids.extend([UPGRADES[name].id for name in player.upgrades])
        for source in power_sources(player) if player.race is Race.PROTOSS else ():
            field = raw.power_sources.add(radius=RADIUS[source.kind.name], tag=source.tag)
            field.pos.x, field.pos.y = source.x, source.y

    def _bare_map(self) -> raw_pb2.StartRaw:
        layout, ground = self._world.layout, self._world.ground
        left, bottom, right, top = layout.playable
        start = raw_pb2.StartRaw(
            map_size=common_pb2.Size2DI(x=ground.width, y=ground.height),
            playable_area=common_pb2.RectangleI(
                p0=common_pb2.PointI(x=left, y=bottom), p1=common_pb2.PointI(x=right, y=top)
            ),
            start_locations=[_point(self._world.enemy_of(self._player).start)],
        )
        self._draw(start.terrain_height, layout.heights)
        self._draw(start.placement_grid, layout.buildable)
        return start

    def _draw(self, image: common_pb2.ImageData, grid: NDArray[np.bool_ | np.uint8]) -> None:
        one_bit = grid.dtype == np.bool_
        image.bits_per_pixel = 1 if one_bit else 8
        image.size.x, image.size.y = self._world.ground.width, self._world.ground.height
        image.data = (np.packbits(grid) if one_bit else grid).tobytes()


def _point(pos: Point) -> common_pb2.Point2D:
    return common_pb2.Point2D(x=pos.x, y=pos.y)
