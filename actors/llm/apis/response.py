"""Reading what a server sent back: the answer or the fault, and what it cost. Never the key."""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from actors.config.secrets import mask_secrets
from actors.llm.costs import counted_usage, dearest_usage
from actors.llm.models import Model
from actors.llm.outcome import SCHEMA_NOT_ENFORCED, CallEnded, Scope
from actors.llm.reply_shape import fitted_json
from protocol.llm import Fault, Prompt, Usage

LONGEST_CAUSE = 200
SHORTEST_SECRET = 6  # Shorter keys are a local server's placeholders, and parts of common words.
OUT_OF_CREDIT = re.compile(
    r"spend[ _]limit|usage limits|usage_limit_exceeded|credit[ _]balance|billing_error"
    r"|insufficient_quota",
    re.IGNORECASE,
)
PROXY_GAVE_UP = (502, 504)  # The model behind it may have answered, and billed.
CUT_OFF = "max_tokens"
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Answer(NamedTuple):
    text: str
    ended_in: str | None = None  # Why the model did not finish.
    error: Any = None  # What the server sent, under a status of success, in place of a reply.


class Tokens(NamedTuple):
    read: int
    written: int
    cached: int  # The part of `read` that went into the prompt cache.
    reused: int  # The part that came from it.


class BodyReader(ABC):
    """How one API's bodies are read. The SDKs pass on any body unchecked, so these may raise."""

    @abstractmethod
    def answer_in(self, body: bytes) -> Answer: ...

    @abstractmethod
    def tokens_in(self, body: bytes) -> Tokens: ...


class Response(NamedTuple):
    """To one prompt, whose answer must fit `shape`."""

    model: Model
    prompt: Prompt
    shape: type

    def answered(self, body: bytes, reader: BodyReader) -> CallEnded:
        usage = self._usage(body, reader)
        try:
            answer = reader.answer_in(body)
        except UNREADABLE:
            answer = Answer("", error=_object_in(body).get("error"))
            if not answer.error:
                return self.failed("the endpoint's answer is not a model's", Fault.PROVIDER, usage)
        if answer.error:
            return replace(self._error(_status_of(answer.error), answer.error), usage=usage)
        if answer.ended_in == "schema_enforcement_failed":
            return self.failed(SCHEMA_NOT_ENFORCED, Fault.PROVIDER, usage)
        if answer.ended_in is not None:
            cause = f"the reply ended in {self._quoted(answer.ended_in)[:40]}"
            if answer.ended_in == CUT_OFF:
                cause += " (check max_reply_tokens and thinking in models.yaml)"
            return self.failed(cause, Fault.UNUSABLE, usage)
        try:
            text = self._keyless_json(fitted_json(answer.text, self.shape))
            msgspec.json.decode(text, type=self.shape)  # Masking the key may have spoiled it.
        except UNREADABLE:
            return self.failed("the reply does not fit the schema", Fault.UNUSABLE, usage)
        return CallEnded(self.prompt, text, usage=usage)

    def refused(self, status: int, body: bytes, retry_after: str) -> CallEnded:
        whole = _object_in(body)
        ended = self._error(status, whole.get("error", whole), body.decode(errors="replace"))
        usage = self._dearest() if status in PROXY_GAVE_UP else Usage()
        wait_s = float(retry_after) if retry_after.isdecimal() else 0
        return replace(ended, usage=usage, retry_after_s=min(wait_s, 1e9))

    def failed(self, cause: str, fault: Fault, usage: Usage | None = None) -> CallEnded:
        """With no `usage`, nobody knows what was billed."""
        return CallEnded(self.prompt, cause, fault, self._dearest() if usage is None else usage)

    def _error(self, status: int, error: Any, body: str = "") -> CallEnded:
        cause = f"HTTP {status}"
        if message := error.get("message") if isinstance(error, dict) else error:
            cause += f", {self._quoted(str(message))[:LONGEST_CAUSE].rstrip('.')}"
        if account := self._account_fault(status, body or str(error)):
            scope, remedy = account
            return CallEnded(self.prompt, f"{cause} ({remedy})", Fault.ACCOUNT, scope=scope)
        return CallEnded(self.prompt, cause, Fault.PROVIDER)

    def _account_fault(self, status: int, body: str) -> tuple[Scope, str] | None:
        """How far it reaches, and what to do about it."""
        role, id = self.prompt.role, self._keyless(self.model.id_for(self.prompt.role))
        if status == 402 or (status < 500 and OUT_OF_CREDIT.search(body)):
            return Scope.ALL, "check the account's credit and spend limits"
        if 300 <= status < 400:  # Redirects are never followed.
            return Scope.ALL, "check the endpoint"
        bad_request = Scope.ROLE, f"check the features and thinking of {role} in models.yaml"
        usually = ", which usually ends in /v1" if self.model.entry.api == "openai" else ""
        return {
            400: bad_request,
            401: (Scope.ALL, f"check {self.model.entry.key_env or 'key_env in models.yaml'}"),
            403: (Scope.MODEL, f"check that the key may use '{id}'"),
            404: (Scope.MODEL, f"check the api, the endpoint{usually}, and the model id '{id}'"),
            422: bad_request,
        }.get(status)

    def _usage(self, body: bytes, reader: BodyReader) -> Usage:
        with suppress(*UNREADABLE):
            read, written, cached, reused = reader.tokens_in(body)
            if read and written:  # A server that does not count says 0.
                return counted_usage(
                    self.model, self.prompt.role, read, written, cached=cached, reused=reused
                )
        return self._dearest()

    def _dearest(self) -> Usage:
        return dearest_usage(self.model, self.prompt, self.shape)

    def _keyless_json(self, text: str) -> str:
        """The text as it stands, unless it holds the key, however that is escaped."""
        unescaped = msgspec.json.encode(msgspec.json.decode(text)).decode()
        keyless = self._keyless(unescaped)
        return text if keyless == unescaped and self._keyless(text) == text else keyless

    def _quoted(self, text: str) -> str:
        return mask_secrets(self._keyless(text))

    def _keyless(self, text: str) -> str:
        key = self.model.key or ""
        if len(key) < SHORTEST_SECRET:
            return text
        return re.sub(re.escape(key), "[key]", text, flags=re.IGNORECASE)


def _object_in(body: bytes) -> dict[str, Any]:
    with suppress(*UNREADABLE):
        return msgspec.json.decode(body, type=dict[str, Any])
    return {}


def _status_of(error: Any) -> int:
    """A router that has already sent its 200 gives the true status as the error's code."""
    code = error.get("code") if isinstance(error, dict) else None
    return code if isinstance(code, int) and 400 <= code < 600 else 200
