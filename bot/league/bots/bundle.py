"""An arm's bots as bytes, so that they can be kept with its games and sent to any machine."""

import hashlib
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from msgspec.structs import replace

from actors.advisors.schema import AdvisorFile
from bot.league.bots.files import files_of
from bot.league.config_bundle import digest_of
from bot.league.design import Arm, LeagueBot, LeagueError
from bot.league.files import explained
from sc2sim.bot_process import BotProgram

ARMS = ("main", "baseline")
CLUSTER_MB = 50  # The scheduler holds a copy for each game in play.


class PackedBot(NamedTuple):
    bot: LeagueBot
    archive: bytes  # A zip.
    whole: bool  # Whether it holds all of the script's folder.


@dataclass(frozen=True)
class BotBundle:
    arm: Arm
    bot: LeagueBot
    rivals: tuple[LeagueBot, ...]
    step_limit_s: float | None
    archives: Mapping[str, bytes] = field(default_factory=dict)  # By digest. A report needs none.

    model: None = None
    advisors: tuple[AdvisorFile, ...] = ()
    packaged: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return self.bot.code

    def unpack(self, bot: LeagueBot, folder: Path) -> BotProgram:
        """A copy for one game, in a folder of the name that the bot is used to."""
        home = folder / Path(bot.folder).name
        with ZipFile(BytesIO(self.archives[bot.archive])) as archive:
            for member in archive.infolist():
                Path(archive.extract(member, home)).chmod(member.external_attr >> 16)
        return BotProgram(home / bot.script, bot.python or sys.executable, bot.ladder)


def pack_bot(path: Path, python: str | None = None) -> PackedBot:
    program = BotProgram.find(path.resolve(), python=python)
    folder, files = program.script.parent, files_of(program.script)
    packed, code = BytesIO(), {}
    with ZipFile(packed, "w") as archive:
        for each in files.paths:
            name = each.relative_to(folder).as_posix()
            with explained(each):
                member = ZipInfo(f"{name}/" if each.is_dir() else name)  # With no date.
                member.external_attr = (0o600 | each.stat().st_mode & 0o100) << 16
                content = b"" if member.is_dir() else each.read_bytes()
                archive.writestr(member, content)
            if each in files.code:
                code[name] = content
    bot = LeagueBot(
        name=program.name,
        folder=str(folder),
        script=program.script.name,
        python=None if program.python == sys.executable else program.python,
        ladder=program.ladder,
        code=digest_of(code),
        archive=archive_digest(packed.getvalue()),
    )
    return PackedBot(bot, packed.getvalue(), files.whole)


def archive_digest(archive: bytes) -> str:
    return hashlib.sha256(archive).hexdigest()[:16]


def bundles_of(
    bots: Sequence[PackedBot], rivals: Sequence[PackedBot], step_limit_s: float | None
) -> list[BotBundle]:
    names = [each.bot.name for each in rivals]
    named = tuple(
        replace(bot, name=f"{bot.name} ({place})") if names.count(bot.name) > 1 else bot
        for place, (bot, *_) in enumerate(rivals, 1)
    )
    return [
        BotBundle(
            Arm(name=name, learning=False),
            own.bot,
            named,
            step_limit_s,
            {each.bot.archive: each.archive for each in (own, *rivals)},
        )
        for name, own in zip(ARMS, bots, strict=False)
    ]


def check_size_for_cluster(bundle: BotBundle) -> None:
    if (megabytes := sum(map(len, bundle.archives.values())) / 10**6) > CLUSTER_MB:
        raise LeagueError(
            f"--cluster: the bots' files travel with each game, and come to {megabytes:.0f} MB. "
            f"The limit is {CLUSTER_MB} MB: play with --jobs"
        )


def check_pythons(bots: Sequence[LeagueBot]) -> None:
    """Environments do not travel."""
    for bot in bots:
        if bot.python and not shutil.which(bot.python):
            raise LeagueError(f"{bot.name} needs its own Python at {bot.python}, and there is none")
