"""Each page of the manual is followed from top to bottom, in an empty folder.

python    is run, with any tests that it defines
yaml      is loaded by the reader that the commands use
console   has each `$` line run, and its output compared, where `...` stands for anything
sh        needs a game, a key or minutes, so only its Warroom commands and options are checked

A block whose first line is a comment with a file name is also saved as that file.
"""

import doctest
import inspect
import re
import runpy
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from sybil import Sybil
from sybil.evaluators.python import PythonEvaluator
from sybil.parsers.markdown import CodeBlockParser
from typer.main import get_command

from actors.coach.schema import load_voices
from actors.commentary.schema import load_commentators
from actors.config.folder import PACKAGED
from actors.config.yaml_file import ConfigError
from actors.llm.models import read_entries
from actors.opponent.schema import load_playbook
from actors.plugins.strategy.schema import load_strategies
from actors.wiring import RoomConfig, load_advisors
from bot.cli.main import app
from bot.league.design import Arm, load_experiment
from tests.bot.cli.conftest import parse_once, simulator_url, warroom  # noqa: F401
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp

ROOT = Path(__file__).parents[2]
PAGES = [*sorted((ROOT / "docs").glob("*.md")), ROOT / "README.md", ROOT / "CONTRIBUTING.md"]


def read_playbook(path):
    shutil.copytree(PACKAGED / "playbook", path.parent, dirs_exist_ok=True)
    load_playbook(path.parent)


def read_advisors(path):
    config = path.parent.parent if path.parent.name == "advisors" else None
    assert not any(each.flaws for each in load_advisors(path.parent, config).advisors)


# By the name of the file or of its folder. Any other file is an advisor.
READERS = {
    "coaches": lambda path: load_voices(path.parent),
    "commentators": lambda path: load_commentators(path.parent),
    "experiment.yaml": lambda path: load_experiment(path, Arm()),
    "models.yaml": read_entries,
    "playbook": read_playbook,
    "plugins.yaml": lambda path: RoomConfig.load(path.parent),
    "strategies": lambda path: load_strategies(path.parent),
}


def saved(example):
    named = re.match(r"# ([\w/-]+\.(?:py|yaml))\n", example.parsed)
    if not named:
        return None
    path = Path(named[1]).resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(example.parsed, encoding="utf-8")
    return path


def run_python(example):
    before = set(example.namespace)
    if path := saved(example):
        example.namespace["monkeypatch"].syspath_prepend(path.parent)
        example.namespace.update(runpy.run_path(str(path)))
    else:
        PythonEvaluator()(example)
    for name in sorted(example.namespace.keys() - before):
        if name.startswith("test_"):
            test, request = example.namespace[name], example.namespace["request"]
            test(*map(request.getfixturevalue, inspect.signature(test).parameters))


def load_yaml(example):
    path = saved(example)
    assert path, "Begin the block with a comment that names its file"
    READERS.get(path.name, READERS.get(path.parent.name, read_advisors))(path)


def run_command(request, program, *arguments):
    if program == "warroom":  # In this process, which saves most of the time.
        return request.getfixturevalue("warroom")(*arguments)
    program = shutil.which(program, path=sysconfig.get_path("scripts"))
    done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout, done.stderr


def run_console(example):
    for step in re.split(r"(?m)^\$ ", example.parsed)[1:]:
        line, _, expected = step.partition("\n")
        code, *streams = run_command(example.namespace["request"], *shlex.split(line))
        output = "".join(streams)
        assert not code, f"$ {line}\n{output}"
        wanted, got = (" ".join(text.split()) for text in (expected, f"[ {output} ]"))
        assert doctest.OutputChecker().check_output(wanted, got, doctest.ELLIPSIS), output


def check_options(example):
    for line in re.findall(r"(?m)^(?:uv run (?:--no-dev )?)?warroom (.+)", example.parsed):
        command, words = get_command(app), shlex.split(line, comments=True)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        known = {name for parameter in command.params for name in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= known, line


SYBIL = Sybil(
    [
        CodeBlockParser("python", run_python),
        CodeBlockParser("yaml", load_yaml),
        CodeBlockParser("console", run_console),
        CodeBlockParser("sh", check_options),
    ]
)


@pytest.fixture
def follow(request, monkeypatch, tmp_path):
    def run(page):
        document = SYBIL.parse(page)
        document.namespace.update(request=request, monkeypatch=monkeypatch)
        for example in document.examples():
            example.evaluate()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.syspath_prepend(ROOT / "examples" / "bots")
    save(MadeUp(minutes=1), tmp_path / "game.SC2Replay")
    return run


@pytest.mark.usefixtures("parse_once")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work_as_written(follow, page):
    follow(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_block_escapes_by_its_language(page):
    fences = re.findall(r"(?m)^ *```(.*)", page.read_text(encoding="utf-8"))

    assert set(fences[::2]) <= {"python", "yaml", "console", "sh", "text"}


@pytest.mark.parametrize(
    ("block", "error", "message"),
    [
        ("python\nfrom actors.testing import Harnes", ImportError, "Harnes"),
        ("python\ndef test_it():\n    assert False, 'ran'", AssertionError, "ran"),
        ("yaml\n# mine/coaches/a.yaml\nnmae: a", ConfigError, "nmae"),
        ("console\n$ python -c print(41)\n... 42 ...", AssertionError, "41"),
        ("sh\nwarroom play --sede 1", AssertionError, "sede"),
    ],
    ids=["import", "test", "yaml", "output", "option"],
)
def test_a_broken_example_fails(follow, tmp_path, block, error, message):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n")

    with pytest.raises(error, match=message):
        follow(page)
