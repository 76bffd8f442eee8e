"""`warroom coach`."""

import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from bot.cli.options import TIE_AT, Budget, BuildPlayer, Config, Data, Host, Json, Llm, Seed, Watch
from bot.game.interpreter import tune_interpreter
from bot.game.options import (
    RACES,
    Difficulty,
    GameError,
    GameKind,
    Match,
    OpponentChoice,
    PlayedRace,
    Runtime,
)

OWN_RACES = tuple(each.value for each in PlayedRace)
LOCAL_ONLY = (
    "The coach joins a local game against the computer, and never gives an order. "
    "Battle.net games are coached from their replays: see `warroom review`."
)


def coach(
    race: Annotated[
        str | None, Option(metavar="protoss|terran|zerg", help="Yours.  [default: ask]")
    ] = None,
    opponent: Annotated[
        str | None, Option(metavar="RACE:BUILD", help="As for `play`.  [default: ask]")
    ] = None,
    map: Annotated[str | None, Option(metavar="NAME|FILE", help="[default: ask]")] = None,
    build: Annotated[
        Path | None,
        Option(metavar="REPLAY|FILE", help="Practise this build. The race then follows from it."),
    ] = None,
    build_player: BuildPlayer = None,
    difficulty: Difficulty = Difficulty.MEDIUM,
    profile: Annotated[
        str | None,
        Option(metavar="NAME", help="Whose trust the voices earn.  [default: player, or student]"),
    ] = None,
    voice: Annotated[
        str | None, Option(metavar="NAME", help="[default: the one that this profile follows]")
    ] = None,
    llm: Llm = "off",
    budget_usd: Budget = None,
    game: Annotated[
        GameKind, Option(help="Play StarCraft II yourself, or watch the simulated student.")
    ] = GameKind.SC2,
    obey: Annotated[
        list[str] | None,
        Option(
            metavar="VOICE=CHANCE", help="How often the student follows a voice.  [default: 0.7]"
        ),
    ] = None,
    seed: Seed = None,
    max_minutes: Annotated[float | None, TIE_AT] = None,
    realtime: Annotated[
        bool, Option("--realtime", help="Have the student play at the speed of a live game.")
    ] = False,
    runtime: Host = Runtime.PYKKA,
    watch: Watch = False,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Be coached in a local game. Battle.net games are coached from replays, by `review`."""
    from bot.cli.browser import live_page
    from bot.cli.builds import chosen_build
    from bot.cli.coach.view import observe, summary
    from bot.cli.spending import metered
    from bot.cli.terminal import console, print_json, prints_aside
    from bot.coaching.coached_game import plan_coached_game, play_coached
    from bot.game.room_config import replay_path
    from protocol.catalogue import Race

    person = game is GameKind.SC2
    race = race and race.strip().lower()
    chosen = chosen_build(build, build_player)
    if chosen and chosen.only:
        race = race or chosen.only.race.lower()
    _check(race, profile, person=person, obey=obey, runtime=runtime)
    if person:
        console(stderr=True).print(LOCAL_ONLY)
        race, opponent, map = _ask_for_the_rest(race, opponent, map)
    own_race = Race[(race or "protoss").upper()]
    to_practise = chosen.for_race(own_race) if chosen else None
    match = Match(
        game=game,
        race=own_race.lower(),
        opponent=OpponentChoice.parse(opponent or "random"),
        difficulty=difficulty,
        map=map,
        seed=random.randrange(1_000_000) if seed is None else seed,
        max_minutes=max_minutes or (600 if person else Match.max_minutes),
        realtime=realtime or person or watch,
        runtime=runtime,
        replay=replay_path(data) if person else None,
    )
    with prints_aside():
        coached_game = plan_coached_game(
            match,
            profile=profile or ("player" if person else "student"),
            obedience=dict(_chance(each) for each in obey or ()),
            voice=voice,
            config=config,
            data=data,
            watched=watch,
            build=to_practise,
        )
    who = 'Type "no" in chat to decline advice. You are' if person else "The simulated student is"
    console(stderr=True).print(f"{who} {own_race}, against {difficulty} {match.opponent}.")
    with (
        live_page(wanted=watch, realtime=True) as follow,
        metered(llm, config, budget_usd) as meter,
    ):
        tune_interpreter(meter.model if meter else None)
        coached_game = replace(coached_game, coaches=coached_game.coaches.asking(meter))
        with prints_aside():
            report = play_coached(coached_game, observe, follow)
        if json:
            print_json(report)
        else:
            console().print(summary(report))


def _check(
    race: str | None, profile: str | None, *, person: bool, obey: list[str] | None, runtime: Runtime
) -> None:
    if race is not None and race not in OWN_RACES:
        raise GameError(f"--race: '{race}' is not one of {', '.join(OWN_RACES)}")
    if profile is not None and not (profile.strip() and profile.isprintable()):
        raise GameError("--profile: give a name, in one line of printable text")
    if person and obey:
        raise GameError("--obey is for the simulated student: add --game sim")
    if person and runtime is Runtime.INLINE:
        raise GameError("--runtime inline cannot follow a live game: it is for --game sim")


def _ask_for_the_rest(
    race: str | None, opponent: str | None, map: str | None
) -> tuple[str, str | None, str | None]:
    """A script is not asked. It must give the race, and gets `play`'s defaults for the rest."""
    from bot.game.launchers import installed_maps

    maps = [] if map else [path.stem for path in installed_maps()]
    if sys.stdin.isatty():
        race = race or _ask("Your race", OWN_RACES)
        opponent = opponent or _ask("Opponent", RACES, default="random")
        map = map or _ask("Map", maps, default=maps[0])
    if race is None:
        raise GameError(f"Give your race with --race: {', '.join(OWN_RACES)}")
    return race, opponent, map


def _ask(question: str, choices: Sequence[str], default: str | None = None) -> str:
    from rich.prompt import Prompt

    from bot.cli.terminal import console, plain

    prompt = Prompt(
        plain(question), console=console(stderr=True), choices=list(choices), case_sensitive=False
    )
    return prompt(default=default) if default else prompt()


def _chance(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    try:
        if name and 0 <= float(number) <= 1:
            return name.strip(), float(number)
    except ValueError:
        pass
    raise GameError(f"--obey: '{text}' is not VOICE=CHANCE, as in directive=0.8")
