"""Through each real SDK, against a server on loopback."""

import json

import msgspec
import pytest

from actors.advisors.prompt import AdviceReply
from actors.llm.client import connect
from actors.llm.gateway import Gateway
from actors.llm.limits import FIRST_COOL_DOWN_S
from actors.llm.models import Caps, Prices
from actors.testing import GAME, ModelServer, Reply, advises, refuses, says
from actors.testing.model_server import KEY
from protocol.game import GameEnded, Result
from protocol.llm import COMMENTARY, Completion, Fault, GatewayReady, Prompt, Spent, Usage, WarmUp
from protocol.message import Message, Notice

SHAPES = dict.fromkeys(("crisis", "strategic", COMMENTARY), AdviceReply)
EVERY_FEATURE = ("structured_output", "effort", "prompt_caching")


@pytest.fixture
def gateway_with(spawn, model_server):
    return lambda **entry: spawn(Gateway(model_server.model(**entry), SHAPES), latency=lambda _: 0)


def call(gateway, role="crisis"):
    gateway.receive(Prompt("p", "asker", role, "Be wise.", "What now?", game=GAME))
    return gateway.sent(Completion, to="asker")[-1]


def test_a_reply_goes_to_whoever_asked_and_its_tokens_are_priced(gateway_with):
    gateway = gateway_with(prices=Prices(input=1, output=5))

    completion = call(gateway)

    assert (completion.fault, json.loads(completion.text)["stance"]) == (None, "hold")
    assert gateway.sent(Spent)[-1].usage == Usage(1, 0, 100, 20, 0.0002)


def test_the_request_has_the_roles_model_the_key_and_the_prompt(gateway_with, model_server):
    call(gateway_with(features=EVERY_FEATURE, roles={"strategic": "large"}), "strategic")

    (request,) = model_server.requests
    assert (request.api, request.body["model"]) == (model_server.api, "large")
    assert KEY in str(request.headers)
    assert (request.system[:8], request.text) == ("Be wise.", "What now?")


def test_a_plainer_server_gets_the_schema_in_words_and_may_fence_its_reply(
    gateway_with, model_server
):
    gateway = gateway_with(features=())
    bare = call(gateway).text
    model_server.usually = says(f"Certainly!\n```json\n{bare}\n```")

    assert call(gateway).text == bare
    assert not {"output_config", "response_format"} & model_server.requests[0].body.keys()
    assert "Reply only with JSON" in model_server.requests[0].system


def test_a_field_of_the_wrong_type_costs_only_that_field(gateway_with, model_server):
    model_server.usually = advises(stance="attack", units="zealot", workers="many")

    reply = msgspec.json.decode(call(gateway_with()).text, type=AdviceReply)

    assert (reply.stance, reply.units, reply.workers) == ("attack", ["zealot"], -1)


def error_in_a_200(code):
    return Reply(json.dumps({"error": {"code": code, "message": "Upstream."}}).encode())


FAULTS = {
    "401": (refuses(401, f"bad key {KEY}"), Fault.ACCOUNT, "HTTP 401, bad key [key] (check"),
    "404": (refuses(404), Fault.ACCOUNT, "model id 'scripted-1'"),
    "429": (refuses(429, headers={"Retry-After": "9" * 5000}), Fault.PROVIDER, "HTTP 429"),
    "529": (refuses(529, "Overloaded"), Fault.PROVIDER, "HTTP 529, Overloaded"),
    "502 as a page": (Reply(b"<h1>Bad gateway</h1>", 502), Fault.PROVIDER, "HTTP 502"),
    "dropped": (Reply(hang_up=True), Fault.PROVIDER, "connection failed"),
    "half a body": (Reply(b"{", headers={"Content-Length": "99"}), Fault.PROVIDER, "connection"),
    "html": (Reply(b"<p>Log in", headers={"Content-Type": "text/html"}), Fault.PROVIDER, "not a"),
    "no content": (Reply(b'{"content": null}'), Fault.PROVIDER, "not a model's"),
    "refusal": (says("No.", stop_reason="refusal"), Fault.UNUSABLE, "ended in refusal"),
    "cut off": (says('{"stance', stop_reason="max_tokens"), Fault.UNUSABLE, "max_tokens"),
    "wrong shape": (says({"answer": "Attack!"}), Fault.UNUSABLE, "does not fit"),
    "502 in a 200": (error_in_a_200(502), Fault.PROVIDER, "HTTP 502, Upstream"),
    "402 in a 200": (error_in_a_200(402), Fault.ACCOUNT, "credit"),
    "bare error": (Reply(b'{"error": "No such model"}', 404), Fault.ACCOUNT, "No such model"),
    "huge": (Reply(b" " * 5_000_000 + advises().body), Fault.PROVIDER, "over 4 MB"),
    "huge error": (Reply(b" " * 5_000_000, 500), Fault.PROVIDER, "over 4 MB"),
    "prose": (says("Attack!"), Fault.UNUSABLE, "does not fit"),
}


@pytest.mark.parametrize(("reply", "fault", "cause"), FAULTS.values(), ids=FAULTS)
def test_each_fault_is_named_told_and_never_retried(
    gateway_with, model_server, reply, fault, cause
):
    model_server.usually = reply
    gateway = gateway_with()

    assert call(gateway).fault is fault
    assert cause in gateway.only(Notice).text
    assert len(model_server.requests) == gateway.sent(Spent)[-1].usage.failures == 1


