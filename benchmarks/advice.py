"""Does advice pay, and does trust? Paired hard games with each race's default strategy. It resumes.

    uv run python -m benchmarks.advice DATA/maps/*.sc2rec --out advice

The fixed choice and the clock's advisors follow what paid on other seeds and maps.
"""

from benchmarks.hard_leagues import (
    FIRST_SEED,
    NO_ADVISORS,
    SETS,
    by_race,
    folder_of,
    lead,
    packaged,
    parser_for,
    win_rate,
    wins_of,
)
from bot.league.design import Arm

BEST_FIXED = ("crisis-aggressive", "strategic-bold", "economic-expansion")
COMPARED = (
    *(("trust", other) for other in ("lots", "fixed", "clock", "none")),
    ("lots", "none"),
)


def baselines(out):
    """The advised arms that trust is to beat."""
    return [
        Arm(name="lots", routing="uniform"),
        Arm(name="fixed", advisors=folder_of(packaged(*BEST_FIXED), out / "sets" / "fixed")),
        Arm(name="clock", advisors=str(SETS / "clock")),
    ]


def main():
    parser = parser_for(__doc__, games=150)
    parser.add_argument("--arms", nargs="+", help="only these")
    args = parser.parse_args()
    arms = [Arm(name="trust"), *baselines(args.out), NO_ADVISORS]
    arms = [arm for arm in arms if arm.name in (args.arms or [arm.name])]
    played = by_race(args, FIRST_SEED, arms)
    won = {arm.name: wins_of(arm.name, *played.values()) for arm in arms}
    print("Simulated, with 95% intervals")
    for arm in arms:
        races = (f"{race} {win_rate(wins_of(arm.name, its))}" for race, its in played.items())
        print(f"{arm.name}: {win_rate(won[arm.name])}", *races, sep="; ")
    for ours, theirs in COMPARED:
        if ours in won and theirs in won:
            print(f"{ours} against {theirs}: {lead(won[ours], won[theirs])}")


if __name__ == "__main__":
    main()
