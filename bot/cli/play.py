"""`warroom play`."""

import gc
import random
import sys
from contextlib import ExitStack, redirect_stdout
from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from bot.cli.common import (
    Advisors,
    Config,
    Data,
    Game,
    Host,
    Json,
    Level,
    Llm,
    Map,
    MaxMinutes,
    Realtime,
    Strategy,
    Watch,
)
from bot.game.options import Difficulty, GameKind, Match, Opponent, Runtime
from sc2sim.launch import YOUNG_OBJECTS, starting_simulator


def play(
    opponent: Annotated[
        str,
        Option(
            metavar="RACE:BUILD",
            help="protoss, terran, zerg or random; then rush, timing, power, macro or air.",
        ),
    ] = "random",
    difficulty: Level = Difficulty.MEDIUM,
    seed: Annotated[
        int | None,
        Option(
            min=0,
            max=2**32 - 1,
            metavar="N",
            help="Seeds the game and the choice of advisors.  [default: a new one]",
        ),
    ] = None,
    advisors: Advisors = None,
    strategy: Strategy = None,
    llm: Llm = "off",
    game: Game = GameKind.SIM,
    map: Map = None,
    max_minutes: MaxMinutes = Match.max_minutes,
    realtime: Realtime = False,
    runtime: Host = Runtime.PYKKA,
    watch: Watch = False,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Play a headless game, with the advisors beside the bot."""
    match = Match(
        game=game,
        opponent=Opponent.parse(opponent),
        difficulty=difficulty,
        map=map,
        seed=random.randrange(1_000_000) if seed is None else seed,
        max_minutes=max_minutes,
        realtime=realtime,
        runtime=runtime,
    )
    with ExitStack() as stack:
        # It starts on another core while the imports below are done on this one.
        simulator = stack.enter_context(starting_simulator()) if game is GameKind.SIM else None
        from bot.cli.game_view import GameView, summary
        from bot.cli.terminal import console, print_json
        from bot.game import match as matches
        from bot.game.staffing import replay_path, staff_for
        from bot.game.venues import attached
        from bot.web.audience import audience

        match = match if simulator else replace(match, replay=replay_path(data))
        follow = stack.enter_context(audience(wanted=watch, realtime=realtime))
        # A plugin may print, and standard output may be carrying JSON.
        with GameView(match, show_advice=not json) as view, redirect_stdout(sys.stderr):
            staff = staff_for(
                match,
                advisors=advisors,
                config=config,
                data=data,
                llm=llm,
                strategy=strategy,
                follow_edits=True,
                watched=watch,
            )
            tune_interpreter(with_model=staff.model is not None)
            report = matches.play(
                match,
                staff,
                listener=view.hear,
                spectator=view.see,
                venue=partial(attached, simulator()) if simulator else None,
                opened=follow,
                overhear=view.interests,
            )
        if json:
            print_json(report)
        else:
            console().print(summary(report))


def tune_interpreter(*, with_model: bool) -> None:
    """Keep the collector and busy threads from holding up a tick. Both affect the whole process."""
    if with_model:
        import actors.llm.client  # noqa: F401 (the SDK's many objects are frozen too)
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(0.001)
