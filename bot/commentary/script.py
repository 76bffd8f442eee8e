"""A replay's cues, from the live director given the replay's exact facts."""

from collections import deque
from collections.abc import Iterable

from actors.commentary.cues import Scene, sides_of
from actors.commentary.director import Director
from actors.commentary.records import MineralLines, Structure
from actors.commentary.script import Script
from bot.replay import PlayerFacts, Replay, start_of
from bot.replay.sites import TownHallSites
from protocol.catalogue import UNITS
from protocol.clock import loops
from protocol.facts import Bases, Side
from protocol.geometry import Point
from protocol.playbook import Read

STEP = loops(2)


class ReplayRecord(PlayerFacts):
    fogged = False
    has_history = True

    def __init__(self, replay: Replay, player: int, side: Side) -> None:
        super().__init__(replay.player(player), side)
        self.home: Point = self.player.home
        self._sites = TownHallSites(replay, player)
        self._minerals = MineralLines(each.pos for each in replay.deposits if not each.geyser)
        self._built = [life for life in self._lasting if UNITS[life.kind].is_structure]

    def structures(self, loop: int) -> list[Structure]:
        standing = (life for life in self._built if life.alive_at(loop))
        return [Structure(life.type_at(loop), life.pos, life.ready_at(loop)) for life in standing]

    def bases(self, loop: int) -> Bases:
        moved = self._sites.moved(loop)
        structures = [
            Structure(life.type_at(loop), moved.get(life.tag, life.pos), life.ready_at(loop))
            for life in self._built
            if life.alive_at(loop)
        ]
        return self._minerals.bases(self.side, loop, structures)


def steps_of(replay: Replay, player: int) -> list[int]:
    end = replay.player(player).samples[-1].loop
    return [*range(1, end, STEP), end]


def script_of(replay: Replay, player: int, reads: Iterable[tuple[int, Read]] = ()) -> Script:
    me, them = replay.player(player), replay.opponent(player)
    records = ReplayRecord(replay, me.id, Side.US), ReplayRecord(replay, them.id, Side.THEM)
    sides = sides_of(me.race, them.race, (me.name, them.name))
    scenes = [Scene(loop, *records, sides) for loop in steps_of(replay, player)]
    director = Director(start_of(replay, player).map, scenes[0])
    unheard, read, cues = deque(reads), Read(), []
    for scene in scenes:
        while unheard and unheard[0][0] <= scene.loop:
            _, read = unheard.popleft()
        if cue := director.cue(scene, read):
            cues.append(cue)
    return Script(tuple(cues), tuple(director.closing(scenes[-1], me.result)))
