"""The tick and a whole game, as a ratio beside an earlier commit in the same run.

    uv run python benchmarks/beside_release.py [--commit 3a85da5] [--rounds 3]

Both play the same seeds in turn through `warroom play`. With no advisors, their orders agree.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

CHECKOUT = Path(__file__).parent.parent
GAME = ("--difficulty", "hard", "--opponent", "terran:macro", "--strategy", "gateway-robo")
CASES = {
    "threads, no advisors": ("--advisors", "none"),
    "threads, six advisors": (),
    "inline, six advisors": ("--runtime", "inline"),
}


def cpu_s():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def play(tree, seed, minutes, options):
    """Costs are for a minute of the game, since advised games may end at different times."""
    env = os.environ | {"PYTHONPATH": str(tree), "ORT_DISABLE_TELEMETRY": "1"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "bot.cli", "play", "--json", "--data", data, *GAME]
        command += ["--seed", str(seed), "--max-minutes", str(minutes), *options]
        before = cpu_s()
        run = subprocess.run(command, cwd=tree, env=env, capture_output=True, check=True)
    report = json.loads(run.stdout)
    played = report["loops"] / 22.4 / 60
    return {
        "tick p50 ms": report["tick_ms"]["p50"],
        "tick p99 ms": report["tick_ms"]["p99"],
        "wall s a minute": report["wall_s"] / played,
        "CPU s a minute": (cpu_s() - before) / played,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="3a85da5")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=10)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", args.commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
        for tree in (old, CHECKOUT):
            play(tree, 0, 0.1, ())  # So that neither is timed while it compiles.
        for case, options in CASES.items():
            pairs = []
            for seed in range(1, args.rounds + 1):
                order = (old, CHECKOUT)[:: 1 if seed % 2 else -1]
                figures = {tree: play(tree, seed, args.minutes, options) for tree in order}
                pairs.append((figures[old], figures[CHECKOUT]))
            print(case)
            for name in pairs[0][0]:
                then, now = (median(pair[side][name] for pair in pairs) for side in (0, 1))
                ratios = [new[name] / was[name] for was, new in pairs]
                spread = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
                print(f"  {name}: {then:.2f} then, {now:.2f} now; ratio {spread}", flush=True)


if __name__ == "__main__":
    main()
