"""What a drill's answers add up to. This is also its JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean, median
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from actors.advisors.schema import AdvisorFile
from bot.drill.folder import DrillFolder, games_of
from bot.drill.results import STANDINGS, Answer, DrilledGame, Position
from bot.league.config_bundle import ConfigBundle
from bot.league.intervals import GameScores, clustered_margin
from bot.league.run import FailedGame, Results
from protocol.advice import RULES
from protocol.clock import timestamp
from protocol.features import Temper
from protocol.llm import Usage
from protocol.moments import Phase
from protocol.roles import role_order
from protocol.win_rate import Interval
from protocol.wording import describe

MOST = 100.0  # Points that can be gained or lost.
STRAY = 5  # The points by which one more answer may well differ from a few that agree.
SHOWN = 3  # Of the best answers, and of the worst.
NOTABLE = 0.1  # Points.


class Case(NamedTuple):
    """A position, with its game."""

    game: DrilledGame
    place: int
    position: Position

    def id_of(self, answer: int) -> str:
        return f"{self.game.number}.{self.place}.{answer}"


Score = Callable[[Position], float]

SITUATIONS: dict[str, Callable[[Case], str]] = {
    "race": lambda case: case.game.race,
    "phase": lambda case: case.position.features.phase,
    "standing": lambda case: case.position.standing,
    "temper": lambda case: case.position.features.enemy_temper,
}
ORDER = [*Phase, *STANDINGS, *Temper]


class Gain(Struct, frozen=True, kw_only=True):
    """In points of win chance for one answer."""

    positions: int
    gain: float | None
    gain_ci: Interval | None


class AdvisorGain(Gain, frozen=True, kw_only=True):
    name: str
    role: str
    source: str
    advised: int  # The positions in which it asked for something.
    failures: int
    latency_s: float | None  # The median.
    cost_usd: float
    by: dict[str, dict[str, Gain]]  # By each of `SITUATIONS`, and its value.


class Rivalry(Gain, frozen=True, kw_only=True):
    """How much more one advisor gained than another in the same positions."""

    name: str
    against: str


class ArmGain(Gain, frozen=True, kw_only=True):
    """As if each position's advisor were drawn by lot."""

    name: str
    roles: dict[str, Gain]
    advisors: list[AdvisorGain]
    rivalries: list[Rivalry]


class Example(Struct, frozen=True, kw_only=True):
    id: str
    advisor: str
    gain: float
    where: str
    advice: str


class DrillSummary(Struct, frozen=True, kw_only=True):
    games: int
    races: list[str]
    difficulty: str
    rollout_minutes: float | None
    repeats: int
    arms: list[ArmGain]
    difference: float | None  # The first arm's gain less the second's.
    difference_ci: Interval | None
    best: list[Example]
    worst: list[Example]
    llm: Usage
    spent_usd: float
    notices: dict[str, int]  # With the number of games in which each was given.
    crashed: list[FailedGame]
    differed: list[FailedGame] | None
    stopped: str | None
    out: str

    def flat(self) -> dict[str, Any]:
        """The first arm's figures stand at the top."""
        whole = msgspec.to_builtins(self)
        first, *others = whole.pop("arms")
        return {**first, "baseline": others[0] if others else None, **whole}


def summarise(folder: DrillFolder, results: Results) -> DrillSummary:
    games = games_of(results).values()
    cases = cases_in(games)
    first, *others = (bundle.arm.name for bundle in folder.bundles)
    lead = gain_in(cases if others else [], lambda at: by_lot(at, first) - by_lot(at, others[0]))
    return DrillSummary(
        games=len(games),
        races=sorted({game.race for game in games}),
        difficulty=folder.manifest.fixtures.difficulty,
        rollout_minutes=folder.plan.rollout_minutes,
        repeats=folder.plan.repeats,
        arms=[_arm(bundle, cases) for bundle in folder.bundles],
        difference=lead.gain,
        difference_ci=lead.gain_ci,
        best=_extremes(cases, 1),
        worst=_extremes(cases, -1),
        llm=sum((game.report.llm for game in games), Usage()),
        spent_usd=results.spent_usd,
        notices=Counter(text for game in games for text in dict.fromkeys(game.report.notices)),
        crashed=sorted(results.crashed),
        differed=results.differed and sorted(results.differed),
        stopped=results.stopped,
        out=str(folder.path),
    )


def cases_in(games: Iterable[DrilledGame]) -> list[Case]:
    return [Case(game, *each) for game in games for each in enumerate(game.positions)]


