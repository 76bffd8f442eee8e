"""What a drill would take, judged from a few positions in which no model is asked."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from actors.advisors.schema import AdvisorFile
from actors.trust.ledger import Learned
from bot.drill.bundle import DrillBundle
from bot.drill.results import DrilledGame
from bot.drill.run import quotas
from bot.league.budget import dearest_game
from bot.league.config_bundle import ConfigBundle
from bot.league.design import DrillPlan, Fixtures, LeagueError
from bot.league.forecast import REPLY_S, cost_of_a_call, play_trials
from bot.league.job import GameJob
from bot.league.workers import GameWorkers

TRIALS, POSITIONS_A_TRIAL = 2, 3


class DrillForecast(Struct, frozen=True, kw_only=True):
    positions: int
    games: int
    trials: int
    calls: int
    cost_usd: float
    most_usd: float  # If every game reached its caps.
    wall_s: int  # If no two answers were equal.


def forecast(
    fixtures: Fixtures,
    plan: DrillPlan,
    bundles: Sequence[ConfigBundle],
    positions: int,
    workers: GameWorkers,
) -> DrillForecast:
    games, model = len(quotas(positions)), bundles[0].model
    rehearsal = DrillBundle(
        tuple(map(_silent, bundles)), replace(plan, repeats=1), POSITIONS_A_TRIAL, rehearsal=True
    )
    jobs = [GameJob(rehearsal, n, fixtures.match(n), Learned()) for n in range(min(TRIALS, games))]
    trials = [each for each in play_trials(jobs, workers) if isinstance(each, DrilledGame)]
    if not (timings := [each.rollout_s for game in trials for each in game.positions]):
        raise LeagueError("The trial games had no position. Raise --max-minutes or --difficulty")
    roles: dict[str, list[AdvisorFile]] = defaultdict(list)
    for advisor in (replace(each, flaws=()) for bundle in bundles for each in bundle.advisors):
        if advisor not in roles[advisor.role]:
            roles[advisor.role].append(advisor)
    answers = positions * fmean(map(len, roles.values()))
    calls, cost, most = 0, 0.0, 0.0
    if model:
        calls, most = round(answers), games * dearest_game(model)
        cost = calls * cost_of_a_call(model, [a for each in roles.values() for a in each], trials)
    work_s = games * fmean(each.report.wall_s for each in trials) + REPLY_S * calls
    work_s += (positions + answers) * plan.repeats * fmean(timings)
    return DrillForecast(
        positions=positions,
        games=games,
        trials=len(trials),
        calls=calls,
        cost_usd=round(min(cost, most), 4),
        most_usd=round(most, 4),
        wall_s=round(work_s / min(workers.size, games)),
    )


def _silent(bundle: ConfigBundle) -> ConfigBundle:
    """So that each position is played out only once."""
    advisors = tuple(replace(each, rules=()) for each in bundle.advisors)
    return bundle._replace(arm=replace(bundle.arm, llm="off"), advisors=advisors, model=None)
