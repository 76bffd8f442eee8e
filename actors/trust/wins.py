"""Who wins more than their rivals in a role, against this race. It shows what quality cannot."""

from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from actors.trust.speakers import standings_of
from protocol.trust import Standing, Subject, Tally

OTHER_RACES_WEIGHT = 0.3
PRIOR_GAMES = 12  # Rivals are taken to be equal, with the weight of this many games.
# Of one result it is 0.5, but plain Thompson sampling explores more than we can afford.
SPREAD = 0.3
WINS_WEIGHT = 1.5  # Beside quality, which finds harm but misses plans that take minutes to pay.
LOYALTY = 0.08  # To whoever spoke last: half of each of two plans is worse than either.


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


class Favour:
    """What is added to each advisor's worth in one game."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._luck: dict[Subject, float] = {}  # Drawn once, since a game has one result.
        self._last_heard: dict[str, Subject] = {}  # By role.

    def heard(self, subject: Subject) -> None:
        self._last_heard[subject.role] = subject

    def among(
        self, subjects: Iterable[Subject], standings: Iterable[Standing], enemy_race: str
    ) -> dict[Subject, float]:
        rivals, favour = standings_of(subjects, standings), {}
        for subject, standing in rivals.items():
            mean, error = edge(standing, [*rivals.values()], enemy_race)
            if error and subject not in self._luck:
                self._luck[subject] = self._random.gauss()
            drawn = mean + error * self._luck.get(subject, 0)
            spoke_last = subject == self._last_heard.get(subject.role)
            favour[subject] = WINS_WEIGHT * drawn + LOYALTY * spoke_last
        return favour
