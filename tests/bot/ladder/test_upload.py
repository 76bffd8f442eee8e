import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from actors.config.folder import PACKAGED
from actors.opponent.classifier_models import playbook_in
from bot.cli.main import app
from bot.ladder import upload
from bot.ladder.contents import WARROOM, upload_contents
from bot.ladder.ladder_bot import folder_for
from bot.ladder.wheels import VENDORED
from protocol.catalogue import Race
from protocol.errors import WarroomError
from protocol.strategy import DEFAULT_STRATEGIES
from sc2sim.launch import RULES_VERSION, ServerSettings, ladder_flags, simulator
from tests.actors.setup.samples import install_package, write_config

IMAGE = {"aiohttp", "burnysc2", "loguru", "mpyq", "numpy", "scipy"}
USED = {
    "plugins.yaml": "economics: thrift:Thrift",
    "thrift.py": """
import importlib, secrets
from actors.plugins.economics import Economics
importlib.import_module("thrift_" + "table")
class Thrift(Economics):
    def play(self, turn):
        from thrift_kit import sums
        return super().play(turn)
""",
    "thrift_table.py": "",
    "thrift_kit/__init__.py": "",
    "thrift_kit/sums.py": "from .prices import PYLON",
    "thrift_kit/prices.py": "PYLON = 100",
}
STRAY = [
    *(".env", "deploy.py", "secrets.py", "notes.txt", "thrift_kit/keys.py", "thrift_kit/key.pem"),
    *("advisors/notes.txt", "advisors/keys.py", "classifier/key.pem", "classifier/mine.onnx"),
]
ADDED_ARCHETYPE = """
race: zerg
phase: opening
archetypes:
  - {name: spines, title: Spines, style: rush, summary: Spines., signature: Spine Crawler,
     tells: Spine Crawler, transitions: [roach_ravager],
     counters: {protoss: &hold {say: Hold., do: {stance: defend}}, terran: *hold, zerg: *hold}}
"""


@pytest.fixture(autouse=True)
def fetched(monkeypatch):
    """No wheels, which need the network: benchmarks/ladder_upload.py covers those."""
    fetches = []
    monkeypatch.setattr(upload, "fetch_wheels", lambda: fetches.append(1) or {})
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield fetches
    for name in [name for name in sys.modules if name.startswith("thrift")]:
        del sys.modules[name]


@pytest.fixture
def config(tmp_path):
    folder = tmp_path / "mine"
    for name in ("advisors", "classifier"):
        shutil.copytree(PACKAGED / name, folder / name)
    for name, text in (USED | dict.fromkeys([*STRAY, "models.yaml"], "# hunter2")).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def ladder_zip(*arguments):
    return CliRunner().invoke(app, ["ladder-zip", *map(str, arguments)], catch_exceptions=False)


def unpack(file):
    with zipfile.ZipFile(file) as archive:
        archive.extractall(file.with_suffix(""))
    return file.with_suffix("")


