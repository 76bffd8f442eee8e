"""Bringing a person to the page, for a game in play or a saved one."""

import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from actors.room import Observer, Room
from bot.cli.terminal import tell
from protocol.coaching import Declined
from protocol.errors import WarroomError


@contextmanager
def live_page(*, wanted: bool, realtime: bool) -> Iterator[Observer]:
    """Yields an observer of the game's room. A person keeps the page when the game is over."""
    if not wanted:
        yield lambda _: None
        return
    from bot.web.server import InPlay, PageServer

    person = sys.stdout.isatty()  # Asked now, as a game sends its standard output elsewhere.
    with PageServer() as server:

        def follow(room: Room) -> None:
            if room.log is None:
                raise WarroomError("--watch needs the game's log: give a --data folder for it")
            server.show(
                room.log, InPlay(lambda id: room.send(Declined(id, game=room.game)), realtime)
            )
            invite(server.url, person=person)

        yield follow
        tell(f'To see it again: warroom watch "{server.log}"')
        if person:
            stay()


def invite(url: str, *, person: bool) -> None:
    """A script gets only the address: a browser may write to standard output."""
    tell(f"Watch at {url}")
    if person:  # On a thread, as some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def stay() -> None:
    with suppress(KeyboardInterrupt):
        tell("The page stays up until you press Ctrl-C.")
        while True:
            time.sleep(0.5)
