"""Settings of the whole process, for a command that plays a game."""

import gc
import sys

from sc2sim.launch import YOUNG_OBJECTS


def tune_interpreter(*, with_model: bool) -> None:
    """Keep the collector and busy threads from holding up a tick."""
    if with_model:
        import actors.llm.apis.anthropic_api  # noqa: F401 (the SDK's many objects are frozen too)
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(0.001)
