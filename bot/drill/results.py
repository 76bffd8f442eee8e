"""What a drill keeps of each game: its positions, each answer, and how each was played out."""

from msgspec import Struct

from bot.league.job import PlayedGame
from protocol.advice import Directive, LeftOut, Status
from protocol.features import Features
from protocol.llm import Fault
from protocol.trust import Subject

BEHIND, AHEAD = 0.35, 0.65  # Chances of winning.
STANDINGS = ("behind", "level", "ahead")


class Rollout(Struct, frozen=True, kw_only=True):
    """One playing out, with what the room's own evaluators made of the advice as it went."""

    chance: float  # Of winning, at its end.
    status: Status | None
    quality: list[tuple[float, float]] = []  # Each score and its weight, where one needs no ledger.
    samples: list[tuple[str, float]] = []  # The situation and gain of each `BaselineSample`.


class Answer(Struct, frozen=True, kw_only=True):
    arm: str
    subject: Subject
    directive: Directive | None  # None if it had nothing to say.
    why: str = ""
    left_out: tuple[LeftOut, ...] = ()
    fault: Fault | None = None  # Its model's. Any directive is then from its rules.
    latency_s: float = 0
    cost_usd: float = 0
    gain: float = 0  # In points of win chance, over the position's `unadvised`.
    rollouts: list[Rollout] = []

    @property
    def advises(self) -> bool:
        return self.directive not in (None, Directive())


class Position(Struct, frozen=True, kw_only=True):
    question: str  # Its id, which the same seed gives again.
    loop: int
    role: str
    news: str
    features: Features
    chance: float
    unadvised: list[Rollout]
    answers: list[Answer]
    rollout_s: float  # The mean time that one rollout took.

    @property
    def standing(self) -> str:
        return standing_at(self.chance)


class DrilledGame(PlayedGame, frozen=True, kw_only=True):
    """`report` is of the game with no advice, and `orders` is a digest of what came of answers."""

    positions: list[Position]


def standing_at(chance: float) -> str:
    return STANDINGS[(chance >= BEHIND) + (chance > AHEAD)]
