"""The stream of tracker events, read several times faster than s2protocol reads it.

Each value in the stream starts with a byte that says what it is, so no build's schema is needed.
A struct becomes a dict by field number. A test holds the result equal to s2protocol's.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import Any

ARRAY, BLOB, CHOICE, OPTIONAL, STRUCT, BYTE, INTEGER = 0, 2, 3, 4, 5, 6, 9
WIDTHS = {7: 4, 8: 8}
WIDEST_INTEGER = 70
SMALL = [-(byte >> 1) if byte & 1 else byte >> 1 for byte in range(0x80)]  # Numbers of one byte.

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
    rest, integer, struct, loop = reader.rest, reader.integer, reader.struct, 0
    try:
        for first in rest:
            next(rest)  # How wide a number the wait is, which its own bytes tell again.
            if first != CHOICE or next(rest) != INTEGER:
                raise ValueError("an event has no time")
            loop += SMALL[first] if (first := next(rest)) < 0x80 else integer(first)
            if next(rest) != INTEGER or (event := next(rest)) >= 0x80 or next(rest) != STRUCT:
                raise ValueError("an event has no number")
            yield loop, SMALL[event], struct()
    except StopIteration:
        raise ValueError("the tracker events stop short") from None


class _Reader:
    def __init__(self, stream: bytes) -> None:
        self.rest = iter(stream)

    def value(self, kind: int) -> Any:
        if kind == INTEGER:
            return self.integer(next(self.rest))
        if kind == STRUCT:
            return self.struct()
        if kind == CHOICE:
            self.integer(next(self.rest))
            return self.value(next(self.rest))
        if kind == OPTIONAL:
            return self.value(next(self.rest)) if next(self.rest) else None
        if kind == BLOB:
            return bytes(islice(self.rest, self.integer(next(self.rest))))
        if kind == ARRAY:
            return [self.value(next(self.rest)) for _ in range(self.integer(next(self.rest)))]
        if kind == BYTE:
            return next(self.rest)
        if kind in WIDTHS:
            return bytes(islice(self.rest, WIDTHS[kind]))
        raise ValueError(f"no value starts with {kind}")

    def struct(self) -> Fields:
        """Most of the stream is small whole numbers in structs, so those are read in place."""
        rest = self.rest
        fields: Fields = {}
        count = next(rest)
        for _ in range(SMALL[count] if count < 0x80 else self.integer(count)):
            first = next(rest)
            field = SMALL[first] if first < 0x80 else self.integer(first)
            kind = next(rest)
            if kind == OPTIONAL:
                if not next(rest):
                    fields[field] = None
                    continue
                kind = next(rest)
            if kind != INTEGER:
                fields[field] = self.value(kind)
            elif (first := next(rest)) < 0x80:
                fields[field] = SMALL[first]
            elif (second := next(rest)) < 0x80 and not first & 1:
                fields[field] = second * 64 + first // 2 - 64
            else:
                fields[field] = self.integer(first, second)
        return fields

    def integer(self, first: int, second: int | None = None) -> int:
        """Seven bits a byte, lowest first. The lowest bit of all is the sign."""
        number, last, shift = (first & 0x7F) >> 1, first, 6
        if second is not None:
            number, last, shift = number | (second & 0x7F) << 6, second, 13
        while last & 0x80:
            last = next(self.rest)
            number |= (last & 0x7F) << shift
            shift += 7
            if shift > WIDEST_INTEGER:
                raise ValueError("a number does not end")
        return -number if first & 1 else number
