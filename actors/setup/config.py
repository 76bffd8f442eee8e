"""The part of a room's config that every kind of actor may read."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class BaseConfig:
    """Each kind of actor adds its own fields in a subclass, and `RoomConfig` joins them."""

    folder: Path | None = None  # The user's `--config`, for `actors.config.folder.locate`.
    seed: int = 0
    world: str = "test"  # What is learned in one world sets no trust in another.
    opponent: str = ""  # The name under which this game is filed.
