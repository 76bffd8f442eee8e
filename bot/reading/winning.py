"""A player's chance of winning through a game, when it turned, and when it was decided."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from actors.opponent.classifier_models import ClassifierModels
from actors.opponent.win_weights import packaged_win_weights
from bot.reading.position import positions
from bot.reading.swing_cause import explain
from bot.reading.swing_words import Turn
from bot.reading.win_model import chances, log_odds
from bot.replay import SAMPLE_LOOPS, PlayerFacts, Replay
from protocol.clock import loops
from protocol.facts import EVERYTHING, AnyFact, Side
from protocol.game import Result

LONGEST_TURN = 10  # Samples: a little over a minute.
SMALLEST_SWING = 0.15
MOST_TURNS = 4
OPENING = loops(180)  # Until then, only a loss is a turn: build orders differ in what comes first.
AS_GOOD_AS_OVER = 0.05  # The loser's chance.
# A game that went on for longer than both of these was not over, whatever the estimate said.
LONGEST_AFTERMATH = loops(180)
LONGEST_AFTERMATH_SHARE = 0.4


class Chance(Struct, frozen=True, gc=False):
    loop: int
    p: float


class Swing(Struct, frozen=True):
    loop: int
    end: int
    before: float
    after: float
    text: str
    facts: tuple[AnyFact, ...] = ()


def win_curve(replay: Replay, player: int, classifiers: ClassifierModels) -> list[Chance]:
    known = positions(replay.player(player), replay.opponent(player))
    curve = chances(known, classifiers).clip(0.001, 0.999).round(3)
    return list(map(Chance, known.loops.tolist(), curve.tolist()))


def turning_points(
    replay: Replay,
    player: int,
    curve: Sequence[Chance],
    classifiers: ClassifierModels | None = None,
) -> list[Swing]:
    """The largest swings that have a cause and do not overlap, in the order that they happened.

    A cause is the part of the game that added most to the swing, by the weights of the
    `classifiers` that drew the curve, or else by the packaged ones.
    """
    me, them = replay.player(player), replay.opponent(player)
    ours, theirs, known = (
        PlayerFacts(me, Side.US),
        PlayerFacts(them, Side.THEM),
        positions(me, them),
    )
    parts = log_odds(known, (classifiers and classifiers.winning) or packaged_win_weights())
    chosen: list[Swing] = []
    for a, b in _swings(curve):
        if len(chosen) == MOST_TURNS:
            break
        if any(a.loop < turn.end and turn.loop < b.loop for turn in chosen):
            continue
        if b.loop <= OPENING and not any(
            each.lost(EVERYTHING, a.loop, b.loop).count for each in (ours, theirs)
        ):
            continue
        first, last = known.loops.searchsorted((a.loop, b.loop), "right") - 1
        sign, sides = (1, (ours, theirs)) if b.p > a.p else (-1, (theirs, ours))
        effects = {part: sign * (odds[last] - odds[first]) for part, odds in parts.items()}
        if cause := explain(Turn(*sides, a.loop, b.loop), effects, abs(b.p - a.p)):
            chosen.append(Swing(a.loop, b.loop, a.p, b.p, cause.text, cause.facts))
    return sorted(chosen, key=lambda turn: turn.loop)


def decided_at(curve: Sequence[Chance], result: Result) -> int | None:
    """From when the loser never again had a real chance.

    None if they had one to the last, or if the winner then took too long to end the game.
    """
    if result not in (Result.VICTORY, Result.DEFEAT):
        return None

    def hopeless(chance: Chance) -> bool:
        return (1 - chance.p if result is Result.VICTORY else chance.p) < AS_GOOD_AS_OVER

    if not (aftermath := list(takewhile(hopeless, reversed(curve)))):
        return None
    decided, end = aftermath[-1].loop, curve[-1].loop
    longest = max(LONGEST_AFTERMATH, LONGEST_AFTERMATH_SHARE * end)
    return decided if SAMPLE_LOOPS < end - decided <= longest else None


def _swings(curve: Sequence[Chance]) -> Iterator[tuple[Chance, Chance]]:
    """Largest first, and the shorter of two that are as large."""
    spans = [
        (-size, b.loop - a.loop, index, a, b)
        for index, a in enumerate(curve)
        for b in curve[index + 1 : index + 1 + LONGEST_TURN]
        if (size := round(abs(b.p - a.p), 3)) >= SMALLEST_SWING
    ]
    return ((a, b) for *_, a, b in sorted(spans, key=lambda span: span[:3]))
