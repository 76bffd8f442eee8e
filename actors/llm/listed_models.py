"""What Anthropic lists for its current models. An entry of models.yaml can say otherwise."""

from datetime import date
from typing import NamedTuple

COPIED_ON = date(2027, 1, 1)
CACHE_READ_SHARE = 0.1  # Of the input price. Some models take less, and none more.


class ListedModel(NamedTuple):
    """Prices are US dollars for a million tokens."""

    input: float
    output: float
    always_thinks: bool = True
    features: tuple[str, ...] = ("structured_output", "effort", "prompt_caching")


LISTED = {
    "claude-haiku-5-5": ListedModel(0.10, 0.50, always_thinks=False),
    "claude-sonnet-5-6": ListedModel(2, 10),
    "claude-opus-5-6": ListedModel(4, 20),
    "claude-fable-5-2": ListedModel(8, 40),
}
