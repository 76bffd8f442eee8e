"""A replay played to the live commentators, through a war room of its own."""

from collections.abc import Iterator
from dataclasses import replace as with_changes
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from actors.commentary.cues import Cue
from actors.commentary.personas import Panel
from actors.commentary.schema import load_commentators
from actors.config.folder import locate
from actors.llm.meter import Meter
from actors.opponent.classifier_models import playbook_in
from actors.plugins.scouting import Scouting
from actors.wiring import RoomConfig
from bot.commentary.script import script_of, steps_of
from bot.reading.opponent import reads_of
from bot.replay import Replay, load, snapshots
from bot.replay.drive import drive
from bot.replay.sites import TownHallSites
from bot.review.identity import named
from protocol.clock import timestamp
from protocol.commentary import Beat, Remark, Seat
from protocol.facts import AnyFact, Sentence
from protocol.snapshot import Snapshot
from protocol.tick import Stage


class CastLine(Struct, frozen=True, kw_only=True):
    """One pair of a state and the words about it."""

    format: int = 1
    file: str
    player: int
    loop: int
    time: str
    seat: Seat
    persona: str
    source: str
    beat: Beat
    text: str
    summary: str
    facts: tuple[AnyFact, ...] = ()  # They call `player` "us".
    machine_written: bool = True


class ReplayCast(NamedTuple):
    lines: list[CastLine]
    notices: list[str]
    log: Path | None


@cache
def commentary_room_config(config: Path | None = None) -> RoomConfig:
    return RoomConfig(
        plugins={Stage.SCOUTING: Scouting},
        commentators=load_commentators(locate("commentators", config)),
        watched=True,
        warm_up=False,
        world="replay",
    )


def cast_file(
    path: Path, *, player: str | None = None, config: Path | None = None, meter: Meter | None = None
) -> ReplayCast:
    return cast_replay(load(path), path, player=player, config=config, meter=meter)


def cast_replay(
    replay: Replay,
    path: Path,
    *,
    player: str | None = None,
    config: Path | None = None,
    meter: Meter | None = None,
    logs: Path | None = None,
) -> ReplayCast:
    me = named(replay, player) if player else replay.players[0]
    players = me.name, replay.opponent(me.id).name
    reads = reads_of(replay, me.id, playbook_in(config))
    script = script_of(replay, me.id, reads)
    room_config = commentary_room_config(config).asking(meter)
    room_config = with_changes(
        room_config, players=players, script=script, logs=logs, seed=replay.loops
    )
    remarks: list[Remark] = []
    room = drive(
        replay,
        me.id,
        room_config,
        lambda room: room.subscribe(Remark, remarks.append),
        snapshots=with_known_places(replay, me.id, game=""),
        reads=reads,
    )
    return ReplayCast(
        [_line(each, path, me.id) for each in remarks], room.summary.notices, room.log
    )


def cast_sentences(
    replay: Replay, player: int = 1, *, config: Path | None = None
) -> list[tuple[Cue, Sentence]]:
    """The lines of `cast_replay` without a model, at a fraction of its cost: no room is run.

    Their facts call `player` "us".
    """
    script = script_of(replay, player, reads_of(replay, player, playbook_in(config)))
    panel = Panel(commentary_room_config(config).commentators, None, seed=replay.loops)
    return [
        (cue, panel.line(speaker[1], cue))
        for cue in (*script.cues, *script.closing)
        if (speaker := panel.speaker(cue.kind))
    ]


def with_known_places(replay: Replay, player: int, *, game: str) -> Iterator[Snapshot]:
    """Town halls that flew are where they landed, and a unit about to die is where it will."""
    steps = steps_of(replay, player)
    lives = (life for each in replay.players for life in each.lives)
    graves = {life.tag: life.death.pos for life in lives if life.death}
    first, second = (TownHallSites(replay, each.id) for each in replay.players)
    views = snapshots(replay, player, game=game, at=[*steps, steps[-1]])
    for now, next in pairwise(views):
        places = first.moved(now.loop) | second.moved(now.loop) | {t: graves[t] for t in next.dead}
        own, enemy = (
            tuple(replace(u, pos=places[u.tag]) if u.tag in places else u for u in side)
            for side in (now.own, now.enemy)
        )
        yield replace(now, own=own, enemy=enemy)


def _line(remark: Remark, path: Path, player: int) -> CastLine:
    return CastLine(
        file=str(path).encode(errors="replace").decode(),
        player=player,
        loop=remark.loop,
        time=timestamp(remark.loop),
        seat=remark.seat,
        persona=remark.persona,
        source=remark.source,
        beat=remark.beat,
        text=remark.text,
        summary=remark.summary,
        facts=remark.facts,
    )
