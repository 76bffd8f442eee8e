"""Which files hold the same game: copies, and the replays that each of its players saved."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import msgpack

from bot.replay import Replay
from bot.replay.decode import Listing
from bot.review.identity import key
from protocol.clock import loops
from protocol.game import Result

SHORTEST_GAME = loops(60)  # Any shorter, and somebody left at once.
CLOCKS_DIFFER_BY = timedelta(hours=15)  # One may be set to the wrong time zone.
LAST_SAMPLES = 2  # They are taken as each player leaves.

Course = tuple[int, ...]  # A checksum of both players' statistics at each sample.


class SavedGame(NamedTuple):
    path: Path
    digest: str
    listing: Listing

    @property
    def has_result(self) -> bool:
        return any(player.result is not Result.UNKNOWN for player in self.listing.players)


def course_of(replay: Replay) -> Course:
    samples = zip(*(player.samples for player in replay.players), strict=False)
    return tuple(zlib.crc32(msgpack.encode(both)) for both in samples)


def by_game(
    files: Iterable[SavedGame], course: Callable[[SavedGame], Course]
) -> list[list[SavedGame]]:
    """Each game's files. `course` is dear, and is asked only about meetings close in time."""
    meetings = defaultdict[tuple[str, ...], list[list[SavedGame]]](list)
    known = cache(course)
    for file in files:
        games = meetings[(file.listing.map_hash, *map(key, file.listing.players))]
        if same := next((game for game in games if _is_same(game[0], file, known)), None):
            same.append(file)
        else:
            games.append([file])
    return [game for games in meetings.values() for game in games]


def _is_same(one: SavedGame, other: SavedGame, course: Callable[[SavedGame], Course]) -> bool:
    if one.digest == other.digest:
        return True
    if abs(one.listing.played - other.listing.played) > CLOCKS_DIFFER_BY:
        return False
    shorter, longer = sorted((one, other), key=lambda file: file.listing.loops)
    if shorter.listing.loops < SHORTEST_GAME:
        return False
    part, whole = course(shorter), course(longer)
    # The statistics stop when the game is over. Only an observer can leave before that.
    ends_alike = abs(len(whole) - len(part)) <= LAST_SAMPLES or not shorter.has_result
    shared = part[:-LAST_SAMPLES]
    return bool(shared) and ends_alike and whole[: len(shared)] == shared
