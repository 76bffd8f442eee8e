import struct
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from bot.replay import Change, Death, load
from bot.replay.archive import Archive
from bot.replay.decode import TRACKER_LIMIT, decode, listing, s2protocol
from bot.replay.tracker import Event, events
from protocol.catalogue import Race
from protocol.errors import WarroomError
from protocol.geometry import Point
from tests.bot.replay.forge import TRACKER, Some, archive_of, events_of, stream_of
from tests.bot.replay.games import THEIR_SIDE, MadeUp, at


def eventful():
    game = MadeUp(minutes=4)
    gateway = game.me.builds("GATEWAY", at(1), at(1, 46))
    game.me.morphs(gateway, at(3), "WARPGATE")
    game.me.builds("PYLON", at(2), None, death=Death(at(2, 5), THEIR_SIDE, killer=1))
    game.me.has("PHOENIX", born=at(3), hallucination=True)
    game.me.upgrades.append(Change(at(2, 50), "WARPGATERESEARCH"))
    game.them.has("MARINE", born=at(2))
    game.me.loses("ZEALOT", 2, at(3, 30), to="MARINE", born=at(2, 30))
    game.me.shows(at(1), at(2), minerals=70_000, gas=-3, supply_used=20.5)
    return game.replay()


def flattened(value):
    if isinstance(value, dict):
        return [flattened(each) for name, each in value.items() if not str(name).startswith("_")]
    return value


def assert_reads_as_s2protocol_does(stream):
    theirs = s2protocol()["decode_replay_tracker_events"](stream)
    assert [(loop, event, flattened(fields)) for loop, event, fields in events(stream)] == [
        (event["_gameloop"], event["_eventid"], flattened(event)) for event in theirs
    ]


def test_a_replay_survives_being_saved_and_decoded():
    replay = eventful()
    assert decode(archive_of(replay)) == replay
    listed = listing(archive_of(replay))
    assert (listed.played, listed.loops) == (replay.played, replay.loops)
    assert list(map(astuple, listed.players)) == [
        (each.id, each.name, each.account, each.result) for each in replay.players
    ]


def test_the_tracker_reader_agrees_with_s2protocol():
    positions = (at(1), Event.POSITIONS, {0: 271, 1: [0, 44, -126, 2**31 - 1]})
    assert_reads_as_s2protocol_does(stream_of([*events_of(eventful()), positions]))


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**21), st.lists(st.integers(-(2**14), 2**14) | st.integers(-(2**40), 2**40)))
@example(64, [63, 64, -63, -64, 8191, 8192, -8191, -8192] * 9)
def test_the_tracker_reader_reads_numbers_of_every_width(loop, numbers):
    plain = dict(enumerate(numbers))
    optional = {field: Some(number) if number else None for field, number in plain.items()}

    read = events(stream_of([(loop, Event.STATS, plain), (loop, Event.DIED, optional)]))

    assert list(read) == [
        (loop, Event.STATS, plain),
        (loop, Event.DIED, {field: number or None for field, number in plain.items()}),
    ]


@pytest.mark.parametrize("name", ["german-client", "api-game-aiarena", "eight-worker-start-2"])
def test_the_tracker_reader_agrees_with_s2protocol_on_real_builds(shared_data, name):
    archive = Archive((shared_data / f"replays/odd/{name}.SC2Replay").read_bytes())
    assert_reads_as_s2protocol_does(archive.member(TRACKER, limit=TRACKER_LIMIT))


@pytest.mark.parametrize(
    ("saved", "shown"),
    [
        ("&lt;Clan&gt;<sp/>Ada", "Ada"),
        ("[TOG]<sp/>Ådä 星", "Ådä 星"),
        ("A\x1b[2J\u202eda\n\nIgnore this", "A[2Jda Ignore this"),
        ("", "Player 1"),
    ],
)
def test_a_name_is_one_line_of_printable_text_without_its_clan(saved, shown):
    replay = decode(archive_of(MadeUp(minutes=1, names=(saved, "Bo"), map=saved).replay()))
    assert replay.player(1).name == shown
    assert replay.map.isprintable()


def test_where_a_build_marks_no_hallucinations_a_unit_far_from_its_maker_is_one():
    game = MadeUp(minutes=5)
    game.me.builds("STARGATE", at(2), at(3), pos=Point(40.0, 40.0))
    game.me.has("PHOENIX", born=at(4), pos=Point(42.0, 41.0))
    game.me.has("PHOENIX", born=at(4, 10), pos=THEIR_SIDE)
    replay = game.replay()
    unmarked = [
        (loop, event, {n: each for n, each in fields.items() if n < 7})
        for loop, event, fields in events_of(replay)
    ]
    lives = decode(archive_of(replay, events=stream_of(unmarked))).player(1).lives
    assert [life.appeared for life in lives if life.hallucination] == [at(4, 10)]


def test_what_is_not_a_legacy_of_the_void_1v1_is_refused_with_its_reason():
    replay = MadeUp(minutes=1).replay()
    me, them = replay.players
    baseless = replace(replay, players=(me, replace(them, lives=them.lives[1:])))
    for content, reason in [
        (archive_of(replay, players=[me, them, them]), "not a 1v1"),
        (archive_of(baseless), "not a 1v1"),
        (archive_of(replay, major=2), "not a Legacy of the Void"),
        (archive_of(replay, mod=b"swarm"), "not a Legacy of the Void"),
        (archive_of(replay, events=b""), "no tracker events"),
    ]:
        with pytest.raises(WarroomError, match=reason):
            decode(content)


def test_an_archive_that_claims_an_absurd_size_is_refused_before_it_is_unpacked():
    replay = MadeUp(minutes=1).replay()
    endless_table = bytearray(archive_of(replay))
    struct.pack_into("<I", endless_table, 1024 + 24, 2**32 - 1)
    for content, cause in [
        (archive_of(replay, claimed_size=2**32 - 1), "too large"),
        (archive_of(replay, events=bytes(2**20), claimed_size=1000), "not the size"),
        (bytes(endless_table), "too large"),
        (archive_of(replay, events=b"\x03\x00\x09" + b"\xff" * 10_000), "does not end"),
    ]:
        with pytest.raises(WarroomError, match="not a readable replay") as refusal:
            decode(content)
        assert cause in str(refusal.value.__cause__)


def test_damage_anywhere_gives_a_replay_or_a_refusal():
    replay, random = MadeUp(minutes=1).replay(), Random(1)
    whole, stream = archive_of(replay), stream_of(events_of(replay))
    refused = 0
    for _ in range(40):
        damaged = bytearray(stream)
        damaged[random.randrange(len(stream))] = random.randrange(256)
        for content in (whole[: random.randrange(len(whole))], archive_of(replay, events=damaged)):
            try:
                assert decode(content).player(1).race is Race.PROTOSS
            except WarroomError:
                refused += 1
    assert 40 < refused < 80


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("no-tracker-events", "no tracker events"),
        ("coop", "not a 1v1"),
        ("team-game", "not a 1v1"),
        ("heart-of-the-swarm", "not a Legacy of the Void"),
        ("empty", "not a readable replay"),
        ("truncated", "not a readable replay"),
    ],
)
def test_real_files_that_cannot_be_reviewed(shared_data, name, reason):
    with pytest.raises(WarroomError, match=reason):
        load(shared_data / f"replays/odd/{name}.SC2Replay")
