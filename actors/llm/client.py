"""The Anthropic SDK on a loop thread of its own. It takes seconds to import: do so late."""

import asyncio
import json
import os
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import Annotated, Any
from weakref import WeakSet

import anthropic
import msgspec

from actors.config.models import Model
from actors.llm.outcome import CallEnded
from protocol.llm import COMMENTARY, Fault, Prompt, Usage

CLOSE_TIMEOUT_S = 0.3
LONGEST_CAUSE = 150
ACCOUNT_STATUSES = range(300, 405)  # With redirects, which are never followed.


class _Block(msgspec.Struct):
    type: str
    text: str = ""


_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class _Tokens(msgspec.Struct):
    input_tokens: _Count = 0
    output_tokens: _Count = 0
    cache_read_input_tokens: _Count | None = None
    cache_creation_input_tokens: _Count | None = None


class _Reply(msgspec.Struct):
    """What a 200 must hold. The SDK passes on any body unchecked."""

    content: list[_Block]
    stop_reason: str
    usage: _Tokens = msgspec.field(default_factory=_Tokens)


class Client:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._slots = asyncio.Semaphore(model.entry.concurrency)
        self._commentary_slot = asyncio.Semaphore()  # So that it never keeps advice waiting.
        # An explicit key and address stop the SDK from looking for others.
        self._sdk = anthropic.AsyncAnthropic(
            api_key=model.key or "none",
            base_url=model.endpoint,
            max_retries=0,
            default_headers=_headers_to_withhold(model),
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._create = self._sdk.messages.with_raw_response.create
        self._tasks = WeakSet[asyncio.Task[Any]]()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="model calls", daemon=True)
        self._thread.start()

    def call(self, prompt: Prompt, shape: type) -> Future[CallEnded]:
        """Whatever goes wrong, the future ends in a result, unless `close` cancels it."""
        return asyncio.run_coroutine_threadsafe(self._call(prompt, shape), self._loop)

    def close(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._cancel(), self._loop).result(CLOSE_TIMEOUT_S)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(CLOSE_TIMEOUT_S)

    def _serve(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    async def _cancel(self) -> None:
        """Only our own tasks: each then winds up those that the HTTP library began for it."""
        calls = [task for task in self._tasks if not task.done()]
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        await self._sdk.close()

    async def _call(self, prompt: Prompt, shape: type) -> CallEnded:
        self._tasks.update(filter(None, [asyncio.current_task()]))
        timeout = self._model.entry.timeout_s
        slots = self._commentary_slot if prompt.role == COMMENTARY else self._slots
        try:
            async with asyncio.timeout(timeout), slots:
                response = await self._create(**self._request(prompt, shape))
                reply = msgspec.json.decode(await response.read(), type=_Reply)
        except TimeoutError:
            return CallEnded(prompt, f"no reply in {timeout:g} s", Fault.TIMEOUT)
        except anthropic.APIStatusError as error:
            return self._refused(prompt, error)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return CallEnded(prompt, "the endpoint's answer is not a model's", Fault.PROVIDER)
        except Exception as error:  # Reading the body raises the HTTP library's own errors.
            return CallEnded(
                prompt, f"the connection failed ({type(error).__name__})", Fault.PROVIDER
            )
        return _read(prompt, reply, shape, self._usage(reply.usage))

    def _request(self, prompt: Prompt, shape: type) -> dict[str, Any]:
        entry = self._model.entry
        system: dict[str, Any] = {"type": "text", "text": prompt.system}
        output: dict[str, Any] = {}
        if "structured_output" in entry.features:
            output["format"] = {"type": "json_schema", "schema": _schema(shape)}
        else:
            system["text"] += (
                f"\n\nReply only with JSON in this schema: {json.dumps(_schema(shape))}"
            )
        if "effort" in entry.features:
            output["effort"] = "low"
        if "prompt_caching" in entry.features:
            system["cache_control"] = {"type": "ephemeral"}
        return {
            "model": self._model.id_for(prompt.role),
            "max_tokens": entry.max_reply_tokens,
            "system": [system],
            "messages": [{"role": "user", "content": prompt.text}],
            "output_config": output or anthropic.omit,
            "timeout": entry.timeout_s + 1,
        }

    def _refused(self, prompt: Prompt, error: anthropic.APIStatusError) -> CallEnded:
        fault = Fault.ACCOUNT if error.status_code in ACCOUNT_STATUSES else Fault.PROVIDER
        cause = f"HTTP {error.status_code}"
        with suppress(KeyError, TypeError):
            body: Any = error.body
            cause += f", {body['error']['message']}"
        if self._model.key:
            cause = cause.replace(self._model.key, "[key]")
        if remedy := self._remedy(error.status_code, prompt):
            cause = f"{cause[:LONGEST_CAUSE].rstrip('.')} ({remedy})"
        wait = error.response.headers.get("retry-after", "")
        retry_after_s = float(wait) if wait.isdecimal() else 0
        return CallEnded(prompt, cause[: 2 * LONGEST_CAUSE], fault, retry_after_s=retry_after_s)

    def _remedy(self, status: int, prompt: Prompt) -> str | None:
        return {
            400: "check the entry's features in models.yaml",
            401: f"check {self._model.entry.key_env or 'key_env in models.yaml'}",
            404: f"check the endpoint, and the model id '{self._model.id_for(prompt.role)}'",
        }.get(status)

    def _usage(self, tokens: _Tokens) -> Usage:
        """Cached input is priced as any other, so the cost is an estimate."""
        prices = self._model.entry.prices
        cached = (tokens.cache_read_input_tokens or 0) + (tokens.cache_creation_input_tokens or 0)
        read, written = tokens.input_tokens + cached, tokens.output_tokens
        cost = (read * prices.input + written * prices.output) / 1e6
        return Usage(input_tokens=read, output_tokens=written, cost_usd=cost)


def _read(prompt: Prompt, reply: _Reply, shape: type, usage: Usage) -> CallEnded:
    if reply.stop_reason != "end_turn":
        return CallEnded(
            prompt, f"the reply ended in {reply.stop_reason:.40}", Fault.UNUSABLE, usage
        )
    text = "".join(block.text for block in reply.content if block.type == "text")
    text = text[text.find("{") : text.rfind("}") + 1]  # Without a schema, models add fences.
    try:
        msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError):
        return CallEnded(prompt, "the reply does not fit the schema", Fault.UNUSABLE, usage)
    return CallEnded(prompt, text, usage=usage)


@cache
def _schema(shape: type) -> dict[str, Any]:
    (_,), definitions = msgspec.json.schema_components([shape], ref_template="{name}")

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inline(definitions[node["$ref"]])
        return {key: inline(value) for key, value in node.items()}

    return anthropic.transform_schema(inline(definitions[shape.__name__]))


def _headers_to_withhold(model: Model) -> dict[str, Any]:
    """The SDK adds these to every request, but they are meant for ANTHROPIC_BASE_URL alone."""
    if model.entry.endpoint_env == "ANTHROPIC_BASE_URL":
        return {}
    lines = os.environ.get("ANTHROPIC_CUSTOM_HEADERS", "").splitlines()
    withheld: dict[str, Any] = {line.partition(":")[0].strip(): anthropic.omit for line in lines}
    return withheld | {"Authorization": f"Bearer {model.key or 'none'}"} if withheld else {}
