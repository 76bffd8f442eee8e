"""Money, through the gateway and each real SDK, against a server on loopback."""

import json

import pytest

from actors.advisors.prompt import AdviceReply
from actors.config.folder import PACKAGED
from actors.llm.gateway import Gateway
from actors.llm.meter import Meter
from actors.llm.models import Caps, Prices, RoleEntry, load_model
from actors.testing import GAME, Reply, advises, refuses
from protocol.errors import WarroomError
from protocol.llm import COMMENTARY, Completion, Fault, Prompt
from protocol.message import Notice

SHAPES = dict.fromkeys(("crisis", "strategic", COMMENTARY), AdviceReply)
A_CENT_A_CALL = {"prices": Prices(0, 500), "max_reply_tokens": 20}


@pytest.fixture
def ask(spawn):
    """Asks each role in turn, in a game of its own, and gives the faults."""

    def ask(meter, *roles):
        ask.gateway = gateway = spawn(Gateway(meter.model, SHAPES, meter=meter))
        for role in roles:
            gateway.receive(Prompt("p", "asker", role, "Be wise.", "What now?", game=GAME))
            gateway.advance(1000)  # Past any cool-down.
        return [each.fault for each in gateway.sent(Completion)]

    return ask


def with_usage(counts):
    """Tokens read and then written, in each API's words."""

    def body(usual, names):
        usage = {} if counts is None else {"usage": dict(zip(names, counts, strict=False))}
        rest = {key: value for key, value in json.loads(usual).items() if key != "usage"}
        return json.dumps(rest | usage).encode()

    return Reply(
        body(advises().body, ("input_tokens", "output_tokens")),
        openai_body=body(advises().openai_body, ("prompt_tokens", "completion_tokens")),
    )


ODD_REPLIES = {
    "a plain one": advises(),
    "no usage": with_usage(None),
    "empty usage": with_usage([]),
    "zeros": with_usage([0, 0]),
    "half a usage": with_usage([100]),
    "negative": with_usage([100, -20]),
    "cut off": Reply(advises().body[:50], headers={"Content-Length": "999"}),
    "half the JSON": Reply(advises().body[:50]),
    "dropped": Reply(hang_up=True),
    "an error in a 200": Reply(b'{"error": {"code": 500, "message": "Lost."}}'),
    "a proxy's timeout": refuses(504),
}


@pytest.mark.parametrize("reply", ODD_REPLIES.values(), ids=ODD_REPLIES)
def test_no_reply_lets_a_budget_be_passed(ask, model_server, reply):
    model_server.usually = reply
    meter = Meter(model_server.model(**A_CENT_A_CALL), 0.03)

    faults = ask(meter, *["crisis"] * 5)

    assert (len(model_server.requests), faults[3:]) == (3, [Fault.CAP] * 2)
    assert meter.usage.cost_usd == pytest.approx(0.03)
    assert "budget of $0.03" in ask.gateway.sent(Notice)[-1].text


def test_replies_with_no_count_still_reach_the_cap_on_tokens(ask, model_server):
    model_server.usually = with_usage(None)
    meter = Meter(model_server.model(per_game=Caps(tokens=1000)))

    assert ask(meter, "crisis", "crisis") == [None, Fault.CAP]


def test_a_refused_or_unsent_call_costs_nothing(ask, model_server):
    model_server.usually = refuses(529)
    refused = Meter(model_server.model(**A_CENT_A_CALL))
    ask(refused, "crisis")
    model_server.__exit__()
    unsent = Meter(model_server.model(**A_CENT_A_CALL))
    ask(unsent, "crisis")

    assert [(m.usage.failures, m.usage.cost_usd) for m in (refused, unsent)] == [(1, 0)] * 2


def test_a_server_that_counts_more_than_was_sent_is_believed(ask, model_server):
    model_server.usually = with_usage([100_000, 1])
    meter = Meter(model_server.model(prices=Prices(1, 0)), 0.25)

    assert ask(meter, *["crisis"] * 3) == [None, None, Fault.CAP]


def test_a_call_is_on_record_before_it_is_made(ask, model_server):
    record, seen_by_server = [], []
    model_server.usually = lambda _: seen_by_server.append(record[-1].cost_usd) or advises()

    ask(Meter(model_server.model(**A_CENT_A_CALL), record=record.append), "crisis")

    assert seen_by_server == [0.01]


