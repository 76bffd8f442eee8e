"""What the games of someone's bot add up to, besides its wins."""

import re
import shlex
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median

from msgspec import Struct

from bot.league.design import LeagueBot
from bot.league.job import BotGame, PlayedGame
from protocol.game import Result
from sc2sim.report import Crash, Departure, RefusedOrder, SideReport

FRAME = re.compile(r'^\s*File ".*", line \d+', re.MULTILINE)

Games = Sequence[tuple[PlayedGame, BotGame]]


class CrashGroup(Struct, frozen=True, kw_only=True):
    """The games in which a bot failed in one way. The cause and traceback are the first's."""

    bot: str
    rival: bool
    how: str
    cause: str
    traceback: str
    games: list[int]  # By number.
    seeds: list[int]


class Withheld(Struct, frozen=True):
    kind: str
    abilities: tuple[str, ...]
    games: int


class Unmodelled(Struct, frozen=True):
    what: str
    count: int
    games: int


class Refusals(Struct, frozen=True, kw_only=True):
    ability: str
    kind: str | None
    reason: str
    count: int
    games: int
    first: RefusedOrder
    first_seed: int


class Steps(Struct, frozen=True, kw_only=True):
    count: int
    median_ms: float  # In the median game, as is the next.
    p99_ms: float
    worst_ms: float
    worst_loop: int
    worst_seed: int


class LostGame(Struct, frozen=True, kw_only=True):
    """Or tied."""

    number: int
    seed: int
    opponent: str
    map: str
    result: Result
    loops: int
    cause: str | None
    log: str | None
    watch: str | None  # The command.


class BotSummary(Struct, frozen=True, kw_only=True):
    name: str
    path: str
    code: str  # Its fingerprint.
    crashes: list[CrashGroup]
    withheld: list[Withheld]
    unmodelled: list[Unmodelled]
    refusals: list[Refusals]
    steps: Steps | None
    lost: list[LostGame]


def summarise_bot(
    bot: LeagueBot, played: Iterable[PlayedGame], log_of: Callable[[PlayedGame], Path]
) -> BotSummary:
    games = [(game, game.bot) for game in played if game.bot]
    return BotSummary(
        name=bot.name,
        path=bot.path,
        code=bot.code,
        crashes=sorted(_crashes(bot, games), key=lambda each: (each.rival, -len(each.games))),
        withheld=sorted(_withheld(games), key=lambda each: (-each.games, each.kind)),
        unmodelled=sorted(_unmodelled(games), key=lambda each: -each.count),
        refusals=sorted(_refusals(games), key=lambda each: -each.count),
        steps=_steps(games),
        lost=[_lost(game, sides.own, log_of(game)) for game, sides in games if not game.won],
    )


def failure_of(side: SideReport) -> str | None:
    """In one line."""
    if side.crash:
        return f"{_how(side)}: {side.crash.cause}"
    return side.departure


def _how(side: SideReport) -> str:
    return side.departure or "crashed after the game"


def _crashes(bot: LeagueBot, games: Games) -> Iterator[CrashGroup]:
    groups = defaultdict(list)
    for game, sides in games:
        for name, side in ((bot.name, sides.own), (game.report.opponent, sides.rival)):
            # To leave is to resign, which bots do on purpose.
            if side and (side.crash or side.departure not in (None, Departure.LEFT)):
                crash = side.crash or Crash("")
                key = name, side is sides.rival, _how(side), _origin(crash, side.departure)
                groups[key].append((game, crash))
    for (name, rival, how, _), members in groups.items():
        first = members[0][1]
        yield CrashGroup(
            bot=name,
            rival=rival,
            how=how,
            cause=first.cause,
            traceback=first.traceback,
            games=[game.number for game, _ in members],
            seeds=[game.report.seed for game, _ in members],
        )


def _origin(crash: Crash, departure: Departure | None) -> tuple[str, ...]:
    """A message may hold a unit's tag, and an endless loop is caught at any of its lines."""
    if departure is not Departure.HUNG and (frames := FRAME.findall(crash.traceback)):
        return crash.cause.partition(":")[0], *frames
    return (crash.cause,)


def _withheld(games: Games) -> Iterator[Withheld]:
    kinds = defaultdict(list)
    for _, sides in games:
        for kind, abilities in sides.own.withheld.items():
            kinds[kind].append(abilities)
    for kind, each in kinds.items():
        yield Withheld(kind, tuple(sorted(set().union(*each))), len(each))


def _unmodelled(games: Games) -> Iterator[Unmodelled]:
    counts = defaultdict(list)
    for _, sides in games:
        for what, count in sides.own.unmodelled.items():
            counts[what].append(count)
    return (Unmodelled(what, sum(each), len(each)) for what, each in counts.items())


def _refusals(games: Games) -> Iterator[Refusals]:
    groups = defaultdict(list)
    for game, sides in games:
        for group in sides.own.refusals:
            groups[group.ability, group.kind, group.reason].append((game.report.seed, group))
    for (ability, kind, reason), members in groups.items():
        seed, first = members[0]
        yield Refusals(
            ability=ability,
            kind=kind,
            reason=reason,
            count=sum(group.count for _, group in members),
            games=len(members),
            first=first.examples[0],
            first_seed=seed,
        )


def _steps(games: Games) -> Steps | None:
    timed = [(game.report.seed, sides.own.steps) for game, sides in games if sides.own.steps]
    if not timed:
        return None
    seed, worst = max(timed, key=lambda each: each[1].worst_ms)
    return Steps(
        count=sum(steps.count for _, steps in timed),
        median_ms=round(median(steps.median_ms for _, steps in timed), 2),
        p99_ms=round(median(steps.p99_ms for _, steps in timed), 2),
        worst_ms=worst.worst_ms,
        worst_loop=worst.worst_loop,
        worst_seed=seed,
    )


def _lost(game: PlayedGame, own: SideReport, log: Path) -> LostGame:
    report, kept = game.report, str(log.resolve()) if log.is_file() else None
    return LostGame(
        number=game.number,
        seed=report.seed,
        opponent=report.opponent,
        map=report.map,
        result=report.result,
        loops=report.loops,
        cause=failure_of(own),
        log=kept,
        watch=kept and f"warroom watch {quoted(kept)}",
    )


def quoted(path: str) -> str:
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
