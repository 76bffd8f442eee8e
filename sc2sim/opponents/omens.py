"""What scouting says of an enemy's plans, before its army is seen."""

from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops, seconds
from protocol.geometry import Point
from sc2sim.opponents.side import Side

RUSHES_END, TIMINGS_END = loops(330), loops(480)
NATURAL_DUE = {Race.ZERG: loops(85), Race.PROTOSS: loops(140), Race.TERRAN: loops(140)}
USUAL_START, A_WORKER_LESS = 12, loops(10)  # How much later all comes for each that is lacking.
EARLY_POOL = loops(60)  # Begun before this, it is for a rush.
PROXY_DISTANCE = 45  # From the enemy's start.
# An army from one base: when it begins to grow, and its price for each second after that.
RUSH_BEGINS_S, RUSH_GROWTH = 85, 8
# A good player's army grows with the square of the time, and of the number of its workers.
ARMIES_BEGIN_S, ARMY_GROWTH = 155, 0.055
TIMING, GROWING = 1.15, 0.8  # How much larger one from two bases is, and one from more.
# Zerglings can come from every larva at once, and a third Hatchery is no sign that they will not.
FLOOD_BEGINS_S, FLOOD_FULL_S, FLOOD_GROWTH = 175, 275, 14
MOST_A_WORKER = 48  # Of its own: no enemy can be so much richer that a guess should be higher.
SIEGE_RADIUS = 20
# What a structure is a sign of, and how many.
SIGNS = {
    "STARGATE": ("VOIDRAY", 1),
    "FLEETBEACON": ("CARRIER", 2),
    "ROBOTICSBAY": ("COLOSSUS", 1),
    "STARPORTTECHLAB": ("BANSHEE", 1),
    "FUSIONCORE": ("BATTLECRUISER", 2),
    "SPIRE": ("MUTALISK", 5),
    "GREATERSPIRE": ("BROODLORD", 3),
    "LURKERDENMP": ("LURKERMP", 3),
    "ROACHWARREN": ("ROACH", 3),
}


class Omens:
    def __init__(self, side: Side, *, rushing: bool) -> None:
        """An enemy that is being rushed stays on one base for that reason."""
        self._side, self._rushing = side, rushing
        self._delay = A_WORKER_LESS * max(0, USUAL_START - len(side.workers))
        self.rush = self._against_zerg = False
        self.bases = 1  # That the enemy is known to have.
        self.expected: dict[str, int] = {}  # The units that its structures are for.

    def read(self) -> None:
        side, loop = self._side, self._clock()
        known = list(side.player.remembered.values())
        self._against_zerg |= bool(known) and known[0].kind.race is Race.ZERG
        self.expected = dict(SIGNS[each.kind.base] for each in known if each.kind.base in SIGNS)
        halls = [each for each in known if each.kind.category is Category.TOWNHALL]
        self.bases = sum(hall.pos != side.enemy_start for hall in halls) + 1
        expanded = any(hall.pos != side.enemy_start and hall.progress > 0.5 for hall in halls)
        if loop > RUSHES_END or (expanded and loop > NATURAL_DUE[Race.TERRAN]):
            self.rush = False
        elif known and not (self.rush or self._rushing):
            self.rush = self._sees_proxy() or self._sees_early_pool() or self._sees_no_natural()

    def rush_value(self) -> float:
        """The price of the army that a rush may have by now."""
        grown = RUSH_GROWTH * max(0, seconds(self._clock()) - RUSH_BEGINS_S)
        return min(grown, MOST_A_WORKER * len(self._side.workers)) if self.rush else 0

    def usual_value(self) -> float:
        """The price of the army that it should keep, however little it has seen."""
        lapsed = max(0, seconds(min(self._clock(), TIMINGS_END)) - ARMIES_BEGIN_S)
        usual = min(ARMY_GROWTH * lapsed**2, len(self._side.workers) ** 2)
        flood = FLOOD_GROWTH * (min(seconds(self._clock()), FLOOD_FULL_S) - FLOOD_BEGINS_S)
        return max(usual * (TIMING if self.bases < 3 else GROWING), flood * self._against_zerg)

    def besieged(self, ramp: Point) -> bool:
        """Whether Cannons or the like are known to cover the way out of its main base."""
        return any(
            each.kind.hits_ground and each.progress > 0.5 and each.pos.distance(ramp) < SIEGE_RADIUS
            for each in self._side.player.remembered.values()
        )

    def _clock(self) -> int:
        """The loop that it would be in a game with the usual start."""
        return self._side.world.loop - self._delay

    def _sees_proxy(self) -> bool:
        side = self._side
        return any(
            each.kind.category not in (Category.TOWNHALL, Category.GAS, Category.TRANSIENT)
            and min(map(each.pos.distance, side.enemy_starts)) > PROXY_DISTANCE
            for each in side.player.remembered.values()
        )

    def _sees_early_pool(self) -> bool:
        pool, loop = UNITS["SPAWNINGPOOL"], self._clock()
        return any(
            each.kind.name == pool.name and loop - each.progress * pool.build_loops < EARLY_POOL
            for each in self._side.player.remembered.values()
        )

    def _sees_no_natural(self) -> bool:
        side = self._side
        known = list(side.player.remembered.values())
        halls = [each for each in known if each.kind.category is Category.TOWNHALL]
        return (
            self._clock() > NATURAL_DUE.get(known[0].kind.race, RUSHES_END)
            and side.world.sees(side.player, *side.natural_of(side.enemy_start))
            and all(hall.pos == side.enemy_start for hall in halls)
        )
