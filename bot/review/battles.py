"""Fights, pieced together from the deaths in them: a replay shows no armies on the move."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.review.game import ReviewedGame
from bot.review.report import Battle
from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops
from protocol.geometry import Point, centre
from protocol.wording import several

LULL = loops(12)
REACH = 28
WORTH_LISTING = 500
WORKER_RAID = 3
MAIN_RADIUS = 24
BASE_RADIUS = 18
MOST_NAMED = 3


class Loss(NamedTuple):
    loop: int
    pos: Point
    type: UnitType
    ours: bool
    by: UnitType | None  # The opposing unit that killed it.


@dataclass
class Fight:
    losses: list[Loss] = field(default_factory=list)

    @property
    def loop(self) -> int:
        return self.losses[0].loop

    @property
    def end(self) -> int:
        return self.losses[-1].loop

    @property
    def ours(self) -> list[Loss]:
        return [loss for loss in self.losses if loss.ours]

    @property
    def theirs(self) -> list[Loss]:
        return [loss for loss in self.losses if not loss.ours]

    @property
    def workers(self) -> list[Loss]:
        return [loss for loss in self.ours if loss.type.category is Category.WORKER]


def worth(losses: Iterable[Loss]) -> int:
    return sum(loss.type.value for loss in losses)


def listed(losses: Iterable[Loss]) -> str:
    """Dearest first, so that a lost Nexus is not hidden behind Zerglings."""
    counts = Counter(loss.type.base for loss in losses)
    dearest = sorted(counts, key=lambda name: -counts[name] * UNITS[name].value)
    named = dearest if len(dearest) <= MOST_NAMED + 1 else dearest[:MOST_NAMED]
    parts = [several(counts[name], UNITS[name]) for name in named]
    if rest := sum(counts[name] for name in dearest[len(named) :]):
        parts.append(f"{rest} more")
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:]))) or "nothing"


def fights(game: ReviewedGame) -> list[Fight]:
    found: list[Fight] = []
    raging: list[Fight] = []
    for loss in _losses(game):
        raging = [fight for fight in raging if loss.loop - fight.end <= LULL]
        near = (f for f in raging if any(loss.pos.distance(o.pos) < REACH for o in f.losses[-8:]))
        if (fight := next(near, None)) is None:
            fight = Fight()
            found.append(fight)
            raging.append(fight)
        fight.losses.append(loss)
    return found


def battles(game: ReviewedGame, among: Iterable[Fight]) -> tuple[Battle, ...]:
    return tuple(
        Battle(
            loop=fight.loop,
            end=fight.end,
            place=place_of(game, fight),
            lost=worth(fight.ours),
            killed=worth(fight.theirs),
            lost_units=listed(fight.ours),
            killed_units=listed(fight.theirs),
            workers_lost=len(fight.workers),
        )
        for fight in among
        if worth(fight.losses) >= WORTH_LISTING
        or sum(loss.type.category is Category.WORKER for loss in fight.losses) >= WORKER_RAID
    )


def place_of(game: ReviewedGame, fight: Fight) -> str:
    spot = centre(loss.pos for loss in fight.losses)
    for whose, player in (("your", game.me), ("their", game.them)):
        if spot.distance(player.home) < MAIN_RADIUS:
            return f"in {whose} main"
    for whose, player in (("your", game.me), ("their", game.them)):
        if any(
            UNITS[life.kind].category in (Category.TOWNHALL, Category.GAS)
            and life.alive_at(fight.loop - 1)
            and spot.distance(life.pos) < BASE_RADIUS
            for life in player.lives
        ):
            return f"at {whose} expansion"
    nearer_us = spot.distance(game.me.home) < spot.distance(game.them.home)
    return f"on {'your' if nearer_us else 'their'} side of the map"


def _losses(game: ReviewedGame) -> list[Loss]:
    losses = [
        Loss(
            death.loop,
            death.pos,
            kind,
            ours=player is game.me,
            by=UNITS[death.by] if death.by and death.killer != player.id else None,
        )
        for player in (game.me, game.them)
        for life in player.lives
        if (death := life.death)
        and life.lost
        and (kind := life.type_at(death.loop)).category is not Category.TRANSIENT
    ]
    return sorted(losses, key=lambda loss: loss.loop)