@pytest.mark.parametrize(
    "reply", [Reply(delay_s=None), advises()._replace(trickle_s=0.02)], ids=["silent", "trickled"]
)
def test_the_timeout_covers_the_whole_call(gateway_with, model_server, reply):
    model_server.usually = reply

    assert call(gateway_with(timeout_s=0.15)).fault is Fault.TIMEOUT


def test_three_timeouts_in_a_row_are_taken_for_an_outage(gateway_with, model_server):
    model_server.usually = Reply(delay_s=None)
    gateway = gateway_with(timeout_s=0.02)

    faults = [call(gateway).fault for _ in range(4)]

    assert faults == [Fault.TIMEOUT] * 3 + [Fault.PROVIDER]


def test_after_an_account_fault_no_more_calls_are_made_and_it_is_told_once(
    gateway_with, model_server
):
    model_server.script = [refuses(401)]
    gateway = gateway_with()
    call(gateway)

    gateway.advance(3600)

    assert call(gateway).fault is Fault.ACCOUNT
    assert len(model_server.requests) == len(gateway.sent(Notice)) == 1


@pytest.mark.parametrize(
    ("outages", "rest_s"),
    [
        ([refuses(529)], FIRST_COOL_DOWN_S),
        ([refuses(529)] * 2, 2 * FIRST_COOL_DOWN_S),
        ([refuses(429, headers={"Retry-After": "3600"})], 3600),
    ],
)
def test_an_outage_starts_one_cool_down_for_every_role(gateway_with, model_server, outages, rest_s):
    model_server.script = list(outages)
    gateway = gateway_with()
    for _ in outages:
        gateway.advance(1000)
        call(gateway)

    gateway.advance(rest_s - 1)
    assert call(gateway, "strategic").fault is Fault.PROVIDER

    gateway.advance(1)
    assert call(gateway, "strategic").fault is None
    assert len(model_server.requests) == len(outages) + 1


@pytest.mark.parametrize("caps", [Caps(calls=2), Caps(tokens=200)])
def test_a_game_has_caps(gateway_with, model_server, caps):
    gateway = gateway_with(per_game=caps)

    assert [call(gateway).fault for _ in range(4)] == [None, None, Fault.CAP, Fault.CAP]
    assert "cap of 2" in gateway.only(Notice).text
    assert len(model_server.requests) == 2


def test_commentary_has_caps_of_its_own(gateway_with):
    gateway = gateway_with(per_game=Caps(calls=1), commentary_per_game=Caps(calls=1))

    faults = [call(gateway, role).fault for role in (COMMENTARY, COMMENTARY, "crisis")]

    assert faults == [None, Fault.CAP, None]
    assert gateway.sent(Spent)[-1].usage.calls == 2


def test_each_schema_is_warmed_once_for_each_model(gateway_with, model_server):
    gateway = gateway_with(features=EVERY_FEATURE, roles={"strategic": "large"})

    model_server.usually = says("", stop_reason="max_tokens")

    gateway.receive(WarmUp(game=GAME))

    assert sorted(each.body["model"] for each in model_server.requests) == ["large", "scripted-1"]
    assert gateway.only(GatewayReady)
    assert gateway.sent(Completion) == gateway.sent(Notice) == []


def test_the_end_of_the_game_cancels_calls_and_allows_no_more(model_server, spawn):
    model_server.usually = Reply(delay_s=None)
    prompt = Prompt("p", "asker", "crisis", "", "", game=GAME)
    client = connect(model_server.model())
    gateway = spawn(Gateway(model_server.model(), SHAPES))

    in_flight = client.call(prompt, AdviceReply)
    client.close()
    gateway.receive(GameEnded(Result.TIE, 0, game=GAME), prompt)

    assert in_flight.cancelled()
    assert gateway.sent(Spent) == []


@pytest.mark.parametrize(
    "reply",
    [
        advises(why=f"Your key is {KEY}.", build=KEY.upper()),
        says(json.loads(advises(why=KEY).body)["content"][1]["text"].replace("-k", "\\u002dk")),
        says("", stop_reason=f"{'.' * 33}{KEY}"),
        refuses(500, f"{'.' * 194}{KEY}"),
    ],
)
def test_a_key_that_the_server_echoes_goes_no_further(gateway_with, model_server, reply):
    model_server.usually = reply
    gateway = gateway_with()

    call(gateway)

    assert "dummy" not in repr(gateway.sent(Message)).lower()


def test_credentials_meant_for_one_endpoint_reach_no_other(gateway_with, model_server, monkeypatch):
    with ModelServer() as elsewhere:
        for sdk in ("ANTHROPIC", "OPENAI"):
            monkeypatch.setenv(f"{sdk}_BASE_URL", elsewhere.url)
            monkeypatch.setenv(f"{sdk}_CUSTOM_HEADERS", "X-Team: secret\nauthorization: secret")
            for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
                monkeypatch.setenv(f"{sdk}_{name}", "secret")
        model_server.usually = Reply(status=307, headers={"Location": elsewhere.url})

        assert call(gateway_with()).fault is Fault.ACCOUNT

        assert "secret" not in str(model_server.requests[0].headers)
        assert KEY in str(model_server.requests[0].headers)
        assert elsewhere.requests == []


def test_custom_headers_reach_the_endpoint_that_they_are_for(
    gateway_with, model_server, monkeypatch
):
    sdk = model_server.api.upper()
    monkeypatch.setenv(f"{sdk}_CUSTOM_HEADERS", "X-Team: blue")

    call(gateway_with(endpoint_env=f"{sdk}_BASE_URL"))

    assert model_server.requests[0].headers["x-team"] == "blue"
