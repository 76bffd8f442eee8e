"""What a review of a 15-minute game costs once the command has started, against decoding alone.

python benchmarks/review_speed.py DATA/replays/ladder
"""

import argparse
import io
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import mpyq
from rich.console import Console

from bot.cli.review.view import review_view
from bot.replay import find_replays, load
from bot.replay.decode import s2protocol
from bot.review.identity import Identity
from bot.review.reviewer import review_file
from protocol.clock import loops

LENGTHS = range(loops(14 * 60), loops(16 * 60))


def review(path: Path) -> None:
    report = review_file(path, identity=Identity("1"))
    Console(file=io.StringIO(), width=100).print(review_view(report))


def decode_with_s2protocol(path: Path) -> None:
    archive = mpyq.MPQArchive(io.BytesIO(path.read_bytes()), listfile=False)
    list(s2protocol()["decode_replay_tracker_events"](archive.read_file("replay.tracker.events")))


def cost(work: Callable[[Path], object], path: Path) -> tuple[float, float]:
    """CPU and wall seconds, for the best of three."""
    runs = []
    for _ in range(3):
        cpu, wall = time.process_time(), time.perf_counter()
        work(path)
        runs.append((time.process_time() - cpu, time.perf_counter() - wall))
    return min(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path)
    folder = parser.parse_args().replays
    paths = [path for path in find_replays([folder]) if load(path).loops in LENGTHS]
    print(f"{len(paths)} games of 14 to 16 minutes (median, worst)")
    reviews = [cost(review, path) for path in paths]
    for name, times in zip(("CPU", "wall"), zip(*reviews, strict=True), strict=True):
        print(f"decode, review and print: {median(times):.2f} s, {max(times):.2f} s {name}")
    for name, decode in (("s2protocol", decode_with_s2protocol), ("our reader", load)):
        alone = [cost(decode, path)[0] for path in paths]
        ratios = [whole / part for (whole, _), part in zip(reviews, alone, strict=True)]
        print(
            f"decoding alone, with {name}: {median(alone):.3f} s, {max(alone):.3f} s CPU; "
            f"a review is {median(ratios):.1f}, {max(ratios):.1f} times that"
        )


if __name__ == "__main__":
    main()
