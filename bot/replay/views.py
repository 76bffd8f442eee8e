"""A replay as the messages that a live game would have sent one of its players."""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import itemgetter

from msgspec.structs import replace

from bot.replay.record import Life, Player, Replay
from protocol.catalogue import PRODUCTS, UNITS, Patch
from protocol.clock import seconds
from protocol.game import Figures, GameStarted, Map, Price
from protocol.snapshot import MAX_SUPPLY, Resource, Score, Snapshot, Unit, Unknowable

NEARLY_DONE = 0.99
UNKNOWABLE = tuple(Unknowable)


def start_of(replay: Replay, player: int, *, game: str = "replay") -> GameStarted:
    """The message with which a live game would have started for this player."""
    me, them = replay.player(player), replay.opponent(player)
    place = Map(replay.map, me.home, (them.home,))
    return GameStarted(me.race, them.race, place, *_changes_in(me.patch), game=game)


@cache
def _changes_in(patch: Patch) -> tuple[dict[str, Price], dict[str, Figures]]:
    products = [
        patch.product(name) for name, usual in PRODUCTS.items() if patch.product(name) is not usual
    ]
    prices = {each.name: Price(each.minerals, each.gas) for each in products}
    return prices, {each.name: Figures.usual(each) for each in products}


def snapshots(
    replay: Replay, player: int, *, game: str = "replay", at: Iterable[int] | None = None
) -> Iterator[Snapshot]:
    """A player's snapshots: one for each stats sample, or for each of the rising loops `at`.

    None uses anything later than its loop. `enemy` is all that the opponent has, seen or not,
    and units stand where they appeared until they die, which they do at the true place.

    Example::

        for snapshot in snapshots(replay, player=1):
            print(snapshot.loop, snapshot.workers)
    """
    me = replay.player(player)
    ours, theirs = _Side(me), _Side(replay.opponent(player))
    resources = {
        each.tag: Resource(each.tag, each.pos, each.geyser, None) for each in replay.deposits
    }
    running_dry = sorted((each.mined_out, each.tag) for each in replay.deposits if each.mined_out)
    sample, later, collected = me.samples[0], list(me.samples[:0:-1]), 0.0
    for loop in [each.loop for each in me.samples] if at is None else at:
        while later and later[-1].loop <= loop:
            collected += sample.income * seconds(later[-1].loop - sample.loop) / 60
            sample = later.pop()
        while running_dry and running_dry[0][0] <= loop:
            resources.pop(running_dry.pop(0)[1], None)
        our_dead, their_dead = ours.advance(loop), theirs.advance(loop)
        yield Snapshot(
            game=game,
            loop=loop,
            minerals=sample.minerals,
            gas=sample.gas,
            supply_used=sample.supply_used,
            supply_cap=min(MAX_SUPPLY, int(sample.supply_made)),
            workers=sample.workers,
            own=ours.units(loop),
            enemy=theirs.units(loop),
            resources=tuple(resources.values()),
            upgrades=tuple(each.kind for each in me.upgrades if each.loop <= loop),
            dead=tuple(unit.tag for unit in our_dead + their_dead),
            dead_own=our_dead,
            dead_enemy=their_dead,
            score=Score(
                sample.mineral_income, sample.gas_income, collected, theirs.lost, ours.lost
            ),
            unknowable=UNKNOWABLE,
        )


class _Side:
    """One player's units, brought up to date only where something has happened to them."""

    def __init__(self, player: Player) -> None:
        self.lost = 0
        self._patch = player.patch
        self._units: dict[int, Unit] = {}
        self._unfinished: dict[int, Life] = {}
        self._to_come = [change for life in player.lives for change in _changes(life)]
        self._to_come.sort(key=itemgetter(0))
        self._to_come.reverse()

    def advance(self, loop: int) -> tuple[Unit, ...]:
        """Returns what was lost on the way, where it fell."""
        lost = []
        while self._to_come and self._to_come[-1][0] <= loop:
            when, life, form = self._to_come.pop()
            self._unfinished.pop(life.tag, None)
            if life.death is None or when < life.death.loop:
                unit = Unit(life.tag, form, life.pos, hallucination=life.hallucination)
                self._units[life.tag] = unit
                if life.finished is None or when < life.finished:
                    self._unfinished[life.tag] = life
            else:
                self._units.pop(life.tag, None)
                if life.lost:
                    lost.append(Unit(life.tag, form, life.death.pos))
                    self.lost += self._patch.units[form].value
        return tuple(lost)

    def units(self, loop: int) -> tuple[Unit, ...]:
        units = self._units.copy()
        # A Drone stays in the stream until its building is done, and which one is not told.
        drones = (tag for tag, unit in self._units.items() if unit.kind == "DRONE")
        for tag, life in self._unfinished.items():
            kind = self._patch.units[UNITS[life.kind].base]
            progress = min(NEARLY_DONE, (loop - life.appeared) / (kind.build_loops or 1))
            units[tag] = replace(units[tag], progress=progress)
            if kind.made_by == ("DRONE",):
                units.pop(next(drones, -1), None)
        return tuple(units.values())


def _changes(life: Life) -> list[tuple[int, Life, str]]:
    """The loops at which it appeared, morphed, finished or died, with its form from then on."""
    changes = [(life.appeared, life, life.kind)]
    changes += [(morph.loop, life, morph.kind) for morph in life.morphs]
    if life.finished is not None and life.finished > life.appeared:
        changes.append((life.finished, life, life.type_at(life.finished).name))
    if death := life.death:
        changes = [each for each in changes if each[0] < death.loop]
        changes.append((death.loop, life, life.type_at(death.loop).name))
    return changes
