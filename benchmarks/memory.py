"""How often memory opens with the best strategy after 20 games against one opponent.

uv run python benchmarks/memory.py coins 0.65 0.35 0.35 0.35 0.35
uv run python benchmarks/memory.py games zerg:timing --games 20 --out memory

With `coins`, each strategy wins by a set chance. With `games`, each first plays the opponent in the
simulator, and the game that memory asks for is drawn from those, with its case and its milestones.
No pivot can be drawn, so both measure the choice of opening alone.
"""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from actors.config.folder import locate
from actors.plugins.strategy.schema import load_strategies
from actors.strategy_memory.memory import StrategyMemory
from actors.strategy_memory.recall import identity, value_of
from actors.testing import Harness
from actors.testing.samples import GAME, started
from actors.trust.learning import learn
from actors.trust.ledger import Entry
from actors.trust.strategies import strategy_subject
from bot.cli.league.run import LeagueCommand
from bot.game.options import Difficulty, OpponentChoice
from bot.league.design import Arm, Fixtures
from bot.league.folder import Folder
from protocol.cases import Case, Cases, StrategyChosen
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.game import Result
from protocol.trust import Dimension, Evidence, Standing, Standings, Subject
from protocol.win_rate import wilson

STRATEGIES = {
    n: s for n, s in load_strategies(locate("strategies")).items() if s.race is Race.PROTOSS
}
GAMES_LIVED = 20

Pool = Mapping[str, Sequence[Sequence[Entry]]]  # For each strategy, what each of its games taught.


def choice_after_a_run(pool: Pool, random: Random) -> str:
    known = next(e for games in pool.values() for e in games[0] if isinstance(e, Case))
    standings: dict[Subject, Standing] = {}
    cases: list[Case] = []

    def choice() -> str:
        memory = StrategyMemory([*STRATEGIES.values()], known.opponent, seed=random.getrandbits(32))
        with Harness(memory) as actor:
            trust = Standings(tuple(standings.values()), game=GAME)
            actor.receive(started(against=known.race), trust, Cases(tuple(cases), game=GAME))
            return actor.only(StrategyChosen).strategy.name

    for _ in range(GAMES_LIVED):
        for entry in random.choice(pool[choice()]):
            if isinstance(entry, Case):
                cases.append(entry)
            elif isinstance(entry, Evidence):
                before = standings.get(entry.subject) or Standing(entry.subject)
                standings[entry.subject] = learn(before, entry)
    return choice()


def tossed(name: str, *, won: bool) -> list[Entry]:
    subject = identity(STRATEGIES[name])
    value = value_of(Result.VICTORY if won else Result.DEFEAT, loops(600))
    return [
        Case("coin", Race.ZERG, (), (), subject, subject, value, game=GAME),
        Evidence(strategy_subject(name), Dimension.OUTCOME, won, game=GAME),
    ]


def coins(args: argparse.Namespace) -> None:
    """The chances are dealt anew for each run, so that the default strategy has no edge."""
    endings = {name: [tossed(name, won=won) for won in (False, True)] for name in STRATEGIES}
    found = 0
    for random in map(Random, range(args.seed, args.seed + args.runs)):
        chances = dict(zip(STRATEGIES, random.sample(args.chances, len(STRATEGIES)), strict=True))
        pool = {s: [endings[s][n < 100 * chances[s]] for n in range(100)] for s in STRATEGIES}
        found += chances[choice_after_a_run(pool, random)] == max(args.chances)
    print(f"The best is chosen in {share(found, args.runs)}")


def games(args: argparse.Namespace) -> None:
    arms = [Arm(name=name, strategy=name, advisors="none") for name in STRATEGIES]
    fixtures = Fixtures(
        opponents=(args.opponent,),
        difficulty=Difficulty.HARD,
        seed=args.seed,
        max_minutes=args.max_minutes,
    )
    command = LeagueCommand(jobs=args.jobs, cluster=None, out=args.out, json=False)
    command.play(fixtures, arms, args.games, None, None)
    folder = Folder.read(args.out)
    pool = {name: [game.entries for game in folder.played(name).values()] for name in STRATEGIES}
    chosen = Counter(choice_after_a_run(pool, Random(run)) for run in range(args.runs))
    for name in STRATEGIES:
        print(f"{name} is chosen in {share(chosen[name], args.runs)}")


def share(hits: int, runs: int) -> str:
    low, high = wilson(hits, runs)
    return f"{hits / runs:.0%} of {runs} runs (95% interval {low:.0%} to {high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=910_000, help="nothing was tuned on these")
    parser.add_argument("--runs", type=int, default=300)
    measures = parser.add_subparsers(required=True)
    by_coins, by_games = measures.add_parser("coins"), measures.add_parser("games")
    by_coins.set_defaults(measure=coins)
    by_coins.add_argument("chances", type=float, nargs=len(STRATEGIES))
    by_games.set_defaults(measure=games)
    by_games.add_argument("opponent", type=OpponentChoice.parse, metavar="RACE:BUILD")
    by_games.add_argument("--out", type=Path, required=True)
    by_games.add_argument("--games", type=int, default=20, help="for each strategy")
    by_games.add_argument("--max-minutes", type=float, default=Fixtures().max_minutes)
    by_games.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    args.measure(args)


if __name__ == "__main__":
    main()
