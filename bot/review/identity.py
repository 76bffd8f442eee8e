"""Which of a replay's two players is "I". It is never guessed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bot.replay import Player, Replay
from bot.replay.decode import Entrant, Listing
from protocol.errors import WarroomError

P = TypeVar("P", Player, Entrant)


class PlayerError(WarroomError):
    """It cannot be told which of this game's players is meant."""


class UnknownPlayerError(PlayerError):
    """Nothing says who "I" am in this game, but the user could."""


@dataclass(frozen=True)
class Identity:
    named: str | None = None  # By `--player`.
    remembered: tuple[str, ...] = ()
    commonest: str | None = None

    def among(self, replay: Replay, path: Path) -> Player:
        if self.named is not None:
            return named(replay, self.named)
        if found := self._known(replay.players, path):
            return found[0]
        raise UnknownPlayerError(f"Say who you are with --player: {player_list(replay)}.")

    def number_in(self, listing: Listing, path: Path) -> int | None:
        """The id of the player that `among` would give."""
        players = listing.players
        found = self._known(players, path) if self.named is None else _called(players, self.named)
        return found[0].id if len(found) == 1 else None

    def _known(self, players: Sequence[P], path: Path) -> list[P]:
        # The game keeps each account's replays in a folder that is named for it.
        for known in (path.absolute().parts, self.remembered, (self.commonest,)):
            found = [player for player in players if key(player) in known]
            if len(found) == 1:
                return found
        return []


def key(player: Player | Entrant) -> str:
    return player.account or player.name


def named(replay: Replay, wanted: str) -> Player:
    """By number, or else by name or account, in any case and with or without a clan tag."""
    found, wanted = _called(replay.players, wanted), wanted.strip()
    if not found:
        raise PlayerError(f"No player is '{wanted}'. The players are {player_list(replay)}.")
    if found[1:]:
        raise PlayerError(f"Both players are '{wanted}'. Give a number: {player_list(replay)}.")
    return found[0]


def player_list(replay: Replay) -> str:
    return " or ".join(f"{player.id} ({player.name}, {player.race})" for player in replay.players)


def commonest(games: Iterable[Listing]) -> str | None:
    """The account that is in more games than any other, and in more than one."""
    accounts = (player.account for game in games for player in game.players if player.account)
    (first, most), (_, next_most) = [*Counter(accounts).most_common(2), ("", 0), ("", 0)][:2]
    return first if most > max(1, next_most) else None


def _called(players: Sequence[P], wanted: str) -> list[P]:
    wanted = wanted.strip()
    if found := [player for player in players if str(player.id) == wanted]:
        return found
    untagged = wanted.rpartition(">")[2].rpartition("]")[2].strip()
    for spelling in (wanted.casefold(), untagged.casefold()):
        if found := [p for p in players if spelling in (p.name.casefold(), key(p).casefold())]:
            return found
    return []
