"""Who was winning at each time, and from when the game was as good as over."""

from collections.abc import Sequence
from itertools import takewhile

from actors.reading.library import Library
from bot.reading.winning import turning_points, win_curve
from bot.replay import SAMPLE_LOOPS, Replay
from bot.review.report import Chance, Swing
from protocol.game import Result

AS_GOOD_AS_OVER = 0.05  # The loser's chance.


def outlook(
    replay: Replay, player: int, library: Library
) -> tuple[tuple[Chance, ...], tuple[Swing, ...]]:
    curve = win_curve(replay, player, library)
    swings = tuple(Swing(*point) for point in turning_points(replay, player, curve))
    return tuple(Chance(*chance) for chance in curve), swings


def decided_at(curve: Sequence[Chance], result: Result) -> int | None:
    """From when the loser never again had a real chance. None if they had one to the last."""
    if result not in (Result.VICTORY, Result.DEFEAT):
        return None

    def hopeless(chance: Chance) -> bool:
        return (1 - chance.p if result is Result.VICTORY else chance.p) < AS_GOOD_AS_OVER

    aftermath = list(takewhile(hopeless, reversed(curve)))
    if not aftermath or curve[-1].loop - aftermath[-1].loop <= SAMPLE_LOOPS:
        return None
    return aftermath[-1].loop
