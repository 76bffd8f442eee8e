"""The playbook with its trained models: all that reading an opponent needs from disk."""

import os
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from actors.config.folder import PACKAGED, locate
from actors.config.yaml_file import ConfigError
from actors.opponent.archetype_figures import ArchetypeFigures
from actors.opponent.features import RACES
from actors.opponent.playbook import Playbook
from actors.opponent.schema import load_playbook
from actors.opponent.win_weights import WIN_WEIGHTS, WinWeights
from protocol.catalogue import Race
from protocol.moments import Phase

FOLDER = "classifier"
INCOMING = ".classifier-new"  # A whole set that stands in, if training died between two renames.
MANIFEST = "manifest.json"
WINNING = "winning"  # The ONNX model that a set without `WIN_WEIGHTS` holds in their place.


class ModelLayout(Struct, frozen=True):
    """What the inputs and outputs of a race's three models for one phase stand for."""

    kinds: tuple[str, ...]
    archetypes: tuple[str, ...]


class ModelManifest(Struct, frozen=True):
    format: Literal[1]
    layouts: dict[Race, dict[Phase, ModelLayout]]
    figures: dict[str, ArchetypeFigures]
    baseline: tuple[float, ...]  # The plain logistic model that win probability must beat.
    games: tuple[int, ...]  # A fingerprint of each training game, so that none passes for a test.


def model_name(race: Race, against: Race, phase: Phase) -> str:
    return f"{race[0]}v{against[0]}-{phase}".lower()


@dataclass(frozen=True)
class ClassifierModels:
    playbook: Playbook = field(repr=False)
    manifest: ModelManifest = field(repr=False)
    models: dict[str, bytes] = field(repr=False)
    winning: WinWeights | None = field(default=None, repr=False)

    @property
    def names(self) -> set[str]:
        """Of all its models."""
        return {*self.models, WINNING}

    def figures(self, archetype: str) -> ArchetypeFigures:
        return self.manifest.figures.get(archetype) or ArchetypeFigures()

    def warm_up(self) -> None:
        """Import the runtime before the game, so that no tick waits for it."""
        _onnxruntime()

    def predict(self, model: str, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each row's probabilities."""
        return np.asarray(_session(self.models[model]).run(["probabilities"], {"X": rows})[0])

    def files(self) -> dict[str, bytes]:
        """What its folder holds."""
        models = {f"{name}.onnx": model for name, model in self.models.items()}
        stored = {MANIFEST: self.manifest, WIN_WEIGHTS: self.winning}
        return models | {name: msgspec.json.encode(it) + b"\n" for name, it in stored.items() if it}


def load_classifiers(config: Path | None = None) -> ClassifierModels:
    return read_classifiers(models_folder(config), playbook_in(config))


def models_folder(config: Path | None = None) -> Path:
    folder = locate(FOLDER, config)
    if config and folder.parent != config and (config / INCOMING).is_dir():
        return config / INCOMING
    return folder


def read_classifiers(folder: Path, playbook: Playbook) -> ClassifierModels:
    """Every model is read now, and a user's is tried, so that none fails in mid game."""
    path, models, winning = folder / MANIFEST, {}, None
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=ModelManifest)
        phases = [(race, phase) for race, layouts in manifest.layouts.items() for phase in layouts]
        names = [model_name(race, against, phase) for race, phase in phases for against in RACES]
        path = folder / WIN_WEIGHTS
        if not path.exists() and (folder / f"{WINNING}.onnx").exists():
            names.append(WINNING)
        else:
            winning = msgspec.json.decode(path.read_bytes(), type=WinWeights)
        for name in names:
            path = folder / f"{name}.onnx"
            models[name] = path.read_bytes()
            if folder.parent != PACKAGED:
                _session(models[name])
    except (OSError, ValueError) as error:
        raise ConfigError(
            f"{path} is missing, damaged or from another version. "
            "Run `warroom train` again, or remove its folder to use the packaged models."
        ) from error
    return ClassifierModels(playbook, manifest, models, winning)


def playbook_in(config: Path | None = None) -> Playbook:
    folder = locate("playbook", config)
    return _packaged_playbook() if folder.parent == PACKAGED else load_playbook(folder)


@cache
def _packaged_playbook() -> Playbook:
    return load_playbook(PACKAGED / "playbook")


@lru_cache(maxsize=64)
def _session(model: bytes) -> Any:
    onnxruntime = _onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A pool would spin, and these models are too small for one.
    try:
        return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's own errors share no narrower base.
        raise ValueError("not an ONNX model") from error


@cache
def _onnxruntime() -> Any:
    """Left alone, it reports to its maker and keeps a device id in the user's home."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read during the import.
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Older Windows builds heed only this.
    return onnxruntime
