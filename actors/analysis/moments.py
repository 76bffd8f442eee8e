"""The moment detector: it watches each situation, and announces what has just happened."""

from collections.abc import Iterator
from typing import Protocol, Self

from actors.analysis.watchers import (
    EconomyWatcher,
    FightWatcher,
    LossWatcher,
    News,
    OpponentWatcher,
    PlanWatcher,
)
from actors.runtime import Context
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.game import GameStarted
from protocol.moments import Moment, MomentKind, Phase
from protocol.snapshot import Snapshot
from protocol.tick import Situation


class Watcher(Protocol):
    def watch(self, now: Situation) -> Iterator[News]: ...


class MomentDetector:
    def __init__(self) -> None:
        self._watchers: list[Watcher] = []
        self._phase = Phase.OPENING

    def receive(self, message: GameStarted | Situation, ctx: Context) -> None:
        if isinstance(message, GameStarted):
            map = message.map
            self._watchers = [
                FightWatcher(),
                LossWatcher(map),
                EconomyWatcher(),
                OpponentWatcher(map),
                PlanWatcher(),
            ]
            return
        news = [*self._advance_phase(message.snapshot)]
        news += (each for watcher in self._watchers for each in watcher.watch(message))
        for kind, text, subject, place in news:
            ctx.send(
                Moment(kind, message.loop, text, self._phase, subject, place, game=message.game)
            )

    def take_over(self, old: Self) -> None:
        self._phase = old._phase

    def _advance_phase(self, state: Snapshot) -> Iterator[News]:
        halls = sum(hall.ready for hall in state.ours(Category.TOWNHALL))
        phase = next_phase(self._phase, state.loop, halls, state.supply_used)
        if phase is not self._phase:
            self._phase = phase
            yield News(MomentKind.PHASE_CHANGE, f"The {phase.replace('_', ' ')} begins.")


def next_phase(phase: Phase, loop: int, halls: int, supply: float) -> Phase:
    """A phase ends by the clock, or sooner for a player who has outgrown it."""
    if phase is Phase.OPENING:
        return Phase.MID_GAME if loop >= loops(6 * 60) or (halls >= 3 and supply >= 70) else phase
    return Phase.LATE_GAME if loop >= loops(12 * 60) or supply >= 190 else phase
