"""Does a slow, silent or failing model hold up the tick? The real SDK, a scripted server.

uv run python benchmarks/slow_model.py [--minutes 4] [SCENARIO ...]
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

from actors.llm.models import Model, ModelEntry
from actors.testing import ModelServer, Reply, advises, refuses, says
from bot.game.interpreter import tune_interpreter
from bot.game.match import play
from bot.game.options import Match, OpponentChoice
from bot.game.report import GameReport
from bot.game.room_config import room_config_for
from protocol.advice import RULES, Status

SOUND = advises(stance="hold")
# What the server does from the third call on. The first two are answered, so faults are mid-game.
FAULTS = {
    "401": refuses(401),
    "404": refuses(404),
    "429": refuses(429, headers={"Retry-After": "3600"}),
    "529": refuses(529),
    "dropped": Reply(hang_up=True),
    "trickled": SOUND._replace(trickle_s=1),
    "html": Reply(b"<p>Log in", headers={"Content-Type": "text/html"}),
    "refusal": says("No.", stop_reason="refusal"),
    "cut-off": says('{"stan', stop_reason="max_tokens"),
    "absurd": advises(stance="dance", units=["moon"] * 99, workers=10**30),
}
SLOW = {"none": None, "3s": SOUND._replace(delay_s=3), "never": Reply(delay_s=None)}


def run(scenario: str, minutes: float) -> GameReport:
    match = Match(opponent=OpponentChoice("terran", "macro"), seed=1, max_minutes=minutes)
    reply = (SLOW | FAULTS)[scenario]
    with tempfile.TemporaryDirectory() as data, ModelServer(reply) as server:
        server.script = [SOUND, SOUND] if scenario in FAULTS else []
        model = server.model(timeout_s=2 if scenario in FAULTS else 20) if reply else None
        return play(
            match,
            replace(room_config_for(match, data=Path(data), strategy="gateway-robo"), model=model),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "scenarios", nargs="*", default=SLOW, help=f"faults, {', '.join(SLOW | FAULTS)}"
    )
    parser.add_argument("--minutes", type=float, default=4)
    args = parser.parse_args()
    tune_interpreter(Model("any", ModelEntry("any"), "", None))
    for scenario in FAULTS if args.scenarios == ["faults"] else args.scenarios:
        report = run(scenario, args.minutes)
        asked = [each for each in report.advice if each.source != RULES]
        waits = [a.answered_loop - a.asked_loop for a in asked if a.status is not Status.FAILED]
        fates = Counter(f"{each.source} {each.status}" for each in report.advice)
        print(
            f"{scenario:9} p50 {report.tick_ms.p50:.1f} ms, p99 {report.tick_ms.p99:.1f} ms, "
            f"{report.late_ticks} of {report.ticks} ticks late, {report.wall_s:.0f} s, "
            f"{report.llm.calls} calls, {dict(fates)}"
        )
        if scenario == "3s":
            spread = f"{min(waits)}-{max(waits)} loops, median {median(waits):.0f}"
            print(f"{'':9} replies landed after {spread}")
        for notice in report.notices:
            print(f"{'':9} {notice}")


if __name__ == "__main__":
    main()
