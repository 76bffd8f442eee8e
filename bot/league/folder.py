"""A league's folder, which holds all that is needed to resume it or to replay it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Self

from msgspec.structs import replace

from actors.storage.locks import locked
from actors.storage.outputs import replacing
from actors.trust import database
from actors.trust.ledger import Learned, Ledger, check
from bot.game.room_config import ledger_path
from bot.league.call_log import Call
from bot.league.config_bundle import ConfigBundle
from bot.league.copies import copied_kit, is_whole, restore, resumed_kit
from bot.league.design import Fixtures, LeagueError
from bot.league.files import explained, read_json, write_json
from bot.league.job import PlayedGame
from bot.league.manifest import MANIFEST, Manifest

ARMS = "arms"


class Folder:
    def __init__(self, path: Path, manifest: Manifest, bundles: Sequence[ConfigBundle]) -> None:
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
        bundles: Sequence[ConfigBundle],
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
            kept = Manifest.read(path)
            if kept.other_rules and not (games and _has_played(path, kept, games)):
                raise _under_other_rules(path, kept, "resumed")
        with _alone_in(path, resumable=True):
            folder = cls(path, Manifest.new(fixtures, bundles, data, budget_usd), bundles)
            if (path / MANIFEST).exists():
                folder._follow(Manifest.read(path))
            if not folder.manifest.other_rules:
                write_json(path / MANIFEST, folder.manifest)
                folder._furnish()
            yield folder

    @classmethod
    def read(cls, path: Path, *, to_replay: bool = False) -> Self:
        """A kept league, under whatever rules. Nothing in its folder is written."""
        if not (path / MANIFEST).is_file():
            raise LeagueError(f"{path} holds no league: give a folder that --out has written")
        manifest = Manifest.read(path)
        if to_replay and manifest.other_rules:
            raise _under_other_rules(path, manifest, "replayed")
        if not any(_games_in(_home(path, arm.name)) for arm in manifest.arms):
            raise LeagueError(f"{path} holds no games, so there is nothing to replay or report")
        bundles = [copied_kit(arm, _configs(path, arm.name)) for arm in manifest.arms]
        return cls(path, manifest, bundles)

    def played(self, arm: str) -> dict[int, PlayedGame]:
        games = {}
        for path in _games_in(_home(self.path, arm)):
            game = games[int(path.stem)] = read_json(path, PlayedGame)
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

    def learned(self, arm: str, wave: int) -> Learned:
        """What the wave started from."""
        return read_json(self._file(arm, "learned", wave), Learned)

    def start_wave(self, arm: str, wave: int) -> Learned:
        """The ledger is read once for a wave, however often the wave is resumed."""
        if not (path := self._file(arm, "learned", wave)).exists():
            with closing(Ledger(self._ledger(arm), self.manifest.world)) as ledger:
                write_json(path, ledger.learned())
        return self.learned(arm, wave)

    def commit(self, arm: str, games: Sequence[PlayedGame]) -> None:
        """The ledger knows each game by name, and so takes none twice."""
        with closing(Ledger(self._ledger(arm), self.manifest.world)) as ledger:
            for game in games:
                ledger.record(game.entries, batch=f"{self.manifest.id}-{arm}-{game.number}")

    def edited_configs(self) -> list[Path]:
        return [copy for _, copy, digest in self._copies() if not is_whole(copy, digest)]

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
            self.bundles = [self._resumed(*each) for each in self._copies()]

    def _resumed(self, wanted: ConfigBundle, copy: Path, digest: str) -> ConfigBundle:
        if (bundle := resumed_kit(self.manifest, wanted, copy, digest)) is None:
            raise self._another_league(f"its configs were those in {copy.relative_to(self.path)}")
        if bundle.digest != wanted.digest:
            self.notices.append(
                f"The packaged configs have changed. The league keeps to its own copies in {copy}"
            )
        return bundle

    def _another_league(self, difference: str) -> LeagueError:
        return LeagueError(
            f"{self.path} holds another league: {difference}. "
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
            self.notices.append(f"The league that was here had no games. Its files are in {aside}")

    def _furnish(self) -> None:
        for bundle, copy, digest in self._copies():
            if bundle.digest == digest:  # Or else the bundle was read from the copy.
                restore(bundle, copy)
        first, *others = (self._ledger(bundle.arm.name) for bundle in self.bundles)
        check(first, self.manifest.world)
        for ledger in others:
            if self.manifest.data and not ledger.exists():
                if holds_games(self.path):  # By now the first one holds this league's games too.
                    raise LeagueError(
                        f"{ledger} is missing, and the league cannot go on without it"
                    )
                _copy_ledger(first, ledger)
            check(ledger, self.manifest.world)

    def _copies(self) -> Iterator[tuple[ConfigBundle, Path, str]]:
        """Each arm's bundle, the folder that its configs were copied to, and their digest then."""
        for bundle, digest in zip(self.bundles, self.manifest.configs, strict=True):
            yield bundle, _configs(self.path, bundle.arm.name), digest

    def _ledger(self, arm: str) -> Path:
        shared = self.manifest.data if arm == self.manifest.arms[0].name else None
        return ledger_path(Path(shared) if shared else _home(self.path, arm))

    def _file(self, arm: str, kind: str, number: int) -> Path:
        return _home(self.path, arm) / kind / f"{number:05}.json"


def holds_games(path: Path) -> bool:
    return any(map(_games_in, path.glob(f"{ARMS}/*")))


def empty_folder(path: Path) -> AbstractContextManager[None]:
    """Hold a folder in which there is nothing to write over."""
    return _alone_in(path, resumable=False)


def _under_other_rules(path: Path, kept: Manifest, done: str) -> LeagueError:
    return LeagueError(
        f"{path} cannot be {done}: it {kept.other_rules}, whose games come out differently. "
        f'Start a new league in another folder, or see this one with --report "{path}"'
    )


def _has_played(path: Path, kept: Manifest, games: int) -> bool:
    homes = (_home(path, arm.name) for arm in kept.arms)
    return all({int(game.stem) for game in _games_in(home)} >= set(range(games)) for home in homes)


def _home(path: Path, arm: str) -> Path:
    return path / ARMS / arm


def _configs(path: Path, arm: str) -> Path:
    return _home(path, arm) / "config"


def _games_in(home: Path) -> list[Path]:
    return [path for path in home.glob("games/*.json") if path.stem.isdecimal()]


def _copy_ledger(ledger: Path, target: Path) -> None:
    with (
        replacing(target) as draft,
        database.explained(target),
        closing(sqlite3.connect(ledger)) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)


@contextmanager
def _alone_in(path: Path, *, resumable: bool) -> Iterator[None]:
    with explained(path):
        path.mkdir(parents=True, exist_ok=True)
        names = {each.name for each in path.iterdir() if not each.name.startswith(".")}
    if names and not (resumable and MANIFEST in names):
        held = "a league" if MANIFEST in names else "other files"
        raise LeagueError(f"--out {path} holds {held}: give a new or empty folder")
    with locked(path / ".lock", busy=f"Another league is playing in {path}"):
        yield
