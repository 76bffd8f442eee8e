"""The commentators in a room with the real scouting and moments."""

import shutil
from contextlib import contextmanager

import pytest

from actors.commentary.cues import Cue, sides_of
from actors.commentary.personas import Panel
from actors.commentary.schema import ALWAYS, FACTS, load_commentators
from actors.config.folder import PACKAGED
from actors.config.yaml_file import ConfigError
from actors.plugins.scouting import Scouting
from actors.room import Room
from actors.runtime import InlineHost
from actors.testing import ENEMY_HOME, MIDFIELD, refuses, says, snapshot, started, unit, units
from actors.wiring import RoomConfig
from protocol.catalogue import Race
from protocol.clock import TICK_LOOPS, loops
from protocol.coaching import CoachCommand
from protocol.commentary import Beat, Remark, Seat
from protocol.facts import Lost, Side
from protocol.game import Result
from protocol.geometry import Point
from protocol.message import Notice
from protocol.tick import Stage
from protocol.trust import Evidence, Standing, Tally
from tests.actors.advisors.samples import advisor

PERSONAS = load_commentators(PACKAGED / "commentators")
BASE = [unit("NEXUS"), unit("PYLON"), *units(12, "PROBE")]


class Broadcast:
    def __init__(self, room):
        self.room, self.loop, self.remarks, self.steps = room, 0, [], set()
        room.subscribe(Remark, self.remarks.append)
        room.start(started())

    def shows(self, seconds, own=BASE, *, dead=(), **fields):
        end, tags = self.loop + loops(seconds), [each.tag for each in dead]
        while self.loop < end:
            self.room.tick(snapshot(self.loop, own=own, dead=tags, **fields))
            self.steps.add(step := self.room.pace())
            self.loop, tags = self.loop + step, []

    def on(self, beat):
        return [remark.text for remark in self.remarks if remark.beat is beat]


@contextmanager
def broadcast(latency=0, **options):
    room_config = RoomConfig(plugins={Stage.SCOUTING: Scouting}, commentators=PERSONAS, **options)
    with Room(InlineHost(latency=lambda _: latency), room_config) as room:
        yield Broadcast(room)


def test_the_packaged_personas_cover_every_beat_with_lines_that_all_differ():
    seats = {each.name: each.seat for each in PERSONAS}
    assert seats == {
        "analytical": Seat.CASTER,
        "energetic": Seat.CASTER,
        "dramatic": Seat.NARRATOR,
        "tactical": Seat.NARRATOR,
    }
    panel = Panel(PERSONAS, None, seed=0)
    for persona in PERSONAS:
        assert set(persona.lines) == {beat for beat in Beat if beat.seat is persona.seat}
        for beat, lines in persona.lines.items():
            cue = Cue(beat, 0, dict.fromkeys((*FACTS[beat], *ALWAYS), "FACT"))
            said = {panel.line(persona, cue).text for _ in lines}
            assert len(said) == len(lines)
            assert all("FACT" in line for line in said)


def test_a_battle_is_called_with_its_units_and_its_winner():
    stalkers, roaches = units(4, "STALKER", MIDFIELD), units(6, "ROACH", MIDFIELD)
    with broadcast() as game:
        game.shows(10)
        game.shows(6, [*BASE, *stalkers], enemy=roaches)
        game.shows(15, [*BASE, *stalkers[1:]], dead=[*roaches, stalkers[0]])

    (battle,) = game.on(Beat.BATTLE)
    assert "side of the map" in battle
    assert "4 Stalkers" in battle or "6 Roaches" in battle
    (outcome,) = (remark for remark in game.remarks if remark.beat is Beat.BATTLE_WON)
    assert "600" in outcome.text
    losses = {fact.side: fact.units for fact in outcome.facts if isinstance(fact, Lost)}
    assert losses == {Side.US: {"STALKER": 1}, Side.THEM: {"ROACH": 6}}


def test_a_raid_is_called_with_the_defences_that_it_meets_and_silences_lesser_news():
    own, roaches = [*BASE, *units(3, "PHOTONCANNON")], units(6, "ROACH", BASE[0].pos)
    with broadcast() as game:
        game.shows(10, own)
        game.shows(40, [*own, unit("STARGATE")], enemy=roaches)

    assert [remark.beat for remark in game.remarks] == ["start", "battle", "no_result"]
    assert "in Protoss's main (guarded by 3 Photon Cannons)" in game.on(Beat.BATTLE)[0]


def test_both_sides_make_news_but_not_what_was_there_at_the_start():
    drones, own = units(4, "DRONE", ENEMY_HOME), [*BASE, unit("DARKSHRINE")]
    with broadcast() as game:
        game.shows(31, own, enemy=drones)
        game.shows(10, own, dead=drones)
        own.append(unit("NEXUS", Point(55.5, 30.5)))
        game.shows(31, own)
        game.shows(31, [*own, unit("STARGATE")])
        game.room.result = Result.DEFEAT

    called = [remark.beat for remark in game.remarks]
    assert called == ["start", "contact", "workers_lost", "expansion", "tech", "result"]
    assert "4 Drones" in game.on(Beat.WORKERS_LOST)[0]
    assert "second base" in game.on(Beat.EXPANSION)[0]
    assert "a Stargate" in game.on(Beat.TECH)[0]
    assert game.on(Beat.RESULT)[0].endswith("Protoss has 12 workers and no army.")


