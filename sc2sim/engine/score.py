"""A player's running totals, as the game's score screen keeps them."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from protocol.catalogue import Category, UnitType
from protocol.clock import loops

RATE_WINDOW = 240  # Incomes in real replays go in steps of 28 a minute: one load in 240 loops.
ECONOMY = (Category.WORKER, Category.TOWNHALL, Category.SUPPLY, Category.GAS)
DAMAGE = {"taken": "total_damage_taken", "dealt": "total_damage_dealt"}


def heading(kind: UnitType) -> str:
    if kind.category in ECONOMY:
        return "economy"
    return "technology" if kind.is_structure else "army"


@dataclass
class SimScore:
    """Keys are the API's field names, with a heading where the field is split by one."""

    totals: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    by_heading: defaultdict[tuple[str, str], float] = field(
        default_factory=lambda: defaultdict(float)
    )
    _deliveries: deque[tuple[float, str, int]] = field(default_factory=deque)
    _recent: Counter[str] = field(default_factory=Counter)

    def collect(self, resource: str, amount: int, loop: float) -> None:
        self.totals[f"collected_{resource}"] += amount
        self._recent[resource] += amount
        self._deliveries.append((loop, resource, amount))
        self._forget(loop)

    def rate(self, resource: str, loop: int) -> float:
        """Income a minute."""
        self._forget(loop)
        return self._recent[resource] * loops(60) / RATE_WINDOW

    def record(self, event: str, kind: UnitType, sign: int = 1) -> None:
        """`event` is killed, lost, friendly_fire, used or total_used."""
        self.by_heading[f"{event}_minerals", heading(kind)] += sign * (kind.value - kind.gas_value)
        self.by_heading[f"{event}_vespene", heading(kind)] += sign * kind.gas_value
        if total := {"killed": "killed_value", "total_used": "total_value"}.get(event):
            self.totals[f"{total}_{'structures' if kind.is_structure else 'units'}"] += (
                sign * kind.value
            )

    def record_damage(self, event: str, life: float, shields: float) -> None:
        name = DAMAGE[event]
        if life:
            self.by_heading[name, "life"] += life
        if shields:
            self.by_heading[name, "shields"] += shields

    def _forget(self, loop: float) -> None:
        while self._deliveries and self._deliveries[0][0] <= loop - RATE_WINDOW:
            _, resource, amount = self._deliveries.popleft()
            self._recent[resource] -= amount
