"""The player's position, measured once a tick for all of the coach's rules."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

from actors.analysis.bases import BASE_RADIUS
from actors.analysis.home import STATIC_DEFENCE, fight_at_home, static_defence
from actors.analysis.kinds import ARMY_KINDS, HALL_KINDS, USUAL_FORM
from actors.analysis.macro import NEARLY_MAXED, usual_bank
from actors.coach.progress import field_army
from protocol.catalogue import Category, missing_for, staple
from protocol.game import GameStarted
from protocol.geometry import Point, is_near
from protocol.intel import Sighting
from protocol.snapshot import Unit
from protocol.tick import Situation

WORTH_SPENDING = 500  # Minerals. Gas alone buys little.
GUARDED_WITHIN = 20
FORTRESS = 0.3  # Static defence worth this share of an army is not to be walked into.


class Position:
    """`ready`, `coming`, `have` (both of those) and `theirs` count products by their usual form."""

    def __init__(self, start: GameStarted, now: Situation) -> None:
        self.start = start
        self.race = start.race
        self.situation = now
        self.state = state = now.snapshot
        self.intel = now.intel
        self.loop = state.loop
        self.income = state.score.mineral_income + state.score.gas_income
        self.bank = state.minerals + state.gas
        self.halls = [unit for unit in state.real if unit.kind in HALL_KINDS]
        self.ready_halls = sum([hall.ready for hall in self.halls])
        self.tech = state.tech()
        self.fight_at_home = fight_at_home(now)
        self.unfinished = [unit.kind for unit in state.real if unit.progress < 1]

        self.have = Counter([USUAL_FORM[unit.kind] for unit in state.real])
        self.ready, self.coming = self.have.copy(), Counter(state.ordered)
        for kind in self.unfinished:
            self.ready[USUAL_FORM[kind]] -= 1
            self.coming[USUAL_FORM[kind]] += 1
        self.have.update(state.ordered)
        self.have.update(state.upgrades)
        self.theirs = Counter([USUAL_FORM[each.kind] for each in now.intel.sightings])

        self.army_value = self.worth(ARMY_KINDS.intersection(self.have))  # With what is coming.
        self.their_army_value = self.their_worth(ARMY_KINDS.intersection(self.theirs))

    @property
    def static_value(self) -> int:
        return self.worth(STATIC_DEFENCE.intersection(self.have))

    @property
    def has_room(self) -> bool:
        return self.state.supply_left >= 2 and self.state.supply_used < NEARLY_MAXED

    @property
    def has_money_idle(self) -> bool:
        floating = self.bank > usual_bank(self.income) and self.state.minerals >= WORTH_SPENDING
        return floating and self.state.supply_used < NEARLY_MAXED

    @property
    def outgunned(self) -> bool:
        return self.their_army_value > 1.5 * (self.army_value + self.static_value) + 400

    def staple(self, category: Category) -> str:
        return staple(self.race, category).name

    def worth(self, names: Iterable[str]) -> int:
        have, values = self.have, self.start.values
        return sum([have[name] * values[name] for name in names if name in have])

    def their_worth(self, names: Iterable[str]) -> int:
        return sum([self.theirs[name] * self.start.values[name] for name in names])

    def fields(self, *, without: Unit | None = None) -> int:
        """Mineral fields at finished bases."""
        halls = (hall for hall in self.halls if hall.ready and hall is not without)
        bases = [hall.pos for hall in halls if not hall.type.flying]
        return _fields_at(tuple(bases), self._minerals)

    @cached_property
    def _minerals(self) -> tuple[Point, ...]:
        return tuple([each.pos for each in self.state.resources if not each.geyser])

    def fortress_at(self, place: Point) -> list[Sighting]:
        """Their static defence at a place, if it is too much for our army to walk into."""
        army, values = field_army(self.state), self.start.values
        guns = static_defence(self.intel.sightings, place, GUARDED_WITHIN)
        flying = sum(values[unit.kind] for unit in army if unit.type.flying)
        whole = sum(values[unit.kind] for unit in army)
        if flying < whole / 2:  # Turrets and Spores are then little in the way.
            guns = [gun for gun in guns if gun.type.hits_ground or not gun.type.hits_air]
        return guns if sum(values[gun.kind] for gun in guns) >= FORTRESS * whole else []

    def can_make(self, name: str) -> bool:
        """Whether the tech is there, and the gas is at least being mined."""
        has_gas = self.state.gas >= self.start.price(name).gas or self.state.score.gas_income > 0
        return has_gas and not missing_for(name, self.tech)

    def affordable(self, name: str, *, within_s: float = 0) -> int:
        """How many the bank pays for, with the income of the next few seconds."""
        state, price = self.state, self.start.price(name)
        minerals = state.minerals + state.score.mineral_income * within_s / 60
        gas = state.gas + state.score.gas_income * within_s / 60
        return int(min(minerals / max(1, price.minerals), gas / price.gas if price.gas else 99))

    def next_step(self, name: str) -> str | None:
        """`name`, or the first thing that it needs. None while that is under way."""
        step = (*missing_for(name, self.tech), name)[0]
        waiting = step != name and self.coming[step]
        return step if self.can_make(step) and not waiting else None


@lru_cache(maxsize=16)  # Bases and fields seldom change from one tick to the next.
def _fields_at(bases: tuple[Point, ...], minerals: tuple[Point, ...]) -> int:
    return sum([is_near(field, bases, BASE_RADIUS) for field in minerals])
