"""How an ordinary good player handles an army in a fight. Battles and opponents both use it."""

from sc2sim.handling.habits import HABITS, Habits
from sc2sim.handling.handler import Handler, is_provoked

__all__ = ["HABITS", "Habits", "Handler", "is_provoked"]
