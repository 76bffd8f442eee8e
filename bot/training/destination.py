"""Putting trained models into a config folder, so that it holds a whole set at every moment."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from actors.opponent.classifier_models import FOLDER, INCOMING, MANIFEST, WINNING, model_name
from actors.opponent.features import RACES
from actors.opponent.win_weights import WIN_WEIGHTS
from actors.storage.folders import write_folder
from actors.storage.locks import locked
from actors.storage.outputs import OutputError
from protocol.moments import Phase

MODELS = (WINNING, *(model_name(*each) for each in product(RACES, RACES, Phase)))
OWN_FILES = {
    MANIFEST,
    WIN_WEIGHTS,
    "Thumbs.db",
    "desktop.ini",
    *(f"{name}.onnx" for name in MODELS),
}
SWAP_WAIT_S = 30


class Destination:
    """A config folder to train into. One that will not do is refused at once, before any work."""

    def __init__(self, config: Path) -> None:
        self.config = config
        try:
            TemporaryFile(dir=next(filter(Path.exists, (config, *config.parents)), config)).close()
            named = (path for path in config.glob("*") if path.name.lower() == FOLDER)
            self._folder = next(named, config / FOLDER)
            self._seen = self._check()
        except OSError as error:
            raise OutputError(f"Cannot write to {config}: {error.strerror}") from error

    @property
    def present(self) -> Path | None:
        """The models that it holds now."""
        return next(filter(Path.exists, (self._folder, self.config / INCOMING)), None)

    def install(self, files: Mapping[str, bytes]) -> Path | None:
        """Returns the folder in which the old set is kept."""
        busy = f"Another training is writing to {self.config}. Nothing was changed."
        try:
            self.config.mkdir(parents=True, exist_ok=True)
            with locked(self.config / f".{FOLDER}.lock", busy=busy, wait_s=SWAP_WAIT_S):
                if self._check() != self._seen:
                    raise OutputError(
                        f"The models in {self.config} were replaced during this training, and are "
                        "left as they are. Train again, to compare with them."
                    )
                return self._swap(files)
        except OSError as error:
            raise OutputError(f"Cannot write to {self.config}: {error.strerror}") from error

    def _swap(self, files: Mapping[str, bytes]) -> Path | None:
        incoming = self.config / INCOMING
        if self.present == incoming:  # An earlier swap was cut short.
            incoming.rename(self._folder)
        shutil.rmtree(incoming, ignore_errors=True)
        write_folder(incoming, files)
        kept = None
        try:
            if self._folder.exists():
                names = (self.config / f".{FOLDER}-{number}" for number in count(1))
                kept = self._folder.rename(next(name for name in names if not name.exists()))
            incoming.rename(self._folder)
        except OSError:
            if kept:
                kept.rename(self._folder)
            shutil.rmtree(incoming)
            raise
        return kept

    def _check(self) -> dict[str, bytes]:
        """The files of the present set, if that is all that its folder holds."""
        if (folder := self.present) is None:
            return {}
        refusal = "and is left as it is. Move that away, or name another folder with --out."
        if not folder.is_dir():
            raise OutputError(f"{folder} is not a folder of models, {refusal}")
        paths = sorted(folder.glob("[!.]*"))
        if other := next((path for path in paths if path.name not in OWN_FILES), None):
            raise OutputError(f"{folder} holds {other.name}, which is no model of ours, {refusal}")
        files = {path.name: path.read_bytes() for path in paths}
        with suppress(KeyError, ValueError):  # Training is the way to mend a damaged set.
            if msgspec.json.decode(files[MANIFEST], type=dict).get("format") != 1:
                raise OutputError(f"{folder} is from a newer Warroom or another program, {refusal}")
        return files
