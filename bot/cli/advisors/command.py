"""`warroom advisors`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.cli.options import Config, Data, Json


def advisors(
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="Instead of the packaged advisors.")
    ] = None,
    names: Annotated[
        bool, Option("--names", help="List the units, structures and upgrades that rules can name.")
    ] = False,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Check the advisor files, and list them."""
    from bot.cli.terminal import console, plain, print_json, table
    from bot.game.room_config import advisors_in
    from protocol.advice import Role

    if names:
        _list_names(json=json)
        return
    found = advisors_in(folder, config)
    listed = [
        {
            "name": advisor.name,
            "role": advisor.role,
            "risk": advisor.disposition.risk,
            "rule_following": advisor.disposition.rule_following,
            "latency_limit_s": advisor.latency_limit_s,
            "rules": len(advisor.rules),
        }
        for advisor in found
    ]
    if json:
        flaws = ([str(flaw) for flaw in advisor.flaws] for advisor in found)
        print_json([row | {"flaws": told} for row, told in zip(listed, flaws, strict=True)])
    elif listed:
        headings = ["name", "role", "risk", "rule-following", "limit (s)", "rules"]
        console().print(table(headings, (list(row.values()) for row in listed)))
        silent = [role for role in Role if all(row["role"] != role for row in listed)]
        remarks = [f"No file has the {role} role, so it will be silent." for role in silent]
        console().print()
        every_flaw = sorted(flaw for advisor in found for flaw in advisor.flaws)
        for flaw in every_flaw:
            console().print(plain(flaw, "yellow"), soft_wrap=True)
        verdict = "These rules cannot work as meant. The files still play."
        console().print(" ".join([verdict if every_flaw else "No mistakes found.", *remarks]))
    else:
        console().print("The folder holds no advisors, so the bot would play alone.")


def _list_names(*, json: bool) -> None:
    from actors.directives.vocabulary import ARMY, RESEARCH, STRUCTURES
    from bot.cli.terminal import console, print_json, table

    names = {"units": ARMY.names(), "build": STRUCTURES.names(), "upgrade": RESEARCH.names()}
    if json:
        print_json(names)
    else:
        console().print(table(["key", "names"], ([key, ", ".join(names[key])] for key in names)))
