"""A bot's queries: how far it is to walk, what a unit can do, and where a structure fits."""

from functools import cache
from math import inf

from s2clientprotocol import error_pb2, query_pb2

from protocol.catalogue import Category
from protocol.geometry import Point
from sc2sim.abilities import available
from sc2sim.abilities.by_unit import GENERIC, IN_THE_GAME, every_ability
from sc2sim.abilities.commands import SYNONYMS
from sc2sim.abilities.construction import Build
from sc2sim.abilities.prices import check_price
from sc2sim.abilities.production import AddOn
from sc2sim.abilities.warping import check_warp_place
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.addons import addon_place
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.orders import Ability, RefusalError
from sc2sim.engine.placement import check_looks_vacant, check_site, snap
from sc2sim.engine.world import World
from sc2sim.players.controls import Controls, ability_name, finite


class Queries:
    def __init__(self, world: World, player: SimPlayer, controls: Controls) -> None:
        self._world = world
        self._player = player
        self._controls = controls

    def answer(self, query: query_pb2.RequestQuery, response: query_pb2.ResponseQuery) -> None:
        free = query.ignore_resource_requirements
        response.SetInParent()
        for pathing in query.pathing:
            response.pathing.add(distance=self._distance(pathing))
        for asked in query.abilities:
            self._list_abilities(response.abilities.add(unit_tag=asked.unit_tag), free=free)
        for placement in query.placements:
            try:
                self._check_placement(placement, free=free)
            except RefusalError as refusal:
                response.placements.add(result=refusal.result)
            else:
                response.placements.add(result=error_pb2.Success)

    def _list_abilities(
        self, answer: query_pb2.ResponseQueryAvailableAbilities, *, free: bool
    ) -> None:
        if unit := self._controls.controlled(answer.unit_tag):
            answer.unit_type_id = unit.kind.id
            for ability in available(self._world, unit, ignore_means=free):
                for number in _listed_as(unit.kind.name, ability.id):
                    answer.abilities.add(ability_id=number, requires_point=ability.aim is Aim.POINT)

    def _distance(self, query: query_pb2.RequestQueryPathing) -> float:
        """0 where there is no way."""
        world, unit = self._world, self._player.units.get(query.unit_tag)
        start = unit.pos if unit else Point(query.start_pos.x, query.start_pos.y)
        end = Point(query.end_pos.x, query.end_pos.y)
        if not all(
            0 < p.x < world.ground.width and 0 < p.y < world.ground.height for p in (start, end)
        ):
            return 0
        if unit and unit.kind.flying:
            return start.distance(end)
        paths = world.paths.of(unit.kind) if unit else world.paths
        distance = paths.length(start, end, world.loop)
        return distance if distance < inf else 0

    def _check_placement(
        self, query: query_pb2.RequestQueryBuildingPlacement, *, free: bool
    ) -> None:
        """By what the player knows: what it cannot see is not in the way."""
        world, player = self._world, self._player
        place = finite(Point(query.target_pos.x, query.target_pos.y))
        ability = _placing(SYNONYMS.get(query.ability_id, query.ability_id))
        if ability is None or ability.places is None:
            self._controls.unmodelled[f"placing {ability_name(query.ability_id)}"] += 1
            raise RefusalError("NotSupported")
        kind = ability.places
        if not free and isinstance(ability, Build | AddOn):
            check_price(player, kind)
        if not kind.footprint:
            check_warp_place(world, player, world.ground.clamp(*place))
            return
        site = snap(kind, addon_place(place) if isinstance(ability, AddOn) else place)
        check_site(world, player, kind, site, as_known=True)
        if kind.category is not Category.GAS:
            check_looks_vacant(world, player, kind, site)


@cache
def _listed_as(kind: str, number: int) -> tuple[int, ...]:
    """The game's ids for it on this kind of unit: an Overlord's attack is `SCAN_MOVE`."""
    listed, generic = sorted(each.value for each in IN_THE_GAME.get(kind, ())), GENERIC.get(number)
    if number in listed or generic is None:
        return (number, generic) if generic in listed else (number,)
    return tuple(each for each in listed if GENERIC.get(each) == generic)[:1] or (number,)


@cache
def _placing(number: int) -> Ability | None:
    """The ability with this id, exact or generic, that puts something down."""
    placers = (ability for ability in every_ability() if ability.places)
    return next((a for a in placers if number in (a.id, GENERIC.get(a.id))), None)
