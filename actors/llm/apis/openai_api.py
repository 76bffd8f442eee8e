"""Chat Completions, as OpenAI and the servers that copy it speak it, through the `openai` SDK."""

from typing import Annotated, Any, cast
from urllib.parse import urlsplit

import httpx2
import msgspec
import openai
from msgspec import Meta, Struct

from actors.llm.apis.response import CUT_OFF, Answer, Count, Tokens
from actors.llm.apis.sdk_client import SdkClient, sdk_options
from actors.llm.models import Model, RoleModel
from actors.llm.reply_shape import narrowed, reply_schema, system_text
from protocol.llm import Prompt

OPENAI_HOSTS = (".api.openai.com", ".openai.azure.com")
# Servers have many words for a finished reply, and some give none, so the others are listed.
UNFINISHED = {"length": CUT_OFF, "content_filter": "refusal", "tool_calls": "tool_use"}
BROKEN_OFF = ("error", "abort")


class _Part(Struct):
    type: str
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None
    error: Any = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]


class _PromptDetails(Struct):
    cache_write_tokens: Count | None = None
    cached_tokens: Count | None = None


class _Usage(Struct):
    prompt_tokens: Count
    completion_tokens: Count
    total_tokens: Count | None = None
    prompt_tokens_details: _PromptDetails | None = None


class _Bill(Struct):
    usage: _Usage


class OpenAiClient(SdkClient):
    def __init__(self, model: Model) -> None:
        sdk = openai.AsyncOpenAI(**sdk_options(model, openai))
        if not (_is_openai(model) or model.entry.uses_sdk_endpoint):
            sdk.organization = sdk.project = None  # The SDK has read them from the environment.
        self._create = sdk.chat.completions.with_raw_response.create
        super().__init__(model, sdk.close)

    async def send(self, prompt: Prompt, shape: type) -> httpx2.Response:
        try:
            raw = await self._create(**_request(self.model, prompt, shape))
        except openai.APIStatusError as error:
            return error.response
        return cast(httpx2.Response, raw.http_response)

    def answer_in(self, body: bytes) -> Answer:
        choice = msgspec.json.decode(body, type=_Completion).choices[0]
        text, reason = choice.message.content or "", choice.finish_reason or ""
        if choice.error or reason in BROKEN_OFF:
            return Answer("", error=choice.error or "the server broke off the reply")
        if isinstance(text, list):
            text = "".join(part.text for part in text if part.type == "text")
        return Answer(text, "refusal" if choice.message.refusal else UNFINISHED.get(reason))

    def tokens_in(self, body: bytes) -> Tokens:
        usage = msgspec.json.decode(body, type=_Bill).usage
        # Some servers count reasoning, which is billed as output, in the total alone.
        written = max(usage.completion_tokens, (usage.total_tokens or 0) - usage.prompt_tokens)
        details = usage.prompt_tokens_details or _PromptDetails()
        cached, reused = details.cache_write_tokens or 0, details.cached_tokens or 0
        return Tokens(usage.prompt_tokens, written, cached, reused)


def _request(model: Model, prompt: Prompt, shape: type) -> dict[str, Any]:
    role = model.for_role(prompt.role)
    # OpenAI's reasoning models refuse the old name. Many other servers ignore the new one.
    is_renamed = _is_openai(model) or "max_completion_tokens" in role.features
    system: dict[str, Any] = {"role": "system", "content": system_text(prompt, shape)}
    request: dict[str, Any] = {
        "model": role.id,
        "max_completion_tokens" if is_renamed else "max_tokens": model.entry.max_reply_tokens,
        "messages": [system, {"role": "user", "content": prompt.text}],
        "reasoning_effort": _effort(role) or openai.omit,
    }
    if "prompt_caching" in role.features:
        # Left to choose, the server may pay to cache the position too, which never comes again.
        request["prompt_cache_options"] = explicit = {"mode": "explicit"}
        part = {"type": "text", "text": system["content"], "prompt_cache_breakpoint": explicit}
        system["content"] = [part]
    if "structured_output" in role.features:
        if _is_local(model):
            fields = narrowed(reply_schema(shape, bounded=True), prompt.choices)
        else:
            fields = reply_schema(shape)
        schema = {"name": "reply", "strict": True, "schema": fields}
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    return request


def _effort(role: RoleModel) -> str | None:
    if role.thinking is False:
        return "none"
    if "effort" in role.features:
        return "low"
    return "medium" if role.thinking else None


def _is_local(model: Model) -> bool:
    return urlsplit(model.endpoint).hostname in ("localhost", "127.0.0.1", "::1")


def _is_openai(model: Model) -> bool:
    return f".{urlsplit(model.endpoint).hostname}".endswith(OPENAI_HOSTS)
