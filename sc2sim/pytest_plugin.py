"""The `sc2_game` fixture. pytest imports this in every run, so it imports nothing itself."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from sc2sim.testing import Outcome


@pytest.fixture
def sc2_game() -> "Callable[..., Outcome]":
    """`sc2_game(bot, opponent, minutes=5)` plays on the simulator: see `sc2sim.testing.play`."""
    from sc2sim.testing import play

    return play
