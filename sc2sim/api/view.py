"""A player's sight as the API's frames."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from s2clientprotocol import common_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.effect_id import EffectId

from protocol.catalogue import UPGRADES, Race
from protocol.geometry import Point
from sc2sim.abilities.construction import Build
from sc2sim.api.raw_units import RawUnits
from sc2sim.api.scoreboard import Scoreboard
from sc2sim.engine.entities import NEUTRAL, SimPlayer
from sc2sim.engine.power import RADIUS, power_sources
from sc2sim.engine.world import World
from sc2sim.players.sight import Neutrals, News, Sight


class View:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.placeholders = False
        self.camera = player.start
        self._world = world
        self._player = player
        self._sight = Sight(world, player)
        self._raw_units = raw_units = RawUnits(self._sight)
        self._scoreboard = Scoreboard(self._sight)
        self._explored = np.zeros(len(world.ground.levels), np.bool_)
        self._creep = np.zeros_like(self._explored)
        self._snapshots = {
            unit: raw_pb2.ObservationRaw(
                units=[raw_units.snapshot(unit.tag, unit.kind, unit.pos, NEUTRAL)]
            ).SerializeToString()
            for unit in world.neutral.units.values()
        }
        self._neutrals: Neutrals | None = None
        self._fogged_neutrals = b""
        self._obstacles_at: tuple[int, int] | None = None
        self._map = self._bare_map()

    def observe(self, observation: api.Observation) -> News:
        """Fill in a frame. The player's news is handed over, and so is not told twice."""
        observation.game_loop = self._world.loop
        raw = observation.raw_data
        raw.units.extend([*self._own(), *self._enemies()])
        self._show_neutrals(raw)
        self._describe_map(raw.map_state)
        self._describe_player(raw.player)
        self._scoreboard.write(observation)
        self._show_effects(raw)
        news = self._sight.take_news()
        if news.deaths:
            raw.event.dead_units.extend(news.deaths)
            self._raw_units.forget_dead()
        observation.alerts.extend(map(api.Alert.Value, news.alerts))
        return news

    def start_raw(self) -> raw_pb2.StartRaw:
        world, player = self._world, self._player
        state = (world.ground.version, hash(tuple(player.remembered)))
        if state != self._obstacles_at:
            self._obstacles_at = state
            self._draw(self._map.pathing_grid, self._sight.pathable())
        return self._map

    def _own(self) -> Iterator[raw_pb2.Unit]:
        staffed, raw_units = self._sight.staffing(), self._raw_units
        for unit in self._sight.own():
            yield raw_units.visible(unit, staffed.get(unit))
        for unit in self._player.units.values() if self.placeholders else ():
            for order in unit.orders:
                if isinstance(order.ability, Build) and order.target and not order.begun:
                    site = Point(order.target.x, order.target.y)
                    yield raw_units.placeholder(order.ability.product, site)

    def _enemies(self) -> Iterator[raw_pb2.Unit]:
        raw_units, enemy = self._raw_units, self._world.enemy_of(self._player)
        in_sight, fogged = self._sight.enemies()
        for unit in in_sight:
            yield raw_units.visible(unit) if unit.exposed else raw_units.hidden(unit)
        for each in fogged:
            yield raw_units.snapshot(each.tag, each.kind, each.pos, enemy.id, each.progress)

    def _show_neutrals(self, raw: raw_pb2.ObservationRaw) -> None:
        """Most are under fog most of the time, and go in as one piece that is kept ready."""
        neutrals = self._sight.neutrals()
        if neutrals is not self._neutrals:
            self._neutrals = neutrals
            self._fogged_neutrals = b"".join([self._snapshots[unit] for unit in neutrals.fogged])
        raw.units.extend([self._raw_units.neutral(unit) for unit in neutrals.in_sight])
        raw.MergeFromString(self._fogged_neutrals)

    def _show_effects(self, raw: raw_pb2.ObservationRaw) -> None:
        player = self._player
        for zone in self._sight.zones():
            if zone.effect in EffectId.__members__:
                raw.effects.add(
                    effect_id=EffectId[zone.effect or ""].value,
                    pos=map(_point, zone.line or [zone.pos]),
                    alliance=raw_pb2.Self if zone.player is player else raw_pb2.Enemy,
                    owner=zone.player.id,
                    radius=zone.radius,
                )
            else:
                raw.units.append(self._raw_units.effect(zone))

    def _describe_map(self, state: raw_pb2.MapState) -> None:
        seen = self._sight.cells()
        self._explored |= seen
        creep = np.frombuffer(self._world.creep.cells, np.bool_)
        self._creep = (self._creep & ~seen) | (creep & seen)
        self._draw(state.visibility, self._explored.view(np.uint8) + seen.view(np.uint8))
        self._draw(state.creep, self._creep)

    def _describe_player(self, raw: raw_pb2.PlayerRaw) -> None:
        player = self._player
        raw.camera.x, raw.camera.y = self.camera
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
            start_locations=map(_point, layout.starts_but(self._player.start)),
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
