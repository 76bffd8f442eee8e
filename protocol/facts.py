"""Typed facts, and the sentences that are made of them.

A review, the coach and the commentators put no figure into words but through `say`, so that each
can be checked against the game. Kinds are the catalogue's names for usual forms, values are
minerals plus gas at the game's own prices, and a span includes both of its ends.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import cache
from typing import Literal

from msgspec import Struct

from protocol.catalogue import UNITS, Category, Product, UnitType
from protocol.clock import timestamp
from protocol.geometry import Point
from protocol.wording import about, counted, dearest_first, duration

Kinds = tuple[str, ...]  # Names of units, of categories or of `GROUPS`.
Measure = Literal[
    "workers", "minerals", "gas", "bank", "income", "army", "supply_used", "supply_made"
]

GROUPS: Mapping[str, Callable[[UnitType], bool]] = {
    "everything": lambda unit: unit.category is not Category.TRANSIENT,
    "structures": lambda unit: unit.is_structure and unit.category is not Category.TRANSIENT,
    "air": lambda unit: unit.category is Category.ARMY and unit.flying,
    "anti_air": lambda unit: (
        unit.category is Category.ARMY and (unit.hits_air or unit.base == "WIDOWMINE")
    ),
    "detectors": lambda unit: unit.detector and not unit.is_structure,
}
EVERYTHING: Kinds = ("everything",)
STRUCTURES: Kinds = ("structures",)
ARMY: Kinds = (Category.ARMY,)
WORKERS: Kinds = (Category.WORKER,)


@cache
def forms_of(kinds: Kinds) -> frozenset[str]:
    """Every form that is meant: "SIEGETANK" and "army" both take in a sieged Tank."""
    return frozenset(
        name
        for name, unit in UNITS.items()
        if unit.base in kinds
        or unit.category in kinds
        or any(GROUPS[kind](unit) for kind in kinds if kind in GROUPS)
    )


class Side(StrEnum):
    US = "us"
    THEM = "them"

    @property
    def other(self) -> "Side":
        return Side.THEM if self is Side.US else Side.US


class Fact(Struct, frozen=True, omit_defaults=True, tag_field="fact", tag=str.lower):
    """Something that was so at `loop`, or from it."""

    side: Side
    loop: int

    @property
    def time(self) -> str:
        return timestamp(self.loop)


class Figure(Fact, frozen=True):
    """One of the game's own statistics, at its latest reading."""

    measure: Measure
    value: int

    def __str__(self) -> str:
        return f"{self.value:,}"


class Tally(Fact, frozen=True):
    """All the units `of` some kinds that something is true of. No hallucination counts."""

    of: Kinds
    units: dict[str, int]
    value: int

    @property
    def count(self) -> int:
        return sum(self.units.values())

    @property
    def worth(self) -> str:
        return f"{self.value:,}"

    @property
    def briefly(self) -> str:
        return dearest_first(self.units, most=2)

    def __str__(self) -> str:
        return dearest_first(self.units)


class Had(Tally, frozen=True):
    unfinished: bool = False  # Whether those that were still being built are counted.


class Near(Tally, frozen=True):
    """The structures that were built less than `reach` from `spot`, and still stood."""

    spot: Point
    reach: float
    unfinished: bool = False


class Proxy(Fact, frozen=True):
    """A structure that was started far from home, at `distance` from the other player's main."""

    kind: str
    distance: int


class Bases(Fact, frozen=True):
    """Where town halls, finished or not, stood beside minerals. Two together are one base."""

    places: tuple[Point, ...]

    def __str__(self) -> str:
        return counted(len(self.places), "base")


class Seen(Tally, frozen=True):
    """Those that were in view at some time from `loop` to `end`. There may have been more."""

    end: int


class LostAtHome(Tally, frozen=True):
    """Some of what died at that side's bases in the half minute up to `loop`."""


