"""From the bytes of a .SC2Replay to a `Replay`, or the reason why not."""

import html
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from pathlib import Path
from runpy import run_path
from typing import Any

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from bot.replay.archive import Archive
from bot.replay.histories import PlayerHistories
from bot.replay.record import Player, Replay
from protocol.catalogue import UNITS, Category
from protocol.clock import loops
from protocol.errors import WarroomError
from protocol.game import Result

TRACKER_LIMIT = 32 * 2**20  # A 40-minute game takes under 1 MB.
DETAILS_LIMIT = 2**15
LONGEST_GAME = loops(7 * 3600)  # The game itself calls a tie before this.
FIRST_LOTV_VERSION = 3
# How the hash of Legacy of the Void's data mod begins. Newer clients still play the older games.
LOTV_MOD = bytes.fromhex("d92dfc48")
RESULTS = {1: Result.VICTORY, 2: Result.DEFEAT, 3: Result.TIE}
COMPUTER = 3
WINDOWS_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
UNREADABLE = "It is not a readable replay: the file is damaged, cut short, or something else."


class Entrant(Struct, frozen=True, array_like=True):
    """A `Player`, without what happened in the game."""

    id: int
    name: str
    account: str | None
    result: Result


class Listing(Struct, frozen=True, array_like=True):
    """What can be told of a game at a hundredth of the cost of decoding it."""

    played: datetime  # When it was saved, by the clock of whoever saved it.
    loops: int
    map_hash: str  # Unlike the map's name, it is the same in every language. API games have none.
    players: tuple[Entrant, ...]


class Rating(Struct, rename={"number": "PlayerID", "apm": "APM", "mmr": "MMR"}):
    number: int
    apm: float | None = None
    mmr: int = 0


class Metadata(Struct, rename="pascal"):
    players: list[Rating]


def decode(content: bytes) -> Replay:
    with _refusing_damage():
        return _decode(Archive(content))


def listing(content: bytes) -> Listing:
    with _refusing_damage():
        header, details = _front_matter(Archive(content))
        return Listing(
            _played(details),
            header["m_elapsedGameLoops"],
            (details["m_cacheHandles"] or [b""])[-1][8:].hex(),
            tuple(_entrant(*each) for each in enumerate(details["m_playerList"], 1)),
        )


@cache
def s2protocol() -> dict[str, Any]:
    """Blizzard's newest schema, which reads every build. Its package needs `imp`, so by path."""
    return run_path(str(max(Path(str(files("s2protocol")), "versions").glob("protocol*.py"))))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except WarroomError:
        raise
    except Exception as error:  # Damage shows as almost any error, from three libraries.
        raise WarroomError(UNREADABLE) from error


def _details(archive: Archive) -> Any:
    return s2protocol()["decode_replay_details"](
        archive.member("replay.details", limit=DETAILS_LIMIT)
        or archive.member("replay.details.backup", limit=DETAILS_LIMIT)
    )


def _front_matter(archive: Archive) -> tuple[Any, Any]:
    """The header and the details, if they are those of a game that can be read."""
    header = s2protocol()["decode_replay_header"](archive.preamble[:DETAILS_LIMIT])
    details = _details(archive)
    version, slots = header["m_version"], details["m_playerList"]
    mods = [handle[8:12] for handle in details["m_cacheHandles"] or ()]  # API games list none.
    if len(slots) != 2:
        raise WarroomError(f"It is not a 1v1: it has {len(slots)} players.")
    if version["m_major"] < FIRST_LOTV_VERSION or (mods and LOTV_MOD not in mods):
        raise WarroomError("It is not a Legacy of the Void game.")
    return header, details


def _decode(archive: Archive) -> Replay:
    header, details = _front_matter(archive)
    stream = archive.member("replay.tracker.events", limit=TRACKER_LIMIT)
    if not stream:
        raise WarroomError("It holds no tracker events, so it does not tell what was built.")
    release = "{m_major}.{m_minor}.{m_revision}".format_map(header["m_version"])
    histories = PlayerHistories(stream, release)
    if len(histories.samples) != 2:
        raise WarroomError("It is not a 1v1: it does not hold two players' statistics.")
    if max(max(samples) for samples in histories.samples.values()) > LONGEST_GAME:
        raise WarroomError(UNREADABLE)
    ratings = _ratings(archive)
    first, second = (
        _player(number, slot, histories, ratings.get(number, Rating(number)))
        for number, slot in zip(sorted(histories.samples), details["m_playerList"], strict=True)
    )
    if first.result is second.result is not Result.TIE:
        first, second = (replace(each, result=Result.UNKNOWN) for each in (first, second))
    return Replay(
        map=_text(details["m_title"]),
        version=release,
        played=_played(details),
        loops=header["m_elapsedGameLoops"],
        players=(first, second),
        deposits=tuple(histories.deposits.values()),
    )


def _ratings(archive: Archive) -> dict[int, Rating]:
    """Older replays have none, and damage here is no reason to refuse the game."""
    try:
        metadata = archive.member("replay.gamemetadata.json", limit=DETAILS_LIMIT)
        return {each.number: each for each in json.decode(metadata, type=Metadata).players}
    except (ValueError, KeyError, OSError, zlib.error):
        return {}


def _player(
    number: int, slot: dict[str, Any], histories: PlayerHistories, rating: Rating
) -> Player:
    lives = tuple(life for life in histories.lives.values() if life.owner == number)
    first = {UNITS[life.kind].category: UNITS[life.kind] for life in lives if life.appeared == 0}
    if not {Category.WORKER, Category.TOWNHALL} <= first.keys():
        raise WarroomError("It is not a 1v1 melee game: a player starts without a base.")
    return Player(
        **asdict(_entrant(number, slot)),
        race=first[Category.WORKER].race,  # The race's name is in the client's language.
        samples=tuple(sample for _, sample in sorted(histories.samples[number].items())),
        lives=lives,
        upgrades=tuple(histories.upgrades[number]),
        computer=slot["m_control"] == COMPUTER,
        apm=None if rating.apm is None else round(rating.apm),
        mmr=rating.mmr if rating.mmr > 0 else None,  # The unranked are given a negative one.
    )


def _entrant(number: int, slot: dict[str, Any]) -> Entrant:
    name = _text(slot["m_name"].rpartition(b"<sp/>")[2]) or f"Player {number}"
    return Entrant(number, name, _account(slot), RESULTS.get(slot["m_result"], Result.UNKNOWN))


def _played(details: dict[str, Any]) -> datetime:
    return WINDOWS_EPOCH + timedelta(seconds=details["m_timeUTC"] // 10**7)


def _account(slot: dict[str, Any]) -> str | None:
    toon = slot["m_toon"]
    return "{m_region}-S2-{m_realm}-{m_id}".format_map(toon) if toon["m_id"] else None


def _text(raw: bytes) -> str:
    """Without the control characters that would let a name write to a terminal or a prompt."""
    text = " ".join(html.unescape(raw.decode(errors="replace")).split())
    return "".join(filter(str.isprintable, text))
