"""Trust is kept apart by world, so that simulated games never set it for real ones."""

from protocol.llm import COACH

REAL_WORLD = "sc2"


def simulated_world(rules_version: int | str) -> str:
    return f"sim-{rules_version}"


def profile_world(world: str, profile: str) -> str:
    """Each player's trust in the voices is a world of its own in the ledger."""
    return f"{world}/{COACH}/{profile.strip().casefold()}"