def run_as_the_ladder(folder, *arguments):
    """Neither this checkout nor a package that the ladder would lack can be imported."""
    project = tomllib.loads((WARROOM / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = {re.match(r"[\w-]+", each)[0].replace("-", ".") for each in project["dependencies"]}
    script = f"""
import runpy, sys
sys.path[:] = [each for each in sys.path if each != {str(WARROOM)!r}]
sys.modules.update(dict.fromkeys({wanted - IMAGE - set(VENDORED)}))
runpy.run_path("run.py", run_name="__main__")
"""
    bare = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    home = {"HOME": str(folder.parent / "home")}
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, cwd=folder, env=bare | home, capture_output=True, text=True)


def test_an_upload_plays_keeps_a_ledger_and_leaves_no_device_id(tmp_path, config):
    ladder_zip(tmp_path / "bot.zip", "--config", config)
    folder = unpack(tmp_path / "bot.zip")
    (tmp_path / "home").mkdir()

    with simulator(ServerSettings(players=1, max_minutes=1.5)) as address:
        run = run_as_the_ladder(folder, *ladder_flags(address))

    assert run.stdout.endswith("Result: tie\n"), run.stderr
    assert "Error" not in run.stdout
    with closing(sqlite3.connect(folder / "data" / "sim" / "ledger.sqlite")) as ledger:
        assert ledger.execute("SELECT world FROM cases").fetchall() == [(f"sim-{RULES_VERSION}",)]
    assert not list((tmp_path / "home").iterdir())


@pytest.mark.parametrize(("race", "played"), [("terran", "terran"), ("random", "zerg")])
def test_an_upload_plays_its_race_and_learns_as_that_race(tmp_path, race, played):
    mine = tmp_path / "mine"
    shutil.copytree(WARROOM / "tests/fixtures/released/config/strategies", mine / "strategies")
    said = ladder_zip(tmp_path / "bot.zip", "--race", race, "--config", mine)
    folder = unpack(tmp_path / "bot.zip")

    with simulator(ServerSettings(players=1, max_minutes=0.3, seed=5)) as address:
        run = run_as_the_ladder(folder, *ladder_flags(address))

    assert f"as a {race.title()} bot" in said.output
    assert run.stdout.endswith("Result: tie\n"), run.stderr
    assert "failed" not in run.stdout
    with closing(sqlite3.connect(folder / "data" / "sim" / "ledger.sqlite")) as ledger:
        cases = ledger.execute("SELECT world, played FROM cases").fetchall()
    assert cases == [(f"sim-{RULES_VERSION}/{played}", DEFAULT_STRATEGIES[Race(played.title())])]


def test_an_upload_holds_and_lists_what_is_used_and_nothing_that_can_call_a_model(tmp_path, config):
    said = ladder_zip(tmp_path / "bot.zip", "--config", config)

    with zipfile.ZipFile(tmp_path / "bot.zip") as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    assert not [name for name, content in packed.items() if b"hunter2" in content]
    assert not [name for name, content in packed.items() if b"import anthropic" in content]
    assert {f"configs/{name}" for name in USED} <= packed.keys()
    data = [path for top in ("actors", "protocol") for path in (WARROOM / top).rglob("*.json*")]
    assert {path.relative_to(WARROOM).as_posix() for path in data} <= packed.keys()
    assert all(Path(name).name in said.stdout for name in packed if name.startswith("configs/"))
    assert "Fetching Linux wheels" in said.stderr


def test_an_added_archetype_still_comes_first_in_an_upload(tmp_path, monkeypatch):
    shutil.copytree(PACKAGED / "playbook", tmp_path / "mine/playbook")
    (tmp_path / "mine/playbook/zerg-spines.yaml").write_text(ADDED_ARCHETYPE, encoding="utf-8")
    ladder_zip(tmp_path / "bot.zip", "--config", tmp_path / "mine")
    configs = unpack(tmp_path / "bot.zip") / "configs"

    monkeypatch.setattr("actors.opponent.schema.PACKAGED", configs)

    assert next(iter(playbook_in(configs))) == "zerg_spines"


def test_a_plugin_that_the_ladder_would_lack_is_refused(tmp_path, config):
    (tmp_path / "installed").mkdir()
    (config / "thrift.py").rename(tmp_path / "installed/thrift.py")
    sys.path.append(str(tmp_path / "installed"))

    with pytest.raises(WarroomError, match=r"'thrift:Thrift' .* would be missing on the ladder"):
        ladder_zip(tmp_path / "bot.zip", "--config", config)


def zip_of(path, *names):
    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(name, "")


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.SC2Replay", lambda path: path.write_bytes(b"MPQ")),
        ("notes.zip", lambda path: path.write_bytes(b"Dear diary")),
        ("their-bot.zip", lambda path: zip_of(path, "run.py", "bot/main.py")),
        ("played.zip", lambda path: zip_of(path, "run.py", "bot/ladder/ladder_bot.py", "data/a")),
    ],
)
def test_any_other_file_is_left_alone_before_anything_is_fetched(tmp_path, fetched, name, make):
    make(file := tmp_path / name)
    before = file.read_bytes()

    with pytest.raises(WarroomError, match="is not a Warroom upload"):
        ladder_zip(file)

    assert (file.read_bytes(), fetched) == (before, [])


def test_an_earlier_upload_is_replaced_only_by_a_whole_one(tmp_path, monkeypatch):
    zip_of(file := tmp_path / "bot.zip", "run.py", "actors/wiring.py")
    before = file.read_bytes()

    with monkeypatch.context() as patch:
        patch.setattr(upload, "LARGEST_UPLOAD", 1000)
        with pytest.raises(WarroomError, match="the ladder takes 50"):
            ladder_zip(file)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]

    ladder_zip(file)
    assert (unpack(file) / "configs/plugins.yaml").exists()


@pytest.mark.parametrize("opponent", ["../../etc", "C:\\x", "", "Ünï", "a" * 300])
def test_no_opponents_id_leads_out_of_the_data_folder(opponent):
    folder = folder_for(opponent)

    assert folder.parent == Path("data")
    assert folder.name.isalnum()


def test_an_extension_beside_the_configs_is_packed(tmp_path):
    packed = upload_contents(write_config(tmp_path))
    del sys.modules["bell"]

    assert packed["configs/bell.py"] == tmp_path / "bell.py"


def test_an_installed_extension_goes_up_with_the_bot_and_plays(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(install_package(tmp_path / "site"))
    ladder_zip(tmp_path / "bot.zip", "--config", write_config(tmp_path / "mine", None, "bells"))
    del sys.modules["belfry"]
    folder = unpack(tmp_path / "bot.zip")

    with simulator(ServerSettings(players=1, max_minutes=0.3)) as address:
        run = run_as_the_ladder(folder, *ladder_flags(address))

    assert run.stdout.endswith("Result: tie\n"), run.stderr
    assert (folder / "vendor/belfry/peal.txt").is_file()
    with closing(sqlite3.connect(folder / "data" / "sim" / "ledger.sqlite")) as ledger:
        assert ("raider",) in ledger.execute("SELECT name FROM evidence").fetchall()
