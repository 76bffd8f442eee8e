"""The log's format: gzipped JSON Lines. A `Header`, then `[loop, entry]` on each line.

An entry is a message as it was sent, or one of these digests of messages that are too large.
"""

from datetime import datetime
from typing import Final, Self

from msgspec import Struct

from actors.analysis.measures import value
from actors.trust.overview import Row
from protocol.catalogue import UNITS, Category
from protocol.geometry import Point
from protocol.snapshot import Snapshot, Unit, Unknowable
from protocol.trust import Subject

FORMAT: Final = 1
UNFINISHED, REMEMBERED, HIDDEN = 1, 2, 4

# Tag, kind, x and y in quarter cells, health in tenths, and the flags above.
Piece = tuple[int, str, int, int, int, int]

_FULL_HEALTH = {name: (kind.health + kind.shields) or 1 for name, kind in UNITS.items()}


class Header(Struct, frozen=True, tag="WarroomLog"):
    format: int
    game: str
    began: datetime
    world: str  # "sc2", "sim-N", "replay" or "battle".
    seed: int
    players: tuple[str, str] | None
    coached: bool
    tick_budget_ms: float
    advisors: tuple[Subject, ...] = ()  # As the game began.
    visitor: bool = False  # Someone's own bot plays, with no room. Entries are `sc2sim.events` too.
    from_loop: int = 0  # Where the log of a copied game takes it up.


class Frame(Struct, frozen=True, tag=True, kw_only=True, omit_defaults=True):
    """A situation. Armies are in minerals plus gas, and theirs is what we know of."""

    minerals: int
    gas: int
    income: int
    supply: float
    supply_cap: int
    workers: int
    army: int
    enemy_army: int
    enemy_race: str
    plan: str
    stance: str
    own: list[Piece]
    enemy: list[Piece]
    trades: tuple[int, int]  # Killed and lost in the game so far.
    fallen: list[tuple[str, Point, bool]] = []  # Since the last frame. True for ours.
    resources: list[tuple[Point, bool]] | None = None  # When they change. True for a geyser.

    @classmethod
    def of(
        cls,
        state: Snapshot,
        *,
        enemy_army: int,
        enemy_race: str,
        fallen: list[tuple[str, Point, bool]],
        resources: bool,
        plan: str = "none",
        stance: str = "",
    ) -> Self:
        own, enemy = state.own, state.enemy
        if not state.knows(Unknowable.UNIT_POSITIONS):
            own, enemy = (tuple(u for u in side if u.type.is_structure) for side in (own, enemy))
        return cls(
            minerals=state.minerals,
            gas=state.gas,
            income=round(state.score.mineral_income + state.score.gas_income),
            supply=state.supply_used,
            supply_cap=state.supply_cap,
            workers=state.workers,
            army=value(state.ours(Category.ARMY)),
            enemy_army=enemy_army,
            enemy_race=enemy_race,
            plan=plan,
            stance=stance,
            own=pieces(own),
            enemy=pieces(enemy),
            trades=(round(state.score.killed), round(state.score.lost)),
            fallen=fallen,
            resources=[(each.pos, each.geyser) for each in state.resources] if resources else None,
        )


class Pulse(Struct, frozen=True, tag=True):
    """The runtime since the last pulse."""

    tick_ms: list[float]
    actors: dict[str, tuple[int, int, bool]]  # Deepest mailbox, restarts, and quarantine.


class Trust(Struct, frozen=True, tag=True):
    """A standing as `warroom trust` shows it, when it changes."""

    subject: Subject
    row: Row


def pieces(units: tuple[Unit, ...]) -> list[Piece]:
    return [
        (
            unit.tag,
            unit.kind,
            int(unit.pos[0] * 4),
            int(unit.pos[1] * 4),
            int(10 * (unit.health + unit.shields) / _FULL_HEALTH[unit.kind]),
            (unit.progress < 1) * UNFINISHED + unit.fogged * REMEMBERED + unit.hidden * HIDDEN,
        )
        for unit in units
    ]
