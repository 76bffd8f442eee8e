"""Which of `warroom league`'s options go together."""

from typing import Any

from typer import Context

from bot.game.options import GameKind
from protocol.errors import WarroomError

FOR_A_REPLAY = ("replay", "out", "jobs", "cluster", "json")
FOR_A_REPORT = ("report", "out", "json")
ONLY_FOR_BOTS = ("compare_bot", "against_bot", "python", "against_python", "step_limit")
FOR_ANY_LEAGUE = ("games", "opponent", "difficulty", "seed", "map", "max_minutes", "dry_run")
FOR_BOTS = ("bot", *ONLY_FOR_BOTS, *FOR_ANY_LEAGUE, "out", "jobs", "cluster", "data", "json")


def check_options(given: dict[str, Any]) -> None:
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
