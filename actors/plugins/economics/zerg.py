"""The economic jobs that only Zerg has."""

from math import dist

from actors.plugins.behaviour import Behaviour
from actors.plugins.economics.economy import Economy
from actors.plugins.walking_map import walking_map
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.geometry import Point, is_near

ENERGY = 25  # For an inject, or a tumour.
INJECTED = "QUEENSPAWNLARVATIMER"
AT_HAND = 14
TUMOUR_STEP = 8
CLEAR_OF_BASES = 5
MOST_TUMOURS = 12
TUMOUR_RIPENS = loops(25)
TRIES = 3
ROOM = 2.5


class Injects(Behaviour[Economy]):
    """Each town hall has the nearest Queen that is left."""

    race = Race.ZERG
    every = loops(1)

    def act(self, economy: Economy) -> None:
        queens = [each for each in economy.working("QUEEN") if each.tag not in economy.claimed]
        for hall in economy.halls[: len(queens)]:
            queen = min(queens, key=lambda each: dist(each.pos, hall.pos))
            queens.remove(queen)
            if queen.energy >= ENERGY and INJECTED not in hall.buffs:
                economy.dispatch.order(queen, "EFFECT_INJECTLARVA", hall.tag)
            elif dist(queen.pos, hall.pos) > AT_HAND:
                economy.dispatch.order(queen, "MOVE", hall.pos)


class Creep(Behaviour[Economy]):
    """Energy that injects leave over plants tumours, and each plants another towards the enemy."""

    race = Race.ZERG
    every = loops(3)

    def begin(self) -> None:
        self._ground = walking_map(self.start.map)
        self._tries: dict[int, int] = {}  # Only a query shows whether a tumour has spread.

    def act(self, economy: Economy) -> None:
        tumours = economy.every("CREEPTUMORBURROWED")
        if len(tumours) >= MOST_TUMOURS:
            return
        places = [each.pos for each in economy.structures]
        for tumour in tumours:
            tries = self._tries[tumour.tag] = self._tries.get(tumour.tag, 0) + 1
            attempt = tries - TUMOUR_RIPENS // self.every
            if 0 <= attempt < TRIES and (site := self._site(tumour.pos, places, attempt)):
                economy.dispatch.insist(tumour, "BUILD_CREEPTUMOR_TUMOR", site)
        for queen in economy.charged("QUEEN", 2 * ENERGY):
            hall = min(economy.halls, key=lambda h: dist(h.pos, queen.pos), default=None)
            if (
                hall
                and not queen.orders
                and (site := self._site(hall.pos, places, economy.loop % TRIES))
            ):
                economy.dispatch.insist(queen, "BUILD_CREEPTUMOR_QUEEN", site)

    def _site(self, source: Point, built: list[Point], attempt: int) -> Point | None:
        site = self._ground.way_to_enemy(source, TUMOUR_STEP - attempt)[-1]
        crowded = is_near(site, built, ROOM)
        return None if crowded or is_near(site, self.start.map.bases, CLEAR_OF_BASES) else site