def test_what_is_lost_as_the_game_ends_is_told_before_the_result():
    with broadcast() as game:
        game.shows(5)
        game.shows(1, BASE[1:2], dead=[BASE[0], *BASE[2:]])
        game.room.result = Result.DEFEAT

    assert "a Nexus" in game.on(Beat.BUILDING_LOST)[0]
    assert "12 Probes" in game.on(Beat.WORKERS_LOST)[0]
    assert game.remarks[-1].beat is Beat.RESULT


def test_a_figure_that_the_model_made_up_is_not_spoken_and_is_reported_once(model_server):
    model_server.usually, notices = says({"text": "Already 49 Probes are dead!"}), []
    with broadcast(model=model_server.model(), watched=True) as game:
        game.room.subscribe(Notice, notices.append)
        game.shows(5)
        game.shows(10, BASE[:2], dead=BASE[2:])

    assert len(model_server.requests) > 1
    assert {remark.source for remark in game.remarks} == {"rules"}
    assert sum("figure" in notice.text for notice in notices) == 1


def test_a_model_words_the_cue_as_status_and_never_sets_the_pace(model_server):
    model_server.usually, commands = says({"text": "Attack\nnow!"}), []
    with broadcast(3, model=model_server.model("talker"), watched=True) as game:
        game.room.subscribe(CoachCommand, commands.append)
        game.shows(5)

    first = game.remarks[0]
    assert (first.text, first.source, first.act) == ("Attack now!", "scripted", "STATUS")
    assert first.summary in model_server.requests[0].text
    assert "within 4 s. Anything past 400 characters is cut" in model_server.requests[0].text
    assert game.steps == {TICK_LOOPS}
    assert commands == []


@pytest.mark.parametrize(
    ("reply", "latency", "evidence"),
    [
        (refuses(500), 0, []),
        (says("Not JSON."), 0, []),
        (says({"text": " "}), 0, [1]),
        (says({"text": "Late"}), 6, [0]),
    ],
)
def test_the_personas_own_line_stands_in_for_the_model(model_server, reply, latency, evidence):
    model_server.usually, heard = reply, []
    with broadcast(latency, model=model_server.model(), watched=True) as game:
        game.room.subscribe(Evidence, heard.append)
        game.shows(8)

    assert [(each.beat, each.source) for each in game.remarks[:-1]] == [(Beat.START, "rules")]
    assert [each.value for each in heard] == evidence


def test_a_remark_that_the_model_has_not_worded_when_the_game_ends_is_still_made(model_server):
    model_server.usually = says({"text": "Welcome!"})
    with broadcast(3, model=model_server.model(), watched=True) as game:
        game.shows(1)

    said = [(each.beat, each.source) for each in game.remarks]
    assert said == [(Beat.START, "rules"), (Beat.NO_RESULT, "rules")]


def test_no_model_is_paid_to_speak_to_nobody_or_to_hold_up_advice(model_server):
    with broadcast(model=model_server.model()) as game:
        game.shows(2)
    narrow = model_server.model(concurrency=1)
    with broadcast(model=narrow, watched=True, advisors=(advisor(),)) as game:
        game.shows(2)

    assert game.on(Beat.START)
    assert model_server.requests == []


def test_a_persona_whose_model_is_always_late_loses_its_turns():
    panel = Panel(PERSONAS, "talker", seed=1)

    def turns(name):
        return sum(panel.speaker(Beat.BATTLE)[1].name == name for _ in range(200))

    before = turns("energetic")
    for subject in {panel.speaker(Beat.BATTLE)[0] for _ in range(50)}:
        in_time = 0 if subject.name == "energetic" else 40
        panel.standings += (Standing(subject, latency=Tally(in_time, 40, 40)),)

    assert before > 100
    assert turns("energetic") < 20


@pytest.mark.parametrize(
    ("enemy", "players", "sides"),
    [
        (Race.ZERG, ("Ada", "Bo"), ("Ada", "Bo")),
        (Race.ZERG, ("Ada", "Ada"), ("Protoss", "Zerg")),
        (Race.PROTOSS, ("", "Bo"), ("Blue Protoss", "Red Protoss")),
    ],
)
def test_the_sides_can_always_be_told_apart(enemy, players, sides):
    assert sides_of(Race.PROTOSS, enemy, players) == sides


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("$map", "$mop", r"start: .* may only use \$map, \$home"),
        ("  bank:", "  calm:", "calm is for a narrator"),
        ("name: energetic", "name: analytical", "already used"),
    ],
)
def test_a_mistake_in_a_persona_is_named(tmp_path, old, new, complaint):
    folder = shutil.copytree(PACKAGED / "commentators", tmp_path / "commentators")
    file = folder / "energetic.yaml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")

    with pytest.raises(ConfigError, match=complaint):
        load_commentators(folder)
