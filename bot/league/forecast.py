"""What a league would take, judged from a few simulated games in which no model is asked."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from msgspec import Struct, structs

from actors.advisors.prompt import system_prompt
from actors.advisors.schema import AdvisorFile
from actors.llm.costs import counted_usage
from actors.llm.models import Model
from actors.trust.ledger import Learned
from bot.game.options import GameKind, Runtime
from bot.league.bots.bundle import BotBundle
from bot.league.bots.starts import StartCheck
from bot.league.budget import dearest_game
from bot.league.config_bundle import ConfigBundle
from bot.league.design import Bundle, Fixtures, LeagueError
from bot.league.intervals import smallest_detectable
from bot.league.job import GameJob, PlayedGame, cause_of
from bot.league.workers import GameWorkers
from protocol.catalogue import Race
from protocol.clock import seconds

TRIALS = 3
# Assumed of every model, since none is asked.
CHARACTERS_A_TOKEN = 3.5
QUESTION_TOKENS, REPLY_TOKENS, REPLY_S = 800, 150, 2


class ArmForecast(Struct, frozen=True):
    name: str
    calls: int
    cost_usd: float
    most_usd: float  # If every game reached its caps.


class Forecast(Struct, frozen=True, kw_only=True):
    games: int
    trials: int
    races: tuple[str, ...]  # As they were asked for. None, in a league of bots.
    arms: list[ArmForecast]
    cost_usd: float
    wall_s: int
    smallest_detectable_difference: float


def forecast(
    fixtures: Fixtures, bundles: Sequence[ConfigBundle], games: int, workers: GameWorkers
) -> Forecast:
    fullest = max(bundles, key=lambda bundle: len({advisor.role for advisor in bundle.advisors}))
    free = fullest._replace(arm=structs.replace(fullest.arm, llm="off"), model=None)
    stepped = {"game": GameKind.SIM, "runtime": Runtime.INLINE, "realtime": False}
    if fixtures.game is not GameKind.SIM:
        stepped["maps"] = ()
    rehearsal = structs.replace(fixtures, **stepped)
    jobs = [GameJob(free, n, rehearsal.match(n), Learned()) for n in range(min(TRIALS, games))]
    return _forecast(fixtures, bundles, games, play_trials(jobs, workers), workers.size)


def bot_forecast(
    fixtures: Fixtures, bundles: Sequence[BotBundle], games: int, workers: GameWorkers
) -> Forecast:
    """The arms take turns, so that a bot that cannot start is found out."""
    turns = [(bundle, n) for n in range(min(TRIALS, games)) for bundle in bundles][:TRIALS]
    jobs = [GameJob(bundle, n, fixtures.match(n), Learned()) for bundle, n in turns]
    trials, starts = play_trials(jobs, workers), StartCheck()
    for job, played in zip(jobs, trials, strict=True):
        starts.check(job.bundle, played)
    return _forecast(fixtures, bundles, games, trials, workers.size)


def play_trials(jobs: Sequence[GameJob[Any]], workers: GameWorkers) -> list[PlayedGame]:
    futures = [*map(workers.submit, jobs)]
    for future in futures:
        if error := future.exception():
            raise LeagueError(f"A trial game could not be played: {cause_of(error)}") from error
    return [future.result().played for future in futures]


def _forecast(
    fixtures: Fixtures,
    bundles: Sequence[Bundle],
    games: int,
    trials: Sequence[PlayedGame],
    jobs: int,
) -> Forecast:
    arms = [_arm(bundle, games, trials) for bundle in bundles]
    game_s = fmean(
        seconds(t.report.loops) if fixtures.realtime else t.report.wall_s for t in trials
    )
    work_s = games * len(bundles) * game_s + REPLY_S * sum(arm.calls for arm in arms)
    return Forecast(
        games=games,
        trials=len(trials),
        races=() if trials[0].bot else fixtures.races,
        arms=arms,
        cost_usd=round(sum(arm.cost_usd for arm in arms), 4),
        wall_s=round(work_s / min(jobs, min(games, fixtures.wave) * len(bundles))),
        smallest_detectable_difference=round(smallest_detectable(games), 3),
    )


def _arm(bundle: Bundle, games: int, trials: Sequence[PlayedGame]) -> ArmForecast:
    if bundle.model is None:
        return ArmForecast(bundle.arm.name, 0, 0, 0)
    cost, most = 0.0, games * dearest_game(bundle.model)
    roles = {advisor.role for advisor in bundle.advisors}
    asked = fmean(sum(each.subject.role in roles for each in t.requests) for t in trials)
    if calls := round(games * min(asked, bundle.model.entry.per_game.calls)):
        cost = calls * cost_of_a_call(bundle.model, bundle.advisors, trials)
    return ArmForecast(bundle.arm.name, calls, round(min(cost, most), 4), round(most, 4))


def cost_of_a_call(
    model: Model, advisors: Sequence[AdvisorFile], trials: Sequence[PlayedGame]
) -> float:
    races, roles = [Race(each.race.title()) for each in trials], {a.role for a in advisors}
    system = fmean(len(system_prompt(a, race)) for a in advisors for race in races)
    read = system / CHARACTERS_A_TOKEN + QUESTION_TOKENS
    return fmean(counted_usage(model, role, round(read), REPLY_TOKENS).cost_usd for role in roles)
