"""A build to copy, from a text file or from a player of a replay."""

import json
from pathlib import Path

from bot.builds.names import Meaning
from bot.builds.played import build_order, orders_of
from bot.builds.steps import StepList
from bot.builds.text import Parsed, parse_build
from bot.replay import Player
from bot.replay.files import SUFFIX
from protocol.builds import Build
from protocol.errors import WarroomError
from protocol.facts import Side

LARGEST_TEXT = 200_000  # In bytes.


def is_replay(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_build(path: Path) -> Parsed:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_TEXT + 1)
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise WarroomError(f"It cannot be read: {cause}.") from error
    if len(content) > LARGEST_TEXT:
        raise WarroomError(f"It is larger than the limit of {LARGEST_TEXT // 1000} KB.")
    text = content.decode(json.detect_encoding(content), errors="replace")
    if "\0" in text:
        raise WarroomError("It is neither text nor a .SC2Replay. Save a spreadsheet as CSV.")
    return parse_build(text)


def build_of(player: Player) -> Build:
    """Their build order, as a review shows it."""
    steps = StepList()
    for row in build_order(orders_of(player), Side.US):
        steps.add(Meaning(row.name, (row.kind,)), row.count, supply=row.supply, loop=row.loop)
    if not steps:
        raise WarroomError(f"{player.name} built nothing in it.")
    return Build(
        race=player.race,
        steps=steps.finished(),
        starting_workers=player.starting_workers,
        author=player.name,
    )
