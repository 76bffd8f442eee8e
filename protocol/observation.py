"""From the API's raw messages to ours. Ids that a later patch adds become UNKNOWN."""

from collections.abc import Sequence
from functools import lru_cache

from s2clientprotocol import common_pb2, raw_pb2, score_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.constants import FakeEffectID

from protocol.catalogue import UNKNOWN, Category, Race
from protocol.figures import figures_in, prices_in
from protocol.game import GameStarted, Map
from protocol.geometry import Point, centre
from protocol.ids import USUAL_IDS, GameIds
from protocol.snapshot import Order, Resource, Score, Snapshot, Unit
from protocol.terrain import Terrain, find_bases

EFFECTS = frozenset(FakeEffectID)  # Such as a force field, which the API sends as a unit.
RACES = {
    common_pb2.Protoss: Race.PROTOSS,
    common_pb2.Terran: Race.TERRAN,
    common_pb2.Zerg: Race.ZERG,
}


def snapshot_of(observation: api.Observation, ids: GameIds = USUAL_IDS, *, game: str) -> Snapshot:
    own, enemy, resources = [], [], []
    for raw in observation.raw_data.units:
        alliance = raw.alliance
        if alliance == raw_pb2.Neutral:
            if raw.unit_type in ids.resources:
                resources.append(_resource(raw, ids))
        elif raw.is_blip or raw.display_type == raw_pb2.Placeholder or raw.unit_type in EFFECTS:
            continue
        elif alliance == raw_pb2.Self:
            own.append(_unit(raw, ids))
        elif alliance == raw_pb2.Enemy:
            enemy.append(_unit(raw, ids))
    player = observation.player_common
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
        upgrades=ids.researched(observation.raw_data.player.upgrade_ids),
        dead=tuple(observation.raw_data.event.dead_units),
        score=_score(observation.score.score_details),
    )


def start_of(
    data: api.ResponseData,
    info: api.ResponseGameInfo,
    observation: api.Observation,
    ids: GameIds | None = None,
    *,
    game: str,
) -> GameStarted:
    """`ids` are those of `data`, if they are at hand."""
    me = observation.player_common.player_id
    races = {
        player.player_id: RACES.get(player.race_actual or player.race_requested, Race.UNKNOWN)
        for player in info.player_info
        if player.type != api.Observer
    }
    race = races.pop(me)
    enemy_race = next(iter(races.values()), Race.UNKNOWN)
    game_map = _map(info, observation, ids or GameIds(data))
    prices, figures = dict(prices_in(data)), dict(figures_in(data))
    return GameStarted(race, enemy_race, game_map, prices, figures, game=game)


def map_of(
    name: str,
    terrain: Terrain,
    own: Sequence[Unit],
    resources: Sequence[Resource],
    enemy_starts: Sequence[Point],
) -> Map:
    """From a game's first frame. `resources` are without the minerals that only block a way."""
    halls = [unit.pos for unit in own if unit.type.category is Category.TOWNHALL]
    minerals = tuple(each.pos for each in resources if not each.geyser)
    geysers = tuple(each.pos for each in resources if each.geyser)
    return Map(
        name=name,
        start=halls[0] if halls else centre(unit.pos for unit in own),
        enemy_starts=tuple(enemy_starts),
        bases=_bases(terrain, minerals, geysers),
        terrain=terrain,
    )


_bases = lru_cache(maxsize=32)(find_bases)  # A league comes back to each map, from either side.


def _unit(raw: raw_pb2.Unit, ids: GameIds) -> Unit:
    kind = ids.units.get(raw.unit_type, UNKNOWN)
    pos, orders, buffs, display = raw.pos, raw.orders, raw.buff_ids, raw.display_type
    return Unit(
        raw.tag,
        kind.name,
        Point(pos.x, pos.y),
        raw.health,
        raw.shield,
        raw.energy,
        raw.build_progress,
        tuple([_order(each, ids) for each in orders]) if orders else (),
        tuple(ids.buffs.get(buff, UNKNOWN.name) for buff in buffs) if buffs else (),
        raw.weapon_cooldown,
        raw.assigned_harvesters,
        raw.ideal_harvesters,
        powered=not kind.needs_power or raw.is_powered,
        fogged=display == raw_pb2.Snapshot,
        hidden=display == raw_pb2.Hidden or raw.cloak == raw_pb2.Cloaked,
        hallucination=raw.is_hallucination,
    )


def _order(raw: raw_pb2.UnitOrder, ids: GameIds) -> Order:
    target: Point | int | None = raw.target_unit_tag or None
    if raw.HasField("target_world_space_pos"):
        target = Point(raw.target_world_space_pos.x, raw.target_world_space_pos.y)
    return Order(ids.abilities.get(raw.ability_id, UNKNOWN.name), target, raw.progress)


def _resource(raw: raw_pb2.Unit, ids: GameIds) -> Resource:
    seen, pos = raw.display_type == raw_pb2.Visible, raw.pos
    remaining = raw.mineral_contents + raw.vespene_contents if seen else None
    return Resource(raw.tag, Point(pos.x, pos.y), raw.unit_type in ids.geysers, remaining)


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


def _map(info: api.ResponseGameInfo, observation: api.Observation, ids: GameIds) -> Map:
    raw = info.start_raw
    terrain = Terrain(
        raw.map_size.x,
        raw.map_size.y,
        raw.pathing_grid.data,
        raw.placement_grid.data,
        raw.terrain_height.data,
    )
    units, deposits = observation.raw_data.units, ids.resources - ids.walls
    return map_of(
        info.map_name,
        terrain,
        [_unit(unit, ids) for unit in units if unit.alliance == raw_pb2.Self],
        [_resource(unit, ids) for unit in units if unit.unit_type in deposits],
        [Point(start.x, start.y) for start in raw.start_locations],
    )
