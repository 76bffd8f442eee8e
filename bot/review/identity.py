"""Which of a replay's two players is "I". It is never guessed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bot.replay import Player, Replay
from protocol.errors import WarroomError


class UnknownPlayerError(WarroomError):
    """Nothing says who "I" am in this game, but the user could."""


@dataclass(frozen=True)
class Identity:
    named: str | None = None  # By `--player`.
    remembered: tuple[str, ...] = ()
    commonest: str | None = None

    def among(self, replay: Replay, path: Path) -> Player:
        if self.named is not None:
            return named(replay, self.named)
        # The game keeps each account's replays in a folder that is named for it.
        for known in (path.absolute().parts, self.remembered, (self.commonest,)):
            found = [player for player in replay.players if key(player) in known]
            if len(found) == 1:
                return found[0]
        raise UnknownPlayerError(f"Say who you are with --player: {player_list(replay)}.")


def key(player: Player) -> str:
    return player.account or player.name


def named(replay: Replay, wanted: str) -> Player:
    """By number, or else by name or account, in any case and with or without a clan tag."""
    wanted = wanted.strip()
    if wanted in [str(player.id) for player in replay.players]:
        return replay.player(int(wanted))
    untagged = wanted.rpartition(">")[2].rpartition("]")[2].strip()
    for spelling in (wanted.casefold(), untagged.casefold()):
        found = [p for p in replay.players if spelling in (p.name.casefold(), key(p).casefold())]
        if len(found) == 1:
            return found[0]
        if found:
            raise WarroomError(
                f"Both players are '{wanted}'. Give a number: {player_list(replay)}."
            )
    raise WarroomError(f"No player is '{wanted}'. The players are {player_list(replay)}.")


def player_list(replay: Replay) -> str:
    return " or ".join(f"{player.id} ({player.name}, {player.race})" for player in replay.players)


def commonest(games: Iterable[frozenset[str]]) -> str | None:
    """The account that is in more games than any other, and in more than one."""
    leaders = Counter(account for accounts in games for account in accounts).most_common(2)
    (first, most), (_, next_most) = [*leaders, ("", 0), ("", 0)][:2]
    return first if most > max(1, next_most) else None
