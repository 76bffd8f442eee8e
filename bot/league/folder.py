"""The folder of a league of advisors, which holds all that is needed to resume or replay it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from actors.storage.outputs import replacing
from actors.trust import database
from actors.trust.ledger import Learned, Ledger, check
from actors.trust.worlds import race_world
from bot.game.room_config import ledger_path
from bot.league.config_bundle import ConfigBundle
from bot.league.copies import copied_kit, is_whole, restore, resumed_kit
from bot.league.design import LeagueError
from bot.league.files import read_json, write_json
from bot.league.job import PlayedGame
from bot.league.kept import KeptLeague, holds_games, home_of
from bot.league.manifest import Manifest
from protocol.catalogue import Race


class Folder(KeptLeague[ConfigBundle]):
    def learned(self, arm: str, wave: int, race: Race) -> Learned:
        return read_json(self._wave_file(arm, wave, race), Learned)

    def start_wave(self, arm: str, wave: int, race: Race) -> Learned:
        """The ledger is read once for a wave, however often the wave is resumed."""
        if not (path := self._wave_file(arm, wave, race)).exists():
            with self._opened(arm, race) as ledger:
                write_json(path, ledger.learned())
        return self.learned(arm, wave, race)

    def commit(self, arm: str, games: Sequence[PlayedGame]) -> None:
        """The ledger knows each game by name, and so takes none twice."""
        for race in self.races:
            with self._opened(arm, race) as ledger:
                for game in games:
                    if self.manifest.fixtures.race_in(game.number) is race:
                        ledger.record(game.entries, batch=f"{self.manifest.id}-{arm}-{game.number}")

    def edited_configs(self) -> list[Path]:
        return [copy for _, copy, digest in self._copies() if not is_whole(copy, digest)]

    @classmethod
    def _kept_bundles(cls, path: Path, manifest: Manifest) -> list[ConfigBundle]:
        return [copied_kit(arm, _configs(path, arm.name)) for arm in manifest.arms]

    def _resume(self) -> None:
        self.bundles = [self._resumed(*each) for each in self._copies()]

    def _resumed(self, wanted: ConfigBundle, copy: Path, digest: str) -> ConfigBundle:
        if (bundle := resumed_kit(self.manifest, wanted, copy, digest)) is None:
            raise self._another_league(f"its configs were those in {copy.relative_to(self.path)}")
        if bundle.digest != wanted.digest:
            self.notices.append(
                "The packaged configs have changed. "
                f"The {self.kind} keeps to its own copies in {copy}"
            )
        return bundle

    def _furnish(self) -> None:
        for bundle, copy, digest in self._copies():
            if bundle.digest == digest:  # Or else the bundle was read from the copy.
                restore(bundle, copy)
        self._furnish_ledgers()

    def _furnish_ledgers(self) -> None:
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

    def _wave_file(self, arm: str, wave: int, race: Race) -> Path:
        return self._file(arm, race_world("learned", race), wave)

    def _opened(self, arm: str, race: Race) -> closing[Ledger]:
        return closing(Ledger(self._ledger(arm), race_world(self.manifest.world, race)))

    def _ledger(self, arm: str) -> Path:
        shared = self.manifest.data if arm == self.manifest.arms[0].name else None
        return ledger_path(Path(shared) if shared else home_of(self.path, arm))


def _configs(path: Path, arm: str) -> Path:
    return home_of(path, arm) / "config"


def _copy_ledger(ledger: Path, target: Path) -> None:
    with (
        replacing(target) as draft,
        database.explained(target),
        closing(sqlite3.connect(ledger)) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        source.backup(copy)
