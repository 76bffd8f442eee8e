"""Two armies, fought out on their own by the simulator's rules."""

from sc2sim.battles.army import Army
from sc2sim.battles.battle import RUNS, Battle, Outcome, fight
from sc2sim.battles.reading import BattleError, Matchup, parse_army, read_matchups

__all__ = [
    "RUNS",
    "Army",
    "Battle",
    "BattleError",
    "Matchup",
    "Outcome",
    "fight",
    "parse_army",
    "read_matchups",
]
