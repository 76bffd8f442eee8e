"""The test kit: a harness for one actor, made-up games to show it, and a stand-in for a model."""

from actors.testing.harness import Harness
from actors.testing.model_server import ModelServer, Reply, advises, refuses, says
from actors.testing.samples import (
    ENEMY_HOME,
    GAME,
    HOME,
    MIDFIELD,
    advice,
    moment,
    question,
    situation,
    snapshot,
    started,
    unit,
    units,
)

__all__ = [
    "ENEMY_HOME",
    "GAME",
    "HOME",
    "MIDFIELD",
    "Harness",
    "ModelServer",
    "Reply",
    "advice",
    "advises",
    "moment",
    "question",
    "refuses",
    "says",
    "situation",
    "snapshot",
    "started",
    "unit",
    "units",
]
