"""Decides what is spoken about, and when.

Nothing is queued. Whenever there is room to speak, the callers are asked in order of importance
for what is untold, so each cue is true at its own loop, and what decided the game cannot be lost.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from actors.commentary.cues import Cue, Scene
from actors.commentary.damage import Razing, WorkerRaids
from actors.commentary.fights import FightCaller
from actors.commentary.narrator import Narrator, last_word
from actors.commentary.news import Asides, BuildNews
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.facts import Side
from protocol.game import Map, Result
from protocol.playbook import Read

# The silence that must come before a cue of each rank.
BEFORE_DECISIVE, BEFORE_ACTION, BEFORE_OVERVIEW, BEFORE_NEWS = map(loops, (4, 10, 10, 25))
GREET_BEFORE = loops(8)
SMALL_TALK_EVERY = loops(6)  # Looking for it is most of the cost of commentary.


class Director:
    def __init__(self, map: Map, first: Scene) -> None:
        self._map = map
        self._fights, self._razing = FightCaller(), Razing()
        self._raids = [WorkerRaids(side) for side in Side]
        self._builds = (
            BuildNews(first.ours, (map.start,)),
            BuildNews(first.theirs, map.enemy_starts),
        )
        self._asides, self._narrator = Asides(), Narrator()
        self._spoke: int | None = None if first.loop < GREET_BEFORE else first.loop
        self._next_small_talk = 0

    def cue(
        self,
        scene: Scene,
        read: Read,
        *,
        action: Iterable[Cue | None] = (),
        news: Iterable[Cue | None] = (),
        besieged: bool = False,
    ) -> Cue | None:
        """`action` and `news` are what only a live game shows, and are read only if wanted."""
        self._fights.update(scene)
        self._asides.update(scene)
        if self._spoke is None:
            self._spoke = scene.loop
            return scene.cue(Beat.START, map=self._map.name)
        ranks = [
            (BEFORE_DECISIVE, self._decisive(scene)),
            (BEFORE_ACTION, chain(action, self._action(scene))),
        ]
        if not (besieged or self._fights.raging) and scene.loop >= self._next_small_talk:
            self._next_small_talk = scene.loop + SMALL_TALK_EVERY
            ranks += [
                (BEFORE_OVERVIEW, map(self._narrator.cue, [scene])),
                (BEFORE_NEWS, chain(self._news(scene, read), news)),
            ]
        silence = scene.loop - self._spoke
        wanted = (cue for pause, cues in ranks if silence >= pause for cue in cues)
        if cue := next(filter(None, wanted), None):
            self._spoke = scene.loop
            for build in self._builds:
                build.heard(cue)
        return cue

    def closing(self, scene: Scene, result: Result) -> Iterator[Cue]:
        """All that is decisive and still untold, and then the result."""
        scene = scene._replace(ended=True)
        self._fights.update(scene)
        while cue := next(filter(None, self._decisive(scene)), None):
            yield cue
        if result in (Result.VICTORY, Result.DEFEAT):
            winner, loser = scene.sides if result is Result.VICTORY else scene.sides[::-1]
            yield scene.cue(Beat.RESULT, winner=winner, loser=loser, detail=last_word(scene))
        else:
            yield scene.cue(Beat.NO_RESULT)

    def _decisive(self, scene: Scene) -> Iterator[Cue | None]:
        yield self._razing.base_race(scene)
        yield self._fights.all_in(scene)
        yield self._razing.lost_hall(scene)
        yield from (raids.cue(scene) for raids in self._raids)
        yield self._fights.outcome(scene)

    def _action(self, scene: Scene) -> Iterator[Cue | None]:
        yield self._fights.under_way(scene)
        yield from (build.proxy(scene) for build in self._builds)

    def _news(self, scene: Scene, read: Read) -> Iterator[Cue | None]:
        for topic in (BuildNews.expansion, BuildNews.tech, BuildNews.upgrade):
            yield from (topic(build, scene) for build in self._builds)
        yield from self._asides.cues(scene, read)
