"""The one way to make a model's client. An SDK takes seconds to import, so it is loaded late."""

from collections.abc import Callable

from actors.llm.meter import CallRefusal, Meter
from actors.llm.models import Model
from actors.llm.outcome import CallEnded, LlmClient
from protocol.llm import Prompt


def connect(model: Model) -> LlmClient:
    """A client for the model's API. Nothing is sent until its first call. Close it after use."""
    return load_sdk(model)(model)


def load_sdk(model: Model) -> Callable[[Model], LlmClient]:
    """Import the SDK of the model's API, and return the class of its clients."""
    if model.entry.api == "openai":
        from actors.llm.apis.openai_api import OpenAiClient

        return OpenAiClient
    from actors.llm.apis.anthropic_api import AnthropicClient

    return AnthropicClient


def call_within(meter: Meter, client: LlmClient, prompt: Prompt, shape: type) -> CallEnded:
    """Make one call outside a game, if the meter allows it, and wait for its end."""
    deposit = meter.reserve(prompt, shape)
    if isinstance(deposit, CallRefusal):
        return CallEnded(prompt, *deposit)
    ended = client.call(prompt, shape).result()
    meter.settle(deposit, ended)
    return ended
