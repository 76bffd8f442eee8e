"""Two copies of a real upload play each other, on Python 3.12 with only the ladder's packages.

uv run python benchmarks/ladder_upload.py

It needs Linux, uv and the network.
"""

import argparse
import os
import subprocess
import tempfile
import zipfile
from pathlib import Path

from bot.game.options import RACES
from bot.ladder.upload import build_upload
from bot.ladder.wheels import PYTHON
from sc2sim.launch import ServerSettings, ladder_flags, simulator

IMAGE = ("burnysc2", "numpy", "aiohttp")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--python", default=PYTHON)
    parser.add_argument("--max-minutes", type=float, default=60)
    parser.add_argument("--race", choices=RACES, default=RACES[0])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build_upload(folder / "upload.zip", race=args.race)
        print(f"The upload is {(folder / 'upload.zip').stat().st_size / 1e6:.1f} MB.", flush=True)
        python = folder / "image" / "bin" / "python"
        subprocess.run(["uv", "venv", "-q", "--python", args.python, folder / "image"], check=True)
        subprocess.run(["uv", "pip", "install", "-q", "--python", python, *IMAGE], check=True)
        settings = ServerSettings(players=2, report=True, seed=1, max_minutes=args.max_minutes)
        with simulator(settings) as address, zipfile.ZipFile(folder / "upload.zip") as upload:
            bots = []
            for seat in ("first", "second"):
                upload.extractall(folder / seat)
                command = [python, "run.py", *ladder_flags(address)]
                bots.append(subprocess.Popen(command, cwd=folder / seat, env={"PATH": os.defpath}))
            codes = [bot.wait() for bot in bots]
        ledgers = len(list(folder.glob("*/data/sim/ledger.sqlite")))
        print(f"Exit codes: {codes}. Ledgers written: {ledgers}.")


if __name__ == "__main__":
    main()
