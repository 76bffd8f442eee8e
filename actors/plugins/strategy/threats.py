"""What the enemy is up to, and the answers that cannot wait for the build order."""

from collections import Counter
from collections.abc import Iterator

from actors.plugins.strategy.build import Build
from actors.plugins.strength import army_seen, force_of, odds
from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops
from protocol.intel import Intel
from protocol.plan import Goal
from protocol.tick import Turn

PRIOR_VALUE = 600  # The build's own mix weighs as much as an enemy army of this value.
AIR_TECH = {"STARGATE": 400, "SPIRE": 600, "FUSIONCORE": 600, "FLEETBEACON": 600}
CLOAK_TECH = ("DARKSHRINE", "LURKERDENMP")
EARLY_POOL = loops(75)
RUSH_SIGNS_UNTIL = loops(150)
RUSH_OVER = loops(270)
RUSH_ARMY_VALUE = 250
RUSH_PRODUCTION = 2
PROXY_DISTANCE = 60
RUSH_ANSWER = (
    Goal("GATEWAY"),
    Goal("ZEALOT"),
    Goal("CYBERNETICSCORE"),
    Goal("GATEWAY", 2),
    Goal("SHIELDBATTERY"),
)
HUNTERS = Goal("VOIDRAY", 3)


class Threats:
    def __init__(self) -> None:
        self.odds = 1.0  # Our whole army against all of theirs that we know of.
        self.invaded = False  # By more than the army brushes aside.
        self.rushed = False
        self._cloak = False

    def read(self, turn: Turn) -> None:
        snapshot, intel = turn.snapshot, turn.intel
        ours = force_of(unit for unit in snapshot.ours(Category.ARMY) if unit.ready)
        self.odds = odds(ours, army_seen(intel.sightings))
        intruders = set(intel.intruders)
        self.invaded = odds(ours, force_of(u for u in snapshot.enemy if u.tag in intruders)) < 2
        self.rushed = snapshot.loop < RUSH_OVER and (self.rushed or _signs_of_a_rush(turn))
        self._cloak = self._cloak or any(map(_needs_detection, intel.first_seen))

    def answers(self, intel: Intel) -> Iterator[Goal]:
        if self.rushed:
            yield from RUSH_ANSWER
        if self._cloak:
            yield Goal("OBSERVER", 2)
        if beaten(intel):
            yield HUNTERS  # The last structure may be where nothing that walks can reach.


def beaten(intel: Intel) -> bool:
    """Whether the town halls that we found are all gone or in the air."""
    found = any(UNITS[name].category is Category.TOWNHALL for name in intel.first_seen)
    return found and all(each.type.flying for each in intel.theirs(Category.TOWNHALL))


def counter_mix(build: Build, intel: Intel) -> dict[str, float]:
    """The build's answers, each weighed by how much of their army calls for it."""
    values = Counter({"air": sum(AIR_TECH.get(name, 0) for name in intel.first_seen)})
    for each in intel.theirs(Category.ARMY):
        values[_trait(each.type)] += each.type.value
    total = PRIOR_VALUE + values.total()
    mix = {name: share * PRIOR_VALUE / total for name, share in build.mix.items()}
    for trait, value in values.items():
        for name, share in build.answers[trait].items():
            mix[name] = mix.get(name, 0) + share * value / total
    return mix


def _trait(kind: UnitType) -> str:
    return "air" if kind.flying else "armored" if "armored" in kind.attributes else "light"


def _needs_detection(name: str) -> bool:
    return name in CLOAK_TECH or (UNITS[name].can_hide and UNITS[name].category is Category.ARMY)


def _signs_of_a_rush(turn: Turn) -> bool:
    snapshot, intel = turn.snapshot, turn.intel
    if snapshot.loop > RUSH_SIGNS_UNTIL:
        return False
    production = intel.theirs(Category.PRODUCTION)
    halls = snapshot.ours(Category.TOWNHALL)
    one_base = len(intel.theirs(Category.TOWNHALL)) < 2
    pool = any(u.kind == "SPAWNINGPOOL" and u.ready and not u.fogged for u in snapshot.enemy)
    return (
        bool(intel.intruders)
        or (pool and snapshot.loop < EARLY_POOL)
        or intel.army_value >= RUSH_ARMY_VALUE
        or (one_base and len(production) > RUSH_PRODUCTION)
        or any(each.pos.distance(h.pos) < PROXY_DISTANCE for each in production for h in halls[:1])
    )
