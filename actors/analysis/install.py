"""The moment detector."""

from dataclasses import dataclass

from actors.analysis.moments import MomentDetector
from actors.setup import BaseConfig, Setup


@dataclass(frozen=True, kw_only=True)
class MomentConfig(BaseConfig):
    moments: bool = True  # A room in which nobody listens for them is quicker without.


def install(setup: Setup[MomentConfig]) -> None:
    if setup.config.moments:
        setup.actor("moments", MomentDetector)
