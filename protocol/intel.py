"""What we have seen of the opponent, and when."""

from collections import Counter, defaultdict
from functools import cached_property

from msgspec import Struct

from protocol.catalogue import UNITS, Category, Race, UnitType
from protocol.geometry import Point
from protocol.playbook import Read


class Sighting(Struct, frozen=True, gc=False):
    tag: int
    kind: str
    pos: Point
    loop: int  # When it was last in view.

    @property
    def type(self) -> UnitType:
        return UNITS[self.kind]


class Casualty(Struct, frozen=True, gc=False):
    kind: str
    pos: Point
    loop: int
    ours: bool

    @property
    def type(self) -> UnitType:
        return UNITS[self.kind]


class Intel(Struct, frozen=True, tag=True, dict=True):
    enemy_race: Race = Race.UNKNOWN
    sightings: tuple[Sighting, ...] = ()  # Every unit and structure that we believe is alive.
    first_seen: dict[str, int] = {}  # The loop, for each base kind, in the order of discovery.
    intruders: tuple[int, ...] = ()  # Tags of the enemies that threaten our structures now.
    last_attacked: int | None = None  # The last loop at which there were any.
    casualties: tuple[Casualty, ...] = ()  # Of both sides in the last minute, oldest first.
    read: Read = Read()  # The tick adds the latest from the playbook.
    # Whether we have had the place of that town hall in sight. None if the plugin cannot tell.
    seen_main: bool | None = None
    seen_natural: bool | None = None

    def theirs(self, category: Category) -> list[Sighting]:
        return list(self._by_category.get(category, ()))

    def counts(self) -> Counter[str]:
        return Counter(each.type.base for each in self.sightings)

    @property
    def army_value(self) -> int:
        return sum([UNITS[each.kind].value for each in self.theirs(Category.ARMY)])

    @cached_property
    def _by_category(self) -> dict[Category, list[Sighting]]:
        found = defaultdict(list)
        for each in self.sightings:
            found[UNITS[each.kind].category].append(each)
        return found
