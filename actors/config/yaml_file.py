"""Reading one YAML file into a struct, and saying exactly what is wrong with it."""

from pathlib import Path
from typing import TypeVar

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from actors.config.mistakes import Key, explain
from protocol.errors import WarroomError

T = TypeVar("T")

LARGEST_FILE = 256 * 1024


class ConfigError(WarroomError):
    """A mistake in the user's configs or options."""


def read_yaml(path: Path, shape: type[T]) -> T:
    # msgspec.yaml would keep the last of two duplicate keys in silence.
    yaml = YAML(typ="safe", pure=True)
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ConfigError(f"{path}: larger than the limit of {LARGEST_FILE // 1024} KB")
        text = path.read_bytes()
        data = yaml.load(text)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}") from error
    except MarkedYAMLError as error:
        problem = str(error.problem).partition(" with value ")[0]
        raise ConfigError(f"{path}, line {error.problem_mark.line + 1}: {problem}") from error
    except YAMLError as error:
        raise ConfigError(f"{path}: not UTF-8 text ({str(error).splitlines()[0]})") from error
    except (ValueError, TypeError) as error:
        raise ConfigError(f"{path}: {error}") from error
    except RecursionError as error:
        raise ConfigError(f"{path}: nested too deeply") from error
    if data is None:
        raise ConfigError(f"{path}: the file is empty")
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        keys, complaint = explain(error, data, shape)
        raise ConfigError(f"{path}, line {_line(yaml.compose(text), keys)}: {complaint}") from error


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
