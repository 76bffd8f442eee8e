"""Is a harmful advisor, planted in each role beside the six, found out in real simulator games?

uv run python benchmarks/planted.py --games 50
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import cycle, product
from pathlib import Path

from msgspec import structs

from actors.advisors.schema import read_advisor
from actors.advisors.standings import advisor_rows
from actors.trust.overview import recorded
from actors.trust.phases import FAIR_TRIES
from bot.game.launchers import attached
from bot.game.match import play
from bot.game.options import BUILDS, RACES, Difficulty, Match, OpponentChoice, Runtime
from bot.game.room_config import room_config_for
from protocol.advice import Role
from protocol.win_rate import wilson
from sc2sim.launch import simulator

FIRST_SEED = 10_000  # The constants were chosen on seeds under 1,000.
HARMFUL = read_advisor(Path(__file__).with_suffix(".yaml"), None)
PLANTED = tuple(structs.replace(HARMFUL, name=f"planted-{role}", role=role) for role in Role)
OPPONENTS = [OpponentChoice(race, build) for build, race in product(BUILDS[:-1], RACES[:-1])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--max-minutes", type=float, default=12)
    args = parser.parse_args()
    tries, since_trial = Counter[str](), {each.name: Counter[bool]() for each in PLANTED}
    with tempfile.TemporaryDirectory() as data, simulator() as url:
        for number, opponent in zip(range(1, args.games + 1), cycle(OPPONENTS)):
            match = Match(
                opponent=opponent,
                difficulty=Difficulty.HARD,
                seed=FIRST_SEED + number,
                max_minutes=args.max_minutes,
                runtime=Runtime.INLINE,
            )
            room_config = room_config_for(match, data=Path(data), strategy="gateway-robo")
            room_config = replace(room_config, advisors=room_config.advisors + PLANTED)
            for advice in play(match, room_config, launcher=partial(attached, url)).advice:
                for each in PLANTED:
                    if each.role is advice.role and tries[each.name] >= FAIR_TRIES:
                        since_trial[each.name][advice.advisor == each.name] += 1
                tries[advice.advisor] += 1
            if number % 10 == 0 or number == args.games:
                print(f"After {number} simulated games against hard opponents:")
                for row in advisor_rows(
                    recorded(room_config.ledger, room_config.world), room_config.advisors
                ):
                    print(
                        f"  {row.name:20} {row.phase:10} {row.tries:4} tries, quality {row.quality}"
                    )
                for name, asked in since_trial.items():
                    print(f"  {name}: {share(asked[True], asked.total())}", flush=True)


def share(asked: int, requests: int) -> str:
    if not requests:
        return "still on trial"
    low, high = wilson(asked, requests)
    return (
        f"{asked} of its role's {requests} requests since its trial, "
        f"{asked / requests:.1%} (95% Wilson interval {low:.1%} to {high:.1%})"
    )


if __name__ == "__main__":
    main()
