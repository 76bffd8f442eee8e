"""What a simulator tells the process that started it, as its games go on."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from queue import Queue
from typing import IO, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from protocol.game import GameStarted
from protocol.geometry import Point
from protocol.snapshot import Snapshot
from sc2sim.launch import ServerSettings, address_of, server_process
from sc2sim.report import RefusalGroup, RunReport

__all__ = ["Began", "Event", "Joined", "Note", "Seen", "followed_simulator"]


class Note(Struct, frozen=True, tag=True):
    """Such as that one map stands in for another."""

    text: str


class Joined(Struct, frozen=True, tag=True):
    """A bot has its seat. The game begins when all have."""


class Began(Struct, frozen=True, tag=True):
    """A game, as one bot sees it. That bot is the first of `players`."""

    start: GameStarted
    seed: int
    players: tuple[str, str]
    player: int = 1  # Its id.


class Label(NamedTuple):
    text: str
    colour: str  # As "#rrggbb".
    x: float
    y: float


class Drawing(Struct, frozen=True, tag=True, omit_defaults=True):
    """A bot's debug drawing, from above. It stays until the next. Shapes start with a colour."""

    labels: list[Label] = []
    screen: list[Label] = []  # Placed from the top left corner, in shares of the screen.
    lines: list[tuple[str, float, float, float, float]] = []
    boxes: list[tuple[str, float, float, float, float]] = []
    spheres: list[tuple[str, float, float, float]] = []
    left_out: int = 0


class Effects(Struct, frozen=True, tag=True):
    """Those in sight, until the next: each one's name, place, radius, and whether it is ours."""

    effects: list[tuple[str, Point, float, bool]]


class Chat(Struct, frozen=True, tag=True):
    text: str
    ours: bool
    team_only: bool


class Refused(Struct, frozen=True, tag=True):
    """The orders that were refused since the last of these, with the latest of each group."""

    groups: list[RefusalGroup]


class Steps(Struct, frozen=True, tag=True):
    """How long each of the bot's steps took since the last of these."""

    ms: list[float]


Entry: TypeAlias = Snapshot | Drawing | Effects | Chat | Refused | Steps


class Seen(Struct, frozen=True, tag=True):
    """More of a game that `Began`."""

    game: str
    loop: int
    entries: list[Entry]


Event: TypeAlias = Note | Joined | Began | Seen | RunReport
Tell: TypeAlias = Callable[[str | Event], None]


@contextmanager
def followed_simulator(settings: ServerSettings) -> Iterator[tuple[str, "Queue[Event | None]"]]:
    """Yield a simulator's address and its events, which end with None when it stops.

    `Began` and `Seen` come only with `settings.spectated`. Games that are in play when the block
    ends are reported too, so read the rest of the queue afterwards.

    Example::

        with followed_simulator(ServerSettings()) as (address, events):
            print(address, events.qsize())
    """
    events: Queue[Event | None] = Queue()
    with server_process(replace(settings, followed=True)) as process:
        address = address_of(process)
        reader = threading.Thread(target=_read, args=[process.stdout, events], daemon=True)
        reader.start()
        yield address, events
    reader.join()


def _read(lines: IO[str], events: "Queue[Event | None]") -> None:
    decoder = msgspec.json.Decoder(Event)
    try:
        with lines:
            for line in lines:
                if line.endswith("\n"):  # Or the simulator was killed as it wrote.
                    events.put(decoder.decode(line))
    finally:
        events.put(None)
