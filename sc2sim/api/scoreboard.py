"""The resource and supply counts and the score, as an observation gives them."""

from s2clientprotocol import sc2api_pb2 as api
from s2clientprotocol import score_pb2

from protocol.catalogue import Category, Race
from protocol.clock import seconds
from sc2sim.players.sight import Sight

PRODUCERS = (Category.PRODUCTION, Category.TOWNHALL)


def _zeroes() -> score_pb2.ScoreDetails:
    """The game sends every figure, even one that is still nothing."""
    details = score_pb2.ScoreDetails()
    for field in details.DESCRIPTOR.fields:
        if field.message_type:
            for part in field.message_type.fields:
                setattr(getattr(details, field.name), part.name, 0)
        elif "apm" not in field.name:
            setattr(details, field.name, 0)
    return details


class Scoreboard:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._world = sight.world
        self._player = sight.player
        self._details = _zeroes()
        self._loop = 0

    def write(self, observation: api.Observation) -> None:
        self._count(observation.player_common)
        player, details, loop = self._player, self._details, self._world.loop
        for name, total in player.score.totals.items():
            setattr(details, name, total)
        held = player.minerals + player.gas
        for (name, heading), total in player.score.by_heading.items():
            setattr(getattr(details, name), heading, total)
            held += total if name.startswith("used") else 0
        details.collection_rate_minerals = player.score.rate("minerals", loop)
        details.collection_rate_vespene = player.score.rate("vespene", loop)
        observation.score.score_type, observation.score.score = score_pb2.Score.Melee, int(held)
        observation.score.score_details.CopyFrom(details)

    def _count(self, common: api.PlayerCommon) -> None:
        player, details = self._player, self._details
        idle_workers = idle_producers = army = larvae = 0
        army_supply = 0.0
        for unit in player.units.values():
            kind = unit.kind
            if kind.category is Category.WORKER:
                idle_workers += not (unit.orders or unit.hallucination)
            elif kind.supply and unit.counts:
                army += 1
                army_supply += kind.supply
            elif kind.name == "LARVA":
                larvae += 1
            elif kind.category in PRODUCERS and not unit.orders:
                idle_producers += unit.ready
        common.player_id = player.id
        stock = self._sight.stock()
        common.minerals, common.vespene = stock.minerals, stock.gas
        common.food_cap, common.food_used = stock.supply_cap, stock.supply_used
        common.food_army, common.food_workers = int(army_supply), stock.workers
        common.idle_worker_count, common.army_count = idle_workers, army
        common.warp_gate_count = player.tech["WARPGATE"]
        if player.race is Race.ZERG:
            common.larva_count = larvae
        elapsed, self._loop = seconds(self._world.loop - self._loop), self._world.loop
        details.idle_worker_time += idle_workers * elapsed
        details.idle_production_time += idle_producers * elapsed
        details.food_used.army, details.food_used.economy = army_supply, stock.workers
