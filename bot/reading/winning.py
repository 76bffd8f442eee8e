"""A player's chance of winning through a game, and the moments at which it turned."""

from collections.abc import Sequence
from typing import NamedTuple

from actors.reading.library import WINNING, Library
from bot.reading.position import positions
from bot.replay import Player, Replay
from protocol.catalogue import UnitType
from protocol.wording import count_of

LONGEST_TURN = 8  # Samples: about a minute.
SMALLEST_SWING = 0.15
MOST_TURNS = 4
SMALLEST_CAUSE = 300  # In minerals plus gas. A swing with less behind it is noise.
LEADS = {"workers": ("workers", 75), "army": ("army value", 1), "technology": ("tech value", 1)}


class Chance(NamedTuple):
    loop: int
    p: float


class TurningPoint(NamedTuple):
    start: int
    end: int
    before: float
    after: float
    text: str


def win_curve(replay: Replay, player: int, library: Library) -> list[Chance]:
    known = positions(replay.player(player), replay.opponent(player))
    chances = library.predict(WINNING, known.timed())[:, 1].clip(0.001, 0.999)
    return [Chance(int(at), round(float(p), 3)) for at, p in zip(known.loops, chances, strict=True)]


def turning_points(replay: Replay, player: int, curve: Sequence[Chance]) -> list[TurningPoint]:
    """The largest swings that have a cause and do not overlap, in the order that they happened."""
    me, them = replay.player(player), replay.opponent(player)
    spans = [(a, b) for i, a in enumerate(curve) for b in curve[i + 1 : i + 1 + LONGEST_TURN]]
    chosen: list[TurningPoint] = []
    for a, b in sorted(spans, key=lambda span: -abs(span[1].p - span[0].p)):
        if abs(b.p - a.p) < SMALLEST_SWING or len(chosen) == MOST_TURNS:
            break
        if all(b.loop <= turn.start or turn.end <= a.loop for turn in chosen) and (
            cause := _trade(me, them, a, b) or _drift(me, them, a, b)
        ):
            chosen.append(TurningPoint(a.loop, b.loop, a.p, b.p, cause))
    return sorted(chosen)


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
