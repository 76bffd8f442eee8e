"""Who wins more than their rivals in a role, against this race. It shows what quality cannot."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from protocol.trust import Standing, Tally

OTHER_RACES_WEIGHT = 0.3
PRIOR_GAMES = 12  # Rivals are taken to be equal, with the weight of this many games.
# Of one result it is 0.5, but plain Thompson sampling explores more than we can afford.
SPREAD = 0.3


class Edge(NamedTuple):
    """In win rate, over the role as a whole."""

    mean: float = 0
    error: float = 0


def edge(standing: Standing, rivals: Sequence[Standing], enemy_race: str) -> Edge:
    """Each result counts beside the role's against that race, since some races are harder."""
    surplus, games = 0.0, float(PRIOR_GAMES)
    for race, its in standing.record.items():
        tallies = [each.record.get(race, Tally()) for each in rivals]
        usual = Tally(sum(each.total for each in tallies), sum(each.weight for each in tallies))
        weight = 1 if race == enemy_race else OTHER_RACES_WEIGHT
        surplus += weight * (its.total - its.weight * usual.mean(prior_weight=0.01))
        games += weight * its.weight
    has_results = any(each.record for each in rivals)
    return Edge(surplus / games, SPREAD / sqrt(games) * has_results)
