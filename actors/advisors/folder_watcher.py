"""The actor that follows edits to the advisors' folder, so that the router never reads a file."""

from typing import Any

from actors.advisors.folder import AdvisorFolder, reread
from actors.runtime import Context
from protocol.clock import loops
from protocol.message import GameMessage, Notice
from protocol.tick import Situation

LOOK_EVERY = loops(2)


class AdvisorsEdited(GameMessage, frozen=True):
    advisors: tuple[Any, ...]  # The whole set, as `AdvisorFile`s.


class FolderWatcher:
    def __init__(self, folder: AdvisorFolder) -> None:
        self._folder = folder
        self._due = 0

    def receive(self, message: Situation, ctx: Context) -> None:
        if message.loop < self._due:
            return
        self._due = message.loop + LOOK_EVERY
        before, self._folder = self._folder, reread(self._folder)
        for complaint in self._folder.complaints:
            if complaint not in before.complaints:
                ctx.send(Notice(complaint))
        if self._folder.advisors != before.advisors:
            ctx.send(AdvisorsEdited(self._folder.advisors, game=message.game))
