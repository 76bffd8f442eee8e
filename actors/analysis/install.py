"""The moment detector, which every room has."""

from actors.analysis.moments import MomentDetector
from actors.setup import BaseConfig, Setup


def install(setup: Setup[BaseConfig]) -> None:
    setup.actor("moments", MomentDetector)
