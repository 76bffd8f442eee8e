"""Reading one YAML file into a struct, and saying exactly what is wrong with it."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from actors.config.mistakes import Key, explain
from actors.config.secrets import mask_secrets
from protocol.errors import WarroomError

T = TypeVar("T")

LARGEST_FILE = 128 * 1024
DEEPEST = 16
MOST_VALUES = 50_000  # With every alias written out.
REMEDIES = {
    "'\\t'": "indent with spaces, not tabs",
    "'`'": "leave out the ``` lines around pasted text",
    "mapping values are not allowed": (
        "here and on the line above, check the indentation, put a plain space after each key's "
        "colon, and quote text that holds a colon"
    ),
}


class ConfigError(WarroomError):
    """A mistake in the user's configs or options."""

    def __init__(self, message: str) -> None:
        super().__init__(mask_secrets(message))


def read_yaml(path: Path, shape: type[T]) -> T:
    document, data = _load(path)
    try:
        converted = msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        keys, complaint = explain(error, data, shape)
        raise ConfigError(f"{path}, line {_line(document, keys)}: {complaint}") from None
    # A test left half written would otherwise pass as no test at all.
    if blank := next(_blank_keys(document), None):
        raise ConfigError(
            f"{path}, line {blank.start_mark.line + 1}: {blank.value}: it has no value"
        )
    return converted


def _load(path: Path) -> tuple[Node, Any]:
    # msgspec.yaml would keep the last of two duplicate keys in silence.
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = DEEPEST
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ConfigError(f"{path}: larger than the limit of {LARGEST_FILE // 1024} KB")
        document = yaml.compose(path.read_bytes())
        if document is None:
            raise ConfigError(f"{path}: the file is empty")
        if _too_many_values(document):
            raise ConfigError(f"{path}: with its aliases, over the limit of {MOST_VALUES} values")
        return document, yaml.constructor.construct_document(document)
    except MaxDepthExceededError:
        raise ConfigError(f"{path}: nested deeper than the limit of {DEEPEST} levels") from None
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}") from None
    except MarkedYAMLError as error:
        problem = str(error.problem).partition(" with value ")[0]
        if problem.startswith("but"):
            problem = f"{error.context}, {problem}"
        for symptom, remedy in REMEDIES.items():
            problem += f" ({remedy})" if symptom in problem else ""
        raise ConfigError(f"{path}, line {error.problem_mark.line + 1}: {problem}") from None
    except YAMLError:
        raise ConfigError(f"{path}: it is not plain text: save it as UTF-8") from None
    except (ValueError, TypeError) as error:
        raise ConfigError(f"{path}: {error}") from None


def _too_many_values(document: Node) -> bool:
    waiting, seen = [document], 1
    while waiting and seen <= MOST_VALUES:
        node = waiting.pop()
        if isinstance(node, MappingNode | SequenceNode):
            inside = [*chain(*node.value)] if isinstance(node, MappingNode) else node.value
            waiting += inside
            seen += len(inside)
    return seen > MOST_VALUES


def _blank_keys(node: Node) -> Iterator[Node]:
    if isinstance(node, MappingNode):
        for key, value in node.value:
            is_blank = value.value == "" and str(value.tag).endswith(":null")
            yield from [key] if is_blank else _blank_keys(value)
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield from _blank_keys(item)


def _line(node: Node, keys: list[Key]) -> int:
    line = node.start_mark.line
    for key in keys:
        if isinstance(node, SequenceNode) and isinstance(key, int):
            node = node.value[key]
            line = node.start_mark.line
        elif isinstance(node, MappingNode):
            for name, value in node.value:
                if name.value == key:
                    node, line = value, name.start_mark.line
    return int(line) + 1