@pytest.mark.parametrize("budget", [0, 5])
@pytest.mark.parametrize(
    "entry",
    [{}, {"prices": Prices(input=10)}, {"prices": Prices(1, 1), "roles": {"judge": "other"}}],
)
def test_a_budget_is_refused_where_a_price_is_unknown(model_server, entry, budget):
    with pytest.raises(WarroomError, match="cannot be kept"):
        Meter(model_server.model(**entry), budget)


def test_a_budget_of_nothing_buys_only_free_calls(ask, model_server):
    assert ask(Meter(model_server.model(prices=Prices(0, 0)), 0), "crisis") == [None]
    assert ask(Meter(model_server.model(prices=Prices(0, 1)), 0), "crisis") == [Fault.CAP]
    with pytest.raises(WarroomError, match="not an amount"):
        Meter(model_server.model(prices=Prices(0, 1)), float("nan"))


@pytest.mark.parametrize(
    ("strategic", "cost"),
    [("claude-sonnet-5-6", 400e-6), (RoleEntry("own", Prices(10, 100)), 3000e-6)],
)
def test_each_model_has_its_own_price(ask, model_server, strategic, cost):
    meter = Meter(model_server.model(prices=Prices(1, 1), roles={"strategic": strategic}))

    ask(meter, "crisis", "strategic")

    assert meter.usage.cost_usd == pytest.approx(120e-6 + cost)


@pytest.mark.parametrize("model_server", ["anthropic"], indirect=True)
def test_the_packaged_entry_is_priced_and_does_not_think_in_a_crisis(
    ask, model_server, monkeypatch
):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model_server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    meter = Meter(load_model(PACKAGED / "models.yaml", "claude"), 1)

    ask(meter, "crisis", "strategic")

    assert meter.usage.cost_usd == pytest.approx(2 * (100 * 0.10 + 20 * 0.50) / 1e6)
    crisis, strategic = model_server.requests
    assert (crisis.body["thinking"], strategic.body.get("thinking")) == ({"type": "disabled"}, None)
    assert "format" in crisis.body["output_config"]
    assert "Reply only with JSON" in crisis.system  # For servers that ignore the format.


MONTHLY_CAP = {"message": "Later.", "details": {"error_code": "enforced_spend_limit_reached"}}


@pytest.mark.parametrize(
    "reply",
    [
        Reply(json.dumps({"error": MONTHLY_CAP}).encode(), 429),
        refuses(400, "You have reached your specified workspace API usage limits."),
        Reply(b'{"error": {"message": "Later.", "type": "insufficient_quota"}}', 429),
        Reply(b'{"error": {"message": "Later.", "code": "project_spend_limit_exceeded"}}', 429),
        refuses(402),
    ],
)
def test_an_account_with_no_credit_is_not_asked_again_in_any_game(ask, model_server, reply):
    model_server.script = [reply]
    meter = Meter(model_server.model())

    assert ask(meter, "crisis") + ask(meter, "strategic") == [Fault.ACCOUNT] * 2
    assert "credit and spend limits" in ask.gateway.only(Notice).text
    assert len(model_server.requests) == 1


@pytest.mark.parametrize("status", [400, 403, 404, 422])
def test_one_roles_mistake_leaves_the_others_on(ask, model_server, status):
    model_server.script = [refuses(status)]
    meter = Meter(model_server.model(roles={"strategic": "misspelt"}))

    assert ask(meter, "strategic", "crisis", "strategic") == [Fault.ACCOUNT, None, Fault.ACCOUNT]
    assert len(model_server.requests) == 2


def test_commentary_leaves_half_of_a_budget_for_advice(ask, model_server):
    meter = Meter(model_server.model(**A_CENT_A_CALL), 0.02)

    assert ask(meter, COMMENTARY, COMMENTARY, "crisis") == [None, Fault.CAP, None]


def test_no_call_is_made_for_a_command_that_is_gone(ask, model_server):
    assert ask(Meter(model_server.model(), wanted=lambda: False), "crisis") == [Fault.CAP]
    assert model_server.requests == []
