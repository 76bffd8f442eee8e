"""A war room as the game's driver sees it: snapshots in, commands out, and the pace to keep."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from math import ceil
from pathlib import Path
from typing import Any, Self, TypeVar
from uuid import uuid4

from actors.advisors.advisor import subject_of
from actors.recording.entries import FORMAT, Header
from actors.recording.recorder import LogRecorder
from actors.recording.summary import GameSummary, Listener
from actors.runtime import Host
from actors.trust.ledger import check
from actors.wiring import RoomConfig, wire
from protocol.clock import LOOPS_PER_SECOND, TICK_LOOPS, seconds
from protocol.consultation import Answered, Waiting
from protocol.game import GameEnded, GameStarted, Result
from protocol.llm import GatewayReady, WarmUp
from protocol.message import ActorFailed, Message
from protocol.snapshot import Snapshot
from protocol.tick import Command, Intents

M = TypeVar("M", bound=Message)

SET_UP_S = 2
WARM_UP_S = 5
DRAIN_S = 0.05


class Room:
    """One game's actors on one host. Leaving the `with` block ends the game, however it is left."""

    def __init__(
        self, host: Host, room_config: RoomConfig, listener: Listener | None = None
    ) -> None:
        self.game = uuid4().hex[:12]
        self.summary = GameSummary(
            listener, model_name=room_config.model.name if room_config.model else ""
        )
        self.result = Result.UNKNOWN
        self.loop = 0
        self._host = host
        self._room_config = room_config
        self._recorder: LogRecorder | None = None
        self._intents: Intents | None = None
        self._gateway_ready = not (room_config.reply_shapes and room_config.warm_up)
        self._waiting: dict[str, int] = {}
        self._callbacks: list[tuple[type[Message], Callable[[Any], object]]] = []
        self._advice_landed = False
        self._tick_began = host.now()

    def __enter__(self) -> Self:
        try:
            if self._room_config.ledger and self._room_config.trust_world:
                check(self._room_config.ledger, self._room_config.trust_world)
            self._host.subscribe(Intents, Waiting, GatewayReady, *GameSummary.HEARS)
            if self._room_config.logs:
                self._start_log(self._room_config.logs)
            wire(self._host, self._room_config)
            if self._room_config.warm_up:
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
        """Have each message of this type handed over, on the driver's thread."""
        self._host.subscribe(kind)
        self._callbacks.append((kind, callback))

    def send(self, message: Message) -> None:
        self._host.send(message)

    def start(self, start: GameStarted) -> None:
        self._host.send(start)
        self._host.settle(SET_UP_S)

    def tick(self, snapshot: Snapshot) -> tuple[Command, ...]:
        arrived, budget = time.perf_counter(), self._room_config.tick_budget_s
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

    def _start_log(self, folder: Path) -> None:
        room_config = self._room_config
        header = Header(
            format=FORMAT,
            game=self.game,
            began=datetime.now(UTC),
            world=room_config.world,
            seed=room_config.seed,
            players=room_config.players,
            coached=bool(room_config.voices),
            tick_budget_ms=room_config.tick_budget_s * 1000,
            advisors=tuple(
                subject_of(each, room_config.model.id_for(each.role) if room_config.model else None)
                for each in room_config.advisors
            ),
        )
        self._host.subscribe(*LogRecorder.HEARS)
        self._recorder = LogRecorder(
            self._host, folder, header, room_config.model.key if room_config.model else None
        )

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
            self.summary.note(message, self.loop)
            if self._recorder:
                self._recorder.note(message, self.loop)
            for kind, callback in self._callbacks:
                if isinstance(message, kind):
                    callback(message)
