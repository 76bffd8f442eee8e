"""The stream of tracker events, read several times faster than s2protocol reads it.

Each value in the stream starts with a byte that says what it is, so no build's schema is needed.
A struct becomes a dict by field number. A test holds the result equal to s2protocol's.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from operator import length_hint
from typing import Any

ARRAY, BLOB, CHOICE, OPTIONAL, STRUCT, BYTE, INTEGER = 0, 2, 3, 4, 5, 6, 9
WIDTHS = {7: 4, 8: 8}
WIDEST_INTEGER = 70

Fields = dict[int, Any]


class Event(IntEnum):
    STATS = 0
    BORN = 1
    DIED = 2
    OWNER_CHANGED = 3
    TYPE_CHANGED = 4
    UPGRADE = 5
    STARTED = 6
    FINISHED = 7
    POSITIONS = 8
    PLAYER_SETUP = 9


def events(stream: bytes) -> Iterator[tuple[int, int, Fields]]:
    """The loop, `Event` number and fields of each event. Raises ValueError on a damaged stream."""
    reader = _Reader(stream)
    value, byte, loop = reader.value, reader.byte, 0
    try:
        while length_hint(reader.rest):
            loop += value(byte())
            yield loop, value(byte()), value(byte())
    except StopIteration:
        raise ValueError("the tracker events stop short") from None


class _Reader:
    def __init__(self, stream: bytes) -> None:
        self.rest = iter(stream)
        self.byte = self.rest.__next__

    def value(self, kind: int) -> Any:
        if kind == INTEGER:
            return self.integer(self.byte())
        if kind == STRUCT:
            return self.struct()
        if kind == CHOICE:
            self.integer(self.byte())
            return self.value(self.byte())
        if kind == OPTIONAL:
            return self.value(self.byte()) if self.byte() else None
        if kind == BLOB:
            return bytes(islice(self.rest, self.integer(self.byte())))
        if kind == ARRAY:
            return [self.value(self.byte()) for _ in range(self.integer(self.byte()))]
        if kind == BYTE:
            return self.byte()
        if kind in WIDTHS:
            return bytes(islice(self.rest, WIDTHS[kind]))
        raise ValueError(f"no value starts with {kind}")

    def struct(self) -> Fields:
        """Most of the stream is small whole numbers in structs, so those are read in place."""
        byte, fields = self.byte, {}
        for _ in range(self.integer(byte())):
            first = byte()
            field = self.integer(first) if first & 0x81 else first >> 1
            kind = byte()
            if kind == INTEGER:
                first = byte()
                fields[field] = self.integer(first) if first & 0x81 else first >> 1
            else:
                fields[field] = self.value(kind)
        return fields

    def integer(self, first: int) -> int:
        """Seven bits a byte, lowest first. The lowest bit of all is the sign."""
        number, last, shift = (first & 0x7F) >> 1, first, 6
        while last & 0x80:
            last = self.byte()
            number |= (last & 0x7F) << shift
            shift += 7
            if shift > WIDEST_INTEGER:
                raise ValueError("a number does not end")
        return -number if first & 1 else number
