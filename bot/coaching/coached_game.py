"""One coached game, from launch to report."""

import asyncio
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import Struct

from actors.coach.schema import load_voices
from actors.config.folder import locate
from actors.room import Observer, Room
from actors.wiring import RoomConfig
from bot.builds.verdict import Comparison, judge
from bot.coaching.build_record import BuildRecord
from bot.coaching.seat import CoachSeat, StudentSeat
from bot.coaching.student import Student, after_the_build
from bot.game.match import host_for, launch_and_play
from bot.game.options import GameError, GameKind, Match
from bot.game.room_config import room_config_for
from protocol.builds import Build
from protocol.coaching import Domain, Outcome, Resolution, Topic, Urgency, VoiceChosen
from protocol.game import Result
from protocol.llm import Usage
from protocol.message import Notice
from protocol.tick import Stage


@dataclass(frozen=True)
class CoachedGame:
    match: Match
    coaches: RoomConfig
    student: RoomConfig | None  # None when a person plays.
    obedience: Mapping[str, float]


class AdviceRow(Struct, frozen=True):
    loop: int
    urgency: Urgency
    domain: Domain
    topic: Topic
    source: str
    text: str
    outcome: Outcome
    detail: str


class CoachingReport(Struct, frozen=True, kw_only=True):
    game: GameKind
    result: Result
    loops: int
    seed: int
    profile: str | None
    voice: str | None
    advice: list[AdviceRow]
    llm: Usage
    notices: list[str]
    replay: str | None = None
    build: Comparison | None = None  # How the build that was practised went.


def plan_coached_game(
    match: Match,
    *,
    profile: str,
    obedience: Mapping[str, float] | None = None,
    voice: str | None = None,
    config: Path | None = None,
    data: Path | None = None,
    watched: bool = False,
    build: Build | None = None,
) -> CoachedGame:
    """The student's room has no ledger, and the coach's has no advisors and no strategy."""
    voices = load_voices(locate("coaches", config))
    names = [each.name for each in voices]
    for name in (*(obedience or ()), *filter(None, [voice])):
        if name not in names:
            raise GameError(f"There is no voice '{name}'. The voices are: {', '.join(names)}")
    bot = room_config_for(match, advisors="none", config=config, data=data, watched=watched)
    coaches = replace(
        bot,
        plugins={Stage.SCOUTING: bot.plugins[Stage.SCOUTING]},
        voices=tuple(each for each in voices if voice in (None, each.name)),
        profile=profile,
        strategies=(),
        build=build,
    )
    if build:
        bot = replace(
            bot, strategies=tuple(after_the_build(each, build) for each in bot.strategies)
        )
    student = (
        replace(bot, model=None, ledger=None, commentators=(), logs=None, extensions=())
        if match.game is GameKind.SIM
        else None
    )
    return CoachedGame(match, coaches, student, obedience or {})


def play_coached(coached_game: CoachedGame, *observers: Observer) -> CoachingReport:
    """`observers` see the coach's room, to which the student's passes on its notices."""
    match, build, record = coached_game.match, coached_game.coaches.build, BuildRecord()
    chosen: list[VoiceChosen] = []
    ended: list[Resolution] = []
    with ExitStack() as rooms:
        room = rooms.enter_context(Room(host_for(match.runtime), coached_game.coaches, *observers))
        room.subscribe(VoiceChosen, chosen.append)
        room.subscribe(Resolution, ended.append)
        if build:
            record.follow(room)
        if coached_game.student:
            student_room = rooms.enter_context(Room(host_for(match.runtime), coached_game.student))
            student_room.subscribe(Notice, room.send)
            student = Student(student_room, coached_game.obedience, seed=match.seed)
            seat: CoachSeat = StudentSeat(room, student)
        else:
            seat = CoachSeat(room)
        room.result = asyncio.run(launch_and_play(match, seat))
    return CoachingReport(
        game=match.game,
        result=room.result,
        loops=room.loop,
        seed=match.seed,
        profile=coached_game.coaches.profile,
        voice=chosen[0].voice if chosen else None,
        advice=[_row(each) for each in sorted(ended, key=lambda each: each.command.loop)],
        llm=room.summary.usage,
        notices=room.summary.notices,
        replay=match.saved_replay(),
        build=judge(build, record.attempt()) if build else None,
    )


def _row(ended: Resolution) -> AdviceRow:
    said = ended.command
    return AdviceRow(
        said.loop,
        said.urgency,
        said.domain,
        said.topic,
        said.voice.source,
        said.text,
        ended.outcome,
        ended.detail,
    )
