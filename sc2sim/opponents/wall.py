"""Keeping a wall shut: depots go up, and a Zealot or the like stands in the door."""

from protocol.catalogue import Category
from protocol.clock import loops
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.weapons import MELEE_RANGE
from sc2sim.opponents.side import Side, value_of
from sc2sim.opponents.wall_plans import WallPlan

BUILT_BY = loops(330)
AT_THE_GATE = 15
DOORKEEPERS = ("ZEALOT", "ADEPT", "STALKER")


class Wall:
    def __init__(self, side: Side, plan: WallPlan) -> None:
        self._side, self._plan = side, plan
        self._keeper: SimUnit | None = None
        self.pieces: list[SimUnit] = []

    def tend(self) -> None:
        side, plan = self._side, self._plan
        standing = sum(each.alive for each in self.pieces)
        if standing < len(plan.pieces) and (
            standing < len(self.pieces) or side.world.loop < BUILT_BY
        ):
            sites = [site for _, site in plan.pieces]
            self.pieces = [unit for unit in side.structures if (unit.x, unit.y) in sites]
        foes = [
            unit
            for unit in side.player.in_sight
            if unit.stats.ground
            and not (unit.kind.flying or unit.rooted)
            and unit.distance(plan.inside) < AT_THE_GATE
        ]
        scout = len(foes) == 1 and foes[0].kind.category is Category.WORKER
        threatened = not scout and value_of(foes) > side.army_value / 2
        for piece in self.pieces:
            if piece.kind.name == ("SUPPLYDEPOTLOWERED" if threatened else "SUPPLYDEPOT"):
                if piece.ready and not piece.orders:
                    side.order(piece, f"MORPH_SUPPLYDEPOT_{'RAISE' if threatened else 'LOWER'}")
            elif piece.kind.category is Category.PRODUCTION and piece.ready and not piece.rally:
                side.order(piece, "SMART", plan.inside)
        if plan.door:
            melee = all(foe.stats.reach <= MELEE_RANGE for foe in foes)
            at_home = (len(side.player.halls) == 1 or side.shut_in) and len(self.pieces) == len(
                plan.pieces
            )
            self._keep_door(needed=at_home and melee and (threatened or side.shut_in))

    def _keep_door(self, *, needed: bool) -> None:
        side, door = self._side, self._plan.door
        if self._keeper and not (needed and self._keeper.alive):
            side.busy.discard(self._keeper)
            side.order(self._keeper, "STOP")
            self._keeper = None
        if needed and door and not self._keeper:
            able = (u for name in DOORKEEPERS for u in side.units[name] if u.distance(door) < 15)
            self._keeper = next((u for u in able if u.ready and u not in side.busy), None)
            if self._keeper:
                side.busy.add(self._keeper)
                side.order(self._keeper, "MOVE_MOVE", door)
                side.order(self._keeper, "HOLDPOSITION_HOLD", queue=True)
