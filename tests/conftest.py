import gc
import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from actors.testing import Harness, ModelServer


@pytest.fixture(scope="module", autouse=True)
def frozen_imports():
    """Spare the garbage collector all that has been imported. Every simulated game runs it."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real maps, scenes and replays, which is not part of the project."""
    folder = os.environ.get("WARROOM_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("WARROOM_TEST_DATA names no folder")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def no_real_account(monkeypatch, tmp_path):
    """No test can reach a real model or the user's own ledger."""
    for name in list(os.environ):
        if name.startswith("ANTHROPIC_") or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user-data"))


@pytest.fixture
def spawn():
    """`spawn(actor)` gives a `Harness` that is closed after the test."""
    with ExitStack() as stack:
        yield lambda actor, **options: stack.enter_context(Harness(actor, **options))


@pytest.fixture
def model_server():
    with ModelServer() as server:
        yield server
