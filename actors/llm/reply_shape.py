"""The struct that a reply must fit: as a schema for the model, and for reading what it wrote."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import FieldInfo, fields

from protocol.llm import Prompt

BLANKS: tuple[object, ...] = ("", [], -1)  # What the prompts ask for where there is nothing to say.
REASON = "why"
UNREAD = "_unread"  # The key under which a mended reply names the fields that it lost.


@cache
def reply_schema(shape: type, *, bounded: bool = False) -> dict[str, Any]:
    """As structured output wants it: no references, every field required, and no others.

    Hosted APIs may refuse bounds on lengths, but without them a small model rambles on.
    """
    dropped = ("default",) if bounded else ("default", "maxItems", "maxLength")
    (root,), definitions = msgspec.json.schema_components([shape], ref_template="{name}")

    def strict(node: Any) -> Any:
        if isinstance(node, list):
            return [strict(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return strict(definitions[node["$ref"]])
        if "properties" in node:
            named = {name: strict(each) for name, each in node["properties"].items()}
            return node | {"properties": named, "required": [*named], "additionalProperties": False}
        return {key: strict(value) for key, value in node.items() if key not in dropped}

    return dict(strict(root))


def narrowed(schema: dict[str, Any], choices: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """With these fields, or their items, held to these names. A small model makes up its own."""
    properties = dict(schema["properties"])
    for field, names in choices.items():
        one_of, was = {"type": "string", "enum": [*names]}, properties[field]
        properties[field] = was | {"items": one_of} if "items" in was else one_of
    return schema | {"properties": properties}


def system_text(prompt: Prompt, shape: type) -> str:
    """With the schema in words, because some servers ignore structured output and say nothing."""
    schema = json.dumps(reply_schema(shape), separators=(",", ":"))
    return f"{prompt.system}\n\nReply only with JSON in this schema: {schema}"


def fitted_json(text: str, shape: type) -> str:
    """The JSON in a model's text, mended so that it decodes as `shape`, or a `DecodeError`.

    A field of the wrong type is converted where its meaning is plain, and is otherwise left blank,
    like one that is missing. A reply that gives nothing but its reason is no answer.
    """
    text = text.rpartition("</think>")[2].partition("<think>")[0]  # Thoughts hold draft answers.
    text = text[text.find("{") : text.rfind("}") + 1]  # Drops fences.
    with suppress(msgspec.ValidationError):
        msgspec.json.decode(text, type=shape)
        return text
    written = {key.lower(): each for key, each in msgspec.json.decode(text, type=dict).items()}
    mended, understood, unread = {}, set(), []
    for field in fields(shape):
        name = field.encode_name
        given = [*_readings(written[name.lower()], field)] if name.lower() in written else []
        if given or written.get(name.lower(), ...) is None:
            understood.add(name)
        elif name.lower() in written:
            unread.append(name)
        if values := given or (field.required and [*_of_type(BLANKS, field)]):
            mended[name] = values[0]
    if not understood - {REASON}:
        raise msgspec.ValidationError("no field can be read")
    reply = msgspec.to_builtins(msgspec.convert(mended, shape))
    tells = unread and not shape.__struct_config__.forbid_unknown_fields  # type: ignore[attr-defined]
    return msgspec.json.encode(reply | {UNREAD: unread} if tells else reply).decode()


def unread_fields(text: str) -> list[str]:
    """Of a reply from `fitted_json`: the fields that the model gave, and that made no sense."""
    names = msgspec.json.decode(text, type=dict).get(UNREAD)
    return [*map(str, names)] if isinstance(names, list) else []


def _readings(value: object, field: FieldInfo) -> Iterator[object]:
    """What it may mean, the most literal first."""
    meanings = [value]
    if isinstance(value, str):
        meanings.append([each.strip() for each in value.split(",")])
    elif isinstance(value, list):
        items = [each for each in value if each is not None]
        meanings += [items, *items] if len(items) == 1 else [items]
    return _of_type(meanings, field)


def _of_type(values: Iterable[object], field: FieldInfo) -> Iterator[object]:
    for value in values:
        with suppress(msgspec.ValidationError):
            yield msgspec.convert(value, field.type, strict=False)