def gain_in(cases: Sequence[Case], score: Score) -> Gain:
    """One game's positions go together, so the interval takes games as its samples."""
    games: dict[int, list[float]] = defaultdict(list)
    for case in cases:
        games[case.game.number].append(score(case.position))
    if not games:
        return Gain(positions=0, gain=None, gain_ci=None)
    scores = [GameScores(sum(each), len(each)) for each in games.values()]
    mean = sum(each.total for each in scores) / len(cases)
    margin = clustered_margin(scores, stray=STRAY) if len(scores) > 1 else 2 * MOST
    interval = round(max(-MOST, mean - margin), 2), round(min(MOST, mean + margin), 2)
    return Gain(positions=len(cases), gain=round(mean, 2), gain_ci=interval)


def by_lot(position: Position, arm: str) -> float:
    """As in a game, one with nothing to say passes the question on."""
    answers = (each for each in position.answers if each.arm == arm)
    return fmean([each.gain for each in answers if each.directive or each.fault] or [0])


def _answer_of(position: Position, arm: str, advisor: AdvisorFile) -> Answer | None:
    wanted = arm, advisor.name
    return next((a for a in position.answers if (a.arm, a.subject.name) == wanted), None)


def _gain_of(position: Position, arm: str, advisor: AdvisorFile) -> float:
    return answer.gain if (answer := _answer_of(position, arm, advisor)) else 0


def _arm(bundle: ConfigBundle, cases: Sequence[Case]) -> ArmGain:
    arm = bundle.arm.name
    advisors = sorted(bundle.advisors, key=lambda each: (role_order(each.role), each.name))
    roles = {str(a.role): [c for c in cases if c.position.role == a.role] for a in advisors}

    def drawn(position: Position) -> float:
        return by_lot(position, arm)

    def rivalry(one: AdvisorFile, other: AdvisorFile) -> Rivalry:
        lead = gain_in(
            roles[one.role], lambda at: _gain_of(at, arm, one) - _gain_of(at, arm, other)
        )
        return Rivalry(name=one.name, against=other.name, **asdict(lead))

    return ArmGain(
        name=arm,
        **asdict(gain_in(cases, drawn)),
        roles={role: gain_in(its_cases, drawn) for role, its_cases in roles.items()},
        advisors=[_advisor(bundle, each, roles[each.role]) for each in advisors],
        rivalries=[rivalry(a, b) for a, b in combinations(advisors, 2) if a.role == b.role],
    )


def _advisor(bundle: ConfigBundle, advisor: AdvisorFile, cases: Sequence[Case]) -> AdvisorGain:
    arm = bundle.arm.name
    answers = [*filter(None, (_answer_of(case.position, arm, advisor) for case in cases))]

    def score(position: Position) -> float:
        return _gain_of(position, arm, advisor)

    return AdvisorGain(
        name=advisor.name,
        role=advisor.role,
        source=bundle.model.id_for(advisor.role) if bundle.model else RULES,
        **asdict(gain_in(cases, score)),
        advised=sum(each.advises for each in answers),
        failures=sum(each.fault is not None for each in answers),
        latency_s=round(median(each.latency_s for each in answers), 3) if answers else None,
        cost_usd=round(sum(each.cost_usd for each in answers), 6),
        by={
            name: {value: gain_in(group, score) for value, group in _grouped(cases, key).items()}
            for name, key in SITUATIONS.items()
        },
    )


def _grouped(cases: Sequence[Case], key: Callable[[Case], str]) -> Mapping[str, list[Case]]:
    values = in_order(map(key, cases))
    return {value: [case for case in cases if key(case) == value] for value in values}


def in_order(values: Iterable[str]) -> list[str]:
    """Phases by time, standings from the worst, and races by name."""
    return sorted(set(map(str, values)), key=lambda v: (ORDER.index(v) if v in ORDER else 0, v))


def _extremes(cases: Sequence[Case], sign: int) -> list[Example]:
    """The best answers, or with a `sign` of -1 the worst. No position is shown twice."""
    examples = []
    for case in cases:
        position, report = case.position, case.game.report
        number, answer = max(enumerate(position.answers), key=lambda each: sign * each[1].gain)
        if answer.directive and sign * answer.gain >= NOTABLE:
            where = f"{report.race.title()} against {report.opponent}, {timestamp(position.loop)}"
            examples.append(
                Example(
                    id=case.id_of(number),
                    advisor=answer.subject.name,
                    gain=answer.gain,
                    where=f"{where}, {position.standing}. {position.news}",
                    advice=describe(answer.directive),
                )
            )
    return sorted(examples, key=lambda each: -sign * each.gain)[:SHOWN]
