"""The time that each command takes, as a ratio beside an earlier commit in the same run.

    uv run python benchmarks/commands.py [NAME ...] [--replays DIR] [--commit 3a85da5] [--rounds 3]

Each run has a fresh data folder. Games are cut to a second where start-up is what is timed.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from beside_release import CHECKOUT, cpu_s

HOST_BOT = """
import sys; sys.path.append("examples")
from advised_zerg import *
from sc2sim.testing import play
bot = Bot(Race.Zerg, AdvisedZerg(Advisors()))
play(bot, Computer(Race.Terran, Difficulty.Easy), seed=1, minutes=float(sys.argv[1]))
"""
COACH = "coach --game sim --race protoss --opponent zerg --map Highlands --seed 1"
COMMANDS = {
    "help": "--help",
    "play": "play --seed 1 --max-minutes 0.02 --json",
    "league": "league --games 1 --jobs 1 --max-minutes 0.02 --out {scratch}/league --json",
    "advisors": "advisors",
    "playbook": "playbook",
    "init": "init {scratch}/mine",
    "doctor": "doctor",
    "trust": "trust",
    "ladder-zip": "ladder-zip --help",
    "coach-short": f"{COACH} --max-minutes 0.02",
    "coach-long": f"{COACH} --max-minutes 8",
    "embedding-short": "0.02",
    "embedding-long": "8",
}
ON_REPLAYS = {
    "watch": "watch {large}",
    "cast-small": "cast {small}",
    "cast-large": "cast {large}",
    "review-small": "review {small} --player 1 --json",
    "review-large": "review {large} --player 1 --json",
    "evaluate": "evaluate {replays} --jobs 1",
}


def run(tree, name, options, paths):
    """Seconds of wall time and of CPU, until it ends or serves its page."""
    with tempfile.TemporaryDirectory() as scratch:
        env = os.environ | {"PYTHONPATH": str(tree), "XDG_DATA_HOME": scratch}
        env["ORT_DISABLE_TELEMETRY"] = "1"
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        program = ("-c", HOST_BOT) if name.startswith("embedding") else ("-m", "bot.cli")
        words = [word.format(scratch=scratch, **paths) for word in shlex.split(options)]
        began, before, said = time.perf_counter(), cpu_s(), ""
        with subprocess.Popen(
            [sys.executable, *program, *words],
            cwd=tree,
            env=env,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            for line in process.stderr:
                said += line
                if line.startswith("Watch at"):
                    process.terminate()
        if process.returncode and "Watch at" not in said:
            sys.exit(f"{name} failed in {tree}:\n{said}")
        return time.perf_counter() - began, cpu_s() - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--replays", type=Path, help="a folder, for the commands that read them")
    parser.add_argument("--commit", default="3a85da5")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    commands, paths = COMMANDS, {}
    if args.replays:
        replays = args.replays.resolve()
        files = sorted(replays.rglob("*.SC2Replay"), key=lambda path: path.stat().st_size)
        commands = COMMANDS | ON_REPLAYS
        paths = {"replays": replays, "small": files[len(files) // 4], "large": files[-1]}
    if unknown := set(args.names) - set(commands):
        parser.error(f"{', '.join(unknown)}: give --replays, or one of {', '.join(commands)}")
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", args.commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
        for tree in (old, CHECKOUT):  # So that neither is timed while it compiles.
            packages = ("actors", "bot", "protocol", "sc2sim")
            subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], cwd=tree)
        print(f"{'seconds':16}{'wall then':>10}{'now':>7}{'ratio':>7}", end="")
        print(f"{'CPU then':>10}{'now':>7}{'ratio':>7}")
        for name in args.names or commands:
            pairs = [
                [run(tree, name, commands[name], paths) for tree in (old, CHECKOUT)]
                for _ in range(args.rounds)
            ]
            print(f"{name:16}", end="")
            for clock in (0, 1):
                then, now = (median(pair[side][clock] for pair in pairs) for side in (0, 1))
                print(f"{then:10.2f}{now:7.2f}{now / then:7.2f}", end="")
            print(flush=True)


if __name__ == "__main__":
    main()
