"""Coach files: one voice each, and a folder is the whole set."""

from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Annotated, Literal

from msgspec import Meta, Struct

from actors.config.flaws import Complaint
from actors.config.folder import read_named
from actors.config.mistakes import check_name
from actors.config.yaml_file import ConfigError
from protocol.coaching import Topic

PLACEHOLDERS = ("fact", "order", "Order")
NEVER_WORDED = {
    Topic.DEFEND: "a crisis is always a bare order",
    Topic.RETREAT: "a crisis is always a bare order",
    Topic.OPEN: "a model words its own ideas",
}

Lines = Annotated[tuple[str, ...], Meta(min_length=1)]


class VoiceFile(Struct, frozen=True, forbid_unknown_fields=True):
    """`lines` word the rules' advice outside a crisis, and `default` any topic that they omit."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    persona: str
    default: Lines
    lines: dict[Topic, Lines] = {}
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        check_name(self.name)
        topics = {f"lines: {topic}": lines for topic, lines in self.lines.items()}
        for key, lines in {"default": self.default, **topics}.items():
            for line in lines:
                _check(key, Template(line))


def load_voices(folder: Path) -> tuple[VoiceFile, ...]:
    found = read_named(folder, VoiceFile, _unused_lines)
    if not found:
        raise ConfigError(f"{folder} holds no coach files")
    return tuple(found.values())


def _unused_lines(voice: VoiceFile) -> Iterator[Complaint]:
    for topic in voice.lines.keys() & NEVER_WORDED:
        yield ("lines", topic.value), f"these lines are never used, because {NEVER_WORDED[topic]}"


def _check(key: str, line: Template) -> None:
    used = set(line.get_identifiers())
    if not line.is_valid() or used - set(PLACEHOLDERS):
        allowed = ", ".join(f"${name}" for name in PLACEHOLDERS)
        raise ValueError(f"{key}: '{line.template}' may only use {allowed}")
    if not used & {"order", "Order"}:
        raise ValueError(f"{key}: '{line.template}' must say what to do, with $order or $Order")
