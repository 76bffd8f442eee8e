"""How good each advisor's advice was, by the evidence of one league's games and no others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce

from actors.trust.learning import learn
from actors.trust.phases import phase_of
from bot.league.intervals import GameScores, mean_of, surely_above
from bot.league.job import PlayedGame
from protocol.trust import Dimension, Evidence, Standing, Subject, TrustPhase

AdvisorKey = tuple[str, str, str]


def key_of(subject: Subject) -> AdvisorKey:
    """Without the fingerprint, which a newer Warroom may take differently from the same file."""
    return subject.name, subject.role, subject.source


class LeagueEvidence:
    def __init__(self, games: Sequence[PlayedGame]) -> None:
        self._games = len(games)
        self._evidence: dict[AdvisorKey, list[tuple[int, Evidence]]] = defaultdict(list)
        for place, game in enumerate(games):
            for entry in game.entries:
                if isinstance(entry, Evidence):
                    self._evidence[key_of(entry.subject)].append((place, entry))

    def scores(self, subject: Subject) -> list[GameScores]:
        """One for each game, in order, whether or not the advisor had a part in it."""
        games = [GameScores()] * self._games
        for place, each in self._evidence[key_of(subject)]:
            if each.dimension is Dimension.QUALITY:
                total, weight = games[place]
                games[place] = GameScores(total + each.value * each.weight, weight + each.weight)
        return games

    def phase(self, subject: Subject) -> TrustPhase:
        evidence = (each for _, each in self._evidence[key_of(subject)])
        return phase_of(reduce(learn, evidence, Standing(subject)))


def best_of(rivals: Mapping[str, Sequence[GameScores]]) -> str | None:
    """The one that is surely above every other, if the games show one."""
    leader = max(rivals, key=lambda name: mean_of(rivals[name]) or 0)
    others = [scores for name, scores in rivals.items() if name != leader]
    pairs = len(rivals) * len(others) // 2
    ahead = all(surely_above(rivals[leader], other, comparisons=pairs) for other in others)
    return leader if others and ahead else None
