"""`warroom drill`."""

import os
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
    check_options,
    maps_in,
    opponents_in,
    tell_ignored,
)
from bot.cli.options import Advisors, Config, Json, Level, Llm, Strategy
from bot.game.options import Difficulty
from protocol.errors import WarroomError

# Chosen so that 200 positions take two cores under a quarter of an hour.
REPEATS, LAST_MINUTE = 2, 12


def drill(
    context: Context,
    positions: Annotated[
        int,
        Option(min=1, max=100_000, metavar="N", help="Each is put to every advisor of its role."),
    ] = 60,
    advisors: Advisors = None,
    compare: Annotated[
        list[str] | None,
        Option(metavar="DIR|none", help="Put the same positions to these advisors too."),
    ] = None,
    llm: Llm = "off",
    race: Races = None,
    opponent: Opponents = None,
    difficulty: Level = Difficulty.HARD,
    strategy: Strategy = None,
    map: Maps = None,
    seed: FirstSeed = 0,
    max_minutes: Annotated[
        float, Option(min=0.01, max=600, metavar="N", help="Take positions up to this game time.")
    ] = LAST_MINUTE,
    rollout_minutes: Annotated[
        float | None,
        Option(
            min=0.05,
            max=60,
            metavar="N",
            help="Play each answer out for this long.  [default: 2 to 7.5, by role]",
        ),
    ] = None,
    repeats: Annotated[
        int, Option(min=1, max=100, metavar="N", help="And this often, on other random numbers.")
    ] = REPEATS,
    latency: Latency = None,
    no_fallback: NoFallback = False,
    budget_usd: WholeBudget = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only estimate cost and time.")] = False,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep the drill here, or resume it.  [default: a new folder]"),
    ] = None,
    replay: Annotated[
        Path | None, Option(metavar="DIR", help="Play a kept drill again, asking no model.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="DIR", help="Show a kept drill's report, and play nothing.")
    ] = None,
    watch: Annotated[
        str | None,
        Option(metavar="ID", help="With --report: show this answer with and without its advice."),
    ] = None,
    jobs: Annotated[
        int | None,
        Option(min=1, max=256, metavar="N", help="Games at once.  [default: one a core]"),
    ] = None,
    cluster: Cluster = None,
    config: Config = None,
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where a new folder goes.  [default: your user data folder]"),
    ] = None,
    json: Json = False,
) -> None:
    """Put the same positions to every advisor, and play out what each answer gains."""
    check_options(context.params)
    if len(compare or ()) > 1:
        raise WarroomError("Give one --compare. For more, drill each with the same --seed")
    if watch is not None and not report:
        raise WarroomError("--watch shows an answer of a kept drill: give --report DIR too")

    from msgspec.structs import replace

    from bot.cli.drill.run import DrillCommand
    from bot.drill.judge import fitted_judge
    from bot.league.design import EVERY_OPPONENT, Arm, DrillPlan, Fixtures
    from bot.league.races import shared_races

    command = DrillCommand(jobs=jobs or os.cpu_count() or 1, cluster=cluster, out=out, json=json)
    if replay:
        tell_ignored(context, "A replay", FOR_A_REPLAY)
        command.replay(replay)
        return
    if report and watch is not None:
        tell_ignored(context, "Watching", ("report", "watch"))
        command.watch(report, watch)
        return
    if report:
        tell_ignored(context, "A report", FOR_A_REPORT)
        command.report(report)
        return

    main = Arm(
        advisors=advisors,
        config=str(config) if config else None,
        llm=llm,
        strategy=strategy,
        learning=False,
        latency_s=latency,
        fallback=not no_fallback,
    )
    arms = (main, *(replace(main, name="baseline", advisors=each) for each in compare or ()))
    plan = DrillPlan(rollout_minutes=rollout_minutes, repeats=repeats, judge=fitted_judge().digest)
    fixtures = Fixtures(
        races=shared_races(race or (), arms),
        opponents=opponents_in(opponent) or EVERY_OPPONENT,
        difficulty=difficulty,
        maps=maps_in(map),
        seed=seed,
        max_minutes=max_minutes,
        drill=plan,
    )
    if dry_run:
        command.estimate(fixtures, plan, arms, positions, budget_usd)
    else:
        command.play(fixtures, arms, positions, budget_usd, data)
