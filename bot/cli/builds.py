"""The build that `review --against` or `coach --build` names."""

from pathlib import Path

from bot.builds.files import build_of, is_replay, read_build
from bot.cli.terminal import tell
from bot.replay import Player, Replay, load
from bot.review.identity import key, named, player_list
from protocol.builds import Build
from protocol.catalogue import Race
from protocol.errors import WarroomError
from protocol.wording import joined

MOST_REMARKS = 12


class ChosenBuild:
    """Read at once, so that a bad file is found before any game. `player` is `--build-player`."""

    def __init__(self, path: Path, player: str | None) -> None:
        self._path = path
        self._replay: Replay | None = None
        self._by_player: dict[int, Build] = {}
        self.only: Build | None = None  # Unless it depends on the race that is played.
        try:
            if is_replay(path):
                self._replay = load(path)
                self.only = None if player is None else self._of(named(self._replay, player))
            elif player is not None:
                raise WarroomError("--build-player is for a build from a replay, and this is text.")
            else:
                self.only = self._read()
        except WarroomError as error:
            raise WarroomError(f"{path}: {error}") from error

    def for_race(self, race: Race, account: str | None = None) -> Build:
        """Of a replay's players, the one of that race. In a mirror, only you need no naming."""
        if build := self.only:
            if build.race is not race:
                raise WarroomError(f"The build in {self._path} is for {build.race}, not {race}.")
            return build
        assert self._replay
        fitting = [player for player in self._replay.players if player.race is race]
        if not fitting:
            races = " v ".join(player.race for player in self._replay.players)
            raise WarroomError(f"{self._path} is a game of {races}, and has no {race} build.")
        if fitting[1:]:
            fitting = [player for player in fitting if key(player) == account]
        if len(fitting) != 1:
            raise WarroomError(
                f"Both players in {self._path} are {race}. Say whose build to copy with "
                f"--build-player: {player_list(self._replay)}."
            )
        return self._of(fitting[0])

    def _of(self, player: Player) -> Build:
        if player.id not in self._by_player:
            self._by_player[player.id] = build_of(player)
            tell(f"The build is that of player {player.id} ({player.name}, {player.race}).")
        return self._by_player[player.id]

    def _read(self) -> Build:
        build, remarks = read_build(self._path)
        for complaint in build.unread:
            tell(f"{self._path}: {complaint} It is left out.")
        if remarks:
            lines = [str(line) for line in remarks[:MOST_REMARKS]]
            lines += ["others"] * (len(remarks) > MOST_REMARKS)
            which = f"line{'s' * (len(lines) > 1)} {joined(lines)}"
            tell(f"{self._path}: no step is taken from {which} (remarks, or workers).")
        return build


def chosen_build(path: Path | None, player: str | None) -> ChosenBuild | None:
    if path is None and player is not None:
        raise WarroomError("--build-player says whose build to take from a replay: name that too.")
    return ChosenBuild(path, player) if path else None
