import subprocess
import sys
from pathlib import Path

import pytest

from actors.config.folder import PACKAGED

DIES_AT_A_FILE = """
import os, sys
from bot.cli.init import init
from pathlib import Path
def hook(event, arguments):
    if event == "open" and "w" in str(arguments[1]) and "mine" in str(arguments[0]):
        opened.append(event)
        if len(opened) == int(sys.argv[1]):
            os._exit(9)
opened = []
sys.addaudithook(hook)
init(Path("mine"))
"""


def visible_files(folder):
    files = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if name.parts[0][0] != "."}


@pytest.mark.parametrize("file", [3, 20])
def test_an_init_that_was_killed_is_finished_by_the_next(warroom, file):
    assert subprocess.run([sys.executable, "-c", DIES_AT_A_FILE, str(file)]).returncode == 9

    assert not warroom("init", "mine").code

    assert visible_files(Path("mine")) == visible_files(PACKAGED)


def test_an_empty_folder_is_filled_under_the_name_that_it_has(warroom):
    Path("mine/Advisors").mkdir(parents=True)

    assert not warroom("init", "mine").code

    assert visible_files(Path("mine/Advisors")) == visible_files(PACKAGED / "advisors")
