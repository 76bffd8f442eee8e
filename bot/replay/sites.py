"""Where town halls stood. A replay does not tell where one lands, so that is inferred."""

from itertools import pairwise

from bot.replay.record import Life, Replay
from protocol.catalogue import UNITS, Category
from protocol.geometry import Point, centre

BASE_RADIUS = 13
FEWEST_FIELDS = 4
SIGNS_OF_A_BASE = ("SCV", "MULE", "REFINERY", "REFINERYRICH")


class TownHallSites:
    """A hall is taken to have landed at the next fresh mineral line to show signs of use."""

    def __init__(self, replay: Replay, player: int) -> None:
        lives = replay.player(player).lives
        self._halls = [life for life in lives if UNITS[life.kind].category is Category.TOWNHALL]
        self._moves: dict[int, list[tuple[int, Point]]] = {hall.tag: [] for hall in self._halls}
        self._fields = [each.pos for each in replay.deposits if not each.geyser]
        signs = [life for life in lives if life.kind in SIGNS_OF_A_BASE]
        landings = [(loop, hall.tag) for hall in self._halls for loop in _landings(hall)]
        for loop, tag in sorted(landings):
            later = (self._fresh_base(sign) for sign in signs if sign.appeared >= loop)
            if site := next(filter(None, later), None):
                self._moves[tag].append((loop, site))

    def of(self, hall: Life, loop: int) -> Point:
        return next((pos for at, pos in self._moves[hall.tag][::-1] if at <= loop), hall.pos)

    def moved(self, loop: int) -> dict[int, Point]:
        """By tag, the halls that are no longer where they were built."""
        flown = (hall for hall in self._halls if self._moves[hall.tag])
        return {hall.tag: pos for hall in flown if (pos := self.of(hall, loop)) != hall.pos}

    def _fresh_base(self, sign: Life) -> Point | None:
        standing = (hall for hall in self._halls if hall.alive_at(sign.appeared))
        if any(sign.pos.distance(self.of(hall, sign.appeared)) < BASE_RADIUS for hall in standing):
            return None
        fields = [pos for pos in self._fields if pos.distance(sign.pos) < BASE_RADIUS]
        return centre([centre(fields), sign.pos]) if len(fields) >= FEWEST_FIELDS else None


def _landings(hall: Life) -> list[int]:
    return [
        after.loop
        for before, after in pairwise(hall.morphs)
        if UNITS[before.kind].flying and not UNITS[after.kind].flying
    ]
