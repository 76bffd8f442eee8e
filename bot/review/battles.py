"""Fights, pieced together from the deaths in them: a replay shows no armies on the move."""

from collections.abc import Iterable
from functools import cached_property
from heapq import merge
from itertools import accumulate

from bot.replay import PlayerFacts
from bot.replay.facts import BY_LOOP
from bot.review.report import Battle
from protocol.catalogue import Category
from protocol.facts import ARMY, WORKERS, Figure, Kinds, Lost, Side, Trade
from protocol.losses import Fight, Loss, Territory, add_to_fights, place_of

WORTH_LISTING = 500
WORKER_RAID = 3
SKIRMISH = 0.1  # The share of a fight's losses that may come before the armies meet.


class ReviewedFight(Fight):
    """A fight that is over, as the player under review saw it."""

    def __init__(self, losses: list[Loss], us: PlayerFacts, they: PlayerFacts) -> None:
        super().__init__(losses)
        self._us, self._they = us, they
        self.value = sum(loss.type.value for loss in losses)

    @cached_property
    def trade(self) -> Trade:
        ours, theirs = self._us.lost_among(self.losses), self._they.lost_among(self.losses)
        place = place_of(self.spot, self._territory(self._us), self._territory(self._they))
        return Trade(Side.US, self.loop, self.end, place, ours, theirs)

    @property
    def deficit(self) -> int:
        return self.trade.ours.value - self.trade.theirs.value

    @property
    def defender(self) -> Side:
        return Side.US if "your" in self.trade.place else Side.THEM

    @property
    def at_a_base(self) -> bool:
        return not self.trade.place.endswith("map")

    @cached_property
    def joined(self) -> int:
        """Just before the armies met, which can be long after a scout or an Overlord died."""
        fallen = zip(self.losses, accumulate(loss.type.value for loss in self.losses), strict=True)
        return next(loss.loop for loss, total in fallen if total >= SKIRMISH * self.value) - 1

    def army(self, side: Side) -> Figure:
        """All that `side` had as the armies met, wherever it was."""
        return self._facts(side).figure("army", self.joined)

    def lost(self, side: Side, of: Kinds) -> Lost:
        return self._facts(side).lost_among(self.losses, of)

    def is_raid_on(self, side: Side) -> bool:
        """Workers were killed at home, and little else was."""
        workers = self.lost(side, WORKERS)
        all_lost = self.trade.ours if side is Side.US else self.trade.theirs
        return (
            workers.count >= WORKER_RAID
            and self.defender is side
            and workers.value >= all_lost.value / 2
            and not self.lost(side, (Category.TOWNHALL,)).count
        )

    def workers_died_abroad(self, side: Side) -> bool:
        home, theirs = (self._facts(each).player.home for each in (side, side.other))
        return all(
            loss.pos.distance(theirs) < loss.pos.distance(home)
            for loss in self.losses
            if loss.side is side and loss.type.category is Category.WORKER
        )

    def _facts(self, side: Side) -> PlayerFacts:
        return self._us if side is Side.US else self._they

    def _territory(self, facts: PlayerFacts) -> Territory:
        marks = (*facts.lives(Category.TOWNHALL), *facts.lives(Category.GAS))
        standing = [life.pos for life in marks if life.alive_at(self.loop - 1)]
        return Territory(facts.player.home, standing)


def fights(us: PlayerFacts, they: PlayerFacts) -> list[ReviewedFight]:
    """Those that are worth listing, in the order that they began."""
    found: list[Fight] = []
    for loss in merge(us.losses, they.losses, key=BY_LOOP):
        add_to_fights(found, loss)
    return [
        ReviewedFight(each.losses, us, they) for each in found if _is_worth_listing(each.losses)
    ]


def battles(among: Iterable[ReviewedFight]) -> tuple[Battle, ...]:
    return tuple(
        Battle(
            loop=fight.loop,
            end=fight.end,
            place=fight.trade.place,
            lost=fight.trade.ours.value,
            killed=fight.trade.theirs.value,
            lost_units=str(fight.trade.ours),
            killed_units=str(fight.trade.theirs),
            workers_lost=fight.lost(Side.US, WORKERS).count,
            raid=fight.is_raid_on(Side.US),
            army_lost=fight.lost(Side.US, ARMY).value,
            army=fight.army(Side.US).value,
            opponent_army=fight.army(Side.THEM).value,
            facts=(fight.trade, fight.army(Side.US), fight.army(Side.THEM)),
        )
        for fight in among
    )


def _is_worth_listing(losses: list[Loss]) -> bool:
    return (
        sum(loss.type.value for loss in losses) >= WORTH_LISTING
        or sum(loss.type.category is Category.WORKER for loss in losses) >= WORKER_RAID
    )
