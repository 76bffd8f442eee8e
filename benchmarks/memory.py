"""How often memory opens with the best strategy after 20 games against one opponent.

uv run python benchmarks/memory.py zerg:rush protoss:air --games 12 --out /tmp/memory

Every strategy first plays each opponent in the simulator. Memory then lives through many runs, in
which the game that it asks for is drawn from those, with its case and its milestones. No pivot can
be drawn, so this measures the choice of opening alone.
"""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from actors.cases.memory import Memory
from actors.config.folder import locate
from actors.config.strategies import load_strategies
from actors.testing import Harness
from actors.testing.samples import GAME, started
from actors.trust.learning import learn
from bot.cli.league_desk import Desk
from bot.game.options import Difficulty, Opponent
from bot.league.design import Arm, Fixtures
from bot.league.folder import Folder
from bot.league.intervals import wilson
from bot.league.job import Played
from protocol.cases import Case, Cases, StrategyChosen
from protocol.trust import Evidence, Standing, Standings, Subject

STRATEGIES = load_strategies(locate("strategies"))
GAMES_LIVED = 20


def choice_after_a_run(pool: Mapping[str, Sequence[Played]], random: Random) -> str:
    known = next(e for games in pool.values() for e in games[0].entries if isinstance(e, Case))
    standings: dict[Subject, Standing] = {}
    cases: list[Case] = []

    def choice() -> str:
        memory = Memory([*STRATEGIES.values()], known.opponent, seed=random.getrandbits(32))
        with Harness(memory) as actor:
            trust = Standings(tuple(standings.values()), game=GAME)
            actor.receive(started(against=known.race), trust, Cases(tuple(cases), game=GAME))
            return actor.only(StrategyChosen).strategy.name

    for _ in range(GAMES_LIVED):
        for entry in random.choice(pool[choice()]).entries:
            if isinstance(entry, Case):
                cases.append(entry)
            elif isinstance(entry, Evidence):
                before = standings.get(entry.subject) or Standing(entry.subject)
                standings[entry.subject] = learn(before, entry)
    return choice()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("opponents", type=Opponent.parse, nargs="+", metavar="RACE:BUILD")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--games", type=int, default=12, help="for each strategy and opponent")
    parser.add_argument("--seed", type=int, default=910_000, help="nothing was tuned on these")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()

    arms = [Arm(name=name, strategy=name, advisors="none") for name in STRATEGIES]
    for opponent in args.opponents:
        out = args.out / "-".join(opponent)
        fixtures = Fixtures(opponents=(opponent,), difficulty=Difficulty.HARD, seed=args.seed)
        desk = Desk(jobs=args.jobs, cluster=None, out=out, json=False)
        desk.play(fixtures, arms, args.games, None, None)
        folder = Folder.read(out)
        pool = {name: [*folder.played(name).values()] for name in STRATEGIES}
        wins = {name: sum(game.won for game in games) for name, games in pool.items()}
        chosen = Counter(choice_after_a_run(pool, Random(run)) for run in range(args.runs))
        for name in sorted(wins, key=wins.__getitem__, reverse=True):
            low, high = wilson(chosen[name], args.runs)
            print(
                f"{opponent}: {name} won {wins[name]} of {len(pool[name])}, and is chosen in "
                f"{chosen[name] / args.runs:.0%} of runs (95% interval {low:.0%} to {high:.0%})"
            )


if __name__ == "__main__":
    main()
