"""Bots' lost games and crashes in the terminal. No line is wrapped, so that it can be copied."""

from collections.abc import Iterator

from rich.text import Text

from bot.cli.terminal import console, plain
from bot.league.bots.summary import BotSummary
from bot.league.bots.tables import crash_line, loss_line
from bot.league.summary import LeagueSummary

LOSSES_SHOWN = 30
TRACEBACKS_SHOWN = 5
TRACEBACK_LINES = 20
LONGEST_LINE = 500


def print_bots(summary: LeagueSummary) -> None:
    for arm in summary.arms:
        if arm.bot:
            suffix = f": {arm.name}" if len(summary.arms) > 1 else ""
            for line in (*_losses(arm.bot, suffix), *_crashes(arm.bot, arm.games, suffix)):
                console().print(line, soft_wrap=True)


def _losses(bot: BotSummary, suffix: str) -> Iterator[Text]:
    if bot.lost:
        yield plain(f"Games not won{suffix}", "bold")
        for game in bot.lost[:LOSSES_SHOWN]:
            yield plain(loss_line(game)[:LONGEST_LINE])
            if game.watch:
                yield plain(f"  {game.watch}", "cyan")
        if others := bot.lost[LOSSES_SHOWN:]:
            yield plain(f"The page and games.csv have {len(others)} more.", "dim")
        yield Text()


def _crashes(bot: BotSummary, games: int, suffix: str) -> Iterator[Text]:
    if bot.crashes:
        yield plain(f"Crashes and hangs{suffix}", "bold")
        for place, group in enumerate(bot.crashes):
            yield plain(crash_line(group, games)[:LONGEST_LINE], "red")
            if place < TRACEBACKS_SHOWN:
                for line in group.traceback.splitlines()[-TRACEBACK_LINES:]:
                    yield plain(f"  {line[:LONGEST_LINE]}", "dim")
        yield Text()
