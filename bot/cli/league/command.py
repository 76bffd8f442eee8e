"""`warroom league`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from bot.cli.league.options import (
    FOR_A_REPLAY,
    FOR_A_REPORT,
    Cluster,
    FirstSeed,
    Latency,
    Maps,
    NoFallback,
    Opponents,
    Races,
    WholeBudget,
    check_bot_options,
    check_options,
    maps_in,
    opponents_in,
    tell_ignored,
)
from bot.cli.options import Advisors, Config, Game, Json, Level, Llm, MaxMinutes, Realtime, Strategy
from bot.game.options import Difficulty, GameKind, Match, Runtime
from bot.workbench.options import STEP_LIMIT_S
from protocol.errors import WarroomError

GAMES_A_RACE = 30


class Routing(StrEnum):
    TRUST = "trust"
    UNIFORM = "uniform"


def league(
    context: Context,
    games: Annotated[
        int | None,
        Option(
            min=1, max=100_000, metavar="N", help=f"For each arm.  [default: {GAMES_A_RACE} a race]"
        ),
    ] = None,
    race: Races = None,
    opponent: Opponents = None,
    difficulty: Level = Difficulty.MEDIUM,
    seed: FirstSeed = 0,
    bot: Annotated[
        list[Path] | None,
        Option(metavar="SCRIPT", help="Play your own bot: a script, or a folder with run.py."),
    ] = None,
    compare_bot: Annotated[
        list[Path] | None,
        Option(metavar="SCRIPT", help="Play the same seeds with this version of it too."),
    ] = None,
    against_bot: Annotated[
        list[Path] | None,
        Option(metavar="SCRIPT", help="Meet this bot, and no built-in opponent. Repeatable."),
    ] = None,
    python: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="For --bot and --compare-bot.  [default: a .venv beside each, or Warroom's own]",
        ),
    ] = None,
    against_python: Annotated[
        str | None, Option(metavar="FILE", help="The same, for --against-bot.")
    ] = None,
    step_limit: Annotated[
        float,
        Option(min=0.1, max=3600, metavar="S", help="A bot that takes longer over a step loses."),
    ] = STEP_LIMIT_S,
    advisors: Advisors = None,
    llm: Llm = "off",
    strategy: Strategy = None,
    compare: Annotated[
        list[str] | None,
        Option(metavar="DIR|none", help="Play the same seeds with these advisors too."),
    ] = None,
    experiment: Annotated[
        Path | None, Option(metavar="FILE", help="Play the same seeds with each arm in this file.")
    ] = None,
    routing: Annotated[
        Routing, Option(help="Choose advisors by trust, or by lot.")
    ] = Routing.TRUST,
    frozen: Annotated[bool, Option("--frozen", help="Learn nothing from the games.")] = False,
    latency: Latency = None,
    no_fallback: NoFallback = False,
    budget_usd: WholeBudget = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only estimate cost, time and the detectable difference.")
    ] = False,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep the league here, or resume it.  [default: a new folder]"),
    ] = None,
    replay: Annotated[
        Path | None, Option(metavar="DIR", help="Play a kept league again, asking no model.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="DIR", help="Show a kept league's report, and play nothing.")
    ] = None,
    jobs: Annotated[
        int | None,
        Option(
            min=1, max=256, metavar="N", help="Games at once.  [default: one a core; with sc2, 1]"
        ),
    ] = None,
    cluster: Cluster = None,
    wave: Annotated[
        int, Option(min=1, metavar="N", help="Games that start from one reading of the ledger.")
    ] = 8,
    game: Game = GameKind.SIM,
    map: Maps = None,
    max_minutes: MaxMinutes = Match.max_minutes,
    realtime: Realtime = False,
    runtime: Annotated[Runtime, Option(help="Only inline games can be replayed.")] = Runtime.INLINE,
    config: Config = None,
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="Learn in this folder's ledger.  [default: the league's own]"),
    ] = None,
    json: Json = False,
) -> None:
    """Play many seeded games, and report who won, whose advice helped or how a bot did."""
    check_options(context.params)
    if not (replay or report):
        check_bot_options(context)

    from msgspec.structs import replace

    from bot.cli.league.run import LeagueCommand
    from bot.cli.terminal import tell
    from bot.league.design import EVERY_OPPONENT, Arm, Fixtures, load_experiment
    from bot.league.races import shared_races

    usual_jobs = 1 if game is GameKind.SC2 else os.cpu_count() or 1
    command = LeagueCommand(jobs=jobs or usual_jobs, cluster=cluster, out=out, json=json)
    if replay:
        tell_ignored(context, "A replay", FOR_A_REPLAY)
        command.replay(replay)
        return
    if report:
        tell_ignored(context, "A report", FOR_A_REPORT)
        command.report(report)
        return

    fixtures = Fixtures(
        game=game,
        opponents=opponents_in(opponent) or EVERY_OPPONENT,
        difficulty=difficulty,
        maps=maps_in(map),
        seed=seed,
        max_minutes=max_minutes,
        realtime=realtime,
        runtime=runtime,
        wave=wave,
    )
    if bot:
        from bot.cli.league.bots import bot_league
        from bot.league.bots.bundle import pack_bot

        bot_league(
            command,
            fixtures,
            [pack_bot(path, python) for path in (*bot, *(compare_bot or ()))],
            [pack_bot(path, against_python) for path in against_bot or ()],
            games=games or GAMES_A_RACE,
            step_limit_s=step_limit,
            data=data,
            dry_run=dry_run,
        )
        return
    main = Arm(
        advisors=advisors,
        config=str(config) if config else None,
        llm=llm,
        strategy=strategy,
        routing=routing.value,
        learning=not frozen,
        latency_s=latency,
        fallback=not no_fallback,
    )
    arms = load_experiment(experiment, main) if experiment else (main,)
    if compare:
        arms += (replace(main, name="baseline", advisors=compare[0]),)
    if runtime is not Runtime.INLINE and any(arm.latency_s is not None for arm in arms):
        raise WarroomError("A fixed latency needs --runtime inline")
    races = shared_races(race or (), arms)
    fixtures, games = replace(fixtures, races=races), games or GAMES_A_RACE * len(races)
    if len(races) > 1 and games < (pairs := len(races) * len(fixtures.opponents)):
        tell(f"For each race to meet every opponent, give --games {pairs}.")
    if dry_run:
        command.estimate(fixtures, arms, games, budget_usd)
    else:
        command.play(fixtures, arms, games, budget_usd, data)
