"""What reviews remember between runs: who "I" am, and the goal that each game ended with."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from actors.storage.locks import locked
from actors.storage.outputs import write_file
from bot.review.goals import score
from bot.review.report import PracticeGoal, Review
from protocol.errors import WarroomError

FILE = "reviews.json"
LOCK = ".reviews.lock"
LOCK_WAIT_S = 30


class GoalSet(Struct, frozen=True):
    played: datetime
    goal: PracticeGoal


class GoalsFile(Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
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
            if (after := json.encode(memory)) != before:
                write_file(folder / FILE, after)

    def follow_up(self, review: Review) -> Review:
        """Scores this player's last goal, and keeps the new one.

        A game that is reviewed again is scored as it was the first time.
        """
        history = self.goals.setdefault(review.account or review.name, [])
        times = [each.played for each in history]
        place = times.index(review.played) if review.played in times else len(history)
        before = history[:place]
        if review.goal:
            history[place : place + 1] = [GoalSet(review.played, review.goal)]
        if not before:
            return review
        older = (each for each in before if each.played < review.played)
        last = max(older, key=lambda each: each.played, default=before[-1])
        return replace(review, previous_goal=score(last.goal, review))
