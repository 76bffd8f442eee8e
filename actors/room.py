"""A war room as the game's driver sees it: snapshots in, commands out, and the pace to keep."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from math import ceil
from pathlib import Path
from typing import Any, Self, TypeVar
from uuid import uuid4

from msgspec.structs import replace

from actors.recording.entries import FORMAT, Header
from actors.recording.recorder import LogRecorder
from actors.recording.summary import AdviceRecord, GameSummary
from actors.runtime import Host
from actors.wiring import RoomConfig, set_up
from protocol.clock import LOOPS_PER_SECOND, TICK_LOOPS, seconds
from protocol.consultation import Answered, Waiting
from protocol.copying import Copyable, CopyError
from protocol.game import GameEnded, GameStarted, Result
from protocol.llm import GatewayReady, WarmUp
from protocol.message import ActorFailed, Message
from protocol.roles import BUILT_IN_ROLES
from protocol.snapshot import Snapshot
from protocol.tick import Command, Intents

M = TypeVar("M", bound=Message | AdviceRecord)

SET_UP_S = 2
WARM_UP_S = 5
DRAIN_S = 0.05


Observer = Callable[["Room"], object]


class Room(Copyable):
    """One game's actors on one host. Leaving the `with` block ends the game, however it is left.

    To observe a room, `subscribe` to its messages. `observers` are called with the room before
    any actor starts, so that they miss nothing.

        with Room(InlineHost(), RoomConfig.load()) as room:
            room.subscribe(Ruling, print)
            room.start(started())
            commands = room.tick(snapshot(0))
            room.pace()

    Between ticks, a room on an `InlineHost` can be copied with `copy()` and played on. The copy
    has no subscribers and writes no log or ledger. The same meter pays for its model calls.
    """

    def __init__(self, host: Host, config: RoomConfig, *observers: Observer) -> None:
        self.game = uuid4().hex[:12]
        self.summary = GameSummary(model_name=config.model.name if config.model else "")
        self.result = Result.UNKNOWN
        self.loop = 0
        self.roles = BUILT_IN_ROLES
        self._host = host
        self._config = config
        self._observers = observers
        self._recorder: LogRecorder | None = None
        self._intents: Intents | None = None
        self._gateway_ready = False
        self._waiting: dict[str, int] = {}
        self._callbacks: list[tuple[type, Callable[[Any], object]]] = []
        self._advice_landed = False
        self._tick_began = host.now()
        self._entered = False
        self._started = False
        self._resumed = False  # Whether it is a copy of a game that had started.
        self._publishing = False

    def __getstate__(self) -> dict[str, Any]:
        if self._publishing:
            raise CopyError("A room is copied between ticks, and not from within a subscriber")
        if not self._entered:
            raise CopyError("A room is copied inside its `with` block, and not before")
        left_behind: dict[str, Any] = {"_observers": (), "_callbacks": [], "_recorder": None}
        return vars(self) | left_behind | {"_resumed": self._started}

    def __enter__(self) -> Self:
        if self._entered:  # It is the copy of a room that was.
            return self
        self._entered = True
        try:
            setup = set_up(self._config)
            self.roles = setup.language.roles
            self._host.subscribe(Intents, Waiting, GatewayReady, *GameSummary.HEARS)
            if self._config.logs:
                self.start_log(self._config.logs)
            for observe in self._observers:
                observe(self)
            for actor in sorted(setup.actors, key=lambda actor: actor.foreign):
                spawn = self._host.spawn_foreign if actor.foreign else self._host.spawn
                spawn(actor.name, actor.build)
            for stage in self._config.packaged_stages:
                self._host.vouch_for(stage)
            if self._config.warm_up and self._config.model and setup.reply_shapes:
                self._host.send(WarmUp(game=self.game))
                self._listen(WARM_UP_S, until=lambda: self._gateway_ready)
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._host.send(GameEnded(self.result, self.loop, game=self.game))
            self._host.wind_down()
        finally:
            self._stop()

    @property
    def log(self) -> Path | None:
        return self._recorder.path if self._recorder else None

    def subscribe(self, kind: type[M], callback: Callable[[M], object]) -> None:
        """Have each message of this type handed over, on the driver's thread.

        `Notice` covers actors' failures too, and `AdviceRecord` is advice once it is ruled on.
        """
        if issubclass(kind, Message):
            self._host.subscribe(kind)
        self._callbacks.append((kind, callback))

    def send(self, message: Message) -> None:
        self._host.send(message)

    def start(self, start: GameStarted) -> None:
        if self._resumed:  # Its actors would forget the game so far.
            return
        self._started = True
        self._host.send(replace(start, roles=self.roles))
        self._host.settle(SET_UP_S)

    def tick(self, snapshot: Snapshot) -> tuple[Command, ...]:
        arrived, budget = time.perf_counter(), self._config.tick_budget_s
        self.loop, self._tick_began = snapshot.loop, self._host.now()
        self._intents = None
        self._host.send(snapshot)
        self._listen(2 * budget, until=lambda: self._intents is not None)
        self.summary.time_tick(time.perf_counter() - arrived, budget)
        return self._commands()

    def pace(self, *, realtime: bool = False) -> int:
        """How many loops to step next, once it is time to.

        A stepped game runs flat out, but at real speed while a question is in flight, so that a
        slow reply costs what it would cost live. The step is cut short where the reply lands.
        """
        self._host.settle(DRAIN_S)
        self._listen(0)
        self._write_log()
        due = self._tick_began + seconds(TICK_LOOPS)
        if realtime or not self._in_flight():
            self._host.skip(max(0, due - self._host.now()))
            return TICK_LOOPS
        self._advice_landed = False
        self._listen(
            due - self._host.now(), until=lambda: self._advice_landed or not self._in_flight()
        )
        elapsed = (self._host.now() - self._tick_began) * LOOPS_PER_SECOND
        return max(1, min(TICK_LOOPS, ceil(elapsed)))

    def start_log(self, folder: Path, *earlier: Message) -> None:
        """For a copy, `earlier` is what its log must hold of the past: at least `GameStarted`."""
        config = self._config
        header = Header(
            format=FORMAT,
            game=self.game,
            began=datetime.now(UTC),
            world=config.world,
            seed=config.seed,
            players=config.players,
            coached=bool(config.voices),
            tick_budget_ms=config.tick_budget_s * 1000,
            advisors=config.advisor_subjects,
            from_loop=self.loop,
        )
        self._host.subscribe(*LogRecorder.HEARS)
        self._recorder = LogRecorder(
            self._host, folder, header, config.model.key if config.model else None
        )
        for message in earlier:
            self._recorder.note(message, self.loop)

    def _write_log(self) -> None:
        if self._recorder:
            self._recorder.write(self.summary.tick_ms)

    def _stop(self) -> None:
        self._host.stop()
        self._listen(0)
        self._write_log()
        if self._recorder:
            self._recorder.close()

    def _in_flight(self) -> bool:
        return any(self._waiting.values())

    def _commands(self) -> tuple[Command, ...]:
        return self._intents.commands if self._intents else ()

    def _listen(self, timeout: float, *, until: Callable[[], bool] = bool) -> None:
        deadline = self._host.now() + timeout
        while not until() and (message := self._host.take(max(0, deadline - self._host.now()))):
            match message:
                case Intents() if message.loop == self.loop:
                    self._intents = message
                case Waiting():
                    self._waiting[message.by] = message.questions
                case ActorFailed(quarantined=True):  # It will never say that its wait is over.
                    self._waiting.pop(message.actor, None)
                case GatewayReady():
                    self._gateway_ready = True
                case Answered() if message.advice:
                    self._advice_landed = True
            if self._recorder:
                self._recorder.note(message, self.loop)
            self._publish(message)
            if derived := self.summary.note(message, self.loop):
                self._publish(derived)

    def _publish(self, event: Message | AdviceRecord) -> None:
        for kind, callback in self._callbacks:
            if isinstance(event, kind):
                self._publishing = True
                try:
                    callback(event)
                finally:
                    self._publishing = False
