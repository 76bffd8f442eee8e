"""Which advice stands, for a strategy of any race: rule on it, then read one merged directive."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import asdict, replace

from actors.plugins.bases import free_bases
from protocol.advice import (
    DIRECTIVE_LIFETIME,
    STALE_AFTER_LOOPS,
    Advice,
    Directive,
    Expansion,
    Role,
    Ruling,
    Stance,
    Status,
)
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Category, Race, staple
from protocol.clock import seconds
from protocol.game import GameStarted
from protocol.snapshot import Snapshot
from protocol.tick import Turn


class Applied(NamedTuple):
    advice: Advice
    directive: Directive
    until: int
    structures: int  # What "one more" came to when the advice was applied.
    townhalls: int


class StandingAdvice:
    """Call `rule` once a turn. The other members then describe the advice in force."""

    def __init__(self, start: GameStarted) -> None:
        self._start = start
        self._townhall = staple(start.race, Category.TOWNHALL).name
        self._applied: dict[Role, Applied] = {}

    def rule(self, turn: Turn) -> tuple[Ruling, ...]:
        """One ruling for each piece of advice in the turn, in the same order."""
        now = turn.snapshot.loop
        self._applied = {role: each for role, each in self._applied.items() if now < each.until}
        newest_first = sorted(enumerate(turn.advice), key=lambda pair: pair[1].asked_loop)[::-1]
        settled: set[Role] = set()
        rulings = {}
        for position, advice in newest_first:
            status, reason = self._judge(advice, turn, overtaken=advice.role in settled)
            if status is Status.APPLIED:
                settled.add(advice.role)
                self._apply(advice, turn.snapshot)
            rulings[position] = Ruling(advice, status, now, reason, game=advice.game)
        return tuple(rulings[position] for position in sorted(rulings))

    @property
    def directive(self) -> Directive:
        """Field by field, what the weightiest role that has an opinion wants."""
        return Directive(
            **{
                field: value
                for each in reversed(self._by_precedence())
                for field, value in asdict(each.directive).items()
                if value not in (None, ())
            }
        )

    @property
    def structures(self) -> int:
        """How many of `directive.build` there should be."""
        return next((each.structures for each in self._by_precedence() if each.directive.build), 0)

    @property
    def townhalls(self) -> int:
        """How many town halls there should be, when `directive.expand` is NOW."""
        return next((each.townhalls for each in self._by_precedence() if each.directive.expand), 0)

    def _by_precedence(self) -> list[Applied]:
        return [self._applied[role] for role in Role if role in self._applied]

    def _judge(self, advice: Advice, turn: Turn, *, overtaken: bool) -> tuple[Status, str]:
        age = turn.snapshot.loop - advice.asked_loop
        if age > STALE_AFTER_LOOPS:
            return Status.STALE, f"the question is {seconds(age):.0f} s old"
        if obstacle := next(_obstacles(self._plain(advice.directive), self._start, turn), None):
            return Status.REJECTED, obstacle
        standing = self._applied.get(advice.role)
        if overtaken or (standing and standing.advice.asked_loop > advice.asked_loop):
            return Status.SUPERSEDED, f"there is newer {advice.role} advice"
        return Status.APPLIED, ""

    def _apply(self, advice: Advice, snapshot: Snapshot) -> None:
        directive, started = self._plain(advice.directive), snapshot.started()
        self._applied[advice.role] = Applied(
            advice,
            directive,
            until=snapshot.loop + DIRECTIVE_LIFETIME[advice.role],
            structures=started[directive.build or ""] + 1,
            townhalls=started[self._townhall] + 1,
        )

    def _plain(self, directive: Directive) -> Directive:
        """To build a town hall is to expand, and must be weighed against advice not to."""
        if directive.build == self._townhall:
            return replace(directive, build=None, expand=Expansion.NOW)
        return directive


def _obstacles(directive: Directive, start: GameStarted, turn: Turn) -> Iterator[str]:
    """Why a directive cannot be carried out. A missing prerequisite can be built, so is none."""
    names = (*directive.units, directive.build, directive.upgrade)
    unmakeable = [why for name in names if name is not None and (why := _fault(name, start.race))]
    yield from unmakeable or _misnamed(directive)
    snapshot = turn.snapshot
    if directive.upgrade in snapshot.upgrades:
        yield f"{PRODUCTS[directive.upgrade].title} is already researched"
    if directive.stance is Stance.ATTACK and not snapshot.ours(Category.ARMY):
        yield "there is no army to attack with"
    if directive.expand is Expansion.NOW and not free_bases(start.map, snapshot, turn.intel):
        yield "there is no free base to expand to"
    if directive.workers is not None and directive.workers < 0:
        yield "the number of workers cannot be negative"


def _fault(name: str, race: Race) -> str | None:
    product = PRODUCTS.get(name)
    if product is None or product.race is Race.UNKNOWN:
        return f"there is no such thing as {name!r}"
    if product.race is not race:
        return f"{product.title} is {product.race}, and we are {race}"
    return None if product.ability else f"{product.title} cannot be made"


def _misnamed(directive: Directive) -> Iterator[str]:
    for name in directive.units:
        if name not in UNITS or UNITS[name].is_structure:
            yield f"{PRODUCTS[name].title} is not a unit"
        elif UNITS[name].category is Category.WORKER:
            yield f"{PRODUCTS[name].title} is a worker, not part of an army"
    if directive.build and not (directive.build in UNITS and UNITS[directive.build].is_structure):
        yield f"{PRODUCTS[directive.build].title} is not a structure"
    if directive.upgrade and directive.upgrade not in UPGRADES:
        yield f"{PRODUCTS[directive.upgrade].title} is not an upgrade"
