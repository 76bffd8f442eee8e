"""The coach's rules. Each looks at a position and names at most one need."""

from collections.abc import Callable

from actors.coach.needs import Need
from actors.coach.position import Position
from actors.coach.rules import army_moves, defence, economy, macro, threats, upgrades

Rule = Callable[[Position], Need | None]

# All else can wait until a fight at home is over.
UNDER_ATTACK: tuple[Rule, ...] = (
    defence.defend,
    defence.reveal,
    army_moves.retreat,
    threats.detection,
    threats.anti_air,
    threats.rush,
    economy.supply,
    economy.bank,
)
RULES: tuple[Rule, ...] = (
    *UNDER_ATTACK,
    army_moves.attack,
    army_moves.scout,
    threats.read,
    threats.army,
    threats.counter,
    economy.workers,
    economy.expand,
    macro.casters,
    macro.injects,
    macro.mules,
    macro.chrono,
    upgrades.idle,
    upgrades.missing,
)
