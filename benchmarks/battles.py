"""How well `warroom sim battle` predicts real fights, beside counting the armies' cost.

    uv run python benchmarks/battles.py DATA/battles/test.jsonl

Fit nothing on `test.jsonl`. A group's share is of all its fights; a draw counts as half.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from battle_scores import groups, margins, print_beside_cost, read_fights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    file = parser.parse_args().file
    command = [sys.executable, "-m", "bot.cli", "sim", "battle", str(file), "--json"]
    lines = subprocess.check_output(command).splitlines()
    lost = np.array([json.loads(line)["lost_share"] for line in lines])
    fights, predicted = read_fights(file), lost[:, 1] - lost[:, 0]
    print_beside_cost("The simulator", predicted, fights)
    real_loss = np.mean([side.lost_share for fight in fights for side in fight.sides])
    print(f"An army loses {lost.mean():.1%} on average, and really {real_loss:.1%}\n")
    print(f"{'Won by':24}{'fights':>7}{'really':>8}{'simulated':>11}")
    for name, sign in groups(fights).items():
        real, ours = (
            np.mean((np.sign(each * sign)[sign != 0] + 1) / 2)
            for each in (margins(fights), predicted)
        )
        print(f"{name:24}{np.count_nonzero(sign):>7}{real:>8.1%}{ours:>11.1%}")


if __name__ == "__main__":
    main()
