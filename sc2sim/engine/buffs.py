"""The buffs that the rules look for, by burnysc2's names, and how one is put on and taken off.

A name that burnysc2 does not have is the engine's own note on a unit, and no player sees it.
"""

from sc2sim.engine.entities import ALWAYS_CLOAKED, SimUnit
from sc2sim.engine.larvae import INJECT

STASIS = "ORACLESTASISTRAPTARGET"
CLOAKS = frozenset(("BANSHEECLOAK", "GHOSTCLOAK", "CLOAKFIELDEFFECT"))
REVEALING = frozenset(("EMPDECLOAK", "FUNGALGROWTH", "ORACLEREVELATION"))
HOLDING_FIRE = frozenset(("GHOSTHOLDFIREB", "LURKERHOLDFIREB"))
INVULNERABLE = frozenset((STASIS, "JUMPING"))
STUNS = INVULNERABLE | {"GRAVITONBEAM", "RECALLING"}
DISABLING = STUNS | {"RAVENSCRAMBLERMISSILE"}  # No weapon and no spell.
PAUSING = STUNS | {"CONTAMINATED"}  # Its orders wait.
# Those for which the game draws a bar that runs down.
TIMED = frozenset((
    INJECT, STASIS, "BATTERYOVERCHARGE", "CHRONOBOOSTENERGYCOST", "CLOAKFIELD", "CONTAMINATED",
    "GUARDIANSHIELD", "NEURALPARASITE", "PARASITICBOMB", "RAVENSCRAMBLERMISSILE",
    "VOIDRAYSWARMDAMAGEBOOST",
))  # fmt: skip


def put_on(unit: SimUnit, buff: str, now: float, lasts: float) -> None:
    unit.buffs[buff] = now + lasts
    if buff in TIMED:
        unit.timer = buff, lasts
    unit.cloaked |= buff in CLOAKS
    unit.invulnerable |= buff in INVULNERABLE


def take_off(unit: SimUnit, buff: str) -> None:
    del unit.buffs[buff]
    if buff in CLOAKS:
        by_nature = unit.burrowed or unit.kind.base in ALWAYS_CLOAKED
        unit.cloaked = by_nature or not CLOAKS.isdisjoint(unit.buffs)
    elif buff in INVULNERABLE:
        unit.invulnerable = not INVULNERABLE.isdisjoint(unit.buffs)
