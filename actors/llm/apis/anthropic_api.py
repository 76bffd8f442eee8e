"""The Anthropic Messages API, through the `anthropic` SDK."""

from typing import Any, cast

import anthropic
import httpx2
import msgspec
from msgspec import Struct

from actors.llm.apis.response import Answer, Count, Tokens
from actors.llm.apis.sdk_client import SdkClient, sdk_options
from actors.llm.models import Model
from actors.llm.reply_shape import reply_schema, system_text
from protocol.llm import Prompt


class _Block(Struct):
    type: str
    text: str = ""


class _Message(Struct):
    content: list[_Block]
    stop_reason: str


class _Usage(Struct):
    input_tokens: Count
    output_tokens: Count
    cache_read_input_tokens: Count | None = None
    cache_creation_input_tokens: Count | None = None


class _Bill(Struct):
    usage: _Usage


class AnthropicClient(SdkClient):
    def __init__(self, model: Model) -> None:
        sdk = anthropic.AsyncAnthropic(**sdk_options(model, anthropic))
        self._create = sdk.messages.with_raw_response.create
        super().__init__(model, sdk.close)

    async def send(self, prompt: Prompt, shape: type) -> httpx2.Response:
        try:
            raw = await self._create(**_request(self.model, prompt, shape))
        except anthropic.APIStatusError as error:
            return error.response
        return cast(httpx2.Response, raw.http_response)

    def answer_in(self, body: bytes) -> Answer:
        message = msgspec.json.decode(body, type=_Message)
        text = "".join(block.text for block in message.content if block.type == "text")
        return Answer(text, None if message.stop_reason == "end_turn" else message.stop_reason)

    def tokens_in(self, body: bytes) -> Tokens:
        usage = msgspec.json.decode(body, type=_Bill).usage
        cached = usage.cache_creation_input_tokens or 0
        reused = usage.cache_read_input_tokens or 0
        return Tokens(usage.input_tokens + cached + reused, usage.output_tokens, cached, reused)


def _request(model: Model, prompt: Prompt, shape: type) -> dict[str, Any]:
    role = model.for_role(prompt.role)
    system: dict[str, Any] = {"type": "text", "text": system_text(prompt, shape)}
    output: dict[str, Any] = {}
    if "structured_output" in role.features:
        schema = anthropic.transform_schema(reply_schema(shape))
        output["format"] = {"type": "json_schema", "schema": schema}
    if "effort" in role.features:
        output["effort"] = "low"
    if "prompt_caching" in role.features:
        system["cache_control"] = {"type": "ephemeral"}
    thinking = {"type": "adaptive" if role.thinking else "disabled"}
    return {
        "model": role.id,
        "max_tokens": model.entry.max_reply_tokens,
        "system": [system],
        "messages": [{"role": "user", "content": prompt.text}],
        "output_config": output or anthropic.omit,
        "thinking": anthropic.omit if role.thinking is None else thinking,
    }
