"""The options that leagues and drills share, and which of them go together."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from bot.game.options import GameKind, OpponentChoice, RaceChoice
from protocol.errors import WarroomError

Races = Annotated[
    list[RaceChoice] | None,
    Option(
        case_sensitive=False,
        help="The bot's race. Repeat it, and each meets every opponent.  "
        "[default: protoss, or the strategy's]",
    ),
]
Opponents = Annotated[
    list[str] | None,
    Option(metavar="RACE:BUILD", help="Repeat it to meet several in turn.  [default: all 15]"),
]
Maps = Annotated[
    list[str] | None, Option(metavar="NAME|FILE", help="Repeat it to play on several in turn.")
]
FirstSeed = Annotated[
    int, Option(min=0, max=2**32 - 1, metavar="N", help="The first game's; each next adds 1.")
]
Latency = Annotated[
    float | None, Option(min=0, max=20, metavar="S", help="Have every reply take this long.")
]
NoFallback = Annotated[
    bool, Option("--no-fallback", help="Give no advice from rules when the model fails.")
]
WholeBudget = Annotated[
    float | None,
    Option(min=0, max=10**6, metavar="N", help="For all arms, jobs and resumes together."),
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
]

FOR_A_REPLAY = ("replay", "out", "jobs", "cluster", "json")
FOR_A_REPORT = ("report", "out", "json")
ONLY_FOR_BOTS = ("compare_bot", "against_bot", "python", "against_python", "step_limit")
FOR_ANY_LEAGUE = ("games", "opponent", "difficulty", "seed", "map", "max_minutes", "dry_run")
FOR_BOTS = ("bot", *ONLY_FOR_BOTS, *FOR_ANY_LEAGUE, "out", "jobs", "cluster", "data", "json")


def opponents_in(options: list[str] | None) -> tuple[OpponentChoice, ...]:
    return tuple(OpponentChoice.parse(name) for each in options or () for name in each.split(","))


def maps_in(options: list[str] | None) -> tuple[str, ...]:
    return tuple(
        str(Path(each).resolve()) if Path(each).is_file() else each for each in options or ()
    )


def check_options(given: dict[str, Any]) -> None:
    if given["replay"] and given["report"]:
        raise WarroomError("Give --replay or --report, not both")
    if given["compare"] and given.get("experiment"):
        raise WarroomError("Give --compare or --experiment, not both")
    if "experiment" in given and len(given["compare"] or ()) > 1:
        raise WarroomError("--compare adds one arm. For more, list them in an --experiment file")
    if given["cluster"] and given["jobs"]:
        raise WarroomError("Give --jobs or --cluster, not both: each worker plays one game at once")
    if given["cluster"] and given.get("game") == GameKind.SC2:
        raise WarroomError("A --cluster plays only simulated games: leave it out with --game sc2")


def check_bot_options(context: Context) -> None:
    given, values = _given(context), context.params
    usual = {each.name: each.default for each in context.command.params}
    if not values["bot"]:
        if stray := [name for name in given if name in ONLY_FOR_BOTS]:
            raise WarroomError(f"Give --bot SCRIPT, or leave out {_options(stray)}")
    elif values["race"]:
        raise WarroomError("A --bot plays the race that its own script names: leave out --race")
    elif stray := [name for name in given if name not in FOR_BOTS and values[name] != usual[name]]:
        raise WarroomError(
            "A --bot plays stepped games on the simulator, with none of Warroom's advisors or "
            f"models: leave out {_options(stray)}"
            + (". To compare two bots, give --compare-bot" if values["compare"] else "")
        )
    elif max(len(values["bot"]), len(values["compare_bot"] or ())) > 1:
        raise WarroomError("Give one --bot, and at most one --compare-bot")
    elif values["against_bot"]:
        if stray := [name for name in given if name in ("opponent", "difficulty")]:
            raise WarroomError(
                f"--against-bot replaces the built-in opponents: leave out {_options(stray)}"
            )
    elif values["against_python"]:
        raise WarroomError("Give --against-bot SCRIPT, or leave out --against-python")


def _options(names: list[str]) -> str:
    return ", ".join(f"--{name.replace('_', '-')}" for name in names)


def tell_ignored(context: Context, what: str, used: tuple[str, ...]) -> None:
    from bot.cli.terminal import tell

    if ignored := [name for name in _given(context) if name not in used]:
        tell(f"{what} takes its settings from its folder, and ignores {_options(ignored)}.")


def _given(context: Context) -> list[str]:
    sources = {name: context.get_parameter_source(name) for name in context.params}
    return [name for name, source in sources.items() if source and source.name == "COMMANDLINE"]
