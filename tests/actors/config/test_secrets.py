import string
import traceback
from random import Random

import pytest

from actors.advisors.schema import AdvisorFile
from actors.config.secrets import mask_secrets
from actors.config.yaml_file import ConfigError, read_yaml
from actors.directives.rules import ANYTHING
from actors.llm.models import ModelsFile

SECRETS = [
    "sk-ant-api03-Zq7dummyDUMMY0dummy",
    "sk-dummy",
    "my-secret-2026",
    "0f3a9c1d7e5b2a6480ce91d2b7f4a835",
    "123e4567-e89b-12d3-a456-426614174000",
    "dUm4y/K7xQ+zR9pLw2Vn/Tb5cYe8HsJ3",
    "correct-horse-battery-staple-again",
]
PLACES = [
    (ModelsFile, "@"),
    (ModelsFile, "models: {a: {model: b, @: c}}"),
    (ModelsFile, "models: {a: {model: b, concurrency: @}}"),
    (ModelsFile, "models: {a: {model: b, features: [@]}}"),
    (ModelsFile, "models: {@: {model: 1}}"),
    (ModelsFile, "models: {@: 1, @: 2}"),
    (ModelsFile, "models: *@"),
    (ModelsFile, "models: !@ a"),
    (ModelsFile, "models: !!int @"),
    (ModelsFile, "models: 'Authorization: Bearer @'"),
    (AdvisorFile, "rules: [{then: {build: @}}]"),
]


@pytest.mark.parametrize(("shape", "text"), PLACES)
def test_neither_an_error_nor_its_traceback_repeats_a_pasted_secret(tmp_path, shape, text):
    path = tmp_path / "pasted.yaml"
    for secret in SECRETS:
        path.write_text(text.replace("@", secret))
        with pytest.raises(ConfigError) as raised:
            read_yaml(path, shape)
        told = "".join(traceback.format_exception(raised.value)).lower()
        assert not any(secret[at : at + 8].lower() in told for at in range(len(secret) - 7))
        assert str(path) in str(raised.value)


def test_an_address_keeps_only_its_scheme_and_host():
    masked = mask_secrets("found 'https://me:hunter2@example.org:8080/v1?k=hunter2'")
    assert masked == "found 'https://[hidden]@example.org:8080/[hidden]'"
    assert mask_secrets(masked) == masked


@pytest.mark.parametrize("letters", [string.ascii_letters + string.digits, "0123456789abcdef"])
def test_random_keys_are_hidden(letters):
    random = Random(0)
    keys = ["".join(random.choices(letters, k=32)) for _ in range(1000)]
    assert [key for key in keys if key in mask_secrets(f"unknown key '{key}'")] == []


def test_names_and_paths_are_left_alone():
    names = [
        *ANYTHING.names(),
        "ANTHROPIC_API_KEY",
        "meta-llama-3-1-70b-instruct-turbo",
        "my.bot:MyTactics",
    ]
    paths = [
        r"C:\Users\a1b2c3d4e5f6\sk-configs\a.yaml",
        "/tmp/x7k2p9q4w1z8/my-very-own-crisis-advisor.yml",
    ]
    for text in [*(f"unknown name '{name}'" for name in names), *paths, "http:// or https://"]:
        assert mask_secrets(text) == text
