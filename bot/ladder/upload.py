"""The zip that AI Arena takes: the bot, its configs, and what the ladder's image lacks."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import actors
import protocol
from actors.config.folder import PACKAGED, locate
from bot.game.options import Match
from bot.game.staffing import staff_for
from protocol.errors import WarroomError
from sc2sim import launch

LARGEST_UPLOAD = 50_000_000
VENDORED = ("msgspec", "onnxruntime", "platformdirs", "pykka", "ruamel.yaml")
PLATFORMS = ("manylinux_2_28_x86_64", "manylinux_2_27_x86_64", "manylinux2014_x86_64")
PYTHON = "3.12"
# With no client, no SDK and no entries, nothing in an upload can call a model.
MODEL_PARTS = ("actors/llm/client.py", "configs/models.yaml")
RUN = '''"""What the ladder starts."""

import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).parent / "vendor"))

from bot.ladder.entrant import main

main()
'''
CLUTTER = shutil.ignore_patterns("__pycache__", ".*")


def build_upload(file: Path, config: Path | None = None) -> int:
    """Returns its size. A file that is there already is replaced only by a whole upload."""
    staff_for(Match(), config=config)  # A mistake should show here, and not on the ladder.
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".warroom-") as scratch:
            root = Path(scratch, "upload")
            lay_out(root, config)
            vendor(root / "vendor")
            archive = Path(shutil.make_archive(str(root), "zip", root))
            if (size := archive.stat().st_size) > LARGEST_UPLOAD:
                raise WarroomError(f"The upload comes to {size / 1e6:.0f} MB; the ladder takes 50")
            archive.replace(file)
    except OSError as error:
        raise WarroomError(f"Cannot write {file}: {error.strerror}") from error
    return size


def lay_out(root: Path, config: Path | None = None) -> None:
    bot = Path(__file__).parent.parent
    for package in (actors, protocol):
        shutil.copytree(package.__path__[0], root / package.__name__, ignore=CLUTTER)
    for name in ("game", "ladder"):
        shutil.copytree(bot / name, root / "bot" / name, ignore=CLUTTER)
    (root / "sc2sim").mkdir()
    shutil.copy(launch.__file__, root / "sc2sim")
    for unwanted in ("configs", "testing"):
        shutil.rmtree(root / "actors" / unwanted, ignore_errors=True)
    (root / "configs").mkdir()
    for packaged in PACKAGED.iterdir():
        source, target = locate(packaged.name, config), root / "configs" / packaged.name
        if source.is_dir():
            shutil.copytree(source, target, ignore=CLUTTER)
        else:
            shutil.copy(source, target)
    for plugin in config.glob("*.py") if config else ():
        shutil.copy(plugin, root / "configs")
    for part in MODEL_PARTS:
        (root / part).unlink()
    (root / "run.py").write_text(RUN, encoding="utf-8")


def vendor(folder: Path) -> None:
    """Linux wheels of the versions that are installed here, whatever this machine is."""
    command = [
        *(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"),
        *("--only-binary=:all:", f"--python-version={PYTHON}", f"--target={folder}"),
        *(f"--platform={platform}" for platform in PLATFORMS),
        *(f"{name}=={version(name)}" for name in VENDORED),
    ]
    pip = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if pip.returncode:
        cause = pip.stderr.strip().rpartition("\n")[2].removeprefix("ERROR: ")
        raise WarroomError(f"pip could not fetch the ladder's Linux wheels: {cause}")
