"""Keeps three workers on each geyser and two on each mineral field."""

from collections import Counter

from actors.plugins.behaviour import Behaviour
from actors.plugins.economics.budget import ON_GAS
from actors.plugins.economics.economy import Economy
from protocol.clock import TICK_LOOPS, loops
from protocol.geometry import Point
from protocol.snapshot import Resource, Unit

ON_FIELD = 2
INSIDE_FOR = loops(4)  # A worker that is out of sight for longer is not in a gas building.
MINERS_FIRST = 10  # Gas is mined only by the workers beyond these.
GAS_GLUT = 2  # For each worker: this much more gas than minerals is too much.
LEAST_GLUT = 100
MOVES_A_TURN = 4
REVIEW_EVERY = 3 * TICK_LOOPS  # While every worker is at work. Well under `INSIDE_FOR`.


class Mining(Behaviour[Economy]):
    """A post is the place of a town hall or of a gas building: places outlast tags."""

    def begin(self) -> None:
        self._posts: dict[int, Point] = {}
        self._seen: dict[int, int] = {}
        self._glut = False
        self._reviewed_at = 0
        self._fields: dict[Point, list[Resource]] = {}
        self._wells: dict[Point, Unit] = {}
        self._crowding: Counter[int] = Counter()

    def act(self, economy: Economy) -> None:
        workers = economy.workers
        is_recent = 0 < economy.loop - self._reviewed_at < REVIEW_EVERY
        if is_recent and all(p.orders and tag in self._posts for tag, p in workers.items()):
            return
        self._survey(economy)
        self._sync_with_game(workers, economy)
        room = self._room(economy)
        for post in self._posts.values():
            room[post] -= 1
        for worker in workers.values():
            if worker.tag not in self._posts:
                self._assign_worker(worker, room, economy)
        for _ in range(MOVES_A_TURN):
            if not self._rebalance(workers, room, economy):
                self._reviewed_at = economy.loop
                break

    def _survey(self, economy: Economy) -> None:
        self._wells = {well.pos: well for well in economy.wells}
        self._fields = {
            hall.pos: fields
            for hall in economy.halls
            if (fields := [each for each in economy.resources_at(hall) if not each.geyser])
        }
        minerals = [each for each in economy.snapshot.resources if not each.geyser]
        if not self._fields and minerals and economy.halls:
            home = economy.halls[-1].pos  # Mined out: walk to the nearest that are left.
            minerals.sort(key=lambda field: home.distance(field.pos))
            self._fields[home] = minerals[:MINERS_FIRST]

    def _sync_with_game(self, workers: dict[int, Unit], economy: Economy) -> None:
        """Believe the game over our memory, except about orders that it may not show yet."""
        places = {field.tag: post for post, fields in self._fields.items() for field in fields}
        places |= {well.tag: post for post, well in self._wells.items()}
        self._crowding = Counter()
        away = {each.tag for each in economy.every(self.race_data.worker)} - workers.keys()
        for tag, worker in workers.items():
            self._seen[tag] = economy.loop
            order = worker.orders[0] if worker.orders else None
            if economy.dispatch.just_ordered(worker) or (
                order and order.ability == "HARVEST_RETURN"
            ):
                continue
            if order and isinstance(order.target, int) and order.target in places:
                self._posts[tag] = places[order.target]
                self._crowding[order.target] += 1
            else:
                self._posts.pop(tag, None)
        self._posts = {
            tag: post
            for tag, post in self._posts.items()
            if tag not in away and economy.loop - self._seen[tag] < INSIDE_FOR
            if post in self._fields or post in self._wells
        }

    def _room(self, economy: Economy) -> dict[Point, int]:
        snapshot = economy.snapshot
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

    def _assign_worker(self, worker: Unit, room: dict[Point, int], economy: Economy) -> None:
        if worker.orders and worker.orders[0].ability == "HARVEST_RETURN":
            return  # Its next order will tell where it works.
        posts = [post for post in self._fields if not economy.is_dangerous(post)] or self._fields
        vacant = [post for post in posts if room[post] > 0]
        if post := min(vacant or posts, key=worker.pos.distance, default=None):
            self._send(worker, post, room, economy)

    def _rebalance(
        self, workers: dict[int, Unit], room: dict[Point, int], economy: Economy
    ) -> bool:
        """Move one worker to where it is missed, from where it is not."""
        vacant = [post for post in room if room[post] > 0 and not economy.is_dangerous(post)]
        crowded = [post for post in room if room[post] < 0]
        if wells := [post for post in vacant if post in self._wells]:
            vacant, crowded = wells, list(self._fields)
        elif not vacant:
            vacant, crowded = list(self._fields), [p for p in crowded if p in self._wells]
        moves = (
            (worker.pos.distance(post), tag, post)
            for tag, worker in workers.items()
            if self._posts.get(tag) in crowded and not economy.dispatch.just_ordered(worker)
            if worker.orders and worker.orders[0].ability != "HARVEST_RETURN"
            for post in vacant
        )
        if not (vacant and crowded and (move := min(moves, default=None))):
            return False
        _, tag, post = move
        room[self._posts[tag]] += 1
        self._send(workers[tag], post, room, economy)
        return True

    def _send(self, worker: Unit, post: Point, room: dict[Point, int], economy: Economy) -> None:
        if post in self._wells:
            target = self._wells[post].tag
        else:
            target = min(
                self._fields[post], key=lambda f: (self._crowding[f.tag], post.distance(f.pos))
            ).tag
        self._crowding[target] += 1
        self._posts[worker.tag] = post
        room[post] -= 1
        economy.dispatch.order(worker, "HARVEST_GATHER", target)
