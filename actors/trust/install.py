"""The trust keeper, in any room that learns."""

from dataclasses import dataclass
from pathlib import Path

from actors.setup import BaseConfig, Setup
from actors.trust.keeper import TrustKeeper
from actors.trust.ledger import Learned, check
from actors.trust.worlds import race_world
from protocol.catalogue import Race


@dataclass(frozen=True, kw_only=True)
class TrustConfig(BaseConfig):
    ledger: Path | None = None
    learned: Learned | None = None  # In place of a ledger.
    frozen: bool = False  # Nothing is learned, even within the game.
    one_race: bool = False  # The ledger is of a bot that always plays the same race.

    @property
    def trust_world(self) -> str | None:
        """The part of the ledger that this room learns in, if it learns."""
        return self.world

    @property
    def races_apart(self) -> bool:
        """Whether each race that we play has a part of that world to itself."""
        return not self.one_race


def install(setup: Setup[TrustConfig]) -> None:
    config = setup.config
    if world := config.trust_world:
        if config.ledger:
            for part in sorted({race_world(world, race) for race in Race}):
                check(config.ledger, part)
        options = {"frozen": config.frozen, "races_apart": config.races_apart}
        setup.actor("trust", TrustKeeper, config.ledger, world, config.learned, **options)
