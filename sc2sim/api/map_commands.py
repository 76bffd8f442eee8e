"""The simulator's own map commands, which `sc2sim/redirection` sends from a bot's process."""

from sc2sim.api.debug import UnsupportedError
from sc2sim.api.match import HostedMatch
from sc2sim.api.seat import PlayerSeat
from sc2sim.launch import LONGEST_TRACEBACK
from sc2sim.report import Crash

AUTOPILOT = "autopilot"  # Hands the seat to a built-in player.
TIME_UP = "time up"  # The script's own time limit makes it a tie.
CRASHED = "crashed: "  # Followed by the cause and, on the next lines, the traceback.
LONGEST_CAUSE = 500


def obey(command: str, match: HostedMatch, seat: PlayerSeat, *, may_tie: bool) -> None:
    """Raises `UnsupportedError`."""
    game = match.running()
    if command.startswith(CRASHED):
        cause, _, traceback = command.removeprefix(CRASHED).partition("\n")
        seat.crash = Crash(cause[:LONGEST_CAUSE], traceback[-LONGEST_TRACEBACK:], game.world.loop)
    elif command == AUTOPILOT:
        match.seat_computer(seat.player.id, "RandomBuild", "Medium")
    elif command == TIME_UP and may_tie:
        game.losers = game.losers or list(game.world.players)
    else:
        raise UnsupportedError("map commands")
