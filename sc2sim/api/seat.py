"""One bot's slot in a game: its actions, its queries and its observations."""

from functools import cache
from math import inf

from s2clientprotocol import common_pb2, error_pb2, query_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import Category
from protocol.geometry import Point
from sc2sim.abilities import available
from sc2sim.abilities.by_unit import GENERIC, every_ability
from sc2sim.abilities.construction import Build
from sc2sim.abilities.prices import check_price
from sc2sim.abilities.production import AddOn
from sc2sim.abilities.warping import check_warp_place
from sc2sim.api.view import View
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.addons import addon_place
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.orders import Ability, RefusalError
from sc2sim.engine.placement import check_site, check_vacant, snap
from sc2sim.engine.world import World
from sc2sim.players.controls import ActionResult, Controls, ability_name, finite


class PlayerSeat:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.player = player
        self.view = View(world, player)
        self.chat: list[api.ChatReceived] = []
        self.controls = Controls(world, player)
        self._world = world
        self._actions: list[api.Action] = []

    def observe(self, response: api.ResponseObservation) -> None:
        news = self.view.observe(response.observation)
        response.chat.extend(self.chat)
        response.actions.extend(self._actions)
        for failure in news.failures:
            unit, ability, result = failure
            response.action_errors.add(unit_tag=unit, ability_id=ability, result=result)
            self.controls.note_failure(failure)
        self.chat.clear()
        self._actions.clear()

    def act(self, action: api.Action) -> ActionResult:
        raw = action.action_raw
        if raw.HasField("toggle_autocast"):
            name = ability_name(raw.toggle_autocast.ability_id)
            self.controls.unmodelled[f"toggling autocast of {name}"] += 1
            return error_pb2.NotSupported
        if not raw.HasField("unit_command"):
            parts = raw.ListFields() or action.ListFields()
            name = parts[0][0].name if parts else "with no content"
            self.controls.unmodelled[f"the action {name}"] += 1
            return error_pb2.NotSupported
        order = raw.unit_command
        result = self.controls.order(
            order.ability_id, order.unit_tags, _target(order), queue=order.queue_command
        )
        if result == error_pb2.Success:
            self._actions.append(api.Action(action_raw=raw, game_loop=self._world.loop))
        return result

    def answer(self, query: query_pb2.RequestQuery, response: query_pb2.ResponseQuery) -> None:
        free = query.ignore_resource_requirements
        response.SetInParent()
        for pathing in query.pathing:
            response.pathing.add(distance=self._distance(pathing))
        for asked in query.abilities:
            answer = response.abilities.add(unit_tag=asked.unit_tag)
            if unit := self.controls.controlled(asked.unit_tag):
                answer.unit_type_id = unit.kind.id
                for ability in available(self._world, unit, ignore_means=free):
                    answer.abilities.add(
                        ability_id=ability.id, requires_point=ability.aim is Aim.POINT
                    )
        for placement in query.placements:
            try:
                self._check_placement(placement, free=free)
            except RefusalError as refusal:
                response.placements.add(result=refusal.result)
            else:
                response.placements.add(result=error_pb2.Success)

    def _distance(self, query: query_pb2.RequestQueryPathing) -> float:
        """0 where there is no way."""
        world, unit = self._world, self.player.units.get(query.unit_tag)
        start = unit.pos if unit else Point(query.start_pos.x, query.start_pos.y)
        end = Point(query.end_pos.x, query.end_pos.y)
        if not all(
            0 < p.x < world.ground.width and 0 < p.y < world.ground.height for p in (start, end)
        ):
            return 0
        flies = unit is not None and unit.kind.flying
        distance = start.distance(end) if flies else world.paths.length(start, end, world.loop)
        return distance if distance < inf else 0

    def _check_placement(
        self, query: query_pb2.RequestQueryBuildingPlacement, *, free: bool
    ) -> None:
        world, player, place = self._world, self.player, finite(_point(query.target_pos))
        ability = placing(query.ability_id)
        if ability is None or ability.places is None:
            self.controls.unmodelled[f"placing {ability_name(query.ability_id)}"] += 1
            raise RefusalError("NotSupported")
        kind = ability.places
        if not free and isinstance(ability, Build | AddOn):
            check_price(player, kind)
        if isinstance(ability, AddOn):
            check_site(world, player, kind, snap(kind, addon_place(place)))
        elif kind.footprint:
            site = snap(kind, place)
            check_site(world, player, kind, site)
            builder = next(iter(player.units.values()), None)
            if builder and kind.category is not Category.GAS and world.sees(player, *site):
                check_vacant(world, builder, kind, site)
        else:
            check_warp_place(world, player, world.ground.clamp(*place))


def _target(order: raw_pb2.ActionRawUnitCommand) -> Point | int | None:
    if order.HasField("target_world_space_pos"):
        return _point(order.target_world_space_pos)
    return order.target_unit_tag if order.HasField("target_unit_tag") else None


def _point(point: common_pb2.Point2D) -> Point:
    return Point(point.x, point.y)


@cache
def placing(number: int) -> Ability | None:
    """The ability with this id, exact or generic, that puts something down."""
    placers = (ability for ability in every_ability() if ability.places)
    return next((a for a in placers if number in (a.id, GENERIC.get(a.id))), None)
