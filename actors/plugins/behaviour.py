"""The parts that the packaged plugins are made of. A subclass of a plugin can replace any one."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from actors.plugins.races import RACES, RaceData
from actors.plugins.wall import Wall, wall_for
from protocol.catalogue import Race
from protocol.clock import TICK_LOOPS
from protocol.game import GameStarted
from protocol.snapshot import Snapshot

LARGE_GAME = 150  # In supply.
LONGEST_REST = 6 * TICK_LOOPS

State_contra = TypeVar("State_contra", contravariant=True)


class Behaviour(Generic[State_contra]):
    """One job. Each turn, a plugin's behaviours act in order on that turn's state.

    Example::

        class NoScouting(Behaviour):
            def act(self, field):
                pass

        class MyTactics(Tactics):
            behaviours = Tactics.behaviours | {"scouting": NoScouting}
    """

    race: ClassVar[Race | None] = None  # Set it for a job that only one race has.
    every: ClassVar[int] = 0  # The loops between its turns, for a job that can wait.

    def __init__(self, start: GameStarted) -> None:
        self.start = start
        self.begin()

    def begin(self) -> None:
        """Set up whatever it keeps from turn to turn."""

    @cached_property
    def wall(self) -> Wall:
        return wall_for(self.start)

    @property
    def race_data(self) -> RaceData:
        return RACES[self.start.race]

    def act(self, state: State_contra, /) -> None:
        raise NotImplementedError


class Behaviours(Generic[State_contra]):
    """Those of a plugin's behaviours that serve this game's race."""

    def __init__(
        self, classes: Mapping[str, type[Behaviour[State_contra]]], start: GameStarted
    ) -> None:
        self.named = {n: c(start) for n, c in classes.items() if c.race in (None, start.race)}
        self._due: dict[str, int] = {}

    def act(self, state: State_contra, loop: int) -> None:
        for name, behaviour in self.named.items():
            if every := behaviour.every:
                if loop < self._due.get(name, 0):
                    continue
                # They start out of step, so that no one tick bears them all.
                offset = 0 if name in self._due else len(self._due) * TICK_LOOPS % every
                self._due[name] = loop + every - offset
            behaviour.act(state)


def sits_out(snapshot: Snapshot, acted_at: int, *, on_odd_ticks: bool) -> bool:
    """In a large game, strategy and economics take turns, so that no one tick bears both."""
    lately = 0 < snapshot.loop - acted_at < LONGEST_REST
    is_odd = snapshot.loop // TICK_LOOPS % 2 == 1
    return lately and snapshot.supply_used >= LARGE_GAME and is_odd == on_odd_ticks
