"""What a player ordered in a live game, to hold against the build that they are practising."""

from collections import Counter

from actors.analysis.home import fight_at_home
from actors.coach.build_practice import placed
from actors.coach.progress import Tracker
from actors.room import Room
from bot.builds.comparison import Attempt
from bot.builds.played import is_routine
from protocol.builds import LONGEST_BUILD, Ordered
from protocol.catalogue import DEFAULT_PATCH, PRODUCTS
from protocol.tick import Situation


class BuildRecord:
    def __init__(self) -> None:
        self._tracker = Tracker()
        self._counted: Counter[str] = Counter()
        self._orders: list[Ordered] = []
        self._supplies: list[tuple[int, float]] = []
        self._starting_workers = 0
        self._attacked: int | None = None

    def follow(self, room: Room) -> None:
        room.subscribe(Situation, self._see)

    def attempt(self) -> Attempt:
        return Attempt(
            self._orders, self._supplies, self._starting_workers, DEFAULT_PATCH, self._attacked
        )

    def _see(self, now: Situation) -> None:
        state = now.snapshot
        self._starting_workers = self._starting_workers or state.workers
        supply = int(self._supplies[-1][1] if self._supplies else state.supply_used)
        self._supplies.append((state.loop, state.supply_used))
        if state.loop > LONGEST_BUILD:
            return
        if self._attacked is None and fight_at_home(now):
            self._attacked = state.loop
        started = placed(self._tracker.see(state))
        for kind in (started - self._counted).elements():
            if kind in PRODUCTS and PRODUCTS[kind].ability and not is_routine(kind):
                self._orders.append(Ordered(state.loop, kind, supply))
        self._counted |= started
