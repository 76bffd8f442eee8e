"""The record of a player in a live game, kept from what each situation shows."""

from collections.abc import Sequence

from msgspec.structs import replace

from actors.commentary.records import MineralLines, Structure
from protocol.catalogue import UNITS, Category, UnitType
from protocol.facts import (
    EVERYTHING,
    Bases,
    Figure,
    Had,
    Kinds,
    Lost,
    Measure,
    Observed,
    Researched,
    Seen,
    Side,
    forms_of,
)
from protocol.game import GameStarted
from protocol.geometry import Point
from protocol.intel import Sighting
from protocol.losses import Arrival, Loss, by_kind, lost_fact, value_of
from protocol.snapshot import Unit, Unknowable
from protocol.tick import Situation


class SeenRecord:
    """Knows losses from the start, and all else only as of the latest situation."""

    has_history = False

    def __init__(self, side: Side, start: GameStarted, first: Situation) -> None:
        self.side, self._start, self._now = side, start, first
        self.fogged = side is Side.THEM and first.snapshot.knows(Unknowable.VISION)
        self.losses: list[Loss] = []
        self.arrivals: list[Arrival] = []
        self._kinds = {piece.kind for piece in self._pieces()}  # These are no news.
        self._minerals = MineralLines(r.pos for r in first.snapshot.resources if not r.geyser)
        self._counted_to = -1

    def update(self, now: Situation) -> None:
        self._now = now
        self.losses += (
            Loss(each.loop, each.pos, self._priced(each.kind), self.side, by=None, tag=0)
            for each in now.intel.casualties
            if each.loop > self._counted_to and each.ours is (self.side is Side.US)
        )
        self._counted_to = max(self._counted_to, self.losses[-1].loop if self.losses else -1)
        for kind in sorted({piece.kind for piece in self._pieces()} - self._kinds):
            self._kinds.add(kind)
            self.arrivals.append(Arrival(now.loop, UNITS[UNITS[kind].base]))

    @property
    def home(self) -> Point:
        starts = self._start.map.enemy_starts
        if self.side is Side.US or not starts:
            return self._start.map.start
        seen = [each.pos for each in self.structures(self._now.loop)]
        return min(starts, key=lambda start: min(map(start.distance, seen), default=0))

    def had(self, of: Kinds, loop: int, *, unfinished: bool = False) -> Had | Seen:
        forms = forms_of(of)
        found = [
            self._priced(piece.kind)
            for piece in self._pieces()
            if piece.kind in forms and (unfinished or self._is_ready(piece))
        ]
        if self.fogged:
            return Seen(self.side, 0, of, by_kind(found), value_of(found), end=loop)
        return Had(self.side, loop, of, by_kind(found), value_of(found), unfinished)

    def group(self, units: Sequence[Unit]) -> Seen:
        """Only these, of all that the player has."""
        found = [self._priced(unit.kind) for unit in units]
        loop = self._now.loop
        return Seen(self.side, loop, EVERYTHING, by_kind(found), value_of(found), end=loop)

    def lost(self, of: Kinds, loop: int, end: int) -> Lost:
        forms = forms_of(of)
        found = [e for e in self.losses if loop <= e.loop <= end and e.type.name in forms]
        return lost_fact(self.side, of, loop, end, found, None)

    def lost_among(self, losses: Sequence[Loss]) -> Lost:
        found = [each for each in losses if each.side is self.side]
        return lost_fact(self.side, EVERYTHING, losses[0].loop, losses[-1].loop, found, None)

    def figure(self, measure: Measure, loop: int) -> Figure | Observed:
        """Of the opponent, only the workers can be counted."""
        if self.side is Side.THEM:
            workers = self._now.intel.theirs(Category.WORKER)
            return Observed(self.side, loop, "workers", len(workers))
        state = self._now.snapshot
        value = state.supply_cap if measure == "supply_made" else getattr(state, measure)
        return Figure(self.side, loop, measure, int(value))

    def researched(self, loop: int) -> Researched:
        upgrades = self._now.snapshot.upgrades if self.side is Side.US else ()
        return Researched(self.side, loop, upgrades)

    def structures(self, loop: int) -> list[Structure]:
        return [
            Structure(self._priced(piece.kind), piece.pos, self._is_ready(piece))
            for piece in self._pieces()
            if piece.type.is_structure
        ]

    def bases(self, loop: int) -> Bases:
        return self._minerals.bases(self.side, loop, self.structures(loop))

    def _pieces(self) -> Sequence[Unit | Sighting]:
        if self.side is Side.THEM:
            return self._now.intel.sightings
        return [unit for unit in self._now.snapshot.own if not unit.hallucination]

    def _is_ready(self, piece: Unit | Sighting) -> bool:
        if isinstance(piece, Unit):
            return piece.ready
        return not piece.type.is_structure or all(
            unit.ready for unit in self._now.snapshot.enemy if unit.tag == piece.tag
        )

    def _priced(self, name: str) -> UnitType:
        kind, usual = UNITS[name], UNITS[UNITS[name].base]
        if price := self._start.prices.get(usual.name):
            return replace(kind, value=kind.value + sum(price) - usual.minerals - usual.gas)
        return kind
