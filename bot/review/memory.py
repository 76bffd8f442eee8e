"""What reviews remember between runs: who "I" am, and the goal that each game ended with."""

import os
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from bot.review.goals import score
from bot.review.report import Goal, Review
from protocol.errors import WarroomError

FILE = "reviews.json"


class GoalSet(Struct, frozen=True):
    played: datetime
    goal: Goal


class Memory(Struct, forbid_unknown_fields=True):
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

    def write(self, folder: Path) -> None:
        draft = folder / f"{FILE}.{os.getpid()}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(json.encode(self))
            draft.replace(folder / FILE)
        except OSError as error:
            raise WarroomError(f"Cannot write {folder / FILE}: {error.strerror}") from error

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
