"""Writes a `Replay` as the .SC2Replay that the game would have saved."""

import bz2
import struct

import mpyq

from bot.replay.decode import LOTV_MOD, RESULTS, WINDOWS_EPOCH
from bot.replay.tracker import Event

HASHER = mpyq.MPQArchive.__new__(mpyq.MPQArchive)
TRACKER = "replay.tracker.events"


class Some:
    def __init__(self, value):
        self.value = value


def vint(number):
    rest, encoded = abs(number) << 1 | (number < 0), b""
    while rest > 0x7F:
        encoded += bytes([rest & 0x7F | 0x80])
        rest >>= 7
    return encoded + bytes([rest])


def encode(value):
    match value:
        case None:
            return b"\x04\x00"
        case Some():
            return b"\x04\x01" + encode(value.value)
        case int() | float():
            return b"\x09" + vint(int(value))
        case str():
            return encode(value.encode())
        case bytes():
            return b"\x02" + vint(len(value)) + value
        case list():
            return b"\x00" + vint(len(value)) + b"".join(map(encode, value))
    fields = (vint(field) + encode(each) for field, each in value.items())
    return b"\x05" + vint(len(value)) + b"".join(fields)


def stream_of(events):
    stream, before = [], 0
    for loop, event, fields in sorted(events, key=lambda event: event[0]):
        stream.append(b"\x03\x04" + encode(loop - before) + encode(int(event)) + encode(fields))
        before = loop
    return b"".join(stream)


def events_of(replay):
    for each in replay.deposits:
        yield 0, Event.BORN, _appearance(each.tag, "MineralField750", 0, each.pos)
    lives = [life for player in replay.players for life in player.lives]
    for life in lives:
        yield from _events_of_life(life, lives)
    for player in replay.players:
        for upgrade in player.upgrades:
            yield upgrade.loop, Event.UPGRADE, {0: player.id, 1: upgrade.kind.title(), 2: 1}
        for each in player.samples:
            first = (each.minerals, each.gas, each.mineral_income, each.gas_income, each.workers)
            stats = dict.fromkeys(range(39), 0) | dict(enumerate(first))
            stats |= {11: each.army, 29: each.supply_used * 4096, 30: each.supply_made * 4096}
            yield each.loop, Event.STATS, {0: player.id, 1: stats}


def archive_of(replay, *, events=None, players=None, major=5, mod=LOTV_MOD, claimed_size=None):
    header = {1: {1: major, 2: 0, 3: 14}, 3: replay.loops}
    details = {
        0: Some([_entrant(player) for player in players or replay.players]),
        1: replay.map,
        5: int((replay.played - WINDOWS_EPOCH).total_seconds()) * 10**7,
        10: Some([b"s2ma\0\0EU" + mod.ljust(32)]),
    }
    stream = stream_of(events_of(replay)) if events is None else events
    members = {"replay.details": encode(details)} | ({TRACKER: stream} if stream else {})
    return _archive(encode(header), members, claimed_size)


def save(made_up, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(archive_of(made_up.replay()))
    return path


def _entrant(player):
    region, _, realm, number = (player.account or "0-S2-0-0").split("-")
    toon = {0: int(region), 2: int(realm), 4: int(number)}
    result = {result: code for code, result in RESULTS.items()}.get(player.result, 0)
    return {0: player.name, 1: toon, 4: 2, 8: result}


def _tag(tag):
    return {0: tag >> 18, 1: tag & 0x3FFFF}


def _appearance(tag, kind, owner, pos):
    return _tag(tag) | {2: kind, 3: owner, 4: owner, 5: pos.x, 6: pos.y}


def _events_of_life(life, lives):
    appearance = _appearance(life.tag, life.kind.title(), life.owner, life.pos)
    if life.finished == life.appeared:
        ability = "HallucinationPhoenix" if life.hallucination else "Train"
        yield life.appeared, Event.BORN, appearance | {7: None, 8: None, 9: Some(ability)}
    else:
        yield life.appeared, Event.STARTED, appearance
        if life.finished:
            yield life.finished, Event.FINISHED, _tag(life.tag)
    for morph in life.morphs:
        yield morph.loop, Event.TYPE_CHANGED, _tag(life.tag) | {2: morph.kind.title()}
    if death := life.death:
        killer = next((_tag(each.tag) for each in lives if each.kind == death.by), None)
        fields = {2: death.killer and Some(death.killer), 3: death.pos.x, 4: death.pos.y}
        blow = {5: killer and Some(killer[0]), 6: killer and Some(killer[1])}
        yield death.loop, Event.DIED, _tag(life.tag) | fields | blow


def _archive(preamble, members, claimed_size):
    body, hashes, blocks = b"", b"", b""
    for index, (name, content) in enumerate(members.items()):
        packed = min(content, b"\x10" + bz2.compress(content), key=len)
        size = claimed_size if claimed_size and name == TRACKER else len(content)
        names = (HASHER._hash(name, "HASH_A"), HASHER._hash(name, "HASH_B"))
        hashes += struct.pack("<2I2HI", *names, 0, 0, index)
        blocks += struct.pack("<4I", 32 + len(body), len(packed), size, 0x81000200)
        body += packed
    tables, entries = 32 + len(body), len(members)
    layout = (32, 0, 0, 3, tables, tables + len(hashes), entries, entries)
    return b"".join(
        (
            (struct.pack("<4s3I", b"MPQ\x1b", 512, 1024, len(preamble)) + preamble).ljust(1024),
            struct.pack("<4s2I2H4I", b"MPQ\x1a", *layout),
            body,
            _encrypt(hashes, "(hash table)"),
            _encrypt(blocks, "(block table)"),
        )
    )


def _encrypt(table, name):
    """The cipher is a running XOR, so decrypting what is done plus a zero word gives the next."""
    key, encrypted = HASHER._hash(name, "TABLE"), b""
    for (word,) in struct.iter_unpack("<I", table):
        (pad,) = struct.unpack("<I", HASHER._decrypt(encrypted + bytes(4), key)[-4:])
        encrypted += struct.pack("<I", word ^ pad)
    return encrypted
