"""What past games say of each strategy, counting each game by how like this one it was."""

import hashlib
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from actors.trust.strategies import strategy_subject
from protocol.cases import Case
from protocol.catalogue import Race
from protocol.clock import seconds
from protocol.game import Result
from protocol.playbook import Read
from protocol.strategy import StrategyFile
from protocol.trust import Subject

SAME_RACE, STRANGER = 0.25, 0.05  # Against 1 for the same opponent.
SAME_STYLE, OTHER_STYLE = 0.3, 0.05  # Against 1 for the same archetype.
FADE_PER_CASE = 0.99
PRIOR_WEIGHT = 3
PACE_SHARE = 0.25  # How far a game's length can move its value from 0 or 1.
LONG_GAME_S = 20 * 60


class Estimate(NamedTuple):
    value: float
    games: float  # Each counted by its likeness and its age.

    @property
    def doubt(self) -> float:
        """The standard error of `value`."""
        return sqrt(self.value * (1 - self.value) / (self.games + PRIOR_WEIGHT + 1))


class Precedent(NamedTuple):
    strategy: Subject
    value: float
    likeness: float


def identity(strategy: StrategyFile) -> Subject:
    """An edited strategy starts with no cases. One that is only described anew keeps them."""
    # Rounded, because shares of a mix come out a little differently in another order.
    decoder = msgspec.json.Decoder(float_hook=lambda text: round(float(text), 9))
    fields = decoder.decode(msgspec.json.encode(strategy)) | {"about": ""}
    content = msgspec.json.encode(fields, order="sorted")
    fingerprint = hashlib.sha256(content).hexdigest()[:12]
    return replace(strategy_subject(strategy.name), fingerprint=fingerprint)


def value_of(result: Result, loop: int) -> float:
    """Length tells apart strategies that all lose, or all win, which a result alone cannot."""
    drag = PACE_SHARE * min(1, seconds(loop) / LONG_GAME_S)
    return {Result.VICTORY: 1 - drag, Result.DEFEAT: drag}.get(result, 0.5)


def openings(cases: Iterable[Case], opponent: str, race: Race) -> list[Precedent]:
    """Before the game, only the opponent's name and race are known."""

    def likeness(case: Case) -> float:
        if opponent and case.opponent == opponent:
            return 1
        return SAME_RACE if case.race is race else STRANGER

    return [Precedent(case.opened, case.value, likeness(case)) for case in cases]


def answers(cases: Iterable[Case], race: Race, read: Read) -> list[Precedent]:
    """Once the opponent is read, what it does matters more than who it is."""

    def likeness(case: Case) -> float:
        if read.archetype in case.archetypes:
            return 1
        return SAME_STYLE if read.style in case.styles else OTHER_STYLE

    return [Precedent(c.played, c.value, likeness(c)) for c in cases if c.race is race]


def estimate(strategy: Subject, precedents: Sequence[Precedent], prior: float) -> Estimate:
    """Shrunk toward `prior` while the precedents are few."""
    total = games = 0.0
    for each in precedents:
        if each.strategy == strategy:
            kept = FADE_PER_CASE**each.likeness
            total, games = total * kept + each.value * each.likeness, games * kept + each.likeness
    return Estimate((total + prior * PRIOR_WEIGHT) / (games + PRIOR_WEIGHT), games)
