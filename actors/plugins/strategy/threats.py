"""Judges the enemy's threats: a rush, an invasion, or a stronger army."""

from collections import Counter

from actors.analysis.kinds import ARMY_KINDS
from actors.analysis.measures import head_count
from actors.plugins.races import RACES
from actors.plugins.strength import attackers, chances, force_of
from actors.plugins.walking_map import walking_map
from protocol.catalogue import UNITS, Category
from protocol.clock import loops
from protocol.game import Map
from protocol.geometry import is_near
from protocol.intel import Intel
from protocol.odds import odds
from protocol.playbook import Style
from protocol.snapshot import Unit
from protocol.tick import Turn

EARLY_POOL = loops(55)  # Begun before this, it came before the second Hatchery.
POOL_LOOPS = UNITS["SPAWNINGPOOL"].build_loops
RUSH_SIGNS_UNTIL = loops(150)
RUSH_OVER = loops(360)
FIRST_ARMY, ONE_BASE_RATE = loops(118), 0.48  # From then, the value that one base adds a loop.
NATURAL_DUE = loops(135)  # By now, anyone who means to expand has begun to.
GRACE = loops(65)  # With one Gateway or Barracks at home, they may only be slow.
FIRST_PRODUCTION = ("GATEWAY", "WARPGATE", "BARRACKS")
EARLY_PRODUCTION = loops(105)  # A second Gateway or Barracks by now is instead of a base.
IN_VIEW = 7
SAFE_ODDS = 1.2
OUTMATCHED = 1.0
SMALL_ARMY = 300  # In value. Ours is not outmatched by the first few units.
RUSH_ARMY_VALUE = 250
PROXY_DISTANCE = 60
BUNKER_WORTH = 5  # In Marines. Those inside are not in the snapshot.
RUSH_GUARD = 14  # The supply of army that it takes to think of anything else.


class Threats:
    def __init__(self, game_map: Map) -> None:
        self._map = game_map
        self._naturals = list(walking_map(game_map).naturals.values())
        self.their_army: Counter[str] = Counter()  # As far as we know.
        self.army = 0.0  # The supply of ours, with what is in the making.
        self.attackers = 0.0  # The supply that could set out now.
        self.odds = 1.0  # Those, against their whole army.
        self.invaded = False  # By more than the army brushes aside.
        self.rushed = False
        self.trade = 0  # The army that they have lately lost, less ours.
        self.pressed = False  # Anything that does not help in the next fight must wait.
        self._early_pool = False

    def read(self, turn: Turn) -> None:
        snapshot, intel = turn.snapshot, turn.intel
        self.their_army = head_count(intel.theirs(Category.ARMY))
        all_in = self.rushed and not self._expanded(intel) and intel.enemy_race in RACES
        afforded = ONE_BASE_RATE * (snapshot.loop - FIRST_ARMY) - snapshot.score.killed
        if all_in and afforded > intel.army_value:  # What we have not seen is there all the same.
            usual = UNITS[RACES[intel.enemy_race].first_unit]
            self.their_army[usual.name] += int(afforded - intel.army_value) // usual.value
        at_hand = force_of(u for u in snapshot.ours(Category.ARMY) if u.progress >= 1)
        marching = attackers(at_hand)
        self.odds = chances(marching, self.their_army)
        self.attackers = sum(UNITS[kind].supply * snapshot.kinds[kind] for kind in marching)
        coming = {name: n for name, n in snapshot.ordered.items() if name in ARMY_KINDS}
        self.army = snapshot.army_supply + sum(UNITS[k].supply * n for k, n in coming.items())
        intruders = set(intel.intruders)
        self.invaded = odds(at_hand, force_of(u for u in snapshot.enemy if u.tag in intruders)) < 2
        at_home = force_of(snapshot.ours(Category.DEFENCE)) | at_hand
        at_home["MARINE"] = at_home.get("MARINE", 0) + BUNKER_WORTH * at_home.get("BUNKER", 0)
        at_home |= {name: at_home.get(name, 0) + number for name, number in coming.items()}
        home_odds = chances(at_home, self.their_army)

        pools = [unit for unit in snapshot.enemy if unit.kind == "SPAWNINGPOOL"]
        self._early_pool |= any(_is_early(pool, snapshot.loop) for pool in pools)
        self.rushed = snapshot.loop < RUSH_OVER and (self.rushed or self._signs_of_a_rush(turn))
        if self.rushed and home_odds >= SAFE_ODDS and not self._on_one_base(intel):
            self.rushed = False
        lost = [each for each in intel.casualties if each.kind in ARMY_KINDS]
        self.trade = sum(each.type.value * (-1 if each.ours else 1) for each in lost)
        exposed = self.rushed and (self.army < RUSH_GUARD or home_odds < SAFE_ODDS)
        outmatched = home_odds < OUTMATCHED and intel.army_value > SMALL_ARMY
        self.pressed = self.invaded or exposed or outmatched

    def _on_one_base(self, intel: Intel) -> bool:
        """As far as we know. Under a Spawning Pool that came first, a second Hatchery is larvae."""
        return self._early_pool or not self._expanded(intel)

    def _expanded(self, intel: Intel) -> bool:
        starts = self._map.enemy_starts
        return any(not is_near(h.pos, starts, IN_VIEW) for h in intel.theirs(Category.TOWNHALL))

    def _looks_at_natural(self, turn: Turn) -> bool:
        homes = [hall.pos for hall in turn.intel.theirs(Category.TOWNHALL)] or [self._map.start]
        natural = min(self._naturals, key=homes[0].distance)
        return is_near(natural, [unit.pos for unit in turn.snapshot.own], IN_VIEW)

    def _signs_of_a_rush(self, turn: Turn) -> bool:
        snapshot, intel = turn.snapshot, turn.intel
        if intel.read.confident and intel.read.style is Style.RUSH and self._on_one_base(intel):
            return True
        production = intel.theirs(Category.PRODUCTION)
        slow = sum(each.kind in FIRST_PRODUCTION for each in production) == 1
        late = snapshot.loop > NATURAL_DUE + slow * GRACE and self._on_one_base(intel)
        if late and intel.seen_natural and self._looks_at_natural(turn):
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


def _is_early(pool: Unit, loop: int) -> bool:
    return not pool.fogged and loop - pool.progress * POOL_LOOPS < EARLY_POOL
