"""The built-in opponents, which pay for what they make and see no more than a bot would."""

from sc2sim.opponents.opponent import Opponent
from sc2sim.opponents.stand_ins import stand_in

__all__ = ["Opponent", "stand_in"]
