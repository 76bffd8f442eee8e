"""What `warroom league --bot` does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import structs

from bot.cli.league.run import LeagueCommand
from bot.cli.terminal import tell
from bot.league.bots.bundle import PackedBot, bundles_of, check_pythons, check_size_for_cluster
from bot.league.bots.folder import BotFolder
from bot.league.bots.starts import BotStartError
from bot.league.design import SEATS, Fixtures
from bot.league.forecast import bot_forecast

ONE_WAVE = 10**6


def bot_league(
    command: LeagueCommand,
    fixtures: Fixtures,
    bots: Sequence[PackedBot],
    rivals: Sequence[PackedBot],
    *,
    games: int,
    step_limit_s: float,
    data: Path | None,
    dry_run: bool,
) -> None:
    bundles = bundles_of(bots, rivals, step_limit_s)
    fixtures = structs.replace(
        fixtures,
        rivals=tuple(rival.name for rival in bundles[0].rivals),
        step_limit_s=step_limit_s,
        wave=ONE_WAVE,  # With no ledger, no game need wait for another.
    )
    for bundle in bundles if command.cluster else ():
        check_size_for_cluster(bundle)
    everyone = [*bots, *rivals]
    for bot in (each.bot for each in everyone if not each.whole):
        tell(f"{bot.folder} is too much to copy, so {bot.script} has only the files that it names.")
    if rivals and games % SEATS:
        tell("With an odd number of --games, the last seed is played from only one side.")
    command = replace(command, check=partial(check_pythons, [each.bot for each in everyone]))
    try:
        if dry_run:
            command.estimate_by(partial(bot_forecast, fixtures, bundles, games), fixtures, None)
        else:
            opener = partial(BotFolder.open, fixtures=fixtures, bundles=bundles, games=games)
            command.play_in(opener, fixtures, games, data)
    except BotStartError as error:
        for line in error.traceback.splitlines():
            tell(line)
        raise
