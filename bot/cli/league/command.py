"""`warroom league`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from bot.cli.options import Advisors, Config, Game, Json, Level, Llm, MaxMinutes, Realtime, Strategy
from bot.game.options import Difficulty, GameKind, Match, OpponentChoice, Runtime
from protocol.errors import WarroomError

FOR_A_REPLAY = ("replay", "out", "jobs", "cluster", "json")
FOR_A_REPORT = ("report", "out", "json")


class Routing(StrEnum):
    TRUST = "trust"
    UNIFORM = "uniform"


def league(
    context: Context,
    games: Annotated[int, Option(min=1, max=100_000, metavar="N", help="For each arm.")] = 30,
    opponent: Annotated[
        list[str] | None,
        Option(metavar="RACE:BUILD", help="Repeat it to meet several in turn.  [default: all 15]"),
    ] = None,
    difficulty: Level = Difficulty.MEDIUM,
    seed: Annotated[
        int, Option(min=0, max=2**32 - 1, metavar="N", help="The first game's; each next adds 1.")
    ] = 0,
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
    latency: Annotated[
        float | None, Option(min=0, max=20, metavar="S", help="Have every reply take this long.")
    ] = None,
    no_fallback: Annotated[
        bool, Option("--no-fallback", help="Give no advice from rules when the model fails.")
    ] = False,
    budget_usd: Annotated[
        float | None,
        Option(min=0, max=10**6, metavar="N", help="For all arms, jobs and resumes together."),
    ] = None,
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
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    wave: Annotated[
        int, Option(min=1, metavar="N", help="Games that start from one reading of the ledger.")
    ] = 8,
    game: Game = GameKind.SIM,
    map: Annotated[
        list[str] | None, Option(metavar="NAME|FILE", help="Repeat it to play on several in turn.")
    ] = None,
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
    """Play many seeded games, and report who won and whose advice helped."""
    _check_options(context.params)

    from msgspec.structs import replace

    from bot.cli.league.run import LeagueCommand
    from bot.league.design import EVERY_OPPONENT, Arm, Fixtures, load_experiment

    usual_jobs = 1 if game is GameKind.SC2 else os.cpu_count() or 1
    command = LeagueCommand(jobs=jobs or usual_jobs, cluster=cluster, out=out, json=json)
    if replay:
        _tell_ignored(context, "A replay", FOR_A_REPLAY)
        command.replay(replay)
        return
    if report:
        _tell_ignored(context, "A report", FOR_A_REPORT)
        command.report(report)
        return

    named = [name for each in opponent or () for name in each.split(",")]
    fixtures = Fixtures(
        game=game,
        opponents=tuple(OpponentChoice.parse(name) for name in named) or EVERY_OPPONENT,
        difficulty=difficulty,
        maps=tuple(
            str(Path(each).resolve()) if Path(each).is_file() else each for each in map or ()
        ),
        seed=seed,
        max_minutes=max_minutes,
        realtime=realtime,
        runtime=runtime,
        wave=wave,
    )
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
    if dry_run:
        command.estimate(fixtures, arms, games, budget_usd)
    else:
        command.play(fixtures, arms, games, budget_usd, data)


def _check_options(given: dict[str, Any]) -> None:
    if given["replay"] and given["report"]:
        raise WarroomError("Give --replay or --report, not both")
    if given["compare"] and given["experiment"]:
        raise WarroomError("Give --compare or --experiment, not both")
    if len(given["compare"] or ()) > 1:
        raise WarroomError("--compare adds one arm. For more, list them in an --experiment file")
    if given["cluster"] and given["jobs"]:
        raise WarroomError("Give --jobs or --cluster, not both: each worker plays one game at once")
    if given["cluster"] and given["game"] == GameKind.SC2:
        raise WarroomError("A --cluster plays only simulated games: leave it out with --game sc2")


def _tell_ignored(context: Context, what: str, used: tuple[str, ...]) -> None:
    from bot.cli.terminal import tell

    if ignored := [name for name in _given(context) if name not in used]:
        options = ", ".join(f"--{name.replace('_', '-')}" for name in ignored)
        tell(f"{what} takes its settings from its folder, and ignores {options}.")


def _given(context: Context) -> list[str]:
    sources = {name: context.get_parameter_source(name) for name in context.params}
    return [name for name, source in sources.items() if source and source.name == "COMMANDLINE"]
