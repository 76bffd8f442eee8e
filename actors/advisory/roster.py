"""The advisors' folder: loaded as the whole set, and followed through a game."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from actors.config.advisors import AdvisorFile, Archetypes, read_advisor
from actors.config.folder import yaml_files
from actors.config.yaml_file import LARGEST_FILE, ConfigError


class Version(NamedTuple):
    content: bytes  # Compared in place of the file's time, which two quick saves can share.
    advisor: AdvisorFile


class Roster(NamedTuple):
    """Each file's last good version, and what is wrong with the folder now."""

    folder: Path
    versions: Mapping[Path, Version]
    archetypes: Archetypes | None = None
    complaints: tuple[str, ...] = ()

    @property
    def advisors(self) -> tuple[AdvisorFile, ...]:
        """In order of name, so that renaming a file changes nothing."""
        found = (version.advisor for version in self.versions.values())
        return tuple(sorted(found, key=lambda advisor: advisor.name))


def load_roster(folder: Path, archetypes: Archetypes | None = None) -> Roster:
    paths, inner = yaml_files(folder), folder / "advisors"
    if inner.is_dir() and all(path.stem.lower() in ("models", "plugins") for path in paths):
        raise ConfigError(f"{folder} holds no advisor files. Did you mean {inner}?")
    versions: dict[Path, Version] = {}
    for path in paths:
        versions[path] = _latest(path, versions, archetypes)
    return Roster(folder, versions, archetypes)


def reread(roster: Roster) -> Roster:
    """One broken file holds back no other."""
    try:
        paths = yaml_files(roster.folder)
    except ConfigError as error:
        return roster._replace(complaints=(str(error),))
    versions = {path: each for path, each in roster.versions.items() if path in paths}
    complaints = []
    for path in paths:
        try:
            versions[path] = _latest(path, versions, roster.archetypes)
        except ConfigError as error:
            complaints.append(str(error))
    return roster._replace(versions=versions, complaints=tuple(complaints))


def _latest(path: Path, versions: Mapping[Path, Version], archetypes: Archetypes | None) -> Version:
    content = _content(path)
    if path in versions and versions[path].content == content:
        return versions[path]
    advisor = read_advisor(path, archetypes)
    for other, version in versions.items():
        if other != path and version.advisor.name == advisor.name:
            raise ConfigError(f"{path}: name: '{advisor.name}' is already used by {other.name}")
    return Version(content, advisor)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}") from error
