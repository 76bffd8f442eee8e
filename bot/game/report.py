"""How a game went, by whichever route it was played."""

from typing import Self

from msgspec import Struct

from actors.recording.summary import AdviceRecord, ReadRecord, StrategyRecord, TickTimes
from actors.room import Room
from bot.game.options import GameKind, Match
from protocol.game import Result
from protocol.llm import Usage


class GameReport(Struct, frozen=True, kw_only=True):
    game: GameKind
    result: Result
    race: str = "protoss"  # The one that we played. Early leagues' games do not say.
    map: str
    opponent: str
    difficulty: str
    seed: int
    loops: int
    wall_s: float
    ticks: int
    late_ticks: int
    tick_ms: TickTimes
    advice: list[AdviceRecord]
    reads: list[ReadRecord]
    strategies: list[StrategyRecord]
    llm: Usage
    notices: list[str]
    replay: str | None = None

    @classmethod
    def of(cls, match: Match, room: Room, map_name: str, wall_s: float) -> Self:
        summary = room.summary
        return cls(
            game=match.game,
            result=room.result,
            race=match.played_race,
            map=map_name,
            opponent=str(match.opponent),
            difficulty=match.difficulty,
            seed=match.seed,
            loops=room.loop,
            wall_s=round(wall_s, 2),
            ticks=len(summary.tick_ms),
            late_ticks=summary.late_ticks,
            tick_ms=summary.tick_times(),
            advice=summary.advice,
            reads=summary.reads,
            strategies=summary.strategies,
            llm=summary.usage,
            notices=summary.notices,
            replay=match.saved_replay(),
        )
