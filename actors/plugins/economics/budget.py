"""One turn's money. What is saved for an earlier need is not there for a later one."""

from actors.plugins.economics.own_units import OwnUnits
from protocol.catalogue import UNITS
from protocol.game import GameStarted

MINERALS_A_LOOP = 0.042  # For each worker.
GAS_A_LOOP = 0.117  # For each full geyser.
ON_GAS = 3
AN_ORDER = {"ZERGLING": 2}
MORPHS = frozenset(name for name, kind in UNITS.items() if kind.morph)


class TurnBudget:
    def __init__(self, start: GameStarted, own_units: OwnUnits) -> None:
        snapshot = own_units.snapshot
        self._start = start
        self.minerals: float = snapshot.minerals
        self.gas: float = snapshot.gas
        halves = len(own_units.every("ZERGLING")) + len(own_units.every("BANELING"))
        self.supply = snapshot.supply_left - halves % 2 / 2  # The game rounds what it shows.
        self._gas_rate = GAS_A_LOOP * len(own_units.wells)
        self._mineral_rate = MINERALS_A_LOOP * max(
            0, snapshot.workers - ON_GAS * len(own_units.wells)
        )

    def affords(self, name: str, *, within: float = 0) -> bool:
        """Whether the money is there now, or will be within so many loops."""
        minerals, gas = self._price(name)
        return self.minerals + self._mineral_rate * within >= minerals and (
            not gas or self.gas + self._gas_rate * within >= gas
        )

    def has_room_for(self, name: str) -> bool:
        supply = self._supply(name)
        return not supply or supply <= self.supply

    def spend(self, name: str) -> None:
        minerals, gas = self._price(name)
        self.minerals -= minerals
        self.gas -= gas
        self.supply -= self._supply(name)

    def save_for(self, name: str, *, due_in: float = 0) -> None:
        """Set aside the part of a price that income will not cover by the time it is due."""
        minerals, gas = self._price(name)
        if gas and gas > self.gas:
            if not self._gas_rate:
                return
            due_in = max(due_in, (gas - self.gas) / self._gas_rate)
            self.gas -= gas
        else:
            self.gas -= max(0, gas - self._gas_rate * due_in)
        self.minerals -= max(0, minerals - self._mineral_rate * due_in)

    def _price(self, name: str) -> tuple[int, int]:
        minerals, gas = self._start.price(name)
        return minerals * AN_ORDER.get(name, 1), gas

    def _supply(self, name: str) -> float:
        figures = self._start.figures
        source = figures(UNITS[name].made_by[0]).supply if name in MORPHS else 0
        return figures(name).supply * AN_ORDER.get(name, 1) - source
