"""The trust keeper, in any room that learns."""

from dataclasses import dataclass
from pathlib import Path

from actors.setup import BaseConfig, Setup
from actors.trust.keeper import TrustKeeper
from actors.trust.ledger import Learned, check


@dataclass(frozen=True, kw_only=True)
class TrustConfig(BaseConfig):
    ledger: Path | None = None
    learned: Learned | None = None  # In place of a ledger.
    frozen: bool = False  # Nothing is learned, even within the game.

    @property
    def trust_world(self) -> str | None:
        """The part of the ledger that this room learns in, if it learns."""
        return self.world


def install(setup: Setup[TrustConfig]) -> None:
    config = setup.config
    if world := config.trust_world:
        if config.ledger:
            check(config.ledger, world)
        setup.actor(
            "trust", TrustKeeper, config.ledger, world, config.learned, frozen=config.frozen
        )
