"""Everything that a unit can be told to do. Bots and built-in opponents share this one door."""

from sc2sim.abilities.commands import available, command, modelled

__all__ = ["available", "command", "modelled"]
