import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.advisors.prompt import AdviceReply
from actors.llm.reply_shape import fitted_json, reply_schema


class Extended(AdviceReply, frozen=True):
    drop: bool | None = None


def read(text):
    return msgspec.json.decode(fitted_json(text, Extended), type=Extended)


@pytest.mark.parametrize(
    ("field", "written", "meant"),
    [
        ("workers", "40", 40),
        ("workers", 40.0, 40),
        ("workers", "many", -1),
        ("workers", True, -1),
        ("workers", None, -1),
        ("units", "zealot, stalker", ["zealot", "stalker"]),
        ("units", ["zealot", None], ["zealot"]),
        ("units", {"zealot": 3}, []),
        ("build", ["forge"], "forge"),
        ("expand", ["now", "hold"], ""),
        ("Upgrade", "armor", "armor"),
        ("drop", "true", True),
        ("drop", "perhaps", None),
    ],
)
def test_a_field_is_converted_where_its_meaning_is_plain_and_else_left_blank(field, written, meant):
    reply = read(json.dumps({"stance": "attack", field: written}))

    assert (reply.stance, getattr(reply, field.lower())) == ("attack", meant)


def test_null_is_an_answer_that_changes_nothing():
    assert read('{"stance": null}') == Extended("", [], "", "", "", -1, "")


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        '{"why": "Just so."}',
        '{"workers": "many"}',
        json.dumps(reply_schema(Extended)),
        '<think>Perhaps {"stance": "attack"}',
    ],
)
def test_a_reply_with_no_readable_field_is_no_answer(text):
    with pytest.raises(msgspec.DecodeError):
        fitted_json(text, Extended)


@pytest.mark.parametrize("opening", ["<think>", ""])
def test_a_draft_in_the_models_thoughts_is_not_its_answer(opening):
    assert read(opening + '{"stance": "attack"}? No.</think>{"stance": "hold"}').stance == "hold"


def test_the_schema_keeps_the_rules_of_strict_output():
    schema = reply_schema(Extended)

    assert schema["required"] == list(Extended.__struct_fields__)
    assert schema["additionalProperties"] is False
    assert not any(word in json.dumps(schema) for word in ("$ref", '"default"'))


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.sampled_from(["9" * 5000, "1e999", {}])


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.dictionaries(st.sampled_from(Extended.__struct_fields__), VALUES))
def test_whatever_is_passed_on_decodes_strictly(written):
    fitted = None
    with suppress(msgspec.DecodeError):
        fitted = fitted_json(json.dumps(written), Extended)

    assert fitted is None or msgspec.json.decode(fitted, type=Extended)
