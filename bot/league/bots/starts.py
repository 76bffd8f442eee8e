"""Telling a bot that cannot start at all from one that fails now and then."""

from bot.league.bots.bundle import BotBundle
from bot.league.design import LeagueError
from bot.league.job import PlayedGame

NOT_FOUND = ("ModuleNotFoundError", "FileNotFoundError")
ONLY_A_COPY = (
    "A league plays a copy of the script's folder, without hidden files. "
    "Packages come from a .venv in that folder, or from --python"
)


class BotStartError(LeagueError):
    """`traceback` says where it failed or, failing that, what it printed."""

    def __init__(self, bot: str, cause: str, traceback: str) -> None:
        hint = f". {ONLY_A_COPY}" if cause.startswith(NOT_FOUND) else ""
        super().__init__(f"{bot} cannot start: {cause}{hint}")
        self.traceback = traceback


class StartCheck:
    """A bot that fails to join a game loses it, but only once it has joined another in this run."""

    def __init__(self) -> None:
        self._arms: set[str] = set()
        self._rivals: set[str] = set()

    def check(self, bundle: BotBundle, played: PlayedGame) -> None:
        if (game := played.bot) is None:
            return
        opponent = played.report.opponent
        if game.began:
            self._arms.add(played.arm)
            self._rivals.add(opponent)
        elif (crash := game.own.crash) and played.arm not in self._arms:
            raise BotStartError(bundle.bot.path, crash.cause, crash.traceback)
        elif game.rival and (crash := game.rival.crash) and opponent not in self._rivals:
            raise BotStartError(f"The opponent {opponent}", crash.cause, crash.traceback)
