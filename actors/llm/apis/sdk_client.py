"""What the clients of both APIs share: a loop thread, a timeout, and a bound on a reply's size."""

import asyncio
import os
import threading
from abc import abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from types import ModuleType
from typing import Any
from weakref import WeakSet

import httpx2

from actors.llm.apis.response import BodyReader, Response
from actors.llm.models import Model
from actors.llm.outcome import CallEnded
from protocol.llm import Fault, Prompt, Usage

CLOSE_TIMEOUT_S = 0.3
LARGEST_REPLY = 4 * 2**20


class SdkClient(BodyReader):
    """It makes each call at once: turns, caps and money are the gateway's and the meter's."""

    def __init__(self, model: Model, close_sdk: Callable[[], Awaitable[None]]) -> None:
        self.model = model
        self._close_sdk = close_sdk
        self._tasks = WeakSet[asyncio.Task[Any]]()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="model calls", daemon=True)
        self._thread.start()

    @abstractmethod
    async def send(self, prompt: Prompt, shape: type) -> httpx2.Response:
        """One request, and its response whatever the status."""

    def call(self, prompt: Prompt, shape: type) -> Future[CallEnded]:
        """Whatever goes wrong, the future ends in a result, unless it is cancelled."""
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
            if not call.cancelling():
                call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        await self._close_sdk()

    async def _call(self, prompt: Prompt, shape: type) -> CallEnded:
        if task := asyncio.current_task():
            self._tasks.add(task)
        response, timeout = Response(self.model, prompt, shape), self.model.entry.timeout_s
        try:
            async with asyncio.timeout(timeout):
                reply = await self.send(prompt, shape)
                body = await reply.aread()
            if reply.is_success:
                return response.answered(body, self)
            return response.refused(reply.status_code, body, reply.headers.get("retry-after", ""))
        except TimeoutError:
            return response.failed(f"no reply in {timeout:g} s (timeout_s)", Fault.TIMEOUT)
        except Exception as error:  # Reading the body raises the HTTP library's own errors.
            return _broken(response, error.__cause__ or error)


def sdk_options(model: Model, sdk: ModuleType) -> dict[str, Any]:
    """For either SDK's client. An explicit key and address stop it from looking for others."""
    return {
        "api_key": model.key or "none",
        "base_url": model.endpoint,
        "max_retries": 0,
        "timeout": model.entry.timeout_s + 1,
        "default_headers": {"Accept-Encoding": "identity", **_headers_to_withhold(model, sdk.omit)},
        "http_client": sdk.DefaultAsyncHttpxClient(
            follow_redirects=False, event_hooks={"response": [_bound_the_body]}
        ),
    }


class ReplyTooLargeError(Exception):
    pass


def _broken(response: Response, error: BaseException) -> CallEnded:
    if isinstance(error, ReplyTooLargeError):
        return response.failed(f"the reply is over {LARGEST_REPLY >> 20} MB", Fault.PROVIDER)
    never_sent = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
    cause = f"the connection failed ({type(error).__name__})"
    return response.failed(cause, Fault.PROVIDER, Usage() if never_sent else None)


class _BoundedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > LARGEST_REPLY:
                raise ReplyTooLargeError
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _bound_the_body(response: httpx2.Response) -> None:
    """Here, because the SDK reads the whole of an error's body before we see it."""
    response.headers.pop("content-encoding", None)  # Not asked for, and it could swell unbounded.
    if isinstance(response.stream, httpx2.AsyncByteStream):
        response.stream = _BoundedStream(response.stream)


def _headers_to_withhold(model: Model, omit: object) -> dict[str, object]:
    """An SDK adds its custom headers to every request, but they are meant for its own base URL."""
    if model.entry.uses_sdk_endpoint:
        return {}
    lines = os.environ.get(f"{model.entry.api.upper()}_CUSTOM_HEADERS", "").splitlines()
    withheld = {line.partition(":")[0].strip(): omit for line in lines}
    return withheld | {"Authorization": f"Bearer {model.key or 'none'}"} if withheld else {}
