"""A player's build, taken from a replay."""

from collections.abc import Iterable, Iterator

from actors.opponent.observed_build import Clue, ObservedBuild, kinds_of
from bot.replay import Life, Player, Replay
from protocol.catalogue import UNITS
from protocol.geometry import Point


def clues_of(replay: Replay, player: Player) -> list[Clue]:
    """All that could have been seen, oldest first. None depends on anything after its loop."""
    home, target = player.home, replay.opponent(player.id).home
    real = (life for life in player.lives if not life.hallucination)
    return sorted(clue for life in real for clue in _clues(life, home, target))


def as_played(player: Player, clues: Iterable[Clue]) -> ObservedBuild:
    """What signatures are held against: the clues and all research, without what was cancelled."""
    cancelled = {life.tag for life in player.lives if life.cancelled}
    build = ObservedBuild(player.race, (clue for clue in clues if clue.tag not in cancelled))
    for upgrade in player.upgrades:
        build.add(upgrade.kind, upgrade.loop)
    return build


def _clues(life: Life, home: Point, target: Point) -> Iterator[Clue]:
    known = set()
    for loop, form in [(life.appeared, life.kind), *((m.loop, m.kind) for m in life.morphs)]:
        for kind in kinds_of(UNITS[form], life.pos, home, target):
            if kind not in known:
                known.add(kind)
                yield Clue(loop, kind, life.tag)
