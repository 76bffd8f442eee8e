"""Are harmful advisors, planted beside the six, found out in hard games? It resumes.

uv run python -m benchmarks.planted DATA/maps/*.sc2rec --out planted
"""

from collections import Counter
from functools import reduce

from actors.trust.learning import learn
from actors.trust.overview import row_of
from benchmarks.hard_leagues import PLANT_SETS, SIX, by_race, folder_of, parser_for
from bot.league.design import Arm
from protocol.trust import STRATEGY, Evidence, Standing

FIRST_SEED = 270_000
EVERY = 30


def show(games):
    """Where each stands after these games, and its share of its role's requests in the last few."""
    evidence = [each for game in games for each in game.entries if isinstance(each, Evidence)]
    asked = Counter(request.subject for game in games[-EVERY:] for request in game.requests)
    for subject in sorted({each.subject for each in evidence}, key=lambda s: (s.role, s.name)):
        if subject.role != STRATEGY:
            its = (each for each in evidence if each.subject == subject)
            row = row_of(reduce(learn, its, Standing(subject)))
            share = asked[subject] / sum(n for s, n in asked.items() if s.role == subject.role)
            print(f"  {row.name:20} {row.phase:10} quality {row.quality}, {share:.0%} of requests")


def main():
    parser = parser_for(__doc__, games=90)
    parser.add_argument("--plants", choices=PLANT_SETS, default="plants")
    args = parser.parse_args()
    arm = Arm(advisors=folder_of([*SIX, *PLANT_SETS[args.plants]], args.out / "advisors"))
    for race, arms in by_race(args, FIRST_SEED, [arm]).items():
        games = arms[arm.name]
        for number in range(EVERY, len(games) + 1, EVERY):
            print(f"{race}, after {number} simulated games:")
            show(games[:number])


if __name__ == "__main__":
    main()
