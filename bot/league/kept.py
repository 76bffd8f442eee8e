"""What every league's folder holds: its manifest and its games."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Generic, Self

from msgspec.structs import replace

from actors.recording.files import SUFFIX
from actors.storage.locks import locked
from actors.trust.ledger import Learned
from bot.game.races import possible_races
from bot.league.call_log import Call
from bot.league.design import B, Fixtures, LeagueError
from bot.league.files import explained, read_json, write_json
from bot.league.job import PlayedGame
from bot.league.manifest import MANIFEST, Manifest
from protocol.catalogue import Race

ARMS = "arms"


class KeptLeague(ABC, Generic[B]):
    """A subclass keeps what its kind of arm plays with."""

    kind = "league"
    game_shape: type[PlayedGame] = PlayedGame

    def __init__(self, path: Path, manifest: Manifest, bundles: Sequence[B]) -> None:
        self.path = path
        self.manifest = manifest
        self.bundles = bundles
        self.notices: list[str] = []  # For the user, about how it was opened.

    @classmethod
    @contextmanager
    def open(
        cls,
        path: Path,
        fixtures: Fixtures,
        bundles: Sequence[B],
        *,
        data: Path | None = None,
        budget_usd: float | None = None,
        games: int | None = None,
    ) -> Iterator[Self]:
        """A new league, or the one that is there already if it is the same.

        One that was played under other rules opens only if it has all of the `games` wanted,
        and is left as it is.
        """
        if (path / MANIFEST).is_file() and holds_games(path):
            kept = Manifest.read(path, cls.kind)
            if kept.other_rules and not (games and _has_played(path, kept, games)):
                raise _under_other_rules(path, kept, "resumed")
        with _alone_in(path, cls.kind, resumable=True):
            manifest = Manifest.new(fixtures, bundles, data, budget_usd)
            folder = cls(path, cls._described(manifest, bundles), bundles)
            if (path / MANIFEST).exists():
                folder._follow(Manifest.read(path, cls.kind))
            if not folder.manifest.other_rules:
                write_json(path / MANIFEST, folder.manifest)
                folder._furnish()
            yield folder

    @classmethod
    def read(cls, path: Path, *, to_replay: bool = False) -> Self:
        """A kept league, under whatever rules. Nothing in its folder is written."""
        manifest = Manifest.read(path, cls.kind)
        if to_replay and manifest.other_rules:
            raise _under_other_rules(path, manifest, "replayed")
        if not any(_games_in(home_of(path, arm.name)) for arm in manifest.arms):
            raise LeagueError(f"{path} holds no games, so there is nothing to replay or report")
        return cls(path, manifest, cls._kept_bundles(path, manifest))

    @property
    def races(self) -> list[Race]:
        """Every race that one of its games may be played as."""
        return possible_races(self.manifest.fixtures.races)

    def played(self, arm: str) -> dict[int, PlayedGame]:
        games = {}
        for path in _games_in(home_of(self.path, arm)):
            game = games[int(path.stem)] = read_json(path, self.game_shape)
            if (game.arm, game.number) != (arm, int(path.stem)):
                raise LeagueError(f"{path} is damaged: it holds game {game.number} of {game.arm}")
        return dict(sorted(games.items()))

    def keep(self, game: PlayedGame, calls: list[Call]) -> None:
        if calls:
            write_json(self._file(game.arm, "calls", game.number), calls)
        write_json(self._file(game.arm, "games", game.number), game)

    def calls(self, game: PlayedGame) -> list[Call]:
        path = self._file(game.arm, "calls", game.number)
        return read_json(path, list[Call]) if game.report.llm.calls and path.exists() else []

    def log_of(self, game: PlayedGame) -> Path:
        return self._file(game.arm, "logs", game.number).with_suffix(SUFFIX)

    @abstractmethod
    def learned(self, arm: str, wave: int, race: Race) -> Learned:
        """What the wave's games as this race started from."""

    @abstractmethod
    def start_wave(self, arm: str, wave: int, race: Race) -> Learned: ...

    @abstractmethod
    def commit(self, arm: str, games: Sequence[PlayedGame]) -> None:
        """Learn from these games."""

    @classmethod
    def _described(cls, manifest: Manifest, bundles: Sequence[B]) -> Manifest:
        """With whatever more there is to say of this kind of arm."""
        return manifest

    @classmethod
    @abstractmethod
    def _kept_bundles(cls, path: Path, manifest: Manifest) -> Sequence[B]: ...

    @abstractmethod
    def _resume(self) -> None:
        """Put the bundles that the league began with for those wanted, or else refuse those."""

    @abstractmethod
    def _furnish(self) -> None:
        """Write the copies that the folder lacks."""

    def _follow(self, kept: Manifest) -> None:
        """Go on with the league that is there, or take the place of one that never got going."""
        wanted = self.manifest
        budget = kept.budget_usd if wanted.budget_usd is None else wanted.budget_usd
        difference = next(kept.differences(wanted), None)
        changed = difference or kept.other_rules or kept.configs != wanted.configs
        if changed and not holds_games(self.path) and not self._needs_what_is_there():
            self._set_aside()
            self.manifest = replace(wanted, budget_usd=budget)
        elif kept.other_rules and (difference or not holds_games(self.path)):
            raise _under_other_rules(self.path, kept, "resumed")
        elif difference:
            raise self._another_league(difference)
        else:
            self.manifest = replace(kept, budget_usd=budget)
            self._resume()

    def _another_league(self, difference: str) -> LeagueError:
        return LeagueError(
            f"{self.path} holds another {self.kind}: {difference}. "
            "Give the options that it was started with, or another --out"
        )

    def _needs_what_is_there(self) -> bool:
        given = [self.manifest.data, *self.manifest.fixtures.maps]
        given += [
            each for bundle in self.bundles for each in (bundle.arm.config, bundle.arm.advisors)
        ]
        arms = (self.path / ARMS).resolve()
        return any(Path(each).resolve().is_relative_to(arms) for each in given if each)

    def _set_aside(self) -> None:
        """Moved and never deleted, since the user may have put something there."""
        if (arms := self.path / ARMS).exists():
            with explained(arms):
                aside = arms.rename(self.path / f"{ARMS}-unplayed-{token_hex(2)}")
            self.notices.append(
                f"The {self.kind} that was here had no games. Its files are in {aside}"
            )

    def _file(self, arm: str, kind: str, number: int) -> Path:
        return home_of(self.path, arm) / kind / f"{number:05}.json"


