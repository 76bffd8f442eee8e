"""Telling what kind of config a file is from its keys, wherever it lies and whatever its name."""

from collections.abc import Collection
from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    keys: frozenset[str]  # No other kind has all of these.
    home: str | None  # Its name in a config folder.


EXPERIMENT = Kind("an experiment", frozenset({"arms"}), None)
KINDS = (
    EXPERIMENT,
    Kind("an advisor", frozenset({"role", "persona"}), "advisors"),
    Kind("a strategy", frozenset({"steps", "mix"}), "strategies"),
    Kind("a coach", frozenset({"persona", "default"}), "coaches"),
    Kind("a commentator", frozenset({"seat", "lines"}), "commentators"),
    Kind("a part of the playbook", frozenset({"archetypes"}), "playbook"),
    Kind("a list of models", frozenset({"models"}), "models.yaml"),
)


def kind_with(keys: Collection[object]) -> Kind | None:
    return next((kind for kind in KINDS if all(key in keys for key in kind.keys)), None)
