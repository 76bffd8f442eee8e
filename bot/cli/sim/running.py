"""What `warroom sim run` and `serve` do, and print."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.cli.terminal import print_json
from bot.workbench.attended import follow_guests, follow_script
from bot.workbench.bench import Bench
from sc2sim.bot_process import BotProgram, Output, started_bot
from sc2sim.launch import READY, ServerSettings, ladder_flags
from sc2sim.report import RunReport, say


def run_script(
    program: BotProgram,
    settings: ServerSettings,
    *,
    seed: int,
    cwd: Path | None,
    logs: Path,
    watch: bool,
    json: bool,
) -> int:
    """Gives the script's exit code."""
    games: list[RunReport] = []

    def keep(report: RunReport) -> None:
        games.append(report)
        _say_report(report)

    output = Output.ASIDE if json else Output.SHOWN
    with (
        _page(wanted=watch, realtime=settings.realtime and not settings.fast) as show,
        Bench(settings, logs, say, show) as bench,
        started_bot(program, bench.address, seed=seed, output=output, cwd=cwd) as process,
    ):
        code = follow_script(bench, process, keep)
        if json:
            print_json({"exit_code": code, "crash": process.crash(), "games": games})
    return code


def serve_guests(settings: ServerSettings, *, logs: Path, watch: bool, json: bool) -> None:
    with (
        _page(wanted=watch, realtime=settings.realtime) as show,
        Bench(settings, logs, say, show) as bench,
    ):
        flags = ladder_flags(bench.address) + ["--RealTime"] * settings.realtime
        if json:
            print_json({"address": bench.address, "flags": flags})
        else:
            bots = "your bot" if settings.players == 1 else "both bots"
            print(f"{READY}{bench.address}\nStart {bots} with: {' '.join(flags)}", flush=True)
        follow_guests(bench, print_json if json else _say_report)


def _say_report(report: RunReport) -> None:
    say(report)
    if report.log:
        say(f'To see it: warroom watch "{report.log}"')


@contextmanager
def _page(*, wanted: bool, realtime: bool) -> Iterator[Callable[[Path], None]]:
    """Yields a function that shows a log. A person keeps the page when the games are over."""
    if not wanted:
        yield lambda _: None
        return
    from bot.cli.browser import invite, stay
    from bot.web.server import InPlay, PageServer

    with PageServer() as server:
        invite(server.url, person=sys.stdout.isatty())
        yield lambda log: server.show(log, InPlay(lambda _: None, realtime))
        if server.log and sys.stdout.isatty():
            stay()
