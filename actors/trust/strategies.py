"""Trust for strategies: each one's name in the ledger, and its record."""

from protocol.advice import RULES
from protocol.trust import STRATEGY, Standing, Subject, Tally


def strategy_subject(name: str) -> Subject:
    return Subject(name, STRATEGY, RULES, "")


def strategy_record(standing: Standing) -> Tally:
    """Milestones and results together, in which a whole game counts once."""
    interim, final = standing.quality, standing.outcome
    return Tally(
        interim.total + final.total, interim.weight + final.weight, interim.count + final.count
    )
