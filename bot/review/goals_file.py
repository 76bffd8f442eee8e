"""What reviews remember between runs: who "I" am, and the goal that each game ended with."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal, Self

from msgspec import DecodeError, Meta, Struct, json

from actors.storage.locks import locked
from actors.storage.outputs import write_file
from bot.review.report import PracticeGoal
from protocol.errors import WarroomError

FILE = "reviews.json"
LOCK = ".reviews.lock"
LOCK_WAIT_S = 30
SAME_GAME = timedelta(minutes=1)  # Each player's replay of it is saved at a moment of its own.


class GoalSet(Struct, frozen=True):
    played: Annotated[datetime, Meta(tz=True)]
    goal: PracticeGoal


class GoalsFile(Struct, forbid_unknown_fields=True):
    format: Literal[1, 2] = 2  # 2 has more kinds of goal.
    me: list[str] = []  # Accounts; or names, for games that were played without one.
    goals: dict[str, list[GoalSet]] = {}  # By account or name, in the order of their reviews.

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / FILE
        try:
            return json.decode(path.read_text("utf-8-sig"), type=cls)
        except FileNotFoundError:
            return cls()
        except OSError as error:
            raise WarroomError(f"Cannot read {path}: {error.strerror}") from error
        except (DecodeError, UnicodeError) as error:
            if "`$.format`" in str(error):
                raise WarroomError(f"{path} was written by a newer Warroom. Upgrade.") from error
            raise WarroomError(f"Cannot use {path} ({error}). Mend it or delete it.") from error

    @classmethod
    @contextmanager
    def edited(cls, folder: Path) -> Iterator[Self]:
        """Read, change and save it in one turn, since other reviews may share the folder."""
        busy = f"Another review has held {folder / FILE} for {LOCK_WAIT_S} s. Stop it, and retry."
        with locked(folder / LOCK, busy=busy, wait_s=LOCK_WAIT_S):
            memory = cls.read(folder)
            before = json.encode(memory)
            yield memory
            if json.encode(memory) != before:
                memory.format = 2
                write_file(folder / FILE, json.encode(memory))


class GoalHistory:
    """The goals on file and those set since. Only the new ones are saved, and all at once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsaved = defaultdict[str, dict[datetime, GoalSet]](dict)
        self._in_order = defaultdict[str, list[GoalSet]](list)
        for player, history in GoalsFile.read(folder).goals.items():
            self._in_order[player] = sorted(history, key=_played)

    def before(self, player: str, played: datetime) -> PracticeGoal | None:
        """The goal that the player had going into this game."""
        history = self._in_order[player]
        place = bisect_left(history, played - SAME_GAME, key=_played)
        return history[place - 1].goal if place else None

    def add(self, player: str, new: GoalSet) -> None:
        """In place of any that an earlier review of the game set."""
        new = json.decode(json.encode(new), type=GoalSet)  # Just as a later run will read it.
        history = self._in_order[player]
        place = bisect_left(history, new.played, key=_played)
        old = [each for each in history[place : place + 1] if each.played == new.played]
        if old != [new]:
            history[place : place + len(old)] = [new]
            self._unsaved[player][new.played] = new

    def save(self) -> None:
        if self._unsaved:
            with GoalsFile.edited(self._folder) as file:
                for player, new in self._unsaved.items():
                    old = {each.played: each for each in file.goals.get(player, ())}
                    file.goals[player] = list((old | new).values())


def _played(goal: GoalSet) -> datetime:
    return goal.played
