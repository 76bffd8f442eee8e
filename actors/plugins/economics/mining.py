"""Keeps three probes on each geyser and two on each mineral field."""

from collections import Counter
from collections.abc import Collection

from actors.plugins.dispatch import Dispatch
from actors.plugins.economics.budget import ON_GAS
from actors.plugins.economics.own_units import OwnUnits
from protocol.clock import TICK_LOOPS, loops
from protocol.geometry import Point
from protocol.snapshot import Resource, Unit

ON_FIELD = 2
INSIDE_FOR = loops(4)  # A probe that is out of sight for longer is not in an Assimilator.
MINERS_FIRST = 10  # Gas is mined only by the probes beyond these.
GAS_GLUT = 3  # For each probe: this much more gas than minerals is too much.
LEAST_GLUT = 150
MOVES_A_TURN = 4
REVIEW_EVERY = 3 * TICK_LOOPS  # While every probe is at work. Well under `INSIDE_FOR`.


class Mining:
    """A post is the place of a Nexus or of an Assimilator: places outlast tags."""

    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._posts: dict[int, Point] = {}
        self._seen: dict[int, int] = {}
        self._glut = False
        self._reviewed_at = 0
        self._fields: dict[Point, list[Resource]] = {}
        self._wells: dict[Point, Unit] = {}
        self._crowding: Counter[int] = Counter()

    def assign(self, own_units: OwnUnits, builders: Collection[int]) -> None:
        probes = {tag: probe for tag, probe in own_units.probes.items() if tag not in builders}
        is_recent = 0 < own_units.loop - self._reviewed_at < REVIEW_EVERY
        if is_recent and all(p.orders and tag in self._posts for tag, p in probes.items()):
            return
        self._survey(own_units)
        self._sync_with_game(probes, own_units, away={*builders, *own_units.turn.claimed})
        room = self._room(own_units)
        for post in self._posts.values():
            room[post] -= 1
        for probe in probes.values():
            if probe.tag not in self._posts:
                self._assign_worker(probe, room, own_units)
        for _ in range(MOVES_A_TURN):
            if not self._rebalance(probes, room, own_units):
                self._reviewed_at = own_units.loop
                break

    def _survey(self, own_units: OwnUnits) -> None:
        self._wells = {well.pos: well for well in own_units.wells}
        self._fields = {
            hall.pos: fields
            for hall in own_units.halls
            if (fields := [each for each in own_units.resources_at(hall) if not each.geyser])
        }
        minerals = [each for each in own_units.snapshot.resources if not each.geyser]
        if not self._fields and minerals and own_units.halls:
            home = own_units.halls[-1].pos  # Mined out: walk to the nearest that are left.
            minerals.sort(key=lambda field: home.distance(field.pos))
            self._fields[home] = minerals[:MINERS_FIRST]

    def _sync_with_game(self, probes: dict[int, Unit], own_units: OwnUnits, away: set[int]) -> None:
        """Believe the game over our memory, except about orders that it may not show yet."""
        places = {field.tag: post for post, fields in self._fields.items() for field in fields}
        places |= {well.tag: post for post, well in self._wells.items()}
        self._crowding = Counter()
        for tag, probe in probes.items():
            self._seen[tag] = own_units.loop
            order = probe.orders[0] if probe.orders else None
            if self._dispatch.just_ordered(probe) or (order and order.ability == "HARVEST_RETURN"):
                continue
            if order and isinstance(order.target, int) and order.target in places:
                self._posts[tag] = places[order.target]
                self._crowding[order.target] += 1
            else:
                self._posts.pop(tag, None)
        self._posts = {
            tag: post
            for tag, post in self._posts.items()
            if tag not in away and own_units.loop - self._seen[tag] < INSIDE_FOR
            if post in self._fields or post in self._wells
        }

    def _room(self, own_units: OwnUnits) -> dict[Point, int]:
        snapshot = own_units.snapshot
        limit = (LEAST_GLUT + GAS_GLUT * snapshot.workers) / (2 if self._glut else 1)
        self._glut = snapshot.gas > limit + snapshot.minerals
        room = {post: ON_FIELD * len(fields) for post, fields in self._fields.items()}
        spare = snapshot.workers - MINERS_FIRST if room else snapshot.workers
        if self._glut:
            spare = min(spare, len(self._wells))
        for post in sorted(self._wells, key=lambda post: self._wells[post].tag):
            room[post] = max(0, min(ON_GAS, spare))
            spare -= ON_GAS
        return room

    def _assign_worker(self, probe: Unit, room: dict[Point, int], own_units: OwnUnits) -> None:
        if probe.orders and probe.orders[0].ability == "HARVEST_RETURN":
            return  # Its next order will tell where it works.
        posts = [post for post in self._fields if not own_units.is_dangerous(post)] or self._fields
        vacant = [post for post in posts if room[post] > 0]
        if post := min(vacant or posts, key=probe.pos.distance, default=None):
            self._send(probe, post, room)

    def _rebalance(
        self, probes: dict[int, Unit], room: dict[Point, int], own_units: OwnUnits
    ) -> bool:
        """Move one probe to where it is missed, from where it is not."""
        vacant = [post for post in room if room[post] > 0 and not own_units.is_dangerous(post)]
        crowded = [post for post in room if room[post] < 0]
        if wells := [post for post in vacant if post in self._wells]:
            vacant, crowded = wells, list(self._fields)
        elif not vacant:
            vacant, crowded = list(self._fields), [p for p in crowded if p in self._wells]
        moves = (
            (probe.pos.distance(post), tag, post)
            for tag, probe in probes.items()
            if self._posts.get(tag) in crowded and not self._dispatch.just_ordered(probe)
            if probe.orders and probe.orders[0].ability != "HARVEST_RETURN"
            for post in vacant
        )
        if not (vacant and crowded and (move := min(moves, default=None))):
            return False
        _, tag, post = move
        room[self._posts[tag]] += 1
        self._send(probes[tag], post, room)
        return True

    def _send(self, probe: Unit, post: Point, room: dict[Point, int]) -> None:
        if post in self._wells:
            target = self._wells[post].tag
        else:
            target = min(
                self._fields[post], key=lambda f: (self._crowding[f.tag], post.distance(f.pos))
            ).tag
        self._crowding[target] += 1
        self._posts[probe.tag] = post
        room[post] -= 1
        self._dispatch.order(probe, "HARVEST_GATHER", target)
