"""What a call cost, or the most that it can cost."""

from functools import cache

import msgspec

from actors.llm.models import Model
from protocol.llm import Prompt, Usage

CACHE_WRITE_SURCHARGE = 0.25
FRAMING_TOKENS = 500  # What a server puts around our words.


def counted_usage(
    model: Model, role: str, read: int, written: int, *, cached: int = 0, reused: int = 0
) -> Usage:
    """`cached` is the part of `read` that went into the prompt cache, and `reused` came from it."""
    rates = model.for_role(role).rates
    cost = (
        rates.cost(read + CACHE_WRITE_SURCHARGE * cached, written, min(reused, read))
        if rates
        else 0
    )
    return Usage(input_tokens=read, output_tokens=written, cost_usd=cost)


def dearest_usage(model: Model, prompt: Prompt, shape: type) -> Usage:
    """For a call whose tokens are not known. No token is shorter than a byte."""
    features = model.for_role(prompt.role).features
    schemas = 2 if "structured_output" in features else 1
    words = f"{prompt.system}{prompt.text}".encode(errors="replace")
    read = len(words) + schemas * _schema_bytes(shape) + FRAMING_TOKENS
    may_cache = "prompt_caching" in features or model.entry.api == "openai"  # It does so unasked.
    cached = read if may_cache else 0
    most = counted_usage(model, prompt.role, read, model.entry.max_reply_tokens, cached=cached)
    return Usage(cost_usd=most.cost_usd, unreported_tokens=most.tokens)


@cache
def _schema_bytes(shape: type) -> int:
    return len(msgspec.json.format(msgspec.json.encode(msgspec.json.schema(shape)), indent=0))
