"""A cue is something to speak about, with the facts that any line about it may use."""

from collections.abc import Mapping
from typing import NamedTuple

from actors.commentary.records import PlayerRecord
from protocol.catalogue import Race
from protocol.clock import timestamp
from protocol.commentary import Beat
from protocol.facts import AnyFact, Sentence, Side


class Cue(NamedTuple):
    kind: Beat
    loop: int
    slots: Mapping[str, Sentence | str]  # What a line's `$names` stand for.
    grounds: tuple[AnyFact, ...] = ()  # What it rests on without quoting.


class Sides(NamedTuple):
    """`home` is the player whose view of the game this is."""

    home: str
    away: str


class Scene(NamedTuple):
    """The game as the commentators know it at one loop."""

    loop: int
    ours: PlayerRecord
    theirs: PlayerRecord
    sides: Sides
    ended: bool = False

    @property
    def players(self) -> tuple[PlayerRecord, PlayerRecord]:
        return self.ours, self.theirs

    def opponent(self, player: PlayerRecord) -> PlayerRecord:
        return self.theirs if player is self.ours else self.ours

    def name(self, side: Side) -> str:
        return self.sides.home if side is Side.US else self.sides.away

    def cue(self, beat: Beat, *grounds: AnyFact, **slots: Sentence | str) -> Cue:
        always = {"home": self.sides.home, "away": self.sides.away, "time": timestamp(self.loop)}
        return Cue(beat, self.loop, slots | always, grounds)

    def cue_on(
        self, player: PlayerRecord, beat: Beat, *grounds: AnyFact, **slots: Sentence | str
    ) -> Cue:
        who, other = self.name(player.side), self.name(self.opponent(player).side)
        return self.cue(beat, *grounds, who=who, other=other, **slots)


def sides_of(race: Race, enemy_race: Race, players: tuple[str, str] | None = None) -> Sides:
    """By name if the names tell the players apart, else by race, else by the page's colours."""
    if players and all(players) and players[0] != players[1]:
        return Sides(*players)
    if enemy_race is race:
        return Sides(f"Blue {race}", f"Red {race}")
    return Sides(str(race), "Random" if enemy_race is Race.UNKNOWN else str(enemy_race))
