"""What a game's log says of the questions that were put to its advisors."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from actors.recording.entries import Header
from actors.recording.files import SUFFIX, LogError, LogReader, check_log
from protocol.catalogue import Race
from protocol.consultation import Question
from protocol.features import Features
from protocol.moments import Moment


class _Entry(Struct):
    type: str


class _Start(Struct):
    race: Literal["Protoss", "Terran", "Zerg"]


@dataclass
class LoggedGame:
    roles: set[str] | None  # Those that had an advisor as it began. An older log does not say.
    race: Race = Race.UNKNOWN
    # A moment that one advisor passes on is put to the next, and counts once.
    questions: dict[tuple[str, Moment], Features] = field(default_factory=dict)
    moments: Counter[str] = field(default_factory=Counter)
    has_end: bool = False

    def asked_of(self, role: str) -> list[Features]:
        return [features for (asked, _), features in self.questions.items() if asked == role]


def read_logged_game(path: Path) -> LoggedGame:
    """The log of a game that crashed, or is still going, is read as far as it goes."""
    if path.suffix.lower() == ".sc2replay":
        raise LogError(f"{path} is a replay, which holds no questions. Give a game log ({SUFFIX})")
    try:
        header = check_log(path)
        roles = {each.role for each in msgspec.convert(header, Header).advisors}
        game = LoggedGame(roles if "advisors" in header else None)
        lines = _lines(path)
        next(lines, None)
        for line in lines:
            _note(game, line)
    except (msgspec.DecodeError, ValueError) as error:
        raise LogError(f"{path} is damaged, and cannot be read as a game log") from error
    return game


def _lines(path: Path) -> Iterator[bytes]:
    rest = b""
    with closing(LogReader(path)) as reader:
        for chunk in reader.chunks():
            *whole, rest = (rest + chunk).split(b"\n")
            yield from whole
        if rest and reader.finished:
            raise ValueError("it breaks off within a line")


def _note(game: LoggedGame, line: bytes) -> None:
    match _entry(line, _Entry).type:
        case "GameStarted":
            game.race = Race(_entry(line, _Start).race)
        case "Moment":
            game.moments[_entry(line, Moment).kind] += 1
        case "Question" if game.race is Race.UNKNOWN:
            raise ValueError("a question comes before the game's start")
        case "Question":
            question = _entry(line, Question)
            features = replace(question.features, race=game.race.lower())  # Older ones lack it.
            game.questions.setdefault((question.subject.role, question.moment), features)
        case "GameEnded":
            game.has_end = True


def _entry(line: bytes, shape: Any) -> Any:
    return msgspec.json.decode(line, type=tuple[int, shape])[1]
