"""The facts that a replay holds about one of its players."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter

from bot.replay.record import Life, Player, Sample
from protocol.catalogue import UNITS, Category
from protocol.facts import (
    EVERYTHING,
    Figure,
    Had,
    Kinds,
    Lost,
    Made,
    Measure,
    Near,
    Researched,
    Side,
    forms_of,
)
from protocol.geometry import Point
from protocol.losses import Arrival, Loss, by_kind, lost_fact, value_of

BY_LOOP = attrgetter("loop")


class PlayerFacts:
    """Answers questions about a player, each with a fact that a sentence can quote.

    Example::

        ours = PlayerFacts(replay.player(1), Side.US)
        say("You had {tanks} at {tanks.time}.", tanks=ours.had(("SIEGETANK",), loops(480)))
    """

    def __init__(self, player: Player, side: Side) -> None:
        self.player, self.side = player, side

    def sample(self, loop: int) -> Sample:
        """The latest that is not after `loop`."""
        samples = self.player.samples
        return samples[max(0, bisect_right(samples, loop, key=BY_LOOP) - 1)]

    def figure(self, measure: Measure, loop: int) -> Figure:
        return Figure(self.side, loop, measure, int(getattr(self.sample(loop), measure)))

    def had(self, of: Kinds, loop: int, *, unfinished: bool = False) -> Had:
        forms, present = forms_of(of), Life.alive_at if unfinished else Life.ready_at
        lives = self._real if forms & forms_of((Category.TRANSIENT,)) else self._lasting
        kinds = (life.type_at(loop) for life in lives if present(life, loop))
        found = [kind for kind in kinds if kind.name in forms]
        return Had(self.side, loop, of, by_kind(found), value_of(found), unfinished)

    def near(self, of: Kinds, loop: int, spot: Point, reach: float) -> Near:
        """Of structures, since a replay does not tell where units are."""
        close = (life for life in self._lasting if life.pos.distance(spot) < reach)
        kinds = (life.type_at(loop) for life in close if life.ready_at(loop))
        found = [kind for kind in kinds if kind.name in forms_of(of)]
        return Near(self.side, loop, of, by_kind(found), value_of(found), spot, reach)

    def made(self, of: Kinds, loop: int, end: int) -> Made:
        """A morph is priced without what it was made from, so the value is what was spent."""
        forms = forms_of(of)
        span = slice(*_bounds(self.arrivals, loop, end))
        found = [each for each in self.arrivals[span] if each.type.name in forms]
        kinds = [each.type for each in found]
        spent = sum(kind.minerals + kind.gas for kind in kinds)
        first = found[0].loop if found else None
        return Made(self.side, loop, of, by_kind(kinds), spent, end, first)

    def lost(self, of: Kinds, loop: int, end: int) -> Lost:
        forms = forms_of(of)
        span = slice(*_bounds(self.losses, loop, end))
        found = [each for each in self.losses[span] if each.type.name in forms]
        return lost_fact(self.side, of, loop, end, found, None)

    def lost_among(self, losses: Sequence[Loss], of: Kinds = EVERYTHING) -> Lost:
        """This player's share of one fight's losses."""
        forms = forms_of(of)
        found = [each for each in losses if each.side is self.side and each.type.name in forms]
        tags = tuple(each.tag for each in found)
        return lost_fact(self.side, of, losses[0].loop, losses[-1].loop, found, tags)

    def researched(self, loop: int) -> Researched:
        done = (each.kind for each in self.player.upgrades if each.loop <= loop)
        return Researched(self.side, loop, tuple(dict.fromkeys(done)))

    def lives(self, category: Category) -> list[Life]:
        """By what each was when it appeared."""
        return self._by_category.get(category, [])

    @cached_property
    def losses(self) -> list[Loss]:
        """Earliest first, without larvae, cocoons and whatever else costs nothing to lose."""
        found = [
            Loss(
                death.loop,
                death.pos,
                kind,
                self.side,
                death.by if death.killer != self.player.id else None,
                life.tag,
            )
            for life in self._lasting
            if (death := life.death)
            and life.lost
            and (kind := life.type_at(death.loop)).category is not Category.TRANSIENT
        ]
        return sorted(found, key=BY_LOOP)

    @cached_property
    def arrivals(self) -> list[Arrival]:
        """Earliest first, each unit and each of its morphs, but not what the game began with."""
        units, found = self.player.patch.units, []
        for life in self._real:
            if life.appeared and life.kind != "LARVA":
                found.append(Arrival(life.appeared, units[UNITS[life.kind].base]))
            been = {UNITS[life.kind].base}
            for morph in life.morphs:
                if units[morph.kind].morph and morph.kind not in been:
                    been.add(morph.kind)
                    found.append(Arrival(morph.loop, units[morph.kind]))
        return sorted(found, key=BY_LOOP)

    @cached_property
    def _by_category(self) -> dict[Category, list[Life]]:
        found: dict[Category, list[Life]] = {}
        for life in self._real:
            found.setdefault(UNITS[life.kind].category, []).append(life)
        return found

    @cached_property
    def _real(self) -> list[Life]:
        return [life for life in self.player.lives if not life.hallucination]

    @cached_property
    def _lasting(self) -> list[Life]:
        return [life for life in self._real if UNITS[life.kind].category is not Category.TRANSIENT]


def _bounds(events: Sequence[Loss | Arrival], loop: int, end: int) -> tuple[int, int]:
    return bisect_left(events, loop, key=BY_LOOP), bisect_right(events, end, key=BY_LOOP)
