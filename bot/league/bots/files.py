"""Which files are a bot's, and which of those are its code."""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from bot.league.design import LeagueError
from bot.league.files import explained
from bot.league.manifest import MANIFEST
from sc2sim.bot_process import LADDER_SCRIPT

MODULES = (".py", ".pyx", ".so", ".pyd", ".dll")
SETTINGS = (".yml", ".yaml", ".toml", ".ini", ".cfg")
WRITTEN = ("data", "logs")  # The folders in which bots keep what they write.
# A folder that holds one of these is a Python environment or a league.
FOREIGN = ("pyvenv.cfg", "conda-meta", MANIFEST)


class Limit(NamedTuple):
    megabytes: int
    files: int


LARGEST_BOT = Limit(250, 20_000)
LARGEST_SHARED_FOLDER = Limit(50, 2000)


class BotFiles(NamedTuple):
    paths: list[Path]  # With folders, as a bot may count on an empty `data`.
    code: set[Path]
    whole: bool  # Whether they are all of the script's folder.


def files_of(script: Path) -> BotFiles:
    """A ladder folder is all the bot's. Any other script may lie among strangers, as on a desktop.

    Its code is then only what it names, and so are its files if the folder is too much to copy.
    """
    folder, ladder = script.parent, script.name == LADDER_SCRIPT
    with explained(folder):
        own = _walk(folder.iterdir(), LARGEST_BOT) if ladder else _named_by(script)
    if own is None:
        raise LeagueError(
            f"{folder} is too large for a league, which copies it for each game: the limit is "
            f"{LARGEST_BOT.megabytes} MB and {LARGEST_BOT.files:,} files"
        )
    code = {path for path in own if path.is_file() and is_code(path.relative_to(folder))}
    if ladder:
        return BotFiles(own, code, whole=True)
    with suppress(PermissionError):
        everything = _walk(folder.iterdir(), LARGEST_SHARED_FOLDER)
        if everything is not None and all(os.access(path, os.R_OK) for path in everything):
            return BotFiles(sorted({*own, *everything}), code, whole=True)
    return BotFiles(own, code, whole=False)


def is_code(path: PurePath) -> bool:
    """By its path from the bot's folder. Settings count, as they can change a bot's whole build."""
    return path.suffix in MODULES or (path.suffix in SETTINGS and not is_written(path))


def is_written(path: PurePath) -> bool:
    return path.parts[0] in WRITTEN or path.suffix == ".log"


def _walk(roots: Iterable[Path], limit: Limit) -> list[Path] | None:
    """None past the limit."""
    waiting, found, size = list(roots), [], 0
    while waiting:
        path = waiting.pop()
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if path.is_dir() and not _is_foreign(path):
            found.append(path)
            waiting += path.iterdir()
        elif path.is_file() and path.suffix.lower() != ".sc2replay":
            found.append(path)
            size += path.stat().st_size
        if len(found) > limit.files or size > limit.megabytes * 10**6:
            return None
    return sorted(found)


def _is_foreign(folder: Path) -> bool:
    circular = folder.parent.resolve().is_relative_to(folder.resolve())
    return circular or any((folder / name).exists() for name in FOREIGN)


def _named_by(script: Path) -> list[Path] | None:
    """With whatever beside it is imported or named in a string, by it or by those in turn."""
    beside = set(script.parent.iterdir()) - {script}
    roots, read = set[Path](), {script}
    names = set(_names_in(script))
    while (paths := _walk(roots, LARGEST_BOT)) is not None:
        for path in paths:
            if path.suffix == ".py" and path not in read:
                read.add(path)
                names.update(_names_in(path))
        if (named := {path for path in beside if _called(path) & names}) == roots:
            return sorted([script, *paths])
        roots = named
    return None


def _called(path: Path) -> set[str]:
    return {path.name, path.name.partition(".")[0] if path.suffix in MODULES else path.name}


def _names_in(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):  # It will say so itself, if it is ever imported.
        return
    for node in ast.walk(tree):
        match node:
            case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
                yield name.partition(".")[0]
            case ast.Constant(value=str(text)):
                yield from re.split(r"[/\\]", text)
