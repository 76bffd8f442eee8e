"""What is sent for one prompt, in the form of the Anthropic Messages API."""

import json
from functools import cache
from typing import Any

import anthropic
import msgspec

from actors.llm.models import Model
from protocol.llm import Prompt


def request_for(model: Model, prompt: Prompt, shape: type) -> dict[str, Any]:
    role, schema = model.for_role(prompt.role), _schema(shape)
    # In words too, because some servers ignore `output_config` and say nothing.
    words = json.dumps(schema, separators=(",", ":"))
    system: dict[str, Any] = {
        "type": "text",
        "text": f"{prompt.system}\n\nReply only with JSON in this schema: {words}",
    }
    output: dict[str, Any] = {}
    if "structured_output" in role.features:
        output["format"] = {"type": "json_schema", "schema": schema}
    if "effort" in role.features:
        output["effort"] = "low"
    if "prompt_caching" in role.features:
        system["cache_control"] = {"type": "ephemeral"}
    thinking = {"type": "adaptive" if role.thinking else "disabled"}
    return {
        "model": role.id,
        "max_tokens": model.entry.max_reply_tokens,
        "system": [system],
        "messages": [{"role": "user", "content": prompt.text}],
        "output_config": output or anthropic.omit,
        "thinking": anthropic.omit if role.thinking is None else thinking,
    }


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
