"""The log of a game of someone's bot, from what the simulator tells of it."""

import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from actors.analysis.measures import value
from actors.recording.entries import FORMAT, Frame, Header, Pulse
from actors.recording.files import GAME_CAP, LogWriter
from actors.recording.in_play import writing
from actors.trust.worlds import simulated_world
from protocol.catalogue import Category, Race
from protocol.game import GameEnded
from protocol.message import Notice
from protocol.snapshot import Snapshot, Unit
from sc2sim.events import Began, Drawing, Seen, Steps
from sc2sim.launch import RULES_VERSION
from sc2sim.report import RunReport

LADDER_STEP_MS = 40
FLUSH_S = 0.2
DRAWING_CAP = GAME_CAP // 2  # So that a bot that draws much still has the whole game logged.


class GameLog:
    """Its methods raise `OSError`."""

    def __init__(self, folder: Path, began: Began) -> None:
        header = Header(
            format=FORMAT,
            game=began.start.game,
            began=datetime.now(UTC),
            world=simulated_world(RULES_VERSION),
            seed=began.seed,
            players=began.players,
            coached=False,
            tick_budget_ms=LADDER_STEP_MS,
            visitor=True,
        )
        self._open = ExitStack()
        self._writer = LogWriter(folder, header)
        self.path = self._writer.path
        self._open.enter_context(writing(self.path))
        self._open.callback(self._writer.close)
        self._frames = Frames(began.start.enemy_race)
        self._player = began.player
        self._flushed = 0.0
        self._drawing = self._playing = True  # Whether there is room for each.
        self._write(0, began.start)

    def add(self, seen: Seen) -> None:
        for entry in seen.entries if self._playing else ():
            if isinstance(entry, Snapshot):
                self._write(seen.loop, self._frames.of(entry))
            elif isinstance(entry, Steps):
                self._write(seen.loop, Pulse(entry.ms, {}))
            elif self._drawing or not isinstance(entry, Drawing):
                self._write(seen.loop, entry)
            self._keep_under_cap(seen.loop)
        if time.monotonic() - self._flushed >= FLUSH_S:
            self._flushed = time.monotonic()
            self._writer.flush()

    def end(self, report: RunReport) -> None:
        ours = next(side for side in report.sides if side.player == self._player)
        self._write(report.loops, report, GameEnded(ours.result, report.loops, game=report.game))

    def close(self) -> None:
        self._open.close()

    def _keep_under_cap(self, loop: int) -> None:
        if self._drawing and self._writer.size >= DRAWING_CAP:
            self._drawing = False
            self._write(loop, Drawing(), Notice("The log is half full, so its drawing stops here."))
        if self._playing and self._writer.full:
            self._playing = False
            self._write(loop, Notice(f"The log stops here, at its cap of {GAME_CAP >> 20} MB."))

    def _write(self, loop: int, *entries: Struct) -> None:
        for entry in entries:
            self._writer.write(msgspec.json.encode((loop, entry)))


class Frames:
    """Digests one game's snapshots, remembering units so as to say what died and what is left."""

    def __init__(self, enemy_race: Race) -> None:
        self._enemy_race = enemy_race
        self._own: dict[int, Unit] = {}
        self._enemy: dict[int, Unit] = {}
        self._resources = -1

    def of(self, state: Snapshot) -> Frame:
        fallen = []
        for known, units in ((self._own, state.own), (self._enemy, state.enemy)):
            known.update({unit.tag: unit for unit in units})
            dead = [known.pop(tag) for tag in state.dead if tag in known]
            fallen += [(unit.kind, unit.pos, known is self._own) for unit in dead]
        if self._enemy_race is Race.UNKNOWN and state.enemy:
            self._enemy_race = state.enemy[0].type.race
        same, self._resources = self._resources == len(state.resources), len(state.resources)
        return Frame.of(
            state,
            enemy_army=value(u for u in self._enemy.values() if u.type.category is Category.ARMY),
            enemy_race=self._enemy_race,
            fallen=fallen,
            resources=not same,
        )
