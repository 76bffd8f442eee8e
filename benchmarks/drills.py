"""Do drills rank advisor sets as leagues do, and does live quality follow them? It resumes.

    uv run python -m benchmarks.drills DATA/maps/*.sc2rec --out advice

Three of the sets are arms of `benchmarks.advice`, whose games it shares. With `--games 0` it only
drills. Every race plays its default strategy.
"""

from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import NormalDist, fmean, median, stdev

from msgspec.structs import replace
from scipy.stats import bootstrap, pearsonr, spearmanr

from actors.evaluators.lead import score
from actors.evaluators.quality import (
    ADVISED,
    AHEAD,
    BEHIND,
    NO_EFFECT,
    TRIFLE,
    UNADVISED,
    usual_gains,
)
from benchmarks.advice import baselines
from benchmarks.hard_leagues import (
    FIRST_SEED,
    PLANTS,
    by_race,
    folder_of,
    hard_fixtures,
    packaged,
    parser_for,
    win_rate,
    wins_of,
)
from bot.cli.drill.command import LAST_MINUTE, REPEATS
from bot.cli.league.run import packed
from bot.drill.folder import DrillFolder, games_of
from bot.drill.job import drill_game
from bot.drill.judge import fitted_judge
from bot.drill.run import DrillRun
from bot.drill.summary import by_lot
from bot.league.design import Arm, DrillPlan
from bot.league.intervals import POWER
from bot.league.workers import local_workers
from protocol.strategy import DEFAULT_STRATEGIES
from protocol.win_rate import Z

DRILL_SEED = 210_000
FURTHER_SETS = {
    "measured": packaged("crisis-conservative", "strategic-measured", "economic-defensive"),
    **{plant.stem: [plant] for plant in PLANTS},
    "plants": PLANTS,
}
EARLIER_SHARES = {"earlier/short": 0.25, "earlier/long": 0.75}


