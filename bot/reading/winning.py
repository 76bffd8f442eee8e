"""A player's chance of winning through a game, when it turned, and when it was decided."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from actors.opponent.classifier_models import WINNING, ClassifierModels
from bot.reading.position import positions
from bot.replay import SAMPLE_LOOPS, Player, Replay
from protocol.catalogue import UnitType
from protocol.game import Result
from protocol.wording import count_of

LONGEST_TURN = 8  # Samples: about a minute.
SMALLEST_SWING = 0.15
MOST_TURNS = 4
SMALLEST_CAUSE = 300  # In minerals plus gas. A swing with less behind it is noise.
AS_GOOD_AS_OVER = 0.05  # The loser's chance.
LEADS = {"workers": ("workers", 75), "army": ("army value", 1), "technology": ("tech value", 1)}


class Chance(Struct, frozen=True, gc=False):
    loop: int
    p: float


class Swing(Struct, frozen=True):
    loop: int
    end: int
    before: float
    after: float
    text: str


def win_curve(replay: Replay, player: int, classifiers: ClassifierModels) -> list[Chance]:
    known = positions(replay.player(player), replay.opponent(player))
    chances = classifiers.predict(WINNING, known.timed())[:, 1].clip(0.001, 0.999)
    return [Chance(int(at), round(float(p), 3)) for at, p in zip(known.loops, chances, strict=True)]


def turning_points(replay: Replay, player: int, curve: Sequence[Chance]) -> list[Swing]:
    """The largest swings that have a cause and do not overlap, in the order that they happened."""
    me, them = replay.player(player), replay.opponent(player)
    spans = [(a, b) for i, a in enumerate(curve) for b in curve[i + 1 : i + 1 + LONGEST_TURN]]
    chosen: list[Swing] = []
    for a, b in sorted(spans, key=lambda span: -abs(span[1].p - span[0].p)):
        if abs(b.p - a.p) < SMALLEST_SWING or len(chosen) == MOST_TURNS:
            break
        if all(b.loop <= turn.loop or turn.end <= a.loop for turn in chosen) and (
            cause := _trade(me, them, a, b) or _drift(me, them, a, b)
        ):
            chosen.append(Swing(a.loop, b.loop, a.p, b.p, cause))
    return sorted(chosen, key=lambda turn: turn.loop)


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


def _trade(me: Player, them: Player, start: Chance, end: Chance) -> str | None:
    lost, killed = _losses(me, start.loop, end.loop), _losses(them, start.loop, end.loop)
    profit = sum(kind.value for kind in killed) - sum(kind.value for kind in lost)
    if end.p > start.p and profit >= SMALLEST_CAUSE:
        return f"Killed {count_of(killed)} for {count_of(lost)}"
    if end.p < start.p and -profit >= SMALLEST_CAUSE:
        return f"Lost {count_of(lost)} for {count_of(killed)}"
    return None


def _losses(player: Player, start: int, end: int) -> list[UnitType]:
    kinds = (
        life.type_at(life.death.loop)
        for life in player.lives
        if life.death and life.lost and start < life.death.loop <= end
    )
    return [kind for kind in kinds if kind.value]


def _drift(me: Player, them: Player, start: Chance, end: Chance) -> str | None:
    """The lead that moved furthest the same way as the odds."""
    sign, span = (1 if end.p > start.p else -1), (start.loop, end.loop)
    gains = {name: sign * (_growth(me, name, *span) - _growth(them, name, *span)) for name in LEADS}
    figure = max(LEADS, key=lambda name: gains[name] * LEADS[name][1])
    words, worth = LEADS[figure]
    if gains[figure] * worth < 2 * SMALLEST_CAUSE:  # Production comes in waves.
        return None
    gain = f"{gains[figure]:,} {words}"
    return f"You gained {gain} on them" if sign > 0 else f"They gained {gain} on you"


def _growth(player: Player, figure: str, start: int, end: int) -> int:
    values = [getattr(each, figure) for each in player.samples if start <= each.loop <= end]
    return int(values[-1] - values[0]) if values else 0
