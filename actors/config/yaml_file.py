"""Reading one YAML file into a struct, and saying exactly what is wrong with it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from actors.config.mistakes import Key, explain
from actors.config.preparsed import preparsed
from actors.config.secrets import mask_secrets
from actors.config.yaml_tree import LARGEST_FILE, TAG, YamlError, line_of, nodes, parse
from protocol.errors import WarroomError

T = TypeVar("T")


class ConfigError(WarroomError):
    """A mistake in the user's configs or options."""

    def __init__(self, message: str) -> None:
        super().__init__(mask_secrets(message))


class Source(NamedTuple):
    """A file as it was written, for whatever has to point at one of its lines."""

    path: Path
    content: bytes
    data: Any

    @property
    def tree(self) -> Node:
        return parse_file(self.path, self.content)[0]

    def line(self, keys: Iterable[Key], complaint: str = "") -> int:
        """A complaint like "mix: 'stalkr' is ..." leads further in, by its keys and its quote."""
        node, line = self.tree, line_of(self.tree)
        for key in (*keys, *re.split(r": |\.", complaint.rpartition(": ")[0])):
            if isinstance(node, SequenceNode) and isinstance(key, int):
                node = node.value[key]
                line = line_of(node)
            elif isinstance(node, MappingNode):
                for name, value in node.value:
                    if name.value == str(key):
                        node, line = value, line_of(name)
        if not (quoted := re.search(r"'(.+?)'(?!\w)", complaint)):
            return line
        texts = [each for each in nodes(node) if isinstance(each, ScalarNode)]
        exact = [each for each in texts if each.value == quoted[1]]
        within = (e for e in texts if re.search(rf"(?i)\b{re.escape(quoted[1])}\b", e.value))
        return next(map(line_of, exact or within), line)

    def error(self, keys: Iterable[Key], complaint: str) -> ConfigError:
        return ConfigError(f"{self.path}, line {self.line(keys, complaint)}: {complaint}")

    def convert(self, part: Any, shape: type[T], at: Sequence[Key] = ()) -> T:
        """`part` is what the keys `at` lead to."""
        try:
            return msgspec.convert(part, shape)
        except msgspec.ValidationError as error:
            keys, where, complaint = explain(error, part, shape, at)
            line = self.line(keys, complaint if re.match(r"\w+: ", complaint) else "")
            raise ConfigError(f"{self.path}, line {line}: {where}{complaint}") from None


def read_yaml(path: Path, shape: type[T]) -> T:
    return read_with_source(path, shape)[0]


def read_with_source(path: Path, shape: type[T]) -> tuple[T, Source]:
    content = content_of(path)
    if (data := preparsed(content)) is not None:
        source = Source(path, content, data)
        return source.convert(data, shape), source
    source = Source(path, content, parse_file(path, content)[1])
    converted = source.convert(source.data, shape)
    # A test left half written would otherwise pass as no test at all.
    for mapping in (each for each in nodes(source.tree) if isinstance(each, MappingNode)):
        for key, value in mapping.value:
            if value.value == "" and value.tag == f"{TAG}null":
                raise ConfigError(f"{path}, line {line_of(key)}: {key.value}: it has no value")
    return converted, source


@lru_cache(maxsize=32)  # Some files are read several times as a command starts.
def parse_file(path: Path, content: bytes) -> tuple[Node, Any]:
    # Each `from None` keeps an unmasked secret out of an embedding bot's traceback.
    try:
        return parse(content)
    except YamlError as error:
        where = f"{path}, line {error.line}" if error.line else path
        raise ConfigError(f"{where}: {error}") from None


def content_of(path: Path) -> bytes:
    """Of a file that is too large, just enough to tell that it is."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}") from None
