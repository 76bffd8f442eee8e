"""What the players are building, told once each, and only while nothing greater is happening."""

from collections.abc import Iterator
from itertools import chain

from actors.analysis.watchers import SAME_BASE, reveals_tech
from actors.commentary.cues import Cue, Scene
from actors.commentary.records import ARMY, PlayerRecord, near
from protocol.catalogue import UNITS, UPGRADES, Category
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.facts import Bases, Estimate, Sentence, Side, say
from protocol.geometry import Point, is_near
from protocol.playbook import Read
from protocol.snapshot import MAX_SUPPLY
from protocol.wording import plural

ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# Nearly every game has these, so they tell a viewer nothing unless they come at once.
USUAL_TECH = frozenset(
    {"SPAWNINGPOOL", "EVOLUTIONCHAMBER", "LAIR", "CYBERNETICSCORE", "FORGE", "WARPGATE", "ARCHON"}
    | {"FACTORY", "STARPORT", "ENGINEERINGBAY", "ARMORY", "SENSORTOWER", "MEDIVAC"}
)
AT_ONCE = loops(35)
KEY_UPGRADES = (
    "STIMPACK",
    "BLINKTECH",
    "CHARGE",
    "PSISTORMTECH",
    "ADEPTPIERCINGATTACK",
    "BANSHEECLOAK",
)
FRESH, STALE_BASE = loops(40), loops(70)
PROXY_KINDS = (Category.PRODUCTION.value, Category.DEFENCE.value, Category.TECH.value)
PROXY_BEFORE = loops(4 * 60)
PROXY_REACH = 0.5  # From the opponent's start, as a share of the way between the starts.
SURE_READ = 0.7
MOST_READS = 2
ARMY_TO_READ = 1500
LARGE_BANK = 1500
LONG_BLOCK = loops(20)
GRUMBLE_EVERY = loops(5 * 60)


class BuildNews:
    """Of one player."""

    def __init__(self, player: PlayerRecord, starts: tuple[Point, ...]) -> None:
        self._player = player
        self._sites = list(starts)
        self._most_bases = 1
        self._counted = 0
        self._untold: dict[str, int] = {}  # When the first of each kind arrived.
        self._known: set[str] = set()
        self._proxy_told = False

    def heard(self, cue: Cue) -> None:
        """What another line has shown to be there already is no longer news."""
        quoted = (slot.facts for slot in cue.slots.values() if isinstance(slot, Sentence))
        for fact in chain.from_iterable(quoted):
            if isinstance(fact, Bases) and fact.side is self._player.side:
                self._most_bases = max(self._most_bases, len(fact.places))
        said = " ".join(map(str, cue.slots.values()))
        self._untold = {n: at for n, at in self._untold.items() if UNITS[n].title not in said}

    def proxy(self, scene: Scene) -> Cue | None:
        if self._proxy_told or scene.loop > PROXY_BEFORE:
            return None
        player, target = self._player, scene.opponent(self._player).home
        reach = PROXY_REACH * player.home.distance(target)
        built = near(player, PROXY_KINDS, scene.loop, target, reach, unfinished=True)
        if not built.units:
            return None
        self._proxy_told = True
        self._known.update(built.units)
        return scene.cue_on(player, Beat.PROXY, thing=say("{built}", built=built))

    def expansion(self, scene: Scene) -> Cue | None:
        """Under fog, earlier bases may be unseen, so a new one is given no number."""
        bases = self._player.bases(scene.loop)
        number = len(bases.places)
        if self._player.fogged:
            new = [each for each in bases.places if not is_near(each, self._sites, SAME_BASE)]
            self._sites += new
            return scene.cue_on(self._player, Beat.EXPANSION, bases, nth="new") if new else None
        if not self._most_bases < number <= len(ORDINALS) + 1:
            return None
        self._most_bases = number
        player, before = self._player, max(0, scene.loop - STALE_BASE)
        if player.has_history and len(player.bases(before).places) >= number:
            return None
        return scene.cue_on(self._player, Beat.EXPANSION, nth=say(ORDINALS[number - 2], bases))

    def tech(self, scene: Scene) -> Cue | None:
        self._count_arrivals(scene.loop)
        for name in sorted(self._untold, key=lambda name: -UNITS[name].value):
            if scene.loop - self._untold.pop(name) <= FRESH:
                had = self._player.had((name,), scene.loop, unfinished=True)
                if had.units:
                    return scene.cue_on(self._player, Beat.TECH, thing=say("{had}", had=had))
        return None

    def upgrade(self, scene: Scene) -> Cue | None:
        player = self._player
        done = player.researched(scene.loop)
        for name in (n for n in KEY_UPGRADES if n in done.upgrades and n not in self._known):
            self._known.add(name)
            if player.has_history and name in player.researched(scene.loop - FRESH).upgrades:
                continue
            beat = Beat.UPGRADE if player.side is Side.US else Beat.TECH
            return scene.cue_on(player, beat, done, thing=UPGRADES[name].title)
        return None

    def _count_arrivals(self, loop: int) -> None:
        for when, kind in self._player.arrivals[self._counted :]:
            if when > loop:
                break
            self._counted += 1
            if kind.name not in self._known:
                self._known.add(kind.name)
                if reveals_tech(kind) and (kind.name not in USUAL_TECH or when < AT_ONCE):
                    self._untold[kind.name] = when


