"""The tournament games from which tables may be derived."""

from pathlib import Path

from bot.replay import find_replays

TEST_EVENTS = {"olimoleague", "selection"}


def training_replays(events: Path) -> list[Path]:
    return [path for path in find_replays([events]) if TEST_EVENTS.isdisjoint(path.parts)]
