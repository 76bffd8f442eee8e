"""The `warroom` command. Each command imports what it needs only when it runs."""

import atexit
import gc
import io
import signal
import sys
from typing import Annotated

import typer

from bot.cli.advisors.command import advisors
from bot.cli.cast import cast
from bot.cli.coach.command import coach
from bot.cli.doctor import doctor
from bot.cli.drill.command import drill
from bot.cli.evaluate.command import evaluate
from bot.cli.init import init
from bot.cli.ladder_zip import ladder_zip
from bot.cli.league.command import league
from bot.cli.play.command import play
from bot.cli.playbook.command import playbook
from bot.cli.review.command import review
from bot.cli.sim import command as sim
from bot.cli.train.command import train
from bot.cli.trust.command import trust
from bot.cli.watch import watch
from protocol.errors import WarroomError
from sc2sim.launch import YOUNG_OBJECTS

app = typer.Typer(
    help="A staff of advisors beside a StarCraft II player.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play)
app.command()(league)
app.command()(drill)
app.command()(coach)
app.command()(review)
app.command()(cast)
app.command()(watch)
app.command()(init)
app.command()(advisors)
app.command()(trust)
app.command()(playbook)
app.command()(train)
app.command()(evaluate)
app.command()(ladder_zip)
app.command()(doctor)
app.add_typer(sim.app, name="sim")


@app.callback()
def _options(
    debug: Annotated[
        bool,
        typer.Option(
            "--debug",
            help="Show actors' tracebacks, hangs and dead letters on standard error, "
            "as WARROOM_DEBUG=1 does.",
        ),
    ] = False,
) -> None:
    if debug:
        from actors.runtime import show_log

        show_log()


def main() -> None:
    # Imports make many objects and no garbage. Collecting is slow then, and again at the exit.
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)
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
