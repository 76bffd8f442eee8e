"""From a file's bytes to YAML's tree of nodes, which knows its lines, and to plain values."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.docinfo import DocInfo
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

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
TAG = "tag:yaml.org,2002:"
_TIME = re.compile(r"(\d{1,3}):([0-5]\d)")


class YamlError(Exception):
    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem)
        self.line = line


def parse(content: bytes) -> tuple[Node, Any]:
    if len(content) > LARGEST_FILE:
        raise YamlError(f"larger than the limit of {LARGEST_FILE // 1024} KB")
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor, yaml.max_depth = _Constructor, DEEPEST
    try:
        tree = _compose(yaml, content)
        for node in list(nodes(tree)):
            _prepare(node)
        return tree, yaml.constructor.construct_document(tree)
    except MaxDepthExceededError as error:
        problem = f"nested deeper than the limit of {DEEPEST} levels"
        raise YamlError(problem, error.problem_mark.line + 1) from None
    except MarkedYAMLError as error:
        problem = str(error.problem).partition(" with value ")[0]
        if problem.startswith("but"):
            problem = f"{error.context}, {problem}"
        for symptom, remedy in REMEDIES.items():
            problem += f" ({remedy})" if symptom in problem else ""
        raise YamlError(problem, error.problem_mark.line + 1) from None


def nodes(tree: Node) -> Iterator[Node]:
    """In the order of the file, with every alias written out."""
    waiting, seen = [(tree, 0)], 1
    while waiting:
        node, depth = waiting.pop()
        yield node
        if not isinstance(node, ScalarNode):
            inside = [*chain(*node.value)] if isinstance(node, MappingNode) else node.value
            waiting += ((each, depth + 1) for each in reversed(inside))
            seen += len(inside)
        if seen > MOST_VALUES or depth > 2 * DEEPEST:
            limits = f"{MOST_VALUES} values or {DEEPEST} levels"
            raise YamlError(f"with its aliases, over the limit of {limits}", line_of(node))


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _compose(yaml: YAML, content: bytes) -> Node:
    # `YAML.compose` would throw away the reader, and with it the line of an error.
    yaml.doc_infos.append(DocInfo())  # ruamel notes a %YAML line here.
    try:
        yaml.get_constructor_parser(content)
        yaml.composer.warn_double_anchors = False  # It is valid, and the warning quotes the file.
        tree: Node | None = yaml.composer.get_single_node()
    except ReaderError as error:
        raise _unreadable(error, content, yaml.reader.encoding) from None
    except AssertionError:
        line = content.decode(yaml.reader.encoding).partition("%YAML")[0].count("\n") + 1
        raise YamlError("only %YAML 1.1 and 1.2 are known: leave out this line", line) from None
    except (ValueError, OverflowError):
        raise YamlError("a \\U escape names no character", yaml.reader.line + 1) from None
    if tree is None:
        raise YamlError("the file is empty")
    return tree


def _unreadable(error: ReaderError, content: bytes, encoding: str) -> YamlError:
    if error.encoding == "unicode" and error.character:
        before = content.decode(encoding)[: error.position]
        problem = f"it holds the control character U+{error.character:04X}: delete it"
    else:
        before = content[: error.position].decode(encoding, "replace")
        problem = "it is not plain text: save it as UTF-8"
    return YamlError(problem, before.count("\n") + 1)


def _prepare(node: Node) -> None:
    kind = str(node.tag).removeprefix(TAG)
    if kind in ("binary", "set", "omap", "pairs"):
        raise YamlError(f"no config has a use for !!{kind}", line_of(node))
    if isinstance(node, ScalarNode):
        node.value = _whole_characters(node)
        if kind in ("timestamp", "value"):  # No config holds a date, so `2026-01-31` is text.
            node.tag = f"{TAG}str"
    elif isinstance(node, MappingNode):
        _check_keys(node)
        node.value = [(key, _with_times(key.value, value)) for key, value in node.value]


def _whole_characters(node: ScalarNode) -> str:
    """JSON, which is also YAML, writes an emoji as two escapes."""
    if "\0" in node.value:
        raise YamlError("it holds the control character U+0000: delete it", line_of(node))
    try:
        return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        raise YamlError("a \\u escape is only half of a character", line_of(node)) from None


def _check_keys(mapping: MappingNode) -> None:
    """ruamel looks for no duplicates beside a `<<`, and tells `Stalker` from `stalker`."""
    seen: dict[str, Node] = {}
    for key, _ in mapping.value:
        if not isinstance(key, ScalarNode):
            raise YamlError("a key cannot be a list or a mapping", line_of(key))
        spelling = re.sub(r"[\s_-]+", " ", key.value.casefold())
        if spelling in seen:
            problem = f'found duplicate key "{key.value}", given on line {line_of(seen[spelling])}'
            raise YamlError(problem, line_of(key))
        seen[spelling] = key


def _with_times(key: str, value: Node) -> Node:
    """Under a key that wants a time, `2:30` becomes a number in that key's unit."""
    if not isinstance(value, MappingNode):
        unit_s = 60 if key == "minute" else 1 if key.endswith("_s") else None
        return _as_number(value, unit_s) if unit_s else value
    if key == "minute":
        pairs = [(bound, _as_number(time, 60)) for bound, time in value.value]
    elif key == "guard":
        pairs = [(_as_number(time, 1), supply) for time, supply in value.value]
    else:
        return value
    timed = MappingNode(value.tag, pairs, value.start_mark, value.end_mark)
    _check_keys(timed)
    return timed


def _as_number(node: Node, unit_s: int) -> Node:
    if isinstance(node, SequenceNode | MappingNode):
        return node
    if time := _TIME.fullmatch(node.value):
        seconds = int(time[1]) * 60 + int(time[2])
        kind, text = ("int", str(seconds)) if unit_s == 1 else ("float", str(seconds / unit_s))
    elif re.fullmatch("[0-9]+", node.value):  # JSON has to quote a key.
        kind, text = "int", node.value
    else:
        return node
    return ScalarNode(TAG + kind, text, node.start_mark, node.end_mark)


class _Constructor(SafeConstructor):
    def construct_object(self, node: Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, OverflowError):
            kind = str(node.tag).removeprefix(TAG)
            raise YamlError(f"the value is no valid !!{kind}", line_of(node)) from None
