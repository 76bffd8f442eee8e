"""Reading what a server sent back: the answer or the fault, and what it cost. Never the key."""

import re
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from actors.config.secrets import mask_secrets
from actors.llm.costs import counted_usage, dearest_usage
from actors.llm.models import Model
from actors.llm.outcome import SCHEMA_NOT_ENFORCED, CallEnded, Scope
from protocol.llm import Fault, Prompt, Usage

LONGEST_CAUSE = 200
SHORTEST_SECRET = 6  # Shorter keys are a local server's placeholders, and parts of common words.
OUT_OF_CREDIT = re.compile(
    r"spend_limit_reached|spend limit|usage limits|credit balance|billing_error", re.IGNORECASE
)
PROXY_GAVE_UP = (502, 504)  # The model behind it may have answered, and billed.
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

_Count = Annotated[int, Meta(ge=0, le=10**9)]


class _Block(Struct):
    type: str
    text: str = ""


class _Reply(Struct):
    """What a 200 must hold. The SDK passes on any body unchecked."""

    content: list[_Block]
    stop_reason: str


class _Tokens(Struct):
    input_tokens: _Count
    output_tokens: _Count
    cache_read_input_tokens: _Count | None = None
    cache_creation_input_tokens: _Count | None = None


class _Bill(Struct):
    usage: _Tokens


class Response(NamedTuple):
    """To one prompt, whose answer must fit `shape`."""

    model: Model
    prompt: Prompt
    shape: type

    def answered(self, body: bytes) -> CallEnded:
        usage = self._usage(body)
        try:
            reply = msgspec.json.decode(body, type=_Reply)
        except UNREADABLE:
            return self.failed("the endpoint's answer is not a model's", Fault.PROVIDER, usage)
        if reply.stop_reason == "schema_enforcement_failed":
            return self.failed(SCHEMA_NOT_ENFORCED, Fault.PROVIDER, usage)
        if reply.stop_reason != "end_turn":
            reason = self._quoted(reply.stop_reason)[:40]
            return self.failed(f"the reply ended in {reason}", Fault.UNUSABLE, usage)
        text = "".join(block.text for block in reply.content if block.type == "text")
        try:
            text = self._keyless_json(text[text.find("{") : text.rfind("}") + 1])  # Drops fences.
            msgspec.json.decode(text, type=self.shape)
        except UNREADABLE:
            return self.failed("the reply does not fit the schema", Fault.UNUSABLE, usage)
        return CallEnded(self.prompt, text, usage=usage)

    def refused(self, status: int, body: Any, retry_after: str) -> CallEnded:
        cause = f"HTTP {status}"
        with suppress(KeyError, TypeError):
            cause += f", {self._quoted(str(body['error']['message']))[:LONGEST_CAUSE].rstrip('.')}"
        if account := self._account_fault(status, str(body)):
            scope, remedy = account
            return CallEnded(self.prompt, f"{cause} ({remedy})", Fault.ACCOUNT, scope=scope)
        usage = self._dearest() if status in PROXY_GAVE_UP else Usage()
        wait_s = float(retry_after) if retry_after.isdecimal() else 0
        return CallEnded(self.prompt, cause, Fault.PROVIDER, usage, min(wait_s, 1e9))

    def failed(self, cause: str, fault: Fault, usage: Usage | None = None) -> CallEnded:
        """With no `usage`, nobody knows what was billed."""
        return CallEnded(self.prompt, cause, fault, self._dearest() if usage is None else usage)

    def _account_fault(self, status: int, body: str) -> tuple[Scope, str] | None:
        """How far it reaches, and what to do about it."""
        role, id = self.prompt.role, self.model.id_for(self.prompt.role)
        if status == 402 or (status < 500 and OUT_OF_CREDIT.search(body)):
            return Scope.ALL, "check the account's credit and spend limits"
        if status < 400:  # Redirects are never followed.
            return Scope.ALL, "check the endpoint"
        return {
            400: (Scope.ROLE, f"check the features and thinking of {role} in models.yaml"),
            401: (Scope.ALL, f"check {self.model.entry.key_env or 'key_env in models.yaml'}"),
            403: (Scope.MODEL, f"check that the key may use '{self._keyless(id)}'"),
            404: (Scope.MODEL, f"check the endpoint, and the model id '{self._keyless(id)}'"),
        }.get(status)

    def _usage(self, body: bytes) -> Usage:
        with suppress(*UNREADABLE):
            tokens = msgspec.json.decode(body, type=_Bill).usage
            cached = tokens.cache_creation_input_tokens or 0
            read = tokens.input_tokens + (tokens.cache_read_input_tokens or 0) + cached
            if read and tokens.output_tokens:  # A server that does not count says 0.
                role = self.prompt.role
                return counted_usage(self.model, role, read, tokens.output_tokens, cached=cached)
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
