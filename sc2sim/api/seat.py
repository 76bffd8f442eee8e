"""One bot's slot in a game: its actions, its queries and its observations."""

from collections import Counter
from functools import cache
from math import inf, isfinite
from typing import TypeAlias

from s2clientprotocol import common_pb2, error_pb2, query_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId

from protocol.catalogue import Category
from protocol.geometry import Point
from sc2sim.abilities import available, command, modelled
from sc2sim.abilities.by_unit import GENERIC, every_ability
from sc2sim.abilities.construction import Build
from sc2sim.abilities.prices import check_price
from sc2sim.abilities.production import AddOn
from sc2sim.abilities.warping import check_warp_place
from sc2sim.api.view import View
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.addons import addon_place
from sc2sim.engine.entities import SimPlayer, SimUnit, Target
from sc2sim.engine.orders import Ability, RefusalError, require
from sc2sim.engine.placement import check_site, check_vacant, snap
from sc2sim.engine.world import World

Result: TypeAlias = error_pb2.ActionResult.ValueType
ABILITY_NAMES = {ability.value: ability.name for ability in AbilityId}


class PlayerSeat:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.player = player
        self.view = View(world, player)
        self.chat: list[api.ChatReceived] = []
        self.unmodelled: Counter[str] = Counter()
        self.refused: Counter[str] = Counter()
        self._world = world
        self._actions: list[api.Action] = []

    def observe(self, response: api.ResponseObservation) -> None:
        self.view.observe(response.observation)
        response.chat.extend(self.chat)
        response.actions.extend(self._actions)
        for unit, ability, result in self.player.failures:
            response.action_errors.add(unit_tag=unit, ability_id=ability, result=result)
            self.refused[f"{_name(ability)}: {error_pb2.ActionResult.Name(Result(result))}"] += 1
        for news in (self.chat, self._actions, self.player.failures):
            news.clear()

    def act(self, action: api.Action) -> Result:
        raw = action.action_raw
        if raw.HasField("toggle_autocast"):
            self.unmodelled[f"toggling autocast of {_name(raw.toggle_autocast.ability_id)}"] += 1
            return error_pb2.NotSupported
        if not raw.HasField("unit_command"):
            parts = raw.ListFields() or action.ListFields()
            self.unmodelled[f"the action {parts[0][0].name if parts else 'with no content'}"] += 1
            return error_pb2.NotSupported
        result = self._command(raw.unit_command)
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
            if unit := self._controlled(asked.unit_tag):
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

    def _controlled(self, tag: int) -> SimUnit | None:
        unit = self.player.units.get(tag)
        if unit is None and "control_enemy" in self.player.cheats:
            return self._world.enemy_of(self.player).units.get(tag)
        return unit

    def _command(self, order: raw_pb2.ActionRawUnitCommand) -> Result:
        """As in the game, it is a success if any of its units takes it."""
        results = []
        units = [self._controlled(tag) for tag in order.unit_tags] or [None]
        for unit in units:
            try:
                if unit is None:
                    raise RefusalError("YouCantControlThatUnit")
                target = self._target(order)
                given = command(
                    self._world, unit, order.ability_id, target, queue=order.queue_command
                )
            except RefusalError as refusal:
                results.append(refusal.result)
                self._note_refusal(unit, order.ability_id, refusal)
            else:
                results.append(error_pb2.Success)
                if given.exclusive:
                    break
        return error_pb2.Success if error_pb2.Success in results else results[0]

    def _note_refusal(self, unit: SimUnit | None, ability: int, refusal: RefusalError) -> None:
        name = _name(ability)
        if (
            unit
            and refusal.result == error_pb2.NotSupported
            and not modelled(unit.kind.name, ability)
        ):
            self.unmodelled[name] += 1
        else:
            self.refused[f"{name}: {refusal}"] += 1

    def _target(self, order: raw_pb2.ActionRawUnitCommand) -> Target:
        if order.HasField("target_world_space_pos"):
            return self._place(order.target_world_space_pos)
        if not order.HasField("target_unit_tag"):
            return None
        world, tag = self._world, order.target_unit_tag
        unit, memory = world.units.get(tag), self.player.remembered.get(tag)
        if unit and (unit.player is not world.enemy_of(self.player) or unit.exposed):
            return unit
        if memory is None:
            raise RefusalError("MustTargetVisibleUnit")
        return memory.pos

    def _place(self, point: common_pb2.Point2D) -> Point:
        require(isfinite(point.x) and isfinite(point.y), "MustTargetWalkableLocation")
        return Point(point.x, point.y)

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
        world, player, place = self._world, self.player, self._place(query.target_pos)
        ability = placing(query.ability_id)
        if ability is None or ability.places is None:
            self.unmodelled[f"placing {_name(query.ability_id)}"] += 1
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


def _name(ability: int) -> str:
    return ABILITY_NAMES.get(ability, f"the ability {ability}")


@cache
def placing(number: int) -> Ability | None:
    """The ability with this id, exact or generic, that puts something down."""
    placers = (ability for ability in every_ability() if ability.places)
    return next((a for a in placers if number in (a.id, GENERIC.get(a.id))), None)
