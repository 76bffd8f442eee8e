import gc
import json
import signal
import sys
from functools import cache
from typing import NamedTuple

import pytest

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
