"""How often players do a thing unprompted."""

from protocol.coaching import CoachCommand


def tournament_rate(command: CoachCommand) -> float:
    return 0.0
