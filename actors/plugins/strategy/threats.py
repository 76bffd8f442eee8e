"""Detects the enemy's threats, and gives the answers that cannot wait for the build order."""

from collections import Counter
from collections.abc import Iterator

from actors.analysis.kinds import ARMY_KINDS
from actors.analysis.measures import threatens_cloak
from actors.plugins.strength import army_seen, force_of
from actors.plugins.walking_map import natural_of
from protocol.catalogue import UNITS, Category, Race, UnitType
from protocol.clock import loops
from protocol.game import Map
from protocol.geometry import is_near
from protocol.intel import Intel
from protocol.odds import odds
from protocol.plan import Goal
from protocol.playbook import Style
from protocol.snapshot import Unit
from protocol.strategy import StrategyFile, Trait
from protocol.tick import Turn

PRIOR_VALUE = 600  # The build's own mix weighs as much as an enemy army of this value.
SLOW_ZEALOTS = 0.5  # Without Charge they seldom reach what shoots.
AIR_TECH = {"STARGATE": 400, "SPIRE": 600, "FUSIONCORE": 600, "FLEETBEACON": 600}
EARLY_POOL = loops(55)  # Begun before this, it came before the second Hatchery.
POOL_LOOPS = UNITS["SPAWNINGPOOL"].build_loops
RUSH_SIGNS_UNTIL = loops(150)
RUSH_OVER = loops(300)
NATURAL_DUE = loops(135)  # By now, anyone who means to expand has begun to.
EARLY_PRODUCTION = loops(105)  # A second Gateway or Barracks by now is instead of a base.
IN_VIEW = 7
SAFE_ODDS = 1.2
OUTMATCHED = 0.95
SMALL_ARMY = 300  # In value. Ours is not outmatched by the first few units.
RUSH_ARMY_VALUE = 250
PROXY_DISTANCE = 60
RUSH_ANSWER = (
    Goal("GATEWAY"),
    Goal("ZEALOT"),
    Goal("GATEWAY", 2),
    Goal("CYBERNETICSCORE"),
    Goal("SHIELDBATTERY"),
)
HUNTERS = Goal("VOIDRAY", 3)


class Threats:
    def __init__(self, game_map: Map) -> None:
        self._map = game_map
        self._naturals = [natural_of(start, game_map) for start in game_map.enemy_starts]
        self.odds = 1.0  # Our whole army against all of theirs that we know of.
        self.invaded = False  # By more than the army brushes aside.
        self.rushed = False
        self.repelled = False  # They have just lost an army, and more than we did.
        self.outmatched = False
        self._cloak = self._early_pool = False

    def read(self, turn: Turn) -> None:
        snapshot, intel = turn.snapshot, turn.intel
        ours = force_of(unit for unit in snapshot.ours(Category.ARMY) if unit.ready)
        self.odds = odds(ours, army_seen(intel.sightings))
        intruders = set(intel.intruders)
        self.invaded = odds(ours, force_of(u for u in snapshot.enemy if u.tag in intruders)) < 2
        pools = [unit for unit in snapshot.enemy if unit.kind == "SPAWNINGPOOL"]
        self._early_pool |= any(_is_early(pool, snapshot.loop) for pool in pools)
        self.rushed = snapshot.loop < RUSH_OVER and (self.rushed or self._signs_of_a_rush(turn))
        if self.rushed and self.odds >= SAFE_ODDS and not self._on_one_base(intel):
            self.rushed = False
        lost = [each for each in intel.casualties if each.kind in ARMY_KINDS]
        self.repelled = sum(c.type.value * (-1 if c.ours else 1) for c in lost) >= SMALL_ARMY
        self.outmatched = self.odds < OUTMATCHED and intel.army_value > SMALL_ARMY
        self._cloak = self._cloak or any(map(threatens_cloak, intel.first_seen))

    def answers(self, intel: Intel) -> Iterator[Goal]:
        if self.rushed:
            yield from RUSH_ANSWER
        if self._cloak:
            yield Goal("OBSERVER", 2)
        elif intel.read.confident and "OBSERVER" in intel.read.counter.units:
            yield Goal("OBSERVER")
        if beaten(intel):
            yield HUNTERS  # The last structure may be where nothing that walks can reach.

    def _on_one_base(self, intel: Intel) -> bool:
        """As far as we know. Under a Spawning Pool that came first, a second Hatchery is larvae."""
        starts = self._map.enemy_starts
        halls = [hall.pos for hall in intel.theirs(Category.TOWNHALL)]
        return self._early_pool or all(
            min(map(hall.distance, starts), default=0) < IN_VIEW for hall in halls
        )

    def _signs_of_a_rush(self, turn: Turn) -> bool:
        snapshot, intel = turn.snapshot, turn.intel
        if intel.read.confident and intel.read.style is Style.RUSH:
            return True
        production = intel.theirs(Category.PRODUCTION)
        places = [unit.pos for unit in snapshot.own]
        natural_in_view = any(is_near(base, places, IN_VIEW) for base in self._naturals)
        if snapshot.loop > NATURAL_DUE and natural_in_view and self._on_one_base(intel):
            return True
        return snapshot.loop <= RUSH_SIGNS_UNTIL and (
            bool(intel.intruders)
            or self._early_pool
            or intel.army_value >= RUSH_ARMY_VALUE
            or (len(production) > 1 and snapshot.loop < EARLY_PRODUCTION)
            or any(each.pos.distance(self._map.start) < PROXY_DISTANCE for each in production)
        )


def beaten(intel: Intel) -> bool:
    """Whether the town halls that we found are all gone or in the air."""
    found = any(UNITS[name].category is Category.TOWNHALL for name in intel.first_seen)
    return found and all(each.type.flying for each in intel.theirs(Category.TOWNHALL))


def counter_mix(build: StrategyFile, intel: Intel, *, charge: bool) -> dict[str, float]:
    """The build's answers, each weighed by how much of their army calls for it."""
    values: Counter[Trait] = Counter(
        {"air": sum(AIR_TECH.get(name, 0) for name in intel.first_seen)}
    )
    for name, number in Counter([each.kind for each in intel.theirs(Category.ARMY)]).items():
        values[_trait(UNITS[name])] += number * UNITS[name].value
    total = PRIOR_VALUE + values.total()
    mix = {name: share * PRIOR_VALUE / total for name, share in build.mix.items()}
    for trait, value in values.items():
        for name, share in build.answers.get(trait, build.mix).items():
            mix[name] = mix.get(name, 0) + share * value / total
    if "ZEALOT" in mix and not charge and intel.enemy_race is not Race.ZERG:
        mix["ZEALOT"] *= SLOW_ZEALOTS
    return mix


def _trait(kind: UnitType) -> Trait:
    return "air" if kind.flying else "armored" if "armored" in kind.attributes else "light"


def _is_early(pool: Unit, loop: int) -> bool:
    return not pool.fogged and loop - pool.progress * POOL_LOOPS < EARLY_POOL
