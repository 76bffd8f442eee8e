"""Writing a folder: beside its place, then rename. It is there whole, or not at all."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from actors.storage.outputs import OutputError, draft_beside, write_file


def write_folder(path: Path, files: Mapping[str, bytes]) -> None:
    """`path` must be free, or an empty folder."""
    target = path.resolve()  # A link stays a link.
    draft = draft_beside(target)
    try:
        for name, content in files.items():
            write_file(draft / name, content)
        if target.is_dir():
            target.rmdir()  # Windows renames nothing onto a folder.
        draft.rename(target)
    except (OSError, OutputError) as error:
        cause = getattr(error.__cause__ or error, "strerror", error)
        raise OutputError(f"Cannot write {path}: {cause}.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