def drilled(args, arms):
    """Each race's positions."""
    plan = DrillPlan(rollout_minutes=None, repeats=REPEATS, judge=fitted_judge().digest)
    config, positions = str(Path(__file__).parent / "earlier_quality"), {}
    with local_workers(args.jobs, drill_game) as workers:
        for number, (race, usual) in enumerate(DEFAULT_STRATEGIES.items()):
            seed = DRILL_SEED + 1000 * number
            fixtures = hard_fixtures(args, seed, [race], max_minutes=LAST_MINUTE, drill=plan)
            its = [replace(arm, strategy=usual, config=config, learning=False) for arm in arms]
            bundles = packed(fixtures, its, None, needs_key=False)
            path = args.out / f"drill-{race.lower()}"
            with DrillFolder.open(path, fixtures, bundles, budget_usd=None) as folder:
                results = DrillRun(folder, -(-args.positions // 3)).play(workers)
            positions[race] = [at for game in games_of(results).values() for at in game.positions]
    return positions


def live_scores(positions):
    """For each distinct answer of one race: its advisor, its quality then and now, and its gain."""

    def earlier_situation(at, name):
        ratio = at.features.army_ratio
        return name, at.role, at.features.phase, ratio < BEHIND, ratio > AHEAD

    now, then = defaultdict(tuple), defaultdict(list)
    answers = [(at, a) for at in positions for a in {a.subject: a for a in at.answers}.values()]
    for rollout in (each for at in positions for each in at.unadvised):
        for name, gain in rollout.samples:
            now[name] += (gain,)
    for at, answer in answers:  # The earlier baseline was of all advice.
        for name, gain in (each for rollout in answer.rollouts for each in rollout.samples):
            then[earlier_situation(at, name)].append(gain)

    for at, answer in answers:
        for rollout, unadvised in zip(answer.rollouts, at.unadvised, strict=True):
            gains = dict(rollout.samples)
            before = [
                score(gains[name], then[earlier_situation(at, name)]) if name in gains else None
                for name in EARLIER_SHARES
            ]
            after = [
                score(gains[name], usual_gains(where, now), TRIFLE)
                if sort == ADVISED
                else NO_EFFECT
                for name in gains
                for where, _, sort in [name.rpartition("/")]
                if sort in (ADVISED, UNADVISED)  # Strategies' milestones are sampled too.
            ]
            if after and None not in (*before, *after):
                earlier = fmean(before, EARLIER_SHARES.values())
                yield answer.subject.name, earlier, after[0], rollout.chance - unadvised.chance


def show_quality(positions):
    """The intervals wrongly take a position's answers as independent."""
    names, *columns, gains = zip(
        *(r for its in positions.values() for r in live_scores(its)), strict=True
    )

    def means(values):
        pairs = list(zip(names, values, strict=True))
        return [fmean(v for n, v in pairs if n == name) for name in sorted(set(names))]

    for label, scores in zip(("earlier", "now"), columns, strict=True):
        for unit, pair in {
            "answers": (scores, gains),
            "advisors": (means(scores), means(gains)),
        }.items():
            found = pearsonr(*pair)
            low, high = found.confidence_interval()
            figures = f"{found.statistic:.2f} ({low:.2f} to {high:.2f})"
            print(f"Quality {label}, against gain over {len(pair[0])} {unit}: {figures}")


def calls_needed(differences, calls_each):
    """For four trials in five to show that two sets differ."""
    spread = (Z + NormalDist().inv_cdf(POWER)) * stdev(differences)
    return calls_each * (spread / fmean(differences)) ** 2 if fmean(differences) else float("inf")


def show_agreement(positions, gains, played):
    won = {name: wins_of(name, *played.values()) for name in gains}
    for name in gains:
        print(f"{name}: won {win_rate(won[name])}")

    def agreement(drill, league):
        return spearmanr(drill, league).statistic

    pair = [fmean(each) for each in gains.values()], [fmean(each) for each in won.values()]
    found = bootstrap(pair, agreement, paired=True, vectorized=False, method="percentile", rng=0)
    low, high = found.confidence_interval
    print(f"Spearman, over {len(gains)} sets: {agreement(*pair):.2f} ({low:.2f} to {high:.2f})")

    asked = {n: fmean(len(g.requests) for its in played.values() for g in its[n]) for n in gains}
    answered = {n: fmean(sum(a.arm == n for a in at.answers) for at in positions) for n in gains}
    ratios = []
    for one, other in combinations(gains, 2):
        drill, league = (
            [a - b for a, b in zip(x[one], x[other], strict=True)] for x in (gains, won)
        )
        if abs(fmean(league)) > Z * stdev(league) / len(league) ** 0.5:
            in_a_drill = calls_needed(drill, answered[one] + answered[other])
            agrees = fmean(drill) * fmean(league) > 0
            in_a_league = calls_needed(league, asked[one] + asked[other])
            ratios.append(in_a_drill / in_a_league if agrees else float("inf"))
    if ratios:
        print(
            f"Of {len(ratios)} pairs that leagues part, a drill's calls: {median(ratios):.2f} times"
        )


def main():
    parser = parser_for(__doc__, games=30)
    parser.add_argument("--positions", type=int, default=200)
    args = parser.parse_args()
    arms = baselines(args.out) + [
        Arm(name=name, advisors=folder_of(files, args.out / "sets" / name), routing="uniform")
        for name, files in FURTHER_SETS.items()
    ]
    by_races = drilled(args, arms)
    positions = [at for its in by_races.values() for at in its]
    gains = {arm.name: [by_lot(at, arm.name) for at in positions] for arm in arms}
    print(f"Simulated, with 95% intervals. {len(positions)} positions")
    for name, its in gains.items():
        print(f"{name}: gain {fmean(its):+.2f} ± {Z * stdev(its) / len(its) ** 0.5:.2f}")
    show_quality(by_races)
    if args.games:
        show_agreement(positions, gains, by_race(args, FIRST_SEED, arms))


if __name__ == "__main__":
    main()
