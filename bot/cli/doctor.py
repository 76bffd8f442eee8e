"""`warroom doctor`."""

from typer import Exit

from bot.cli.common import Config, Data, Json, Llm

STYLES = {"ok": "green", "absent": "yellow", "slow": "yellow", "failed": "red"}


def doctor(llm: Llm = "off", config: Config = None, data: Data = None, json: Json = False) -> None:
    """Check the game, maps, configs, credentials and data folder."""
    from bot.cli.terminal import console, plain, print_json, prints_aside, table
    from bot.doctor.findings import State
    from bot.doctor.model import try_model
    from bot.doctor.surroundings import look_round

    with prints_aside():
        findings = [*look_round(config, data), *(try_model(llm, config) if llm != "off" else ())]
    if json:
        print_json(findings)
    else:
        rows = (
            (each.subject, plain(each.state, STYLES[each.state]), each.text) for each in findings
        )
        console().print(table(("Check", "State", "Found"), rows))
    if any(each.state is State.FAILED for each in findings):
        raise Exit(1)
