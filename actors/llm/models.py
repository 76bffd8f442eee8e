"""`models.yaml`: the models that `--llm NAME` can ask."""

import os
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeVar
from urllib.parse import urlsplit

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from actors.config.folder import locate
from actors.config.mistakes import not_one_of, spell
from actors.config.secrets import mask_secrets
from actors.config.yaml_file import ConfigError, read_with_source
from actors.llm.listed_models import CACHE_READ_SHARE, LISTED
from protocol.advice import RULES, Role
from protocol.llm import MODEL_ROLES, PLAYBOOK

T = TypeVar("T")
Count = Annotated[int, Meta(ge=1)]
Dollars = Annotated[float, Meta(ge=0, le=1e6)]
ModelId = Annotated[str, Meta(min_length=1)]
Features = tuple[
    Literal["structured_output", "effort", "prompt_caching", "max_completion_tokens"], ...
]
Api = Literal["anthropic", "openai"]

ENDPOINTS = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}
OPENAI_FEATURES = ("structured_output",)  # Nearly every such server has it.
UNHURRIED_ROLES = (Role.STRATEGIC.value, PLAYBOOK)


class Prices(Struct, frozen=True, forbid_unknown_fields=True):
    """US dollars for a million tokens. One that is left out is unknown, and not free."""

    input: Dollars | None = None
    output: Dollars | None = None
    cached: Dollars | None = None  # Input that is read from the prompt cache.


class Caps(Struct, frozen=True, forbid_unknown_fields=True):
    calls: Count = 100
    tokens: Count = 300_000


class RoleEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """What one role does differently from the rest of its entry."""

    model: ModelId | None = None
    prices: Prices = Prices()
    features: Features | None = None
    thinking: bool | None = None


class ModelEntry(Struct, frozen=True, forbid_unknown_fields=True):
    model: ModelId
    roles: dict[str, ModelId | RoleEntry] = {}
    endpoint: Annotated[str, Meta(min_length=1)] = ""  # If left out, that of the API's maker.
    endpoint_env: str | None = None
    key_env: str | None = None
    features: Features | None = None
    prices: Prices = Prices()  # Of `model` alone.
    thinking: bool | None = None
    per_game: Caps = Caps()
    commentary_per_game: Caps = Caps(calls=60, tokens=100_000)
    concurrency: Count = 4
    timeout_s: Annotated[float, Meta(gt=0, le=600)] = 20
    max_reply_tokens: Count = 1024
    api: Api = "anthropic"

    def __post_init__(self) -> None:
        force_setattr(self, "endpoint", self.endpoint or ENDPOINTS[self.api])
        for key, name in (("key_env", self.key_env), ("endpoint_env", self.endpoint_env)):
            if name and not _is_a_variables_name(name):
                raise ValueError(f"{key}: give the name of an environment variable, not its value")

    @property
    def uses_sdk_endpoint(self) -> bool:
        """Whether it goes where the SDK's own variables, such as its headers, are meant to go."""
        return self.endpoint_env == f"{self.api.upper()}_BASE_URL"

    def for_role(self, role: str) -> RoleEntry:
        own = self.roles.get(role, RoleEntry())
        own = RoleEntry(own) if isinstance(own, str) else own
        return replace(own, model=own.model or self.model)


class Rates(NamedTuple):
    """A model's prices, where both are known."""

    input: float
    output: float
    cached: float | None = None  # Where it is unknown, the cache saves nothing.

    def cost(self, read: float, written: float, reused: float = 0) -> float:
        """`reused` is the part of `read` that came from the prompt cache."""
        saving = 0 if self.cached is None else max(0, self.input - self.cached)
        return (read * self.input - reused * saving + written * self.output) / 1e6


