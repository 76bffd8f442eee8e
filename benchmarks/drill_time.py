"""How long a drill of the six advisors' rules takes, through the command. It also shows the drill.

uv run python -m benchmarks.drill_time --out drilled
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.beside_release import cpu_s

SEED = 220_000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--positions", default="200")
    args = parser.parse_args()
    if args.out.exists():
        parser.error(f"{args.out} exists, and a resumed drill cannot be timed")
    drill = f"drill --positions {args.positions} --race random --seed {SEED} --jobs 2".split()
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "bot.cli", *drill, "--out", args.out], check=True)
    minutes = (time.perf_counter() - began) / 60
    print(f"{args.positions} positions: {minutes:.1f} minutes, and {cpu_s() / 60:.1f} of CPU")


if __name__ == "__main__":
    main()
