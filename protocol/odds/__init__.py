"""Who would win a fight, judged from the units' cost and weapons, and from real fights."""

from protocol.odds.model import OVERWHELMING, Force, odds
from protocol.odds.weapons import MELEE_RANGE, damage_rate, hit, life_of

__all__ = ["MELEE_RANGE", "OVERWHELMING", "Force", "damage_rate", "hit", "life_of", "odds"]
