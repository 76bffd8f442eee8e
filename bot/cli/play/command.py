"""`warroom play`."""

import random
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from bot.cli.options import (
    Advisors,
    Budget,
    Config,
    Data,
    Game,
    Host,
    Json,
    Level,
    Llm,
    Map,
    MaxMinutes,
    OwnRace,
    Realtime,
    Seed,
    Strategy,
    Watch,
)
from bot.game.interpreter import tune_interpreter
from bot.game.options import Difficulty, GameKind, Match, OpponentChoice, Runtime
from sc2sim.launch import starting_simulator


def play(
    race: OwnRace = None,
    opponent: Annotated[
        str,
        Option(
            metavar="RACE:BUILD",
            help="protoss, terran, zerg or random; then rush, timing, power, macro or air.",
        ),
    ] = "random",
    difficulty: Level = Difficulty.MEDIUM,
    seed: Seed = None,
    advisors: Advisors = None,
    strategy: Strategy = None,
    llm: Llm = "off",
    budget_usd: Budget = None,
    game: Game = GameKind.SIM,
    map: Map = None,
    max_minutes: MaxMinutes = Match.max_minutes,
    realtime: Realtime = False,
    runtime: Host = Runtime.PYKKA,
    watch: Watch = False,
    config: Config = None,
    data: Data = None,
    verbose: Annotated[
        bool, Option("--verbose", help="Also show why each advisor was asked, and tick times.")
    ] = False,
    json: Json = False,
) -> None:
    """Play a headless game, with the advisors beside the bot."""
    match = Match(
        game=game,
        opponent=OpponentChoice.parse(opponent),
        difficulty=difficulty,
        map=map,
        seed=random.randrange(1_000_000) if seed is None else seed,
        max_minutes=max_minutes,
        realtime=realtime,
        runtime=runtime,
    )
    with ExitStack() as stack:
        # In real time the simulator runs during our ticks, so it gets a process of its own.
        apart = realtime and game is GameKind.SIM
        simulator = stack.enter_context(starting_simulator()) if apart else None
        from actors.runtime import show_log
        from bot.cli.browser import live_page
        from bot.cli.play.account import print_account
        from bot.cli.play.view import GameView
        from bot.cli.spending import metered
        from bot.cli.terminal import console, print_json, prints_aside
        from bot.game import match as matches
        from bot.game.launchers import attached
        from bot.game.races import races_to_play
        from bot.game.room_config import replay_path, room_config_for

        if verbose:
            show_log()
        match = replace(match, race=races_to_play([race] if race else [], strategy, config)[0])
        match = match if game is GameKind.SIM else replace(match, replay=replay_path(data))
        follow = stack.enter_context(live_page(wanted=watch, realtime=realtime))
        meter = stack.enter_context(metered(llm, config, budget_usd))
        with (
            GameView(match, show_advice=verbose or not json, verbose=verbose) as view,
            prints_aside(),
        ):
            room_config = room_config_for(
                match,
                advisors=advisors,
                config=config,
                data=data,
                strategy=strategy,
                follow_edits=True,
                watched=watch,
            ).asking(meter)
            tune_interpreter(room_config.model)
            report = matches.play(
                match,
                room_config,
                view.observe,
                follow,
                launcher=partial(attached, simulator()) if simulator else None,
            )
        if json:
            print_json(report)
        else:
            given = {"advisors": advisors, "strategy": strategy, "config": config, "data": data}
            print_account(console(), report, match, view.story, given, verbose=verbose)
