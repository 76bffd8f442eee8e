"""The cues of a live game: the director's, and those that need to see where units stand."""

from collections.abc import Iterable, Iterator

from actors.analysis.home import fight_at_home
from actors.analysis.measures import in_contact
from actors.commentary.cues import Cue, Scene, sides_of
from actors.commentary.director import Director
from actors.commentary.fights import stake
from actors.commentary.places import place_at, with_defences
from actors.commentary.seen import SeenRecord
from protocol.catalogue import UNITS
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.facts import Seen, Side, say
from protocol.game import GameStarted, Result
from protocol.geometry import centre
from protocol.moments import Moment, MomentKind
from protocol.tick import Situation

LOOK_EVERY = loops(1)
PATIENCE = loops(30)
SCOUTING_ENDS = loops(5 * 60)


class LiveCues:
    def __init__(
        self, start: GameStarted, first: Situation, players: tuple[str, str] | None
    ) -> None:
        self._race, self._players = start.race, players
        self._ours, self._theirs = (SeenRecord(side, start, first) for side in Side)
        self._director = Director(start.map, self._scene(first))
        self._untold: dict[str, Moment] = {}
        self._next_look = 0

    def note(self, moment: Moment) -> None:
        self._untold[moment.kind] = moment

    def cue(self, now: Situation) -> Cue | None:
        if now.loop < self._next_look:
            return None
        self._next_look = now.loop + LOOK_EVERY
        scene = self._scene(now)
        return self._director.cue(
            scene,
            now.intel.read,
            action=self._action(scene, now),
            news=self._scouting(scene),
            besieged=fight_at_home(now) is not None,
        )

    def closing(self, now: Situation, result: Result) -> Iterable[Cue]:
        return self._director.closing(self._scene(now), result)

    def _scene(self, now: Situation) -> Scene:
        self._ours.update(now)
        self._theirs.update(now)
        sides = sides_of(self._race, now.intel.enemy_race, self._players)
        return Scene(now.loop, self._ours, self._theirs, sides)

    def _action(self, scene: Scene, now: Situation) -> Iterator[Cue]:
        """A moment waits until there is enough at stake, and is called as it then stands."""
        if MomentKind.BATTLE_STARTED in self._untold:
            own, enemy = in_contact(now.snapshot)
            ours, theirs = self._ours.group(own), self._theirs.group(enemy)
            if min(ours.value, theirs.value) >= stake(scene):
                del self._untold[MomentKind.BATTLE_STARTED]
                self._untold.pop(MomentKind.BASE_UNDER_ATTACK, None)
                spot = centre(unit.pos for unit in (*own, *enemy))
                yield scene.cue(
                    Beat.BATTLE,
                    ours=say("{units.briefly}", units=ours),
                    theirs=say("{units.briefly}", units=theirs),
                    where=with_defences(place_at(spot, scene, scene.loop), spot, scene),
                )
        if MomentKind.BASE_UNDER_ATTACK in self._untold and now.intel.intruders:
            intruders = [unit for unit in now.snapshot.enemy if unit.tag in now.intel.intruders]
            attackers = self._theirs.group(intruders)
            if 2 * attackers.value >= stake(scene):
                del self._untold[MomentKind.BASE_UNDER_ATTACK]
                spot = centre(unit.pos for unit in intruders)
                where = with_defences(place_at(spot, scene, scene.loop), spot, scene)
                yield scene.cue(Beat.RAID, attackers=say("{units}", units=attackers), where=where)

    def _scouting(self, scene: Scene) -> Iterator[Cue]:
        if moment := self._fresh(MomentKind.FIRST_CONTACT, scene):
            first = UNITS[moment.subject or "UNKNOWN"]
            seen = Seen(Side.THEM, 0, (first.base,), {first.base: 1}, first.value, moment.loop)
            yield scene.cue(Beat.CONTACT, thing=say("{seen}", seen=seen))
        if moment := self._fresh(MomentKind.SCOUT_LOST, scene):
            scout = UNITS[moment.subject or "UNKNOWN"]
            lost = self._ours.lost((scout.base,), max(0, moment.loop - LOOK_EVERY), moment.loop)
            yield scene.cue(Beat.SCOUT_LOST, lost, unit=scout.title)

    def _fresh(self, kind: MomentKind, scene: Scene) -> Moment | None:
        moment = self._untold.pop(kind, None)
        return (
            moment if moment and scene.loop <= min(SCOUTING_ENDS, moment.loop + PATIENCE) else None
        )
