"""The coach's rules. Each looks at a position and names at most one need."""

from collections.abc import Callable

from actors.coach.needs import Need
from actors.coach.position import Position
from actors.coach.rules import army_moves, economy, macro, threats, upgrades

Rule = Callable[[Position], Need | None]

RULES: tuple[Rule, ...] = (
    army_moves.defend,
    army_moves.retreat,
    army_moves.attack,
    army_moves.scout,
    threats.detection,
    threats.anti_air,
    threats.read,
    threats.army,
    threats.counter,
    economy.supply,
    economy.workers,
    economy.bank,
    economy.expand,
    macro.casters,
    macro.injects,
    macro.mules,
    macro.chrono,
    upgrades.idle,
    upgrades.missing,
)