class RoleModel(NamedTuple):
    """The model that answers one role, with all that is known of it."""

    id: str
    rates: Rates | None
    features: tuple[str, ...]
    thinking: bool | None  # None leaves it to the model.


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
        return self.entry.for_role(role).model or self.entry.model

    def for_role(self, role: str) -> RoleModel:
        """What the role says, else what its entry says, else what is listed for its model."""
        entry, own, id = self.entry, self.entry.for_role(role), self.id_for(role)
        listed = LISTED.get(id) if entry.api == "anthropic" else None
        usual = OPENAI_FEATURES if entry.api == "openai" else listed.features if listed else ()
        hurried = listed and not listed.always_thinks and role not in UNHURRIED_ROLES
        return RoleModel(
            id,
            self._rates(id, own.prices),
            _first(own.features, entry.features, usual) or (),
            None
            if listed and listed.always_thinks
            else _first(own.thinking, entry.thinking, False if hurried else None),
        )

    @property
    def role_models(self) -> list[RoleModel]:
        """One for each built-in role, and for each other role that the entry names."""
        return [self.for_role(role) for role in dict.fromkeys((*MODEL_ROLES, *self.entry.roles))]

    @property
    def unpriced(self) -> list[str]:
        """The ids of its models whose cost cannot be told."""
        return sorted({each.id for each in self.role_models if each.rates is None})

    def _rates(self, id: str, own: Prices) -> Rates | None:
        stated = [own, self.entry.prices] if id == self.entry.model else [own]
        stated += (
            each.prices for each in map(self.entry.for_role, self.entry.roles) if each.model == id
        )
        if listed := LISTED.get(id):
            stated.append(Prices(listed.input, listed.output))
        read, written = _first(*(p.input for p in stated)), _first(*(p.output for p in stated))
        if read is None or written is None:
            return None
        usual = read * CACHE_READ_SHARE if listed and self.entry.api == "anthropic" else None
        return Rates(read, written, _first(*(p.cached for p in stated), usual))

    def __repr__(self) -> str:
        return f"Model({self.name!r})"  # Never the key.


def read_entries(path: Path, extra_roles: Collection[str] = ()) -> dict[str, ModelEntry]:
    """Every entry of a models.yaml, by name. `extra_roles` are those that extensions add."""
    file, source = read_with_source(path, ModelsFile)
    known = dict.fromkeys((*MODEL_ROLES, *extra_roles))
    for name, entry in file.models.items():
        for role in entry.roles:
            if role not in known:
                keys, complaint = ("models", name, "roles"), not_one_of(role, known, noun="key")
                line = source.line((*keys, role))
                raise ConfigError(f"{path}, line {line}: {spell(keys)}: {complaint}")
    return file.models


def entry_named(path: Path, name: str, extra_roles: Collection[str] = ()) -> ModelEntry:
    entries = read_entries(path, extra_roles)
    if name not in entries:
        raise ConfigError(f"--llm: {not_one_of(name, ['off', *entries])} (from {path})")
    return entries[name]


def load_model(path: Path, name: str, extra_roles: Collection[str] = ()) -> Model:
    entry = entry_named(path, name, extra_roles)
    if entry.api == "openai" and not find_spec("openai"):
        remedy = 'in the Warroom folder, run pip install ".[openai]"'
        raise ConfigError(f"--llm {name} needs an extra: {remedy}")
    endpoint = _endpoint(name, entry)
    key = _variable(entry.key_env)
    if entry.key_env and not key:
        # A name that is not in capitals may be the key itself.
        variable = entry.key_env if entry.key_env.isupper() else "the variable named by key_env"
        raise ConfigError(
            f"--llm {name} has no credentials: set {variable} to your API key, "
            "or leave out --llm to have the advisors answer from their rules"
        )
    if key and not (key.isascii() and key.isprintable()):
        raise ConfigError(f"--llm {name}: {entry.key_env} holds characters that no API key has")
    return Model(name, entry, endpoint, key)


def chosen_model(llm: str, config: Path | None, extra_roles: Collection[str] = ()) -> Model | None:
    """What `--llm` asks for."""
    return None if llm == "off" else load_model(locate("models.yaml", config), llm, extra_roles)


def _endpoint(name: str, entry: ModelEntry) -> str:
    endpoint = _variable(entry.endpoint_env)
    is_another_server = entry.endpoint_env and not entry.uses_sdk_endpoint
    if not endpoint and is_another_server and entry.endpoint == ENDPOINTS["openai"]:
        # Or else that server's key, and the prompts, would go to OpenAI.
        raise ConfigError(f"--llm {name} has no endpoint: set {entry.endpoint_env} to its address")
    endpoint = endpoint or entry.endpoint
    if not _is_web_address(endpoint):
        raise ConfigError(f"--llm {name}: its endpoint is not an http:// or https:// address")
    return endpoint


def _first(*choices: T | None) -> T | None:
    return next((each for each in choices if each is not None), None)


def _is_a_variables_name(text: str) -> bool:
    return text in os.environ or (text.isidentifier() and mask_secrets(text) == text)


def _variable(name: str | None) -> str | None:
    return os.environ.get(name, "").strip() if name else None


def _is_web_address(text: str) -> bool:
    try:
        address = urlsplit(text)
        return address.scheme in ("http", "https") and bool(address.hostname) and address.port != 0
    except ValueError:
        return False
