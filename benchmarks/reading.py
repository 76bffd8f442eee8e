"""What a read costs in the worst case: every rule that can be tried, and then the classifier.

uv run python benchmarks/reading.py REPLAYS
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from actors.opponent.cascade import Cascade
from actors.opponent.classifier_models import load_classifiers
from actors.opponent.observed_build import ObservedBuild, PhaseWindow
from bot.reading.clues import clues_of
from bot.replay import find_replays, load
from protocol.clock import loops


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("replays", type=Path)
    classifiers, times = load_classifiers(), defaultdict(list)
    for replay in map(load, find_replays([parser.parse_args().replays])):
        for player, other in (replay.players, replay.players[::-1]):
            cascade, clues = Cascade(classifiers, player.race, other.race), clues_of(replay, player)
            for loop in range(loops(60), player.samples[-1].loop, loops(30)):
                observed = ObservedBuild(player.race, (clue for clue in clues if clue.loop <= loop))
                window, began = PhaseWindow.ending(loop), time.thread_time()
                cascade.by_rules(observed, window)
                if guess := cascade.by_classifier(observed, window):
                    cascade.explain(guess)
                    times[window.phase].append(1000 * (time.thread_time() - began))
    for phase, taken in times.items():
        p50, p99 = np.percentile(taken, [50, 99])
        print(f"{phase}: {len(taken)} reads, CPU median {p50:.2f} ms, p99 {p99:.2f} ms")


if __name__ == "__main__":
    main()
