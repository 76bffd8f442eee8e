"""Writes what is said in a room to its game's log. A log that fails never stops the game."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from actors.recording.entries import Frame, Header, Pulse, Trust
from actors.recording.files import GAME_CAP, LogWriter
from actors.recording.in_play import writing
from actors.runtime import Host
from actors.trust.overview import row_of
from protocol.advice import Ruling
from protocol.cases import StrategyChosen
from protocol.coaching import CoachCommand, Declined, Judged, JudgeRequest, Resolution, VoiceChosen
from protocol.commentary import Remark
from protocol.consultation import Answered, Question
from protocol.game import GameEnded, GameStarted
from protocol.llm import Completion, Prompt, Spent
from protocol.message import ActorFailed, Message, Notice
from protocol.moments import Moment
from protocol.playbook import OpponentRead
from protocol.tick import Situation
from protocol.trust import Evidence, Standing, Standings, Subject

FRAME_LOOPS = 22
FLUSH_S = 0.2
SHORTEST_KEY = 8  # Anything shorter is a placeholder, and would match ordinary words.
VERBATIM = (
    *(GameStarted, Moment, OpponentRead, StrategyChosen, Remark, GameEnded, Notice, ActorFailed),
    *(Question, Answered, Ruling, Evidence, Prompt, Completion, Spent),
    *(VoiceChosen, CoachCommand, Declined, JudgeRequest, Judged, Resolution),
)


class LogRecorder:
    """Kept on the driver's thread. It only collects during a tick, and writes between ticks."""

    HEARS = (Situation, Standings, *VERBATIM)

    def __init__(self, host: Host, folder: Path, header: Header, key: str | None = None) -> None:
        self.path: Path | None = None
        self._host = host
        self._key = msgspec.json.encode(key)[1:-1] if key and len(key) >= SHORTEST_KEY else None
        self._heard: list[tuple[int, Message]] = []
        self._standings: dict[Subject, Standing] = {}
        self._framed = -FRAME_LOOPS
        self._resources = -1
        self._ticks = 0
        self._flushed = 0.0
        self._writer: LogWriter | None = None
        self._in_play = ExitStack()
        try:
            self._writer = LogWriter(folder, header)
            self.path = self._writer.path
            self._in_play.enter_context(writing(self.path))
        except OSError as error:
            host.send(Notice(f"This game has no log: cannot write to {folder} ({error.strerror})."))

    def note(self, message: Message, loop: int) -> None:
        if self._writer and isinstance(message, self.HEARS):
            self._heard.append((loop, message))

    def write(self, tick_ms: Sequence[float]) -> None:
        if (writer := self._writer) is None:
            return
        heard, self._heard = self._heard, []
        try:
            for loop, message in heard:
                for entry in self._entries(message, tick_ms):
                    line = msgspec.json.encode((loop, entry))
                    writer.write(line.replace(self._key, b"[key]") if self._key else line)
                if writer.full:
                    self._give_up(f"it has reached its cap of {GAME_CAP >> 20} MB")
                    return
            if time.monotonic() - self._flushed >= FLUSH_S:
                self._flushed = time.monotonic()
                writer.flush()
        except OSError as error:
            self._give_up(str(error.strerror))

    def close(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            with self._in_play, suppress(OSError):
                writer.close()

    def _give_up(self, cause: str) -> None:
        self.close()
        self._host.send(Notice(f"The game's log stops here: {cause}."))

    def _entries(self, message: Message, tick_ms: Sequence[float]) -> Sequence[Struct]:
        if isinstance(message, Standings):
            changed = [s for s in message.standings if s != self._standings.get(s.subject)]
            self._standings = {each.subject: each for each in message.standings}
            return [Trust(each.subject, row_of(each)) for each in changed]
        if not isinstance(message, Situation):
            return [message]
        if message.loop < self._framed + FRAME_LOOPS:
            return []
        ticks, self._ticks = tick_ms[self._ticks :], len(tick_ms)
        return [self._frame(message), Pulse([round(ms, 1) for ms in ticks], self._host.vitals())]

    def _frame(self, now: Situation) -> Frame:
        state, intel = now.snapshot, now.intel
        since, self._framed = self._framed, now.loop
        same_resources, self._resources = (
            self._resources == len(state.resources),
            len(state.resources),
        )
        return Frame.of(
            state,
            enemy_army=intel.army_value,
            enemy_race=intel.enemy_race,
            fallen=[(e.kind, e.pos, e.ours) for e in intel.casualties if e.loop > since],
            resources=not same_resources,
            plan=now.plan.name,
            stance=now.plan.stance,
        )
