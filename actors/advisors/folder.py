"""The advisors' folder: loaded as the whole set, and followed through a game."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from actors.advisors.schema import AdvisorFile, Archetypes, read_advisor
from actors.config.folder import yaml_files
from actors.config.misnamed import entries, is_yaml, misnamed_in_set
from actors.config.secrets import mask_secrets
from actors.config.yaml_file import ConfigError, content_of
from actors.directives.language import BUILT_IN, Language


class Version(NamedTuple):
    content: bytes  # Compared in place of the file's time, which two quick saves can share.
    advisor: AdvisorFile


class AdvisorFolder(NamedTuple):
    """Each file's last good version, and what is wrong with the folder now."""

    folder: Path
    versions: Mapping[Path, Version]
    archetypes: Archetypes | None = None
    language: Language = BUILT_IN
    complaints: tuple[str, ...] = ()

    @property
    def advisors(self) -> tuple[AdvisorFile, ...]:
        """In order of name, so that renaming a file changes nothing."""
        found = (version.advisor for version in self.versions.values())
        return tuple(sorted(found, key=lambda advisor: advisor.name))


def load_advisor_folder(
    folder: Path, archetypes: Archetypes | None = None, language: Language = BUILT_IN
) -> AdvisorFolder:
    inner, stems = folder / "advisors", {path.stem.lower() for path in _yaml_in(folder)}
    if inner.is_dir() and stems <= {"models", "plugins"}:
        raise ConfigError(f"{folder} holds no advisor files. Did you mean {inner}?")
    versions: dict[Path, Version] = {}
    loaded = AdvisorFolder(folder, versions, archetypes, language)
    for path in yaml_files(folder):
        versions[path] = _latest(path, versions, loaded)
    return loaded


def reread(advisor_folder: AdvisorFolder) -> AdvisorFolder:
    """One broken or misnamed file holds back no other."""
    try:
        paths = _yaml_in(advisor_folder.folder)
        complaints = [f"{mask_secrets(each)}." for each in misnamed_in_set(advisor_folder.folder)]
    except ConfigError as error:
        return advisor_folder._replace(complaints=(_with_fallback(error),))
    versions = {path: each for path, each in advisor_folder.versions.items() if path in paths}
    for path in paths:
        try:
            versions[path] = _latest(path, versions, advisor_folder)
        except ConfigError as error:
            complaints.append(_with_fallback(error))
    return advisor_folder._replace(versions=versions, complaints=tuple(complaints))


def _yaml_in(folder: Path) -> list[Path]:
    return list(filter(is_yaml, entries(folder)))


def _with_fallback(error: ConfigError) -> str:
    return f"{str(error).rstrip('.')}. The last good version stays."


def _latest(path: Path, versions: Mapping[Path, Version], folder: AdvisorFolder) -> Version:
    content = content_of(path)
    if path in versions and versions[path].content == content:
        return versions[path]
    advisor = read_advisor(path, folder.archetypes, folder.language)
    for other, version in versions.items():
        if other != path and version.advisor.name == advisor.name:
            raise ConfigError(f"{path}: name: '{advisor.name}' is already used by {other.name}")
    return Version(content, advisor)
