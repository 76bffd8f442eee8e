"""The zip that AI Arena takes: the bot, its configs, and what the ladder's image lacks."""

from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from actors.storage.outputs import FileKind, check_output, replacing
from bot.game.options import Match
from bot.ladder.contents import upload_contents
from bot.ladder.wheels import fetch_wheels, requirements
from protocol.errors import WarroomError

LARGEST_UPLOAD = 50_000_000
TOP_LEVEL = {"run.py", "actors", "bot", "configs", "protocol", "sc2sim", "vendor"}
RUN = '''"""What the ladder starts."""

import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).parent / "vendor"))

from bot.ladder.ladder_bot import main

main(race="{race}")
'''


def _is_upload(path: Path) -> bool:
    """One with anything added, such as the ladder's `data`, cannot be made again."""
    try:
        with ZipFile(path) as archive:
            names = archive.namelist()
    except (BadZipFile, NotImplementedError, ValueError):
        return False
    tops = {name.partition("/")[0] for name in names}
    return {"run.py", "actors/wiring.py"} <= set(names) and tops <= TOP_LEVEL


UPLOAD = FileKind("a Warroom upload", _is_upload)


def build_upload(
    file: Path,
    config: Path | None = None,
    tell: Callable[[str], None] = lambda _: None,
    *,
    race: str = Match.race,
) -> dict[str, Path]:
    """Returns the files that it packed from this machine, by their paths in the upload."""
    check_output(file, UPLOAD)
    contents = upload_contents(config, race)
    files = {"run.py": RUN.format(race=race).encode()}
    files |= {name: path.read_bytes() for name, path in contents.items()}
    tell(f"Fetching Linux wheels over the network, with pip: {', '.join(requirements())}.")
    files |= {f"vendor/{name}": content for name, content in fetch_wheels().items()}
    with replacing(file) as draft:
        with ZipFile(draft, "w") as archive:
            for name, content in sorted(files.items()):
                entry = ZipInfo(name)
                entry.external_attr = 0o100644 << 16  # A file that the ladder's user may read.
                archive.writestr(entry, content, ZIP_DEFLATED)
        if (size := draft.stat().st_size) > LARGEST_UPLOAD:
            raise WarroomError(f"The upload comes to {size / 1e6:.0f} MB; the ladder takes 50")
    return contents
