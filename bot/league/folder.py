"""A league's folder, which holds all that is needed to resume it or to replay it."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, Self
from uuid import uuid4

from msgspec import Struct
from msgspec.structs import asdict, replace

from actors.trust.ledger import Learned, Ledger, check
from bot.game.staffing import ledger_path, world_of
from bot.league.design import Arm, Fixtures, LeagueError
from bot.league.files import explained, read_json, write_json
from bot.league.job import Played
from bot.league.kit import Kit, pack
from bot.league.tape import Call

MANIFEST = "league.json"
LATEST = "latest"


class Manifest(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    id: str
    world: str
    fixtures: Fixtures
    arms: tuple[Arm, ...]  # Without their paths: the folder has its own copies.
    configs: tuple[str, ...]  # A digest of each arm's files.
    data: str | None
    budget_usd: float | None


class Folder:
    def __init__(self, path: Path, manifest: Manifest, kits: Sequence[Kit]) -> None:
        self.path = path
        self.manifest = manifest
        self.kits = kits

    @classmethod
    @contextmanager
    def open(
        cls,
        path: Path,
        fixtures: Fixtures,
        kits: Sequence[Kit],
        *,
        data: Path | None = None,
        budget_usd: float | None = None,
    ) -> Iterator[Self]:
        """A new league, or the one that is there already if it is the same."""
        wanted = Manifest(
            id=uuid4().hex[:12],
            world=world_of(fixtures.game),
            fixtures=fixtures,
            arms=tuple(replace(kit.arm, advisors=None, config=None) for kit in kits),
            configs=tuple(kit.digest for kit in kits),
            data=str(data.resolve()) if data else None,
            budget_usd=budget_usd,
        )
        with _alone_in(path):
            folder = cls(path, _agreed(path, wanted), kits)
            write_json(path / MANIFEST, folder.manifest)
            folder._furnish()
            yield folder

    @classmethod
    def read(cls, path: Path) -> Self:
        if not (path / MANIFEST).is_file():
            raise LeagueError(f"{path} holds no league: give a folder that --out has written")
        manifest = read_json(path / MANIFEST, Manifest)
        if manifest.world != (world := world_of(manifest.fixtures.game)):
            raise LeagueError(f"{path} was played in {manifest.world}, and this is {world}")
        own = (replace(arm, config=str(_home(path, arm.name) / "config")) for arm in manifest.arms)
        arms = (
            arm if (Path(arm.config or "") / "advisors").is_dir() else replace(arm, advisors="none")
            for arm in own
        )
        return cls(path, manifest, [pack(arm) for arm in arms])

    def played(self, arm: str) -> dict[int, Played]:
        games = (read_json(path, Played) for path in _games_in(_home(self.path, arm)))
        return {game.number: game for game in sorted(games, key=lambda game: game.number)}

    def keep(self, game: Played, calls: list[Call]) -> None:
        if calls:
            write_json(self._file(game.arm, "calls", game.number), calls)
        write_json(self._file(game.arm, "games", game.number), game)

    def calls(self, game: Played) -> list[Call]:
        path = self._file(game.arm, "calls", game.number)
        return read_json(path, list[Call]) if game.report.llm.calls and path.exists() else []

    def learned(self, arm: str, wave: int | str) -> Learned:
        return read_json(self._file(arm, "learned", wave), Learned)

    def start_wave(self, arm: str, wave: int) -> Learned:
        """The ledger is read once for a wave, however often the wave is resumed."""
        if not self._file(arm, "learned", wave).exists():
            self._take_stock(arm, wave)
        return self.learned(arm, wave)

    def commit(self, arm: str, games: Sequence[Played]) -> None:
        """The ledger knows each game by name, and so takes none twice."""
        with closing(Ledger(self._ledger(arm), self.manifest.world)) as ledger:
            for game in games:
                ledger.record(game.entries, batch=f"{self.manifest.id}-{arm}-{game.number}")
        self._take_stock(arm, LATEST)

    def _furnish(self) -> None:
        first, *others = (self._ledger(kit.arm.name) for kit in self.kits)
        check(first, self.manifest.world)
        with explained(self.path):
            for kit in self.kits:
                kit.unpack(_home(self.path, kit.arm.name) / "config")
            for ledger in others:
                if not ledger.exists():
                    _copy(first, ledger)
        for kit in self.kits:
            self._take_stock(kit.arm.name, LATEST)

    def _take_stock(self, arm: str, wave: int | str) -> None:
        with closing(Ledger(self._ledger(arm), self.manifest.world)) as ledger:
            write_json(self._file(arm, "learned", wave), ledger.learned())

    def _ledger(self, arm: str) -> Path:
        shared = self.manifest.data if arm == self.manifest.arms[0].name else None
        return ledger_path(Path(shared) if shared else _home(self.path, arm))

    def _file(self, arm: str, kind: str, key: int | str) -> Path:
        return _home(self.path, arm) / kind / f"{key:0>5}.json"


def _home(path: Path, arm: str) -> Path:
    return path / "arms" / arm


def _games_in(home: Path) -> list[Path]:
    return list(home.glob("games/[0-9]*.json"))


def _agreed(path: Path, wanted: Manifest) -> Manifest:
    if not (path / MANIFEST).exists():
        return wanted
    kept = read_json(path / MANIFEST, Manifest)
    budget = kept.budget_usd if wanted.budget_usd is None else wanted.budget_usd
    homes = [_home(path, arm.name) for arm in kept.arms]
    if not any(map(_games_in, homes)):  # It never got going, perhaps for a mistake now mended.
        for home in homes:
            shutil.rmtree(home, ignore_errors=True)
        return replace(wanted, budget_usd=budget)
    if difference := next(_differences(kept, wanted), None):
        raise LeagueError(
            f"{path} holds another league: {difference}. "
            "Give the options that it was started with, or another --out"
        )
    return replace(kept, budget_usd=budget)


def _differences(kept: Manifest, wanted: Manifest) -> Iterator[str]:
    if kept.world != wanted.world:
        yield f"it was played in {kept.world}"
    if kept.data != wanted.data:
        yield f"it learns in {kept.data or 'a ledger of its own'}"
    if len(kept.arms) != len(wanted.arms):
        yield f"its arms are {', '.join(arm.name for arm in kept.arms)}"
    for old, new in ((kept.fixtures, wanted.fixtures), *zip(kept.arms, wanted.arms, strict=True)):
        for key, value in asdict(old).items():
            if value != getattr(new, key):
                shown = ", ".join(map(str, value)) if isinstance(value, tuple) else value
                yield f"it has {key}: {shown}"
    for arm, digest, now in zip(kept.arms, kept.configs, wanted.configs, strict=True):
        if digest != now:
            yield f"its configs were those in {_home(Path(), arm.name) / 'config'}"


def _copy(ledger: Path, target: Path) -> None:
    draft = target.with_name(".ledger.part")
    with closing(sqlite3.connect(ledger)) as source, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
    draft.replace(target)


@contextmanager
def _alone_in(path: Path) -> Iterator[None]:
    """SQLite's is the one lock that every system has, and gives up when its holder dies."""
    with explained(path):
        path.mkdir(parents=True, exist_ok=True)
        names = {each.name for each in path.iterdir() if not each.name.startswith(".")}
        if names and MANIFEST not in names:
            raise LeagueError(f"--out {path} holds other files: give a new or empty folder")
        (path / ".lock").touch()
    with closing(sqlite3.connect(path / ".lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise LeagueError(f"Another league is playing in {path}") from error
        yield
