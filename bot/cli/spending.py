"""A command's one meter, and the account that it ends with, however it ends."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.terminal import prints_aside, tell
from protocol.llm import Usage

if TYPE_CHECKING:
    from actors.llm.meter import Meter


@contextmanager
def metered(llm: str, config: Path | None, budget_usd: float | None) -> Iterator["Meter | None"]:
    """None with `--llm off`."""
    if llm == "off":  # Then there is no call for these slow imports.
        yield None
        return
    from actors.config.folder import locate
    from actors.llm.meter import Meter
    from actors.llm.models import load_model
    from actors.wiring import added_roles

    with prints_aside():  # Extensions are loaded, for the roles that they add.
        model = load_model(locate("models.yaml", config), llm, added_roles(config))
    meter = Meter(model, budget_usd)
    try:
        yield meter
    finally:
        meter.stop()
        tell(account(meter.usage, model.unpriced))


def account(usage: Usage, unpriced: Sequence[str] = ()) -> str:
    calls = f"{usage.calls} model call{'' if usage.calls == 1 else 's'}"
    failed = f", {usage.failures} failed" if usage.failures else ""
    tokens = f"{usage.input_tokens} tokens in, {usage.output_tokens} out"
    cost = f"${usage.cost_usd:.{6 if 0 < usage.cost_usd < 0.001 else 4}f}"
    if usage.calls and unpriced:
        names = ", ".join(unpriced)
        known = f"{cost} and more" if usage.cost_usd else "cost unknown"
        cost = f"{known}, since models.yaml has no prices for {names}"
    elif usage.unreported_tokens and usage.cost_usd:
        cost = f"at most {cost}, since calls that gave no count are taken at their dearest"
    return f"{calls}{failed}: {tokens}, {cost}."
