"""What tournament players do unprompted. `scripts/derive_base_rates.py` writes the table."""

from functools import cache
from importlib.resources import files
from typing import Literal

from msgspec import Struct, json

from protocol.advice import RULES
from protocol.coaching import WINDOW_LOOPS, CoachCommand, CountDelta, Topic

WINDOWS = (WINDOW_LOOPS, 2 * WINDOW_LOOPS, 3 * WINDOW_LOOPS)
UNMEASURED = 0.5  # Replays show neither army moves nor what a judge would say.


class BaseRates(Struct, frozen=True):
    """Each rate is the mean compliance, from 0 to 1, with advice that nobody heard."""

    format: Literal[1]
    players: int
    topics: dict[Topic, float]  # At the moments when the rules would have spoken.
    products: dict[str, list[list[float]]]  # At any moment with the tech: by window, then number.


@cache
def table() -> BaseRates:
    return json.decode(files(__package__).joinpath("base_rates.json").read_bytes(), type=BaseRates)


def tournament_rate(command: CoachCommand) -> float:
    on_topic = table().topics.get(command.topic)
    if command.voice.source == RULES or not isinstance(command.predicate, CountDelta):
        return UNMEASURED if on_topic is None else on_topic
    column = min(len(WINDOWS), max(1, round(command.window / WINDOW_LOOPS))) - 1
    rows = (table().products.get(name) for name in command.predicate.products)
    rates = [row[column][min(command.predicate.number, len(row[0])) - 1] for row in rows if row]
    return max([*rates, on_topic or 0])
