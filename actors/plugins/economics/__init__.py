"""Economics: workers, supply, buildings and production, paid from one shared budget."""

from actors.plugins.economics.plugin import Economics

__all__ = ["Economics"]
