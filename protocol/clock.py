"""Game time, which is the game loop and nothing else."""

LOOPS_PER_SECOND = 22.4
TICK_LOOPS = 11


def loops(seconds: float) -> int:
    return round(seconds * LOOPS_PER_SECOND)


def seconds(loop: float) -> float:
    return loop / LOOPS_PER_SECOND


def timestamp(loop: int) -> str:
    """The loop as the game's own clock shows it: "4:07"."""
    minutes, rest = divmod(int(seconds(loop)), 60)
    return f"{minutes}:{rest:02}"