class Asides:
    """The beats that are of one side only: the opponent's plan, and the player's own macro."""

    def __init__(self) -> None:
        self._reads: set[str] = set()
        self._mainstays: list[str] = []
        self._blocked_since: int | None = None
        self._next_grumble = 0

    def update(self, scene: Scene) -> None:
        used, made = (
            scene.ours.figure(m, scene.loop).value for m in ("supply_used", "supply_made")
        )
        if not 0 < made <= used or made >= MAX_SUPPLY:
            self._blocked_since = None
        elif self._blocked_since is None:
            self._blocked_since = scene.loop

    def cues(self, scene: Scene, read: Read) -> Iterator[Cue | None]:
        yield self._read(scene, read)
        yield self._army_shift(scene)
        if scene.loop >= self._next_grumble and (cue := self._block(scene) or _bank(scene)):
            self._next_grumble = scene.loop + GRUMBLE_EVERY
            yield cue

    def _read(self, scene: Scene, read: Read) -> Cue | None:
        told = read.archetype in self._reads or len(self._reads) >= MOST_READS
        if told or read.confidence < SURE_READ:
            return None
        self._reads.add(read.archetype)
        chance = Estimate(Side.THEM, scene.loop, read.archetype, 100 * read.confidence)
        return scene.cue(Beat.READ, build=read.title, confidence=say("{chance}%", chance=chance))

    def _army_shift(self, scene: Scene) -> Cue | None:
        army = scene.theirs.had(ARMY, scene.loop)
        if army.value < ARMY_TO_READ:
            return None
        name = max(army.units, key=lambda name: army.units[name] * UNITS[name].value)
        if name in self._mainstays or 2 * army.units[name] * UNITS[name].value <= army.value:
            return None
        self._mainstays.append(name)
        if len(self._mainstays) == 1:
            return None
        return scene.cue(Beat.ARMY_SHIFT, army, units=plural(UNITS[name]))

    def _block(self, scene: Scene) -> Cue | None:
        if self._blocked_since is None or scene.loop - self._blocked_since < LONG_BLOCK:
            return None
        used, made = (scene.ours.figure(m, scene.loop) for m in ("supply_used", "supply_made"))
        return scene.cue(Beat.SUPPLY_BLOCK, supply=say("{used}/{made}", used=used, made=made))


def _bank(scene: Scene) -> Cue | None:
    minerals, used = (scene.ours.figure(each, scene.loop) for each in ("minerals", "supply_used"))
    if minerals.value < LARGE_BANK or used.value >= MAX_SUPPLY - 20:
        return None
    return scene.cue(Beat.BANK, used, minerals=say("{minerals}", minerals=minerals))