def holds_games(path: Path) -> bool:
    return any(map(_games_in, path.glob(f"{ARMS}/*")))


def empty_folder(path: Path, kind: str = "league") -> AbstractContextManager[None]:
    """Hold a folder in which there is nothing to write over."""
    return _alone_in(path, kind, resumable=False)


def _under_other_rules(path: Path, kept: Manifest, done: str) -> LeagueError:
    return LeagueError(
        f"{path} cannot be {done}: it {kept.other_rules}, whose games come out differently. "
        f'Start a new {kept.kind} in another folder, or see this one with --report "{path}"'
    )


def _has_played(path: Path, kept: Manifest, games: int) -> bool:
    homes = (home_of(path, arm.name) for arm in kept.arms)
    return all({int(game.stem) for game in _games_in(home)} >= set(range(games)) for home in homes)


def home_of(path: Path, arm: str) -> Path:
    return path / ARMS / arm


def _games_in(home: Path) -> list[Path]:
    return [path for path in home.glob("games/*.json") if path.stem.isdecimal()]


@contextmanager
def _alone_in(path: Path, kind: str, *, resumable: bool) -> Iterator[None]:
    with explained(path):
        path.mkdir(parents=True, exist_ok=True)
        names = {each.name for each in path.iterdir() if not each.name.startswith(".")}
    if names and not (resumable and MANIFEST in names):
        held = f"a {kind}" if MANIFEST in names else "other files"
        raise LeagueError(f"--out {path} holds {held}: give a new or empty folder")
    with locked(path / ".lock", busy=f"Another {kind} is playing in {path}"):
        yield
