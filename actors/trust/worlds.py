"""Trust is kept apart by world, so that simulated games never set it for real ones."""

from protocol.catalogue import Race
from protocol.llm import COACH

REAL_WORLD = "sc2"


def simulated_world(rules_version: int | str) -> str:
    return f"sim-{rules_version}"


def race_world(world: str, race: Race) -> str:
    """Where one race learns. Protoss has the plain name, as in ledgers that knew no other race."""
    return f"{world}/{race.lower()}" if race in (Race.TERRAN, Race.ZERG) else world


def profile_world(world: str, profile: str) -> str:
    """Each player's trust in the voices is a world of its own in the ledger."""
    return f"{world}/{COACH}/{profile.strip().casefold()}"
