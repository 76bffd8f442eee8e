"""The one door into a room, for the built-in actors and for users' extensions alike."""

from actors.setup.config import BaseConfig
from actors.setup.setup import Setup

__all__ = ["BaseConfig", "Setup"]
