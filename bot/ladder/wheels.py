"""The packages that the ladder's image lacks, fetched for its system whatever this one is."""

import io
import runpy
import sys
from contextlib import redirect_stderr
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.workers.pool import WorkerDiedError, WorkerPool
from protocol.errors import WarroomError

VENDORED = ("filelock", "msgspec", "onnxruntime", "platformdirs", "pykka", "ruamel.yaml")
PLATFORMS = ("manylinux_2_28_x86_64", "manylinux_2_27_x86_64", "manylinux2014_x86_64")
PYTHON = "3.12"
FAILURE = "pip could not fetch the ladder's Linux wheels"


def requirements() -> list[str]:
    """The versions that are installed here."""
    return [f"{name}=={version(name)}" for name in VENDORED]


def fetch_wheels() -> dict[str, bytes]:
    """Their files, by path. pip runs in a worker, so that it cannot outlive the command."""
    with WorkerPool(1) as pool:
        (files,) = pool.map(_install, [requirements()])
    if isinstance(files, WorkerDiedError):
        raise WarroomError(f"{FAILURE}: {files}")
    return files


def _install(packages: list[str]) -> dict[str, bytes]:
    with TemporaryDirectory() as folder, redirect_stderr(io.StringIO()) as said:
        sys.argv = [
            *("pip", "install", "--quiet", "--no-deps", "--no-compile", "--no-cache-dir"),
            *("--disable-pip-version-check", "--only-binary=:all:", f"--target={folder}"),
            f"--python-version={PYTHON}",
            *(f"--platform={platform}" for platform in PLATFORMS),
            *packages,
        ]
        try:
            runpy.run_module("pip", run_name="__main__")
        except SystemExit as end:
            if end.code:
                cause = said.getvalue().strip().rpartition("\n")[2].removeprefix("ERROR: ")
                raise WarroomError(f"{FAILURE}: {cause}") from None
        files = {path.relative_to(folder): path for path in Path(folder).rglob("*")}
        return {
            name.as_posix(): path.read_bytes()
            for name, path in files.items()
            if path.is_file() and name.parts[0] != "bin"  # Scripts name the user's own Python.
        }
