"""When a player ordered each thing. Most of this is hindsight: never feed it to a predictor."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.replay.record import Life, Player
from protocol.catalogue import PRODUCTS, UNITS, Category


class Start(NamedTuple):
    loop: int
    kind: str
    finished: int | None
    estimated: bool  # Back-dated by its build time, so early if it had Chrono Boost.
    maker: int | None = None  # The tag of what trained it or turned into it, where that is known.


def starts(player: Player) -> list[Start]:
    """The structures, units, morphs and upgrades that were not cancelled, earliest first."""
    found = [_back_dated(upgrade.kind, upgrade.loop, None) for upgrade in player.upgrades]
    for life in player.lives:
        if not life.hallucination and not life.cancelled:
            found += _starts_of(life)
    return sorted(found, key=lambda start: start.loop)


def _starts_of(life: Life) -> Iterator[Start]:
    unit = UNITS[life.kind]
    if life.appeared and unit.category is not Category.TRANSIENT:
        if life.finished == life.appeared:
            yield _back_dated(unit.base, life.appeared, life.producer)
        else:
            yield Start(life.appeared, unit.base, life.finished, estimated=False)
    been = {unit.base}
    for morph in life.morphs:
        if UNITS[morph.kind].morph and morph.kind not in been:
            been.add(morph.kind)
            yield _back_dated(morph.kind, morph.loop, life.tag)


def _back_dated(kind: str, finished: int, maker: int | None) -> Start:
    return Start(max(0, finished - PRODUCTS[kind].build_loops), kind, finished, True, maker)
