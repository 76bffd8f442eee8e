"""A replay played to the live coach's own actors, and what came of each thing that they said."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from math import inf
from pathlib import Path

from actors.coach.schema import load_voices
from actors.config.folder import locate
from actors.plugins.scouting import Scouting
from actors.wiring import RoomConfig
from bot.replay import Replay, with_hindsight
from bot.replay.drive import drive
from bot.review.game import ReviewedGame
from bot.review.report import ReviewAdvice
from protocol.advice import RULES
from protocol.catalogue import PRODUCTS, Category
from protocol.clock import timestamp
from protocol.coaching import CountDelta, Expands, Outcome, Predicate, Resolution
from protocol.playbook import Read
from protocol.tick import Stage
from protocol.wording import duration

PLAINEST_VOICE = "directive"  # A question is no use to a player who cannot answer it.


@cache
def coach_room_config(config: Path | None = None) -> RoomConfig:
    """With no advisor, ledger or profile: nobody heard this coach, so it earns no trust."""
    voices = load_voices(locate("coaches", config))
    return RoomConfig(
        plugins={Stage.SCOUTING: Scouting},
        voices=tuple(voice for voice in voices if voice.name == PLAINEST_VOICE) or voices[:1],
        warm_up=False,
        waits_for_judge=True,
    )


def coached(
    replay: Replay,
    player: int,
    room_config: RoomConfig,
    reads: Iterable[tuple[int, Read]] = (),
    *,
    until: float = inf,
) -> tuple[list[Resolution], list[str]]:
    """How each piece of advice up to `until` ended, in its order; and the room's notices."""
    me = replay.player(player)
    ended: list[Resolution] = []

    def is_shown(loop: int, predicate: Predicate | None, window: int) -> bool:
        return loop <= until and loop + window + _making(predicate) <= me.samples[-1].loop

    room = drive(
        replay,
        player,
        replace(room_config, will_be_seen=is_shown),
        lambda room: room.subscribe(Resolution, ended.append),
        snapshots=with_hindsight(replay, player, game=""),
        reads=reads,
    )
    told = [
        each
        for each in ended
        if (said := each.command).voice.source != RULES  # It was asked for only if it would show.
        or is_shown(said.loop, said.predicate, said.window)
    ]
    return sorted(told, key=lambda each: each.command.loop), room.summary.notices


def advice_of(game: ReviewedGame, resolution: Resolution) -> ReviewAdvice:
    command, outcome = resolution.command, resolution.outcome
    then = f"{resolution.detail[:1].upper()}{resolution.detail[1:]}".rstrip(".") + "."
    if command.predicate and outcome is Outcome.ENDORSED:
        then = f"{then[:-1]} within {duration(resolution.loop - command.loop)}."
    elif outcome is Outcome.CHALLENGED and (wanted := _products(game, command.predicate)):
        later = (s.loop for s in game.starts if s.loop > resolution.loop and s.kind in wanted)
        loop = next(later, None)
        then = f"Not until {timestamp(loop)}." if loop else "Never did."
    return ReviewAdvice(
        command.loop, command.domain, command.text, outcome, then, command.about_enemy
    )


def _making(predicate: Predicate | None) -> int:
    """What was still in production when the game ended leaves no trace, and so looks idle."""
    match predicate:
        case CountDelta(products=(first, *_)) if first in PRODUCTS:
            return PRODUCTS[first].build_loops
    return 0


def _products(game: ReviewedGame, predicate: Predicate | None) -> tuple[str, ...]:
    """What would meet the predicate, if it is something that a build order shows."""
    match predicate:
        case Expands():
            return (game.staple(Category.TOWNHALL).name,)
        case CountDelta(products):
            return tuple(name for name in products if name in PRODUCTS and PRODUCTS[name].ability)
    return ()
