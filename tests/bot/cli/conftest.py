import gc
import json
import signal
import sys
from functools import cache
from typing import NamedTuple

import pytest
from sc2 import paths

from actors.config import yaml_file
from bot.cli.main import main
from sc2sim.launch import simulator

cached_parse = cache(yaml_file.parse)


class Run(NamedTuple):
    code: object
    out: str
    err: str

    @property
    def json(self):
        assert not self.code
        return json.loads(self.out)


@pytest.fixture(scope="session")
def simulator_url():
    with simulator() as url:
        yield url


@pytest.fixture
def parse_once(monkeypatch):
    """For tests of many commands, most of whose time would go on reading the same configs."""
    monkeypatch.setattr(yaml_file, "parse", cached_parse)


@pytest.fixture
def warroom(monkeypatch, capfd, tmp_path):
    """Runs the command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["warroom", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code, *capfd.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr(sys, "path", sys.path[:])
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    interval = sys.getswitchinterval()
    yield run
    gc.unfreeze()
    sys.setswitchinterval(interval)
    for each, handler in handlers.items():
        signal.signal(each, handler)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A StarCraft II folder whose executable starts the simulator."""
    root = tmp_path / "StarCraft II"
    executable = root / "Versions" / "Base99999" / "SC2_x64"
    executable.parent.mkdir(parents=True)
    (root / "Maps").mkdir()
    serve = "from sc2sim.launch import *; serve(ServerSettings(port=$4, map='Lowlands'), str)"
    start = f'exec "{sys.executable}" -c "{serve}"'
    executable.write_text(f"#!/bin/sh\n{start}\n", encoding="utf-8")
    executable.chmod(0o755)
    monkeypatch.setenv("SC2PATH", str(root))
    monkeypatch.setenv("PATH", "")  # burnysc2 would stop any Wine server that it could find.
    for name in ("WINE", "SC2CLIENTHOST", "SC2SERVERHOST"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(paths, "PF", "Linux")
    yield root
    for remembered in {"BASE", "EXECUTABLE", "CWD", "REPLAYS", "MAPS"} & vars(paths.Paths).keys():
        delattr(paths.Paths, remembered)
