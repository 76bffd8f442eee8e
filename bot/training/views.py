"""Simulated fog of war: these hide part of a build that a replay shows whole."""

from collections.abc import Iterable
from random import Random

from actors.opponent.build_tracker import begun
from actors.opponent.observed_build import PROXY, Clue
from protocol.catalogue import UNITS
from protocol.clock import loops

COINS = 4093  # A prime, so that tags spread over all of them.
FIRST_VISIT = loops(40)
BETWEEN_VISITS = loops(45)


def thinned(clues: Iterable[Clue], seed: int, share: float = 0.5) -> list[Clue]:
    """Each unit and structure is known from the start or never, on a coin of its own.

    The coin depends on nothing else in the game, so that cutting the game short cannot change it.
    """
    coins = Random(seed).randbytes(COINS)
    return [clue for clue in clues if coins[clue.tag % COINS] < share * 256]


def visited(clues: Iterable[Clue], now: int, random: Random) -> list[Clue]:
    """What scouts would have brought back by `now`: a part, and late. `clues` are oldest first."""
    visits = [FIRST_VISIT + int(random.expovariate(1 / BETWEEN_VISITS))]
    while visits[-1] <= now:
        visits.append(visits[-1] + int(random.expovariate(1 / BETWEEN_VISITS)))
    seen, unseen, to_come = [], [], list(clues)[::-1]
    for visit in visits[:-1]:
        while to_come and to_come[-1].loop <= visit:
            unseen.append(to_come.pop())
        found = set(thinned(unseen, random.getrandbits(32), random.random() ** 2))
        seen += [_as_seen(clue, visit) for clue in unseen if clue in found]
        unseen = [clue for clue in unseen if clue not in found]
    return seen


def _as_seen(clue: Clue, visit: int) -> Clue:
    kind = UNITS[clue.kind.removeprefix(PROXY)]
    return Clue(max(clue.loop, begun(kind, visit)), clue.kind, clue.tag)
