"""Does a league tell an example bot from a crippled copy, and find two equal copies equal?

uv run python benchmarks/bot_leagues.py OUT [--jobs N]

Run it again with the same OUT to resume. A difference is found when its 95% interval leaves out 0.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

BOTS = Path(__file__).parent.parent / "examples" / "bots"
BOT, SHARED = "proxy_barracks.py", "basics.py"
# One Barracks in place of three, whose Marines attack one by one.
CRIPPLING = {"Kind.BARRACKS, 3": "Kind.BARRACKS, 1", "at=12": "at=1"}
# Each of the 15 built-in opponents twice, on the default map.
FIXTURES = ("--games", "30", "--seed", "1000", "--difficulty", "easy", "--max-minutes", "10")


def copy_of_bot(folder: Path, changes: dict[str, str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(BOTS / SHARED, folder)
    text = (BOTS / BOT).read_text("utf-8")
    for old, new in changes.items():
        if old not in text:
            sys.exit(f"{BOT} no longer has '{old}'")
        text = text.replace(old, new)
    (folder / BOT).write_text(text, "utf-8")
    return folder / BOT


def compare(out: Path, name: str, changes: dict[str, str], jobs: int) -> tuple[float, float]:
    """Gives the interval of the bot's lead over its copy."""
    bot, copy = copy_of_bot(out / "bot", {}), copy_of_bot(out / name, changes)
    command = [sys.executable, "-m", "bot.cli", "league", *FIXTURES, "--jobs", str(jobs), "--json"]
    command += ["--bot", str(bot), "--compare-bot", str(copy), "--out", str(out / f"{name}-league")]
    league = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    if league["crashed"]:
        sys.exit(f"{len(league['crashed'])} games were not counted: run it again")
    low, high = league["difference_ci"]
    failures = sum(len(each["games"]) for arm in league["arms"] for each in arm["bot"]["crashes"])
    print(
        f"The bot won {league['wins']} of {league['games']}, and the {name} copy "
        f"{league['baseline']['wins']}: {100 * league['difference']:+.1f} points "
        f"({100 * low:+.1f} to {100 * high:+.1f}), with {failures} crashes and hangs",
        flush=True,
    )
    return low, high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, metavar="OUT", help="a folder for the bots and leagues")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    told_apart = compare(args.out, "crippled", CRIPPLING, args.jobs)[0] > 0
    low, high = compare(args.out, "equal", {}, args.jobs)
    found_equal = low <= 0 <= high
    print(f"Told from the crippled copy: {told_apart}. No difference from its equal: {found_equal}")
    sys.exit(not (told_apart and found_equal))


if __name__ == "__main__":
    main()
