"""From the API's raw messages to ours. Ids that a later patch adds become UNKNOWN."""

from collections.abc import Iterator

from s2clientprotocol import common_pb2, raw_pb2, score_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.dicts.generic_redirect_abilities import GENERIC_REDIRECT_ABILITIES
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId

from protocol.catalogue import MADE_WITH, UNITS, UNITS_BY_ID, UNKNOWN, UPGRADES_BY_ID, Race
from protocol.catalogue.entries import Category, UnitType
from protocol.game import GameStarted, Map, Price
from protocol.geometry import Point, centre
from protocol.snapshot import Order, Resource, Score, Snapshot, Unit
from protocol.terrain import Terrain, find_bases

RACES = {
    common_pb2.Protoss: Race.PROTOSS,
    common_pb2.Terran: Race.TERRAN,
    common_pb2.Zerg: Race.ZERG,
}
ABILITY_NAMES = {
    ability.value: ability.name
    if ability.name in MADE_WITH
    else GENERIC_REDIRECT_ABILITIES.get(ability, ability).name
    for ability in AbilityId
}
BUFF_NAMES = {buff.value: buff.name for buff in BuffId}
MINERAL_IDS = frozenset(kind.value for kind in UnitTypeId if "MINERALFIELD" in kind.name)
GEYSER_IDS = frozenset(kind.value for kind in UnitTypeId if kind.name.endswith("GEYSER"))
RESOURCE_IDS = MINERAL_IDS | GEYSER_IDS
WALL_MINERAL_ID = UnitTypeId.MINERALFIELD450.value


def snapshot_of(observation: api.Observation, *, game: str) -> Snapshot:
    own, enemy, resources = [], [], []
    for raw in observation.raw_data.units:
        alliance = raw.alliance
        if alliance == raw_pb2.Neutral:
            if raw.unit_type in RESOURCE_IDS:
                resources.append(_resource(raw))
        elif raw.is_blip or raw.display_type == raw_pb2.Placeholder:
            continue
        elif alliance == raw_pb2.Self:
            own.append(_unit(raw))
        elif alliance == raw_pb2.Enemy:
            enemy.append(_unit(raw))
    player = observation.player_common
    researched = observation.raw_data.player.upgrade_ids
    return Snapshot(
        game=game,
        loop=observation.game_loop,
        minerals=player.minerals,
        gas=player.vespene,
        supply_used=float(player.food_used),
        supply_cap=player.food_cap,
        workers=player.food_workers,
        own=tuple(own),
        enemy=tuple(enemy),
        resources=tuple(resources),
        upgrades=tuple(UPGRADES_BY_ID[each].name for each in researched if each in UPGRADES_BY_ID),
        dead=tuple(observation.raw_data.event.dead_units),
        score=_score(observation.score.score_details),
    )


def start_of(
    data: api.ResponseData, info: api.ResponseGameInfo, observation: api.Observation, *, game: str
) -> GameStarted:
    me = observation.player_common.player_id
    races = {
        player.player_id: RACES.get(player.race_actual or player.race_requested, Race.UNKNOWN)
        for player in info.player_info
        if player.type != api.Observer
    }
    race = races.pop(me)
    enemy_race = next(iter(races.values()), Race.UNKNOWN)
    return GameStarted(race, enemy_race, _map(info, observation), dict(_prices(data)), game=game)


def _unit(raw: raw_pb2.Unit) -> Unit:
    kind = UNITS_BY_ID.get(raw.unit_type, UNKNOWN)
    pos, orders, buffs, display = raw.pos, raw.orders, raw.buff_ids, raw.display_type
    return Unit(
        raw.tag,
        kind.name,
        Point(pos.x, pos.y),
        raw.health,
        raw.shield,
        raw.energy,
        raw.build_progress,
        tuple(map(_order, orders)) if orders else (),
        tuple(BUFF_NAMES.get(buff, UNKNOWN.name) for buff in buffs) if buffs else (),
        raw.weapon_cooldown,
        raw.assigned_harvesters,
        raw.ideal_harvesters,
        powered=not kind.needs_power or raw.is_powered,
        fogged=display == raw_pb2.Snapshot,
        hidden=display == raw_pb2.Hidden or raw.cloak == raw_pb2.Cloaked,
        hallucination=raw.is_hallucination,
    )


def _order(raw: raw_pb2.UnitOrder) -> Order:
    target: Point | int | None = raw.target_unit_tag or None
    if raw.HasField("target_world_space_pos"):
        target = Point(raw.target_world_space_pos.x, raw.target_world_space_pos.y)
    return Order(ABILITY_NAMES.get(raw.ability_id, UNKNOWN.name), target, raw.progress)


def _resource(raw: raw_pb2.Unit) -> Resource:
    seen, pos = raw.display_type == raw_pb2.Visible, raw.pos
    remaining = raw.mineral_contents + raw.vespene_contents if seen else None
    return Resource(raw.tag, Point(pos.x, pos.y), raw.unit_type in GEYSER_IDS, remaining)


def _score(details: score_pb2.ScoreDetails) -> Score:
    lost = sum(
        each.none + each.army + each.economy + each.technology + each.upgrade
        for each in (details.lost_minerals, details.lost_vespene)
    )
    return Score(
        mineral_income=details.collection_rate_minerals,
        gas_income=details.collection_rate_vespene,
        collected=details.collected_minerals + details.collected_vespene,
        killed=details.killed_value_units + details.killed_value_structures,
        lost=lost,
    )


def _map(info: api.ResponseGameInfo, observation: api.Observation) -> Map:
    raw = info.start_raw
    terrain = Terrain(
        raw.map_size.x,
        raw.map_size.y,
        raw.pathing_grid.data,
        raw.placement_grid.data,
        raw.terrain_height.data,
    )
    units = observation.raw_data.units
    minerals = [_resource(u).pos for u in units if u.unit_type in MINERAL_IDS - {WALL_MINERAL_ID}]
    geysers = [_resource(u).pos for u in units if u.unit_type in GEYSER_IDS]
    own = [_unit(unit) for unit in units if unit.alliance == raw_pb2.Self]
    halls = [unit.pos for unit in own if unit.type.category is Category.TOWNHALL]
    return Map(
        name=info.map_name,
        start=halls[0] if halls else centre(unit.pos for unit in own),
        enemy_starts=tuple(Point(start.x, start.y) for start in raw.start_locations),
        bases=find_bases(terrain, minerals, geysers),
        terrain=terrain,
    )


def _prices(data: api.ResponseData) -> Iterator[tuple[str, Price]]:
    """The prices in this game that are not the catalogue's."""
    totals = {unit.unit_id: Price(unit.mineral_cost, unit.vespene_cost) for unit in data.units}
    for kind in UNITS.values():
        if kind.ability and kind.id in totals and kind.minerals + kind.gas:
            total, source = totals[kind.id], totals.get(_made_from(kind).id, Price(0, 0))
            price = Price(total.minerals - source.minerals, total.gas - source.gas)
            if price != (kind.minerals, kind.gas):
                yield kind.name, price
    for raw in data.upgrades:
        upgrade = UPGRADES_BY_ID.get(raw.upgrade_id)
        price = Price(raw.mineral_cost, raw.vespene_cost)
        if upgrade and any(price) and price != (upgrade.minerals, upgrade.gas):
            yield upgrade.name, price


def _made_from(kind: UnitType) -> UnitType:
    """What a morph uses up, which the game's data includes in its price."""
    return UNITS[kind.made_by[0]] if kind.morph or kind.made_by == ("DRONE",) else UNKNOWN
