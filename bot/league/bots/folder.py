"""The folder of a league of bots. All of an arm's games are played from one copy of its bot."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from msgspec import structs

from actors.storage.outputs import write_file
from actors.trust.ledger import Learned
from bot.league.bots.bundle import BotBundle, archive_digest
from bot.league.bots.files import is_code, is_written
from bot.league.design import LeagueBot, LeagueError
from bot.league.files import explained
from bot.league.job import PlayedGame
from bot.league.kept import KeptLeague
from bot.league.manifest import Manifest
from protocol.catalogue import Race

NAMES_SHOWN = 3


class BotFolder(KeptLeague[BotBundle]):
    def learned(self, arm: str, wave: int, race: Race) -> Learned:
        """A bot has no ledger, and each game forgets what it writes."""
        return Learned()

    start_wave = learned

    def commit(self, arm: str, games: Sequence[PlayedGame]) -> None:
        pass

    @classmethod
    def _described(cls, manifest: Manifest, bundles: Sequence[BotBundle]) -> Manifest:
        bots = tuple(bundle.bot for bundle in bundles)
        return structs.replace(
            manifest,
            format=3,
            configs=tuple(bot.code for bot in bots),
            bots=bots,
            rivals=bundles[0].rivals,
        )

    @classmethod
    def _kept_bundles(cls, path: Path, manifest: Manifest) -> list[BotBundle]:
        return [
            BotBundle(arm, bot, manifest.rivals, manifest.fixtures.step_limit_s)
            for arm, bot in zip(manifest.arms, manifest.bots, strict=True)
        ]

    def _resume(self) -> None:
        """A bot that has yet to play may be changed, as it is when it could not start."""
        kept, wanted = self.manifest, self.bundles
        games = [self.played(arm.name).values() for arm in kept.arms]
        met = {game.report.opponent for arm in games for game in arm}
        archives = {name: data for each in wanted for name, data in each.archives.items()}
        rivals = tuple(
            self._kept(old, new, archives) if old.name in met else new
            for old, new in zip(kept.rivals, wanted[0].rivals, strict=True)
        )
        self.bundles = []
        for bundle, old, played in zip(wanted, kept.bots, games, strict=True):
            bot = self._kept(old, bundle.bot, archives) if played else bundle.bot
            needed = {each.archive: archives[each.archive] for each in (bot, *rivals)}
            self.bundles.append(replace(bundle, bot=bot, rivals=rivals, archives=needed))
        self.manifest = self._described(kept, self.bundles)

    def _kept(self, old: LeagueBot, new: LeagueBot, archives: dict[str, bytes]) -> LeagueBot:
        """The bot as it was, whose copy is added to `archives`. Its code must be the same."""
        if old.script != new.script:
            raise self._another_league(f"its bot was {old.path}")
        if old.python != new.python:
            python = old.python or "Warroom's own Python"
            raise self._another_league(f"{old.name} was run with {python}")
        if old.archive not in archives:
            archives[old.archive] = self._read_copy(old)
        changed = _changed(archives[old.archive], archives[new.archive])
        if old.code != new.code:
            raise LeagueError(
                f"The code of {new.path} has changed since its games in {self.path} "
                f"({_some([*filter(is_code, changed)])}), and games of two versions are never "
                f"mixed. Give another --out. The one that played is in {self._copy(old.archive)}"
            )
        if others := [path for path in changed if not is_written(path)]:
            self.notices.append(
                f"The code of {new.name} is the same, but other files beside it are not "
                f"({_some(others)}). The league keeps to its own copy in {self._copy(old.archive)}"
            )
        return old

    def _read_copy(self, bot: LeagueBot) -> bytes:
        with explained(copy := self._copy(bot.archive)):
            if archive_digest(archive := copy.read_bytes()) == bot.archive:
                return archive
        raise LeagueError(f"{copy} is damaged or edited, and the league cannot go on without it")

    def _furnish(self) -> None:
        for bundle in self.bundles:
            for digest, archive in bundle.archives.items():
                with explained(copy := self._copy(digest)):
                    if not (copy.is_file() and copy.read_bytes() == archive):
                        write_file(copy, archive)

    def _copy(self, digest: str) -> Path:
        return self.path / "bots" / f"{digest}.zip"


def _changed(old: bytes, new: bytes) -> list[PurePosixPath]:
    """Edited, added or removed."""
    return sorted({PurePosixPath(name) for name, _ in _checksums(old) ^ _checksums(new)})


def _checksums(archive: bytes) -> set[tuple[str, int]]:
    with ZipFile(BytesIO(archive)) as opened:
        return {(each.filename, each.CRC) for each in opened.infolist() if not each.is_dir()}


def _some(paths: Sequence[PurePosixPath]) -> str:
    more = f" and {len(paths) - NAMES_SHOWN} more" if len(paths) > NAMES_SHOWN else ""
    return ", ".join(map(str, paths[:NAMES_SHOWN])) + more
