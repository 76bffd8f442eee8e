"""A cue is something to speak about, with the facts that any line about it may use."""

from collections.abc import Mapping
from typing import NamedTuple

from protocol.catalogue import Race
from protocol.commentary import Beat


class Cue(NamedTuple):
    kind: Beat
    loop: int
    facts: Mapping[str, object] = {}
    summary: str = ""  # Taken at `loop`, as the cue may have to wait.


class Sides(NamedTuple):
    """`home` is the player whose view of the game this is."""

    home: str
    away: str

    def name(self, *, ours: bool) -> str:
        return self.home if ours else self.away

    def about(self, *, ours: bool) -> dict[str, object]:
        return {"who": self.name(ours=ours), "other": self.name(ours=not ours)}

    def ranked(self, *, we_won: bool) -> dict[str, object]:
        return {"winner": self.name(ours=we_won), "loser": self.name(ours=not we_won)}


def sides_of(race: Race, enemy_race: Race, players: tuple[str, str] | None = None) -> Sides:
    """By name if the names tell the players apart, else by race, else by the page's colours."""
    if players and all(players) and players[0] != players[1]:
        return Sides(*players)
    if enemy_race is race:
        return Sides(f"Blue {race}", f"Red {race}")
    return Sides(str(race), "Random" if enemy_race is Race.UNKNOWN else str(enemy_race))
