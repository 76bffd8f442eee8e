"""Strategy: the stance, and what to spend on, from the build, what we have seen, and advice."""

from actors.plugins.strategy.plugin import Strategy

__all__ = ["Strategy"]
