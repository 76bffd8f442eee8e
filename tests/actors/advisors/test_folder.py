"""Advisor files edited while a room runs."""

import json
import shutil
import traceback
from contextlib import ExitStack
from pathlib import Path

import pytest

from actors.advisors.folder import load_advisor_folder
from actors.config.folder import PACKAGED
from actors.plugins.schema import load_plugins
from actors.room import Room
from actors.runtime import InlineHost, ThreadHost
from actors.testing import advises, moment, snapshot, started, unit, units
from actors.wiring import RoomConfig
from protocol.advice import Role
from protocol.catalogue import MADE_WITH
from protocol.consultation import Answered
from protocol.moments import MomentKind
from protocol.roles import ROLES
from protocol.trust import Evidence

OWN = [unit("NEXUS"), unit("PYLON"), *units(12, "PROBE")]
PLUGINS = load_plugins(PACKAGED / "plugins.yaml")


class Table:
    def __init__(self, folder):
        self.folder, self.loop, self.answers, self.evidence = folder, 0, [], []
        self.rooms = ExitStack()

    def write(self, file="sage", *, name=None, workers=40, role="strategic", **fields):
        advisor = {
            "name": name or file,
            "role": role,
            "disposition": {"risk": "bold", "rule_following": "strict"},
            "persona": "Be wise.",
            "rules": [{"then": {"workers": workers}, "why": "So."}],
        }
        (self.folder / f"{file}.yaml").write_text(json.dumps(advisor | fields), "utf-8")

    def sit(self, host=InlineHost, model=None, folder=None):
        advisor_folder, self.host = folder or load_advisor_folder(self.folder), host()
        room_config = RoomConfig(
            plugins=PLUGINS,
            advisors=advisor_folder.advisors,
            advisor_folder=advisor_folder,
            model=model,
            tick_budget_s=10,
        )
        self.room = self.rooms.enter_context(Room(self.host, room_config))
        self.room.subscribe(Answered, self.answers.append)
        self.room.subscribe(Evidence, self.evidence.append)
        self.room.start(started())

    def ask(self, kind=MomentKind.ENEMY_TECH_SEEN):
        """Who answered with how many workers. `orders` then holds what the next ticks made."""
        self.loop += ROLES[Role.STRATEGIC].cooldown_loops + 50
        self.answers.clear()
        self._tick()
        self.room.send(moment(kind, self.loop))
        self.host.settle(5)
        self.orders = {MADE_WITH.get(each.ability) for _ in range(5) for each in self._tick()}
        return [(each.advice.advisor, each.advice.directive.workers) for each in self.answers]

    def _tick(self):
        self.loop += 11
        commands = self.room.tick(snapshot(self.loop, own=OWN, minerals=2000))
        self.host.settle(5)
        self.room.pace()
        return commands


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path)
    table.write()
    with table.rooms:
        yield table


@pytest.mark.parametrize("host", [InlineHost, ThreadHost])
def test_an_edit_changes_the_next_answer_the_orders_and_whose_trust_it_is(table, host):
    table.sit(host)
    assert table.ask() == [("sage", 40)]
    assert "PROBE" in table.orders

    table.write(workers=10)

    assert table.ask() == [("sage", 10)]
    assert "PROBE" not in table.orders
    assert len({each.subject for each in table.evidence if each.subject.name == "sage"}) == 2
    assert table.room.summary.notices == ["The advisor sage now follows its edited file."]


@pytest.mark.parametrize("broken", ["", "name: [", "name: sage\nrole: chef"])
def test_a_broken_edit_is_reported_once_and_the_last_good_version_stays(table, broken):
    table.sit()
    table.write(workers=30)
    table.ask()
    (table.folder / "sage.yaml").write_text(broken, "utf-8")

    assert table.ask() == table.ask() == [("sage", 30)]
    _, complaint = table.room.summary.notices
    assert "sage.yaml" in complaint
    assert complaint.endswith("The last good version stays.")

    table.write(workers=20)
    assert table.ask() == [("sage", 20)]


def test_a_file_added_is_an_advisor_even_beside_a_broken_one_and_a_file_removed_is_none(table):
    table.sit()
    table.write("copy", name="sage", workers=1)
    table.write("purser", role="economic", workers=25)

    assert table.ask(MomentKind.UNSPENT_BANK) == [("purser", 25)]
    assert ("sage", 40) in table.ask()
    assert "already used by sage.yaml" in table.room.summary.notices[0]

    (table.folder / "purser.yaml").unlink()
    assert table.ask(MomentKind.UNSPENT_BANK) == []


def test_a_role_is_not_left_waiting_for_an_advisor_that_moved_to_another(table, model_server):
    def announce(kind):
        table.loop += ROLES[Role.STRATEGIC].cooldown_loops + 50
        table.room.tick(snapshot(table.loop, own=OWN))
        table.room.send(moment(kind, table.loop))
        table.host.settle()

    table.sit(lambda: InlineHost(latency=lambda _: 1), model_server.model())
    announce(MomentKind.ENEMY_TECH_SEEN)
    table.write(role="economic")
    table.write("heir")
    announce(MomentKind.UNSPENT_BANK)
    table.host.skip(60)

    announce(MomentKind.ENEMY_TECH_SEEN)
    table.host.skip(60)
    table.room.pace()

    assert table.answers[-1].question.subject.name == "heir"


def test_an_edited_persona_and_limit_reach_the_model_and_its_evaluator(table, model_server):
    model_server.usually = advises(workers=33)
    table.sit(lambda: InlineHost(latency=lambda _: 0.2), model_server.model())
    table.write(persona="Be rash.", limits={"latency_s": 0.1})

    assert table.ask() == [("sage", 33)]
    assert "Be rash." in model_server.requests[-1].system
    assert [each.value for each in table.evidence if each.dimension == "latency"] == [0]


def test_the_router_reads_no_file_and_an_edit_parses_no_playbook(table, tmp_path, monkeypatch):
    def spy(path):
        readers.extend(Path(frame.filename).name for frame in traceback.extract_stack())
        files.append(path.name)
        return path.read_bytes()

    readers, files = [], []
    shutil.copytree(PACKAGED / "playbook", tmp_path / "_config/playbook")
    config = RoomConfig.load(tmp_path / "_config", advisors=table.folder)
    table.sit(folder=config.advisor_folder)
    monkeypatch.setattr("actors.advisors.folder.content_of", spy)
    monkeypatch.setattr("actors.config.yaml_file.content_of", spy)
    eight = [*config.classifiers.playbook][:8]

    table.write(
        rules=[{"when": {"not": {"enemy_archetype": eight}}, "then": {"workers": 9}, "why": "So."}]
    )

    assert table.ask() == [("sage", 9)]
    assert (set(files), "router.py" in readers) == ({"sage.yaml"}, False)
