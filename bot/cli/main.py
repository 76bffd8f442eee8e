"""The `warroom` command. Each command imports what it needs only when it runs."""

import signal
import sys

import typer

from bot.cli import advisors, init, play, review, trust
from protocol.errors import WarroomError

app = typer.Typer(
    help="A staff of advisors beside a StarCraft II player.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play.play)
app.command()(review.review)
app.command()(init.init)
app.command()(advisors.advisors)
app.command()(trust.trust)


def main() -> None:
    # With a handler of our own, asyncio leaves these signals alone, and they can break any wait.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _interrupt)
    try:
        app()
    except WarroomError as error:
        from bot.cli.terminal import printable

        sys.exit(f"Error: {printable(str(error))}")


def _interrupt(*_: object) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # A second one must not break the clean-up.
        signal.signal(stop, lambda *_: None)
    raise KeyboardInterrupt
