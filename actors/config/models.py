"""`models.yaml`: the models that `--llm NAME` can ask."""

import os
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from actors.config.folder import locate
from actors.config.mistakes import not_one_of
from actors.config.yaml_file import ConfigError, read_yaml
from protocol.advice import RULES
from protocol.llm import MODEL_ROLES

Count = Annotated[int, Meta(ge=1)]
Dollars = Annotated[float, Meta(ge=0, le=1e6)]

ANTHROPIC_API = "https://api.anthropic.com"


class Prices(Struct, frozen=True, forbid_unknown_fields=True):
    """US dollars for a million tokens."""

    input: Dollars = 0
    output: Dollars = 0


class Caps(Struct, frozen=True, forbid_unknown_fields=True):
    calls: Count = 100
    tokens: Count = 300_000


class ModelEntry(Struct, frozen=True, forbid_unknown_fields=True):
    model: Annotated[str, Meta(min_length=1)]
    roles: dict[str, str] = {}
    endpoint: str = ANTHROPIC_API
    endpoint_env: str | None = None
    key_env: str | None = None
    features: tuple[Literal["structured_output", "effort", "prompt_caching"], ...] = ()
    prices: Prices = Prices()
    per_game: Caps = Caps()
    commentary_per_game: Caps = Caps(calls=60, tokens=100_000)
    concurrency: Count = 4
    timeout_s: Annotated[float, Meta(gt=0, le=600)] = 20
    max_reply_tokens: Count = 1024

    def __post_init__(self) -> None:
        for role in self.roles:
            if role not in MODEL_ROLES:
                raise ValueError(f"roles: {not_one_of(role, MODEL_ROLES, noun='key')}")


class ModelsFile(Struct, forbid_unknown_fields=True):
    models: dict[str, ModelEntry]
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        if taken := sorted({"off", RULES} & self.models.keys()):
            raise ValueError(f"models: '{taken[0]}' is reserved: give the entry another name")


class Model(Struct, frozen=True):
    """An entry, with its endpoint and key read from the environment."""

    name: str
    entry: ModelEntry
    endpoint: str
    key: str | None

    def id_for(self, role: str) -> str:
        return self.entry.roles.get(role, self.entry.model)

    def __repr__(self) -> str:
        return f"Model({self.name!r})"  # Never the key.


def entry_named(path: Path, name: str) -> ModelEntry:
    entries = read_yaml(path, ModelsFile).models
    if name not in entries:
        raise ConfigError(f"--llm: {not_one_of(name, ['off', *entries])} (from {path})")
    return entries[name]


def load_model(path: Path, name: str) -> Model:
    entry = entry_named(path, name)
    endpoint = _variable(entry.endpoint_env) or entry.endpoint
    if not _is_web_address(endpoint):
        raise ConfigError(f"--llm {name}: its endpoint is not an http:// or https:// address")
    key = _variable(entry.key_env)
    if entry.key_env and not key:
        raise ConfigError(
            f"--llm {name} has no credentials: set {entry.key_env} to your API key, "
            "or leave out --llm to have the advisors answer from their rules"
        )
    if key and not (key.isascii() and key.isprintable()):
        raise ConfigError(f"--llm {name}: {entry.key_env} holds characters that no API key has")
    return Model(name, entry, endpoint, key)


def chosen_model(llm: str, config: Path | None) -> Model | None:
    """What `--llm` asks for."""
    return None if llm == "off" else load_model(locate("models.yaml", config), llm)


def _variable(name: str | None) -> str | None:
    return os.environ.get(name, "").strip() if name else None


def _is_web_address(text: str) -> bool:
    try:
        address = urlsplit(text)
        return address.scheme in ("http", "https") and bool(address.hostname) and address.port != 0
    except ValueError:
        return False
