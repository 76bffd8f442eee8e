"""What is learned as one race changes that race's choices, and no other's."""

from dataclasses import replace

import pytest
from msgspec import structs

from actors.room import Room
from actors.runtime import InlineHost
from actors.strategy_memory.recall import identity
from actors.testing import started
from actors.wiring import RoomConfig
from protocol.cases import Case
from protocol.catalogue import Race
from protocol.strategy import DEFAULT_STRATEGIES
from protocol.trust import Baselines, BaselineSample, Dimension, Evidence, Standings, Subject

ADVISOR = Subject("bold", "crisis", "rules", "")


@pytest.fixture
def config(tmp_path):
    return replace(RoomConfig.load(), ledger=tmp_path / "ledger.sqlite")


def game(config, race, *lessons):
    """What it opened with, whom it had evidence of, and its baselines."""
    heard = {}
    with Room(InlineHost(), config) as room:
        for kind in (Standings, Baselines):
            room.subscribe(kind, lambda message: heard.setdefault(type(message), message))
        room.start(structs.replace(started(race), game=room.game))
        for lesson in lessons:
            room.send(lesson)
        room.pace()
    known = [each.subject for each in heard[Standings].standings]
    return room.summary.strategies[0].name, known, heard[Baselines].usual


def hard_lessons(config, race):
    usual = next(identity(s) for s in config.strategies if s.name == DEFAULT_STRATEGIES[race])
    return (
        *[Case("", Race.ZERG, (), (), usual, usual, 0, game="")] * 9,
        Evidence(ADVISOR, Dimension.QUALITY, 1, game=""),
        BaselineSample("early", 5, game=""),
    )


@pytest.mark.parametrize("taught", DEFAULT_STRATEGIES)
def test_only_the_race_that_was_taught_learns(config, taught):
    game(config, taught, *hard_lessons(config, taught))

    for race, usual in DEFAULT_STRATEGIES.items():
        opening, known, baselines = game(config, race)
        if race is taught:
            assert (opening != usual, known, baselines) == (True, [ADVISOR], {"early": (5,)})
        else:
            assert (opening, known, baselines) == (usual, [], {})


def test_a_bot_of_one_race_keeps_what_its_ledger_held_before_races_were_told_apart(config):
    game(config, Race.PROTOSS, Evidence(ADVISOR, Dimension.QUALITY, 1, game=""))
    assert game(replace(config, one_race=True), Race.ZERG)[1] == [ADVISOR]
