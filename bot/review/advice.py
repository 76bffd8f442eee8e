"""A replay played to the live coach's own actors, and what came of each thing that they said."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from math import inf
from pathlib import Path

from msgspec import structs

from actors.analysis.kinds import TRANSIENT_KINDS, kinds_in
from actors.coach.needs import LONGEST_WINDOW
from actors.coach.schema import load_voices
from actors.config.folder import locate
from actors.plugins.scouting import Scouting
from actors.wiring import RoomConfig
from bot.replay import SAMPLE_LOOPS, Player, PlayerFacts, Replay, Start, injects, with_hindsight
from bot.replay.drive import drive
from bot.review.game import ReviewedGame
from bot.review.report import ReviewAdvice
from protocol.advice import RULES
from protocol.catalogue import PRODUCTS, UNITS, Category, staple
from protocol.clock import timestamp
from protocol.coaching import (
    COMPLIANCE,
    INJECT,
    CountDelta,
    Expands,
    Outcome,
    Predicate,
    Resolution,
    Topic,
)
from protocol.facts import Estimate, Sentence, Side, Started, say
from protocol.playbook import Read
from protocol.tick import Stage
from protocol.wording import count_of, duration, joined, several

PLAINEST_VOICE = "directive"  # A question is no use to a player who cannot answer it.
OUR_CLUTTER = TRANSIENT_KINDS - {"LARVA", "MULE"}
THEIR_CLUTTER = TRANSIENT_KINDS | kinds_in(Category.WORKER)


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

    last_needed = until + LONGEST_WINDOW + SAMPLE_LOOPS
    views = with_hindsight(_uncluttered(replay, player), player, game="")
    room = drive(
        replay,
        player,
        replace(room_config, will_be_seen=is_shown, moments=room_config.model is not None),
        lambda room: room.subscribe(Resolution, ended.append),
        snapshots=takewhile(lambda view: view.loop <= last_needed, views),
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
    said, then = resolution.command, _what_came_next(game, resolution)
    facts = (*said.facts, *then.facts)
    return ReviewAdvice(
        said.loop, said.domain, said.text, resolution.outcome, then.text, said.about_enemy, facts
    )


def _what_came_next(game: ReviewedGame, resolution: Resolution) -> Sentence:
    said, detail = resolution.command, resolution.detail
    if not (wanted := _products(game.me, said.predicate)):  # Then it is the judge's opinion.
        return Sentence(f"{detail[:1].upper()}{detail[1:]}".rstrip(".") + ".")
    later = [each for each in _starts(game, wanted) if each.loop > said.loop]

    def started_by(end: int) -> Started:
        begun = Counter(each.kind for each in later if each.loop <= end)
        return Started(Side.US, said.loop, end, wanted, dict(begun))

    ran_its_course = resolution.outcome in COMPLIANCE
    in_time = started_by(resolution.loop if ran_its_course else said.loop + said.window)
    if in_time.products:
        words = f"{_deed(in_time.products)} within {duration(in_time.end - said.loop)}."
        return Sentence(words, (in_time,))
    if other_way := _done_another_way(game, resolution):
        return other_way
    if later:
        before, first = started_by(later[0].loop - 1), started_by(later[0].loop)
        return Sentence(f"Not until {timestamp(first.end)}.", (before, first))
    return say("None came before the game ended.", started_by(game.replay.loops))


def _done_another_way(game: ReviewedGame, resolution: Resolution) -> Sentence | None:
    """Supply can be called down, and a town hall flown out."""
    said, ours = resolution.command, PlayerFacts(game.me, Side.US)
    if said.topic is Topic.SUPPLY:
        before, after = (ours.figure("supply_made", at) for at in (said.loop, resolution.loop))
        if after.value > before.value:
            return say("Your cap was {after} by {after.time}, some other way.", before, after=after)
    if isinstance(said.predicate, Expands) and resolution.outcome is Outcome.ENDORSED:
        moved = Estimate(Side.US, resolution.loop, "town halls at new bases", 1)
        return say("A town hall seems to have reached a new base by {moved.time}.", moved=moved)
    return None


def _starts(game: ReviewedGame, wanted: Sequence[str]) -> list[Start]:
    if wanted[0] == INJECT:
        return injects(game.me)
    if wanted[0] == "MULE":
        calls = (life.appeared for life in game.me.lives if life.kind == "MULE")
        return [Start(loop, "MULE", loop, estimated=False) for loop in calls]
    return [start for start in game.starts if start.kind in wanted]


def _deed(products: dict[str, int]) -> str:
    if INJECT in products:
        return f"Injected {several(products[INJECT], UNITS['HATCHERY'])}"
    begun = [PRODUCTS[name] for name in Counter(products).elements()]
    if begun[0].name not in UNITS:
        return f"Started {joined([each.title for each in begun])}"
    return f"{'Called' if 'MULE' in products else 'Started'} {count_of(begun)}"


def _uncluttered(replay: Replay, player: int) -> Replay:
    """Without the many units that the coach never looks at, unless their loss is in the score."""

    def tidied(side: Player) -> Player:
        clutter = OUR_CLUTTER if side.id == player else THEIR_CLUTTER
        kept = (e for e in side.lives if e.kind not in clutter or not e.appeared or e.lost)
        return structs.replace(side, lives=tuple(kept))

    return structs.replace(replay, players=(tidied(replay.players[0]), tidied(replay.players[1])))


def _making(predicate: Predicate | None) -> int:
    """What was still in production when the game ended leaves no trace, and so looks idle."""
    match predicate:
        case CountDelta(products=(first, *_)) if first in PRODUCTS:
            return PRODUCTS[first].build_loops
    return 0


def _products(player: Player, predicate: Predicate | None) -> tuple[str, ...]:
    """What would meet the predicate, if it is something that a replay shows."""
    match predicate:
        case Expands():
            return (staple(player.race, Category.TOWNHALL).name,)
        case CountDelta(products):
            return products
    return ()
