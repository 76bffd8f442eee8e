"""Replays reduced to what training and scoring need, with the playbook's labels."""

from typing import NamedTuple
from zlib import crc32

from actors.opponent.observed_build import PHASE_LOOPS, Clue, PhaseWindow
from actors.opponent.playbook import Playbook, windows_reached
from bot.reading.clues import as_played, clues_of
from bot.reading.position import Positions, positions
from bot.replay import Player, Replay
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.game import Result
from protocol.pace import Pace

# The three phases, and the six minutes after them, which show what a late game turns into.
WINDOWS = tuple(PhaseWindow.ending(number * PHASE_LOOPS) for number in (1, 2, 3, 4))
FINGERPRINT_LOOPS = loops(120)


class TrainingBuild(NamedTuple):
    """One player's side of one game, on the 12-worker clock."""

    seed: int
    race: Race
    against: Race
    loops: int
    clues: list[Clue]
    labels: dict[PhaseWindow, str | None]  # For each window that the game reached.

    def until(self, loop: int) -> list[Clue]:
        return [clue for clue in self.clues if clue.loop <= loop]


class TrainingGame(NamedTuple):
    fingerprint: int
    builds: tuple[TrainingBuild, ...]
    positions: Positions
    won: bool | None  # By the first player.
    event: str = ""


def game_of(playbook: Playbook, replay: Replay) -> TrainingGame:
    first, second = replay.players
    # Nothing that differs between the players' copies, such as the time or who left first.
    lives = (life for player in replay.players for life in player.lives)
    start = [(life.appeared, *life.pos) for life in lives if life.appeared < FINGERPRINT_LOOPS]
    fingerprint = crc32(repr(start).encode())
    builds = tuple(_build(replay, p, playbook, fingerprint + p.id) for p in replay.players)
    won = {Result.VICTORY: True, Result.DEFEAT: False}.get(first.result)
    return TrainingGame(fingerprint, builds, positions(first, second), won)


def _build(replay: Replay, player: Player, playbook: Playbook, seed: int) -> TrainingBuild:
    clues, pace = clues_of(replay, player), Pace(player.starting_workers)
    played, length = as_played(player, clues).paced(pace), pace.usual(player.samples[-1].loop)
    reached = windows_reached(length)[: len(WINDOWS)]
    labels = {window: playbook.label(played, window, length) for window in reached}
    return TrainingBuild(
        seed=seed,
        race=player.race,
        against=replay.opponent(player.id).race,
        loops=length,
        clues=[Clue(pace.usual(clue.loop), clue.kind, clue.tag) for clue in clues],
        labels={
            window: label.archetype.name if label else None for window, label in labels.items()
        },
    )
