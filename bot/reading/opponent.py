"""The builds in a replay, named by the playbook's signatures. This is hindsight, and no guess."""

from typing import NamedTuple

from actors.opponent.observed_build import ObservedBuild, PhaseWindow
from actors.opponent.playbook import SHORTEST_PHASE, Label, Playbook, windows_reached
from bot.reading.clues import as_played, clues_of
from bot.replay import Player, Replay
from protocol.clock import loops
from protocol.pace import Pace
from protocol.playbook import Read, Tier

READ_EVERY = loops(30)


class Played(NamedTuple):
    loop: int  # The first half minute at which the signature was met, or else the game's end.
    label: Label  # Its window is on the 12-worker clock.


class PlayedBuilds:
    """What one player did in each six minutes of a game, where that fits an archetype."""

    def __init__(self, replay: Replay, player: Player, playbook: Playbook) -> None:
        self.pace, self.end = Pace(player.starting_workers), player.samples[-1].loop
        self.build = as_played(player, clues_of(replay, player))
        self.opponent = replay.opponent(player.id)
        paced, length = self.build.paced(self.pace), self.pace.usual(self.end)
        labels = (playbook.label(paced, window, length) for window in windows_reached(length))
        self.played = [Played(self._first_met(paced, label), label) for label in labels if label]

    def reads(self) -> list[tuple[int, Read]]:
        """For the other player, each half minute: the latest build whose signature has been met."""
        named = [
            (
                loop,
                label.archetype.read(self.opponent.race, 1, Tier.RULES, label.pattern.text),
                label,
            )
            for loop, label in reversed(self.played)
        ]

        def read_at(loop: int) -> Read:
            now = self.pace.usual(loop)
            for met, read, label in named:
                if met <= loop and now <= label.window.end + SHORTEST_PHASE:
                    return read
            return Read(phase=PhaseWindow.ending(now).phase)

        return [(loop, read_at(loop)) for loop in range(READ_EVERY, self.end + 1, READ_EVERY)]

    def _first_met(self, paced: ObservedBuild, label: Label) -> int:
        window = label.window
        # Shares of an army mean little until there has been time to make one.
        first = self.pace.actual(window.start and window.start + SHORTEST_PHASE)
        for loop in range(first + -first % READ_EVERY, self.end, READ_EVERY):
            now = self.pace.usual(loop)
            if label.pattern.holds(paced, window._replace(end=min(now, window.end)), now):
                return loop
        return self.end


def reads_of(replay: Replay, player: int, playbook: Playbook) -> list[tuple[int, Read]]:
    """What the player's opponent was doing, each half minute."""
    return PlayedBuilds(replay, replay.opponent(player), playbook).reads()
