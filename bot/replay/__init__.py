"""Real .SC2Replay files: decoded into a `Replay`, and seen as one player's snapshots."""

from bot.replay.facts import PlayerFacts
from bot.replay.files import find_replays, load, map_replays
from bot.replay.hindsight import with_hindsight
from bot.replay.record import SAMPLE_LOOPS, Change, Death, Deposit, Life, Player, Replay, Sample
from bot.replay.starts import Start, injects, starts
from bot.replay.views import snapshots, start_of

__all__ = [
    "SAMPLE_LOOPS",
    "Change",
    "Death",
    "Deposit",
    "Life",
    "Player",
    "PlayerFacts",
    "Replay",
    "Sample",
    "Start",
    "find_replays",
    "injects",
    "load",
    "map_replays",
    "snapshots",
    "start_of",
    "starts",
    "with_hindsight",
]
