"""A loopback server that speaks Anthropic's API and OpenAI's, and answers as it is scripted to."""

import json
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self

from actors.llm.models import Api, Model, ModelEntry

KEY = "dummy-key"
FINISH_REASONS = {"end_turn": "stop", "refusal": "stop", "max_tokens": "length"}


class Reply(NamedTuple):
    """What the server sends, and how: `Reply(b"<h1>Bad gateway</h1>", 502, delay_s=1)`."""

    body: bytes = b""
    status: int = 200
    headers: Mapping[str, str] = {}
    delay_s: float | None = 0  # None never answers.
    trickle_s: float = 0  # Between the bytes of the body.
    hang_up: bool = False
    openai_body: bytes | None = None  # In place of `body`, for a request in OpenAI's API.


class Request(NamedTuple):
    """What the server was sent. `system` and `text` are its prompt, in either API."""

    headers: dict[str, str]
    body: dict[str, Any]
    api: Api = "anthropic"

    @property
    def system(self) -> str:
        if self.api == "openai":
            content = self.body["messages"][0]["content"]
            return str(content if isinstance(content, str) else content[0]["text"])
        return str(self.body["system"][0]["text"])

    @property
    def text(self) -> str:
        return str(self.body["messages"][-1]["content"])


def says(answer: object, *, stop_reason: str = "end_turn", **manner: Any) -> Reply:
    """A model's reply: text as it stands, or anything else as JSON: `says({"text": "Hi"})`."""
    text = answer if isinstance(answer, str) else json.dumps(answer)
    message = {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}],
        "stop_reason": stop_reason,
        "usage": {"input_tokens": 100, "output_tokens": 20},
    }
    said = {"content": None, "refusal": text} if stop_reason == "refusal" else {"content": text}
    choice = {
        "index": 0,
        "message": {"role": "assistant", **said},
        "finish_reason": FINISH_REASONS.get(stop_reason, stop_reason),
    }
    completion = {
        "object": "chat.completion",
        "choices": [choice],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
    }
    body, openai_body = (json.dumps(each).encode() for each in (message, completion))
    return Reply(body, openai_body=openai_body, **manner)


def advises(*, delay_s: float | None = 0, **fields: object) -> Reply:
    """An advisor's reply, which leaves alone whatever is not given: `advises(stance="defend")`."""
    nothing = dict.fromkeys(("stance", "build", "upgrade", "expand"), "none")
    answer = {**nothing, "units": [], "workers": -1, "why": "A scripted reply.", **fields}
    return says(answer, delay_s=delay_s)


def refuses(status: int, message: str = "Refused.", **manner: Any) -> Reply:
    """An error: `refuses(429, headers={"Retry-After": "30"})`."""
    error = {"type": "error", "error": {"type": "api_error", "message": message}}
    return Reply(json.dumps(error).encode(), status, **manner)


class ModelServer:
    """Requests take the replies in `script` first, and then `usually`, which may be a function.

    It answers in the API that it is asked in. `api` is the one that `model()` chooses.

        with ModelServer(usually=advises(stance="defend"), api="openai") as server:
            server.script = [refuses(529)]
            model = server.model(timeout_s=1)
    """

    def __init__(
        self, usually: Reply | Callable[[Request], Reply] | None = None, *, api: Api = "anthropic"
    ) -> None:
        self.api = api
        self.usually = usually or advises(stance="hold")
        self.script: list[Reply] = []
        self.requests: list[Request] = []
        self.closed = threading.Event()
        self._http = _Http(self)
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()

    def model(self, model: str = "scripted-1", **entry: Any) -> Model:
        """What `--llm scripted` would load, for an entry of models.yaml that points here."""
        entry.setdefault("api", self.api)
        return Model("scripted", ModelEntry(model, **entry), self.url, KEY)

    def reply_to(self, request: Request) -> Reply:
        self.requests.append(request)
        with suppress(IndexError):
            return self.script.pop(0)
        return self.usually(request) if callable(self.usually) else self.usually


class _Http(ThreadingHTTPServer):
    def __init__(self, owner: ModelServer) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.owner = owner


class _Handler(BaseHTTPRequestHandler):
    server: _Http

    def handle(self) -> None:
        with suppress(ConnectionError):  # The client has cancelled its call.
            super().handle()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if not body:
            return
        owner = self.server.owner
        headers = {name.lower(): value for name, value in self.headers.items()}
        api: Api = "openai" if self.path.endswith("/chat/completions") else "anthropic"
        reply = owner.reply_to(Request(headers, json.loads(body), api))
        if api == "openai" and reply.openai_body is not None:
            reply = reply._replace(body=reply.openai_body)
        if owner.closed.wait(reply.delay_s) or reply.hang_up:
            return
        self.send_response(reply.status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(reply.body))}
        for name, value in {**usual, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [bytes([byte]) for byte in reply.body] if reply.trickle_s else [reply.body]:
            self.wfile.write(piece)
            if owner.closed.wait(reply.trickle_s):
                return

    def log_message(self, *_: Any) -> None:
        pass
