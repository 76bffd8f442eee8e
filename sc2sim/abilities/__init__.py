"""Everything that a unit can be told to do. Bots and built-in opponents both use `command`."""

from sc2sim.abilities.commands import available, command, modelled, withheld

__all__ = ["available", "command", "modelled", "withheld"]
