"""The `warroom` command. Each command imports what it needs only when it runs."""

import io
import signal
import sys

import typer

from bot.cli import (
    advisors,
    cast,
    coach,
    doctor,
    evaluate,
    init,
    ladder_zip,
    league,
    play,
    playbook,
    review,
    sim,
    train,
    trust,
    watch,
)
from protocol.errors import WarroomError

app = typer.Typer(
    help="A staff of advisors beside a StarCraft II player.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play.play)
app.command()(league.league)
app.command()(coach.coach)
app.command()(review.review)
app.command()(cast.cast)
app.command()(watch.watch)
app.command()(init.init)
app.command()(advisors.advisors)
app.command()(trust.trust)
app.command()(playbook.playbook)
app.command()(train.train)
app.command()(evaluate.evaluate)
app.command()(ladder_zip.ladder_zip)
app.command()(doctor.doctor)
app.add_typer(sim.app, name="sim")


def main() -> None:
    # With a handler of our own, asyncio leaves these signals alone, and they can break any wait.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every terminal can show every name.
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except WarroomError as error:
        from protocol.wording import printable

        sys.exit(f"Error: {printable(str(error))}")
    finally:
        if signal.getsignal(signal.SIGINT) is _ignore:
            print("Stopped.", file=sys.stderr)


def _interrupt(*_: object) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # A second one must not break the clean-up.
        signal.signal(stop, _ignore)
    raise KeyboardInterrupt


def _ignore(*_: object) -> None:
    pass
