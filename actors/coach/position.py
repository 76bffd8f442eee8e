"""The player's position, measured once a tick for all of the coach's rules."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from math import dist

from actors.analysis.bases import BASE_RADIUS
from actors.analysis.macro import NEARLY_MAXED
from protocol.catalogue import UNITS, Category, missing_for, staple
from protocol.game import GameStarted
from protocol.snapshot import Unit
from protocol.tick import Situation


class Position:
    def __init__(self, start: GameStarted, now: Situation) -> None:
        self.start = start
        self.race = start.race
        self.situation = now
        self.state = state = now.snapshot
        self.intel = now.intel
        self.loop = state.loop
        self.tech = state.tech()
        real = [unit for unit in state.own if not unit.hallucination]
        self.ready = Counter(unit.type.base for unit in real if unit.ready)
        self.coming = Counter(state.ordered) + Counter(
            unit.type.base for unit in real if not unit.ready
        )
        self.have = self.ready + self.coming + Counter(state.upgrades)
        self.theirs = now.intel.counts()

    @cached_property
    def halls(self) -> list[Unit]:
        return self.state.ours(Category.TOWNHALL)

    @cached_property
    def fields(self) -> int:
        """Mineral fields at finished bases."""
        bases = [hall.pos for hall in self.halls if hall.ready and not hall.type.flying]
        minerals = (each.pos for each in self.state.resources if not each.geyser)
        return sum(any(dist(field, base) < BASE_RADIUS for base in bases) for field in minerals)

    @cached_property
    def army_value(self) -> int:
        """With what is being made."""
        return self.worth(n for n in self.have if n in UNITS and UNITS[n].category is Category.ARMY)

    @property
    def income(self) -> float:
        return self.state.score.mineral_income + self.state.score.gas_income

    @property
    def bank(self) -> int:
        return self.state.minerals + self.state.gas

    @property
    def has_room(self) -> bool:
        return self.state.supply_left >= 2 and self.state.supply_used < NEARLY_MAXED

    @property
    def outgunned(self) -> bool:
        return self.intel.army_value > 1.5 * self.army_value + 400

    def staple(self, category: Category) -> str:
        return staple(self.race, category).name

    def worth(self, names: Iterable[str]) -> int:
        return sum(self.have[name] * UNITS[name].value for name in names)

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
