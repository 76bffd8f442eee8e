"""What a league's games add up to. This is also its JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from actors.advisors.advisor import subject_of
from actors.trust.ledger import Learned
from actors.trust.phases import phase_of
from bot.league.bots.summary import BotSummary, summarise_bot
from bot.league.design import Bundle
from bot.league.intervals import clustered, mean_of, paired, scored
from bot.league.job import PlayedGame
from bot.league.kept import KeptLeague
from bot.league.quality import LeagueEvidence, best_of, key_of
from bot.league.run import FailedGame, Results
from protocol.advice import RULES, Status
from protocol.game import Result
from protocol.llm import RULES_STAND_IN, Usage
from protocol.roles import role_order
from protocol.trust import Subject, TrustPhase
from protocol.win_rate import Interval, wilson


class Record(Struct, frozen=True):
    name: str
    games: int
    wins: int
    ties: int
    win_rate: float | None
    win_rate_ci: Interval


class AdvisorRow(Struct, frozen=True, kw_only=True):
    name: str
    role: str
    source: str
    requests: int
    share: float | None  # Of its role's requests.
    latency_s: float | None  # The median.
    phase: TrustPhase  # As this league's evidence alone would have it.
    quality: float | None
    cost_usd: float
    quality_ci: Interval | None
    scored_games: int
    starting_phase: TrustPhase | None  # If the ledger knew the advisor before the league.


class ArmSummary(Record, frozen=True, kw_only=True):
    races: list[Record]  # By the one that it played.
    opponents: list[Record]
    strategies: list[Record]  # By the one that each game opened with.
    pivots: int
    loops: int  # The game time of all its games.
    advisors: list[AdvisorRow]
    best: dict[str, str | None]  # By role, the advisor that surely had the highest quality.
    learning: bool
    fresh: bool  # Whether it began with an empty ledger.
    model_share: float | None  # Of the advice given. The rest came from rules.
    llm: Usage
    notices: dict[str, int]  # With the number of games that gave each.
    bot: BotSummary | None  # If the arm is someone's bot.


class Difference(Struct, frozen=True):
    arm: str
    against: str
    pairs: int
    difference: float | None
    difference_ci: Interval


class LeagueSummary(Struct, frozen=True, kw_only=True):
    game: str
    difficulty: str | None
    rivals: tuple[str, ...]  # Bots that took the place of the built-in opponents.
    arms: list[ArmSummary]
    differences: list[Difference]
    crashed: list[FailedGame]
    differed: list[FailedGame] | None
    stopped: str | None
    spent_usd: float
    out: str
    format: int  # Of the league's folder.

    def flat(self) -> dict[str, Any]:
        """The first arm at the top, and the last as its baseline."""
        first, last = self.arms[0], self.arms[-1]
        flat = asdict(first) | asdict(self)
        for each in self.differences:
            if (each.arm, each.against) == (first.name, last.name):
                flat |= {"difference": each.difference, "difference_ci": each.difference_ci}
                flat |= {"baseline": last}
        return dict(msgspec.to_builtins(flat))


def summarise(folder: KeptLeague[Any], results: Results) -> LeagueSummary:
    fixtures = folder.manifest.fixtures
    games = {arm.name: in_order(results.games[arm.name]) for arm in folder.manifest.arms}
    bots = {
        name: summarise_bot(bot, games[name], folder.log_of)
        for name, bot in zip(games, folder.manifest.bots, strict=False)
    }
    return LeagueSummary(
        game=fixtures.game,
        difficulty=None if fixtures.rivals else fixtures.difficulty,
        rivals=fixtures.rivals,
        arms=[
            _arm(bundle, games[name], _start(folder, name), bots.get(name))
            for name, bundle in zip(games, folder.bundles, strict=True)
        ],
        differences=[_difference(*pair, results.games) for pair in combinations(results.games, 2)],
        crashed=sorted(results.crashed),
        differed=results.differed and sorted(results.differed),
        stopped=results.stopped,
        spent_usd=round(results.spent_usd, 6),
        out=str(folder.path),
        format=folder.manifest.format,
    )


def in_order(games: Mapping[int, PlayedGame]) -> list[PlayedGame]:
    return [games[number] for number in sorted(games)]


def subjects(bundle: Bundle) -> list[Subject]:
    """Whom the router chooses among. Rules that stand in for a model are not chosen."""
    advisors = sorted(bundle.advisors, key=lambda advisor: role_order(advisor.role))
    return [subject_of(a, bundle.model.id_for(a.role) if bundle.model else None) for a in advisors]


def opening(game: PlayedGame) -> str:
    return game.report.strategies[0].name if game.report.strategies else ""


def _start(folder: KeptLeague[Any], arm: str) -> Learned:
    """What the ledger held before the league, for any of its races."""
    starts = [folder.learned(arm, 0, race) for race in folder.races]
    return Learned(
        tuple(standing for each in starts for standing in each.standings),
        {name: gains for each in starts for name, gains in each.baselines.items()},
        tuple(case for each in starts for case in each.cases),
    )


def _record(name: str, games: Sequence[PlayedGame]) -> Record:
    wins = sum(game.won for game in games)
    ties = sum(game.report.result is Result.TIE for game in games)
    interval = _rounded(wilson(wins, len(games)))
    return Record(name, len(games), wins, ties, _share(wins, len(games)), interval)


def _records(games: Sequence[PlayedGame], key: Callable[[PlayedGame], str]) -> list[Record]:
    groups = defaultdict(list)
    for game in games:
        groups[key(game)].append(game)
    return [_record(name, groups[name]) for name in sorted(groups)]


def _arm(
    bundle: Bundle, games: Sequence[PlayedGame], start: Learned, bot: BotSummary | None
) -> ArmSummary:
    # With no baseline, and none to be learned, only an advisor's failures would be scored.
    evidence = LeagueEvidence(games if bundle.arm.learning or start.baselines else ())
    roles: dict[str, list[Subject]] = defaultdict(list)
    for subject in subjects(bundle):
        roles[subject.role].append(subject)
    given = [a for game in games for a in game.report.advice if a.status is not Status.FAILED]
    return ArmSummary(
        **asdict(_record(bundle.arm.name, games)),
        races=_records(games, lambda game: game.race),
        opponents=_records(games, lambda game: game.report.opponent),
        strategies=_records(games, opening),
        pivots=sum(len(game.report.strategies) > 1 for game in games),
        loops=sum(game.report.loops for game in games),
        advisors=[
            row for rivals in roles.values() for row in _advisors(rivals, games, evidence, start)
        ],
        best={
            role: best_of({each.name: evidence.scores(each) for each in rivals})
            for role, rivals in roles.items()
        },
        learning=bundle.arm.learning,
        fresh=start == Learned(),
        model_share=_share(sum(each.source != RULES for each in given), len(given)),
        llm=sum((game.report.llm for game in games), Usage()),
        notices=Counter(text for game in games for text in _notices(bundle, game)),
        bot=bot,
    )


def _notices(bundle: Bundle, game: PlayedGame) -> Iterator[str]:
    for text in dict.fromkeys(game.report.notices):
        yield text if bundle.arm.fallback else text.removesuffix(RULES_STAND_IN)


def _advisors(
    rivals: Sequence[Subject], games: Sequence[PlayedGame], evidence: LeagueEvidence, start: Learned
) -> Iterator[AdvisorRow]:
    """The rows of one role's advisors."""
    known = {each.subject: phase_of(each) for each in start.standings}
    requests = [each for game in games for each in game.requests]
    asked = {s: [each for each in requests if key_of(each.subject) == key_of(s)] for s in rivals}
    for subject, own in asked.items():
        scores = evidence.scores(subject)
        quality = mean_of(scores)
        yield AdvisorRow(
            name=subject.name,
            role=subject.role,
            source=subject.source,
            requests=len(own),
            share=_share(len(own), sum(map(len, asked.values()))),
            latency_s=round(median(each.latency_s for each in own), 3) if own else None,
            phase=evidence.phase(subject),
            quality=None if quality is None else round(quality, 3),
            cost_usd=round(sum(each.cost_usd for each in own), 6),
            quality_ci=None if quality is None else _rounded(clustered(scores)),
            scored_games=scored(scores),
            starting_phase=known.get(own[0].subject if own else subject),
        )


def _difference(
    arm: str, against: str, games: Mapping[str, Mapping[int, PlayedGame]]
) -> Difference:
    ours, theirs = games[arm], games[against]
    gaps = [ours[number].won - theirs[number].won for number in ours.keys() & theirs.keys()]
    return Difference(arm, against, len(gaps), _share(sum(gaps), len(gaps)), _rounded(paired(gaps)))


def _rounded(interval: Interval) -> Interval:
    return round(interval[0], 4), round(interval[1], 4)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
