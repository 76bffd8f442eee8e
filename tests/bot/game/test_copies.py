"""A whole game, with its opponent and its room, is copied in mid play."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as replace_in

from actors.wiring import RoomConfig
from bot.game.direct import DirectMatch
from bot.game.options import Match, OpponentChoice
from protocol.consultation import Answered
from protocol.snapshot import Snapshot
from protocol.tick import Intents
from sc2sim.abilities import command

TICKS, PLAYED_ON = 36, 12


def skirmish(config):
    return DirectMatch(Match(opponent=OpponentChoice("zerg", "macro"), seed=1), config)


def begin_a_fight(match):
    world = match.game.world
    ours, theirs = world.players
    ours.learn("PSISTORMTECH")

    def place(distance, aside):
        x, y = ours.start.towards(theirs.start, distance)
        return world.ground.nearest_open(x + aside / 2, y)

    for number in range(6):
        world.spawn("STALKER", ours, place(6, number))
        roach = world.spawn("ROACH", theirs, place(11, number))
    templar = world.spawn("HIGHTEMPLAR", ours, place(6, -2))
    templar.energy = 200
    command(world, templar, "PSISTORM_PSISTORM", roach.pos)


def listen(match):
    heard = []
    for kind in (Snapshot, Intents):
        match.room.subscribe(kind, lambda message: heard.append(replace_in(message, game="")))
    return heard


@pytest.fixture
def config():
    return replace(RoomConfig.load(), advisor_folder=None)


def test_a_copy_plays_as_its_original_and_the_original_as_if_never_copied(config):
    with skirmish(config) as alone:
        begin_a_fight(alone)
        truth = listen(alone)
        for _ in range(TICKS + PLAYED_ON):
            alone.step()

    moments = set()
    with skirmish(config) as match:
        begin_a_fight(match)
        heard, answers, world = listen(match), [], match.game.world
        match.room.subscribe(Answered, answers.append)
        for tick in range(TICKS):
            now = {
                "fight": any(unit.engaged for unit in world.units.values()),
                "spell": bool(world.zones),
                "advice": len(answers) > len(match.room.summary.advice),
            }
            if (news := {name for name in now if now[name]} - moments) or tick % 12 == 0:
                moments |= news
                with match.copy().copy() as twin:
                    twin_heard = listen(twin)
                    for _ in range(PLAYED_ON):
                        twin.step()
                assert twin_heard == truth[2 * tick : 2 * (tick + PLAYED_ON)]
            match.step()

    assert moments == {"fight", "spell", "advice"}
    assert heard == truth[: 2 * TICKS]
