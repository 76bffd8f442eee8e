"""What is particular to one API. The gateway's and the meter's tests run against both."""

import json
from contextlib import closing

import pytest

from actors.advisors.prompt import AdviceReply
from actors.llm.client import connect
from actors.llm.models import Model, ModelEntry, Prices, RoleEntry
from actors.llm.reply_shape import reply_schema
from actors.testing import GAME, Reply, says
from protocol.llm import Fault, Prompt

anthropic = pytest.mark.parametrize("model_server", ["anthropic"], indirect=True)
openai = pytest.mark.parametrize("model_server", ["openai"], indirect=True)
ANSWER = '{"stance": "hold"}'


def prompt(role="crisis"):
    return Prompt("p", "asker", role, "Be wise.", "What now?", game=GAME)


def call(server, role="crisis", **entry):
    with closing(connect(server.model(**entry))) as client:
        return client.call(prompt(role), AdviceReply).result()


def completion(usage=None, **choice):
    choices = [{"message": {"content": ANSWER}} | choice]
    return Reply(json.dumps({"choices": choices, "usage": usage}).encode())


@anthropic
def test_anthropic_is_sent_each_feature(model_server):
    call(model_server, features=("structured_output", "effort", "prompt_caching"))

    body = model_server.requests[0].body
    schema = body["output_config"]["format"]["schema"]
    assert body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert body["output_config"]["effort"] == "low"
    assert schema["additionalProperties"] is False
    assert set(schema["required"]) == set(schema["properties"])
    assert "defend" in schema["properties"]["stance"]["enum"]


@anthropic
def test_a_role_has_its_own_thinking_and_features(model_server):
    roles = {"strategic": RoleEntry(features=(), thinking=True)}

    for role in ("crisis", "strategic"):
        call(model_server, role, features=("effort",), thinking=False, roles=roles)

    sent = [(r.body["thinking"]["type"], "output_config" in r.body) for r in model_server.requests]
    assert sent == [("disabled", True), ("adaptive", False)]


@anthropic
def test_a_schema_that_the_server_failed_to_enforce_is_not_the_models_fault(model_server):
    model_server.usually = says("{", stop_reason="schema_enforcement_failed")

    assert call(model_server).fault is Fault.PROVIDER


@openai
def test_a_compatible_server_is_sent_a_strict_schema_and_nothing_that_it_may_not_know(model_server):
    call(model_server)

    body = model_server.requests[0].body
    assert body.keys() == {"model", "messages", "max_tokens", "response_format"}
    schema = body["response_format"]["json_schema"]
    assert (schema["strict"], schema["schema"]) == (True, reply_schema(AdviceReply, bounded=True))


@pytest.mark.parametrize(
    ("endpoint", "features", "limit"),
    [
        ("https://api.openai.com/v1", (), "max_completion_tokens"),
        ("https://team.openai.azure.com/openai/v1", (), "max_completion_tokens"),
        ("https://api.openai.com.example/v1", (), "max_tokens"),
        ("http://127.0.0.1/v1", ("max_completion_tokens",), "max_completion_tokens"),
    ],
)
def test_the_limit_on_a_reply_has_the_name_that_the_server_knows(endpoint, features, limit):
    from actors.llm.apis.openai_api import _request

    model = Model("m", ModelEntry("m", api="openai", features=features), endpoint, None)

    request = _request(model, prompt(), AdviceReply)

    assert {key: request[key] for key in request if key.startswith("max")} == {limit: 1024}


@pytest.mark.parametrize(("host", "bounded"), [("localhost", True), ("api.openai.com", False)])
def test_only_a_local_server_is_sent_bounds_on_lengths(host, bounded):
    from actors.llm.apis.openai_api import _request

    model = Model("m", ModelEntry("m", api="openai"), f"http://{host}/v1", None)

    assert ("maxLength" in str(_request(model, prompt(), AdviceReply))) == bounded


@openai
@pytest.mark.parametrize(
    ("thinking", "features", "effort"),
    [(False, ("effort",), "none"), (None, ("effort",), "low"), (True, (), "medium")],
)
def test_thinking_sets_the_reasoning_effort(model_server, thinking, features, effort):
    call(model_server, thinking=thinking, features=features)

    assert model_server.requests[0].body["reasoning_effort"] == effort


PARTS = [{"type": "thinking", "thinking": []}, {"type": "text", "text": ANSWER}]
ENDINGS = {
    "no reason": (completion(), None),
    "its own word": (completion(finish_reason="eos_token"), None),
    "in parts": (completion(message={"content": PARTS}), None),
    "only thought": (completion(message={"content": None, "reasoning": ANSWER}), Fault.UNUSABLE),
    "filtered": (completion(finish_reason="content_filter"), Fault.UNUSABLE),
    "broken off": (completion(finish_reason="error"), Fault.PROVIDER),
    "no credit": (completion(error={"code": 402, "message": "Pay."}), Fault.ACCOUNT),
    "no choices": (Reply(b'{"choices": []}'), Fault.PROVIDER),
}


@openai
@pytest.mark.parametrize(("reply", "fault"), ENDINGS.values(), ids=ENDINGS)
def test_each_way_that_a_completion_ends_is_understood(model_server, reply, fault):
    model_server.usually = reply

    assert call(model_server).fault is fault


@openai
def test_with_prompt_caching_only_the_fixed_part_is_marked_for_the_cache(model_server):
    call(model_server, features=("prompt_caching",))

    (request,) = model_server.requests
    (system,), user = (each["content"] for each in request.body["messages"])
    explicit = {"mode": "explicit"}
    assert system["prompt_cache_breakpoint"] == request.body["prompt_cache_options"] == explicit
    assert (request.system[:8], user) == ("Be wise.", "What now?")


@anthropic
@pytest.mark.parametrize(
    ("entry", "a_cached_token"),
    [({"model": "claude-sonnet-5-6"}, 0.2), ({"prices": Prices(2, 10)}, 2)],
)
def test_a_read_of_the_cache_is_cheaper_only_where_that_is_known(
    model_server, entry, a_cached_token
):
    body = json.loads(says(ANSWER).body)
    body["usage"] |= {"cache_read_input_tokens": 1000, "cache_creation_input_tokens": 40}
    model_server.usually = Reply(json.dumps(body).encode())

    usage = call(model_server, **entry).usage

    assert usage.input_tokens == 1140
    assert usage.cost_usd == pytest.approx((150 * 2 + 1000 * a_cached_token + 20 * 10) / 1e6)


@openai
@pytest.mark.parametrize(("claimed", "cost"), [(60, 40 + 15), (10**6, 25)])
def test_a_stated_price_for_the_cache_covers_no_more_than_was_sent(model_server, claimed, cost):
    counts = {"prompt_tokens": 100, "completion_tokens": 20}
    model_server.usually = completion(
        counts | {"prompt_tokens_details": {"cached_tokens": claimed}}
    )

    usage = call(model_server, prices=Prices(1, 0, cached=0.25)).usage

    assert usage.cost_usd == pytest.approx(cost / 1e6)


@openai
def test_hidden_reasoning_and_writes_to_the_cache_are_paid_for(model_server):
    counts = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 150}
    cache = {"cached_tokens": 60, "cache_write_tokens": 40}
    model_server.usually = completion(counts | {"prompt_tokens_details": cache})

    usage = call(model_server, prices=Prices(1, 10)).usage

    assert (usage.input_tokens, usage.output_tokens) == (100, 50)
    assert usage.cost_usd == pytest.approx((100 + 40 / 4 + 50 * 10) / 1e6)
