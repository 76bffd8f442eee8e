"""`warroom doctor`."""

from contextlib import ExitStack

from typer import Exit

from bot.cli.options import Budget, Config, Data, Json, Llm
from protocol.errors import WarroomError

STYLES = {"ok": "green", "absent": "yellow", "warning": "yellow", "slow": "yellow", "failed": "red"}


def doctor(
    llm: Llm = "off",
    budget_usd: Budget = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Check the game, maps, configs, credentials and data folder."""
    from bot.cli.spending import metered
    from bot.cli.terminal import console, plain, print_json, prints_aside, table
    from bot.doctor.findings import Finding, State
    from bot.doctor.model import try_model
    from bot.doctor.surroundings import look_round

    with prints_aside():
        findings = list(look_round(config, data))
    with ExitStack() as stack:
        try:
            if meter := stack.enter_context(metered(llm, config, budget_usd)):
                findings += try_model(meter)
        except WarroomError as error:
            findings.append(Finding("Model calls", State.FAILED, str(error)))
        if json:
            print_json(findings)
        else:
            rows = ((f.subject, plain(f.state, STYLES[f.state]), f.text) for f in findings)
            console().print(table(("Check", "State", "Found"), rows))
    if any(each.state is State.FAILED for each in findings):
        raise Exit(1)
