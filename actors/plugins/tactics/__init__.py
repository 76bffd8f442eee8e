"""Tactics: the army, the scout, and probes pulled into a fight."""

from actors.plugins.tactics.plugin import Tactics

__all__ = ["Tactics"]
