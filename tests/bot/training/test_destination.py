import os
import shutil
from itertools import count

import pytest

from actors.opponent.classifier_models import models_folder
from bot.training.destination import Destination
from protocol.errors import WarroomError

OLD = {"manifest.json": b'{"format": 1}', "winning.onnx": b"old", "pvp-opening.onnx": b"old"}
NEW = {"manifest.json": b'{"format":1}', "winning.onnx": b"new"}


def contents(folder):
    files = filter(os.path.isfile, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def in_use(config):
    return contents(models_folder(config))


@pytest.fixture
def config(tmp_path):
    assert Destination(tmp_path / "mine").install(OLD) is None
    return tmp_path / "mine"


def before_each_rename(monkeypatch, act):
    for name in ("rename", "replace"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *paths, real=real: (act(), real(*paths)))


def test_every_set_that_is_replaced_is_kept(config):
    kept = [Destination(config).install(NEW) for _ in range(2)]

    assert in_use(config) == NEW
    assert [contents(folder) for folder in kept] == [OLD, NEW]


def test_a_kill_at_any_step_leaves_a_whole_set_and_the_next_training_goes_on(config, monkeypatch):
    leftovers = []

    def as_if_killed():
        leftovers.append(shutil.copytree(config, config.with_name(f"killed-{len(leftovers)}")))

    with monkeypatch.context() as patch:
        before_each_rename(patch, as_if_killed)
        Destination(config).install(NEW)

    assert [in_use(each) for each in leftovers] == [OLD, OLD, OLD, OLD, NEW]
    for each in leftovers:
        Destination(each).install(NEW)
        assert contents(each / "classifier") == NEW
        assert contents(each / ".classifier-1") == OLD


@pytest.mark.parametrize("step", range(5))
def test_a_failure_at_any_step_changes_nothing(config, monkeypatch, step):
    before, steps = contents(config), count()

    def fail():
        if next(steps) == step:
            raise OSError(28, "No space left on device")

    before_each_rename(monkeypatch, fail)
    with pytest.raises(WarroomError, match="No space left"):
        Destination(config).install(NEW)

    assert contents(config) == before


def test_of_two_trainings_at_once_the_later_leaves_the_earlier_alone(config):
    first, second = Destination(config), Destination(config)
    first.install(NEW)

    with pytest.raises(WarroomError, match="replaced during this training"):
        second.install(OLD)

    assert in_use(config) == NEW


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("classifier", b"A file.", "is not a folder of models"),
        ("classifier/cats.onnx", b"", "holds cats.onnx"),
        ("classifier/manifest.json", b'{"format": 2}', "from a newer Warroom"),
        ("classifier/manifest.json", b'{"name": "My site"}', "or another program"),
    ],
)
def test_a_folder_that_holds_something_else_is_refused(tmp_path, name, content, complaint):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(content)

    with pytest.raises(WarroomError, match=complaint):
        Destination(tmp_path)


def test_a_damaged_set_can_be_trained_over(config):
    (config / "classifier/manifest.json").write_bytes(b'{"form')

    Destination(config).install(NEW)

    assert in_use(config) == NEW
