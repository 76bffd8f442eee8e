"""Settings of the whole process, for a command that plays a game."""

import gc
import sys
from typing import TYPE_CHECKING

from sc2sim.launch import YOUNG_OBJECTS

if TYPE_CHECKING:
    from actors.llm.models import Model


def tune_interpreter(model: "Model | None" = None) -> None:
    """Keep the collector and busy threads from holding up a tick."""
    if model:
        from actors.llm.client import load_sdk

        load_sdk(model)  # So that its many objects are frozen too.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(0.001)