class Period(Tally, frozen=True):
    end: int

    @property
    def until(self) -> str:
        return timestamp(self.end)

    @property
    def lasted(self) -> str:
        return duration(self.end - self.loop)


class Made(Period, frozen=True):
    """Structures and warp-ins count from their start, and the rest from their finish."""

    first: int | None = None

    @property
    def first_time(self) -> str:
        return timestamp(self.first or self.loop)


class Lost(Period, frozen=True):
    killers: dict[str, int] = {}  # The value that each kind of enemy killed, most first.
    tags: tuple[int, ...] | None = None  # The units meant, if only those of one fight.


class Trade(Fact, frozen=True):
    """A fight: what each side lost in it, and where that was as `side` sees it."""

    end: int
    place: str
    ours: Lost
    theirs: Lost


class Researched(Fact, frozen=True):
    """All that was finished by `loop`."""

    upgrades: tuple[str, ...]

    @property
    def levels(self) -> int:
        """Of attack and armour."""
        return sum("LEVEL" in upgrade for upgrade in self.upgrades)

    def __str__(self) -> str:
        return counted(self.levels, "level")


class Blocked(Fact, frozen=True):
    """There was no supply free, from a cap of `supply`, in every reading before `end`."""

    end: int
    supply: int

    def __str__(self) -> str:
        return duration(self.end - self.loop)


class UnderWay(Fact, frozen=True):
    """How many of these products were being built, trained, morphed, researched or injected."""

    of: tuple[str, ...]
    count: int


class Started(Fact, frozen=True):
    """All of these products that were begun after `loop` and by `end`, and not cancelled.

    What a replay shows only once it is finished is dated back by its build time.
    """

    end: int
    of: tuple[str, ...]
    products: dict[str, int]


class Began(Fact, frozen=True):
    """A step of a build order: `count` of a `kind`, from `loop` and within ten seconds of it."""

    supply: int  # Just before.
    name: str
    count: int
    estimated: bool  # Whether it is dated back from its finish.
    kind: str


class Observed(Fact, frozen=True):
    """What only a live game shows, such as energy or where units stand."""

    of: str
    value: int

    def __str__(self) -> str:
        return f"{self.value:,}"


class Estimate(Fact, frozen=True):
    """Worked out from a game, or looked up, and so never worded as what happened."""

    of: str
    value: float

    def __str__(self) -> str:
        return about(self.value) if abs(self.value) >= 200 else f"{self.value:.0f}"


AnyFact = (
    Figure
    | Had
    | Near
    | Proxy
    | Bases
    | Made
    | Lost
    | Trade
    | Researched
    | Blocked
    | Seen
    | LostAtHome
    | UnderWay
    | Started
    | Began
    | Observed
    | Estimate
)


class Sentence(Struct, frozen=True):
    """Words, with the facts that they state or rest on. Adding two puts one after the other."""

    text: str = ""
    facts: tuple[AnyFact, ...] = ()

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)

    def __add__(self, other: "Sentence | None") -> "Sentence":
        if other is None:
            return self
        text = " ".join(filter(None, (self.text, other.text)))
        return Sentence(text, _once((*self.facts, *other.facts)))


def say(template: str, *grounds: AnyFact, **parts: AnyFact | Sentence | Product | str) -> Sentence:
    """`template` filled in with `parts`. `grounds` are facts that it rests on without quoting.

    A part is never a bare number. A string part is a name or a phrase, and holds no figure.

    >>> workers = Figure(Side.US, 1344, "workers", 16)
    >>> say("You had {workers} at {workers.time}.", workers=workers).text
    'You had 16 at 1:00.'
    """
    facts = list(grounds)
    for part in parts.values():
        if isinstance(part, Sentence):
            facts += part.facts
        elif isinstance(part, Fact):
            facts.append(part)
    return Sentence(template.format_map(parts), _once(facts))


def _once(facts: Iterable[AnyFact]) -> tuple[AnyFact, ...]:
    return tuple({id(fact): fact for fact in facts}.values())
