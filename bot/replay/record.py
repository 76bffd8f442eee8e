"""The contents of a decoded replay. Kinds are the catalogue's names, and times are game loops."""

from datetime import datetime
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from protocol.catalogue import DEFAULT_PATCH, UNITS, Patch, Race, UnitType, patch_of
from protocol.game import Result
from protocol.geometry import Point

SAMPLE_LOOPS = 160


class Sample(Struct, frozen=True, gc=False, array_like=True):
    """The game's own figures for a player. Values are minerals plus gas; incomes are per minute."""

    loop: int
    minerals: int = 0
    gas: int = 0
    mineral_income: int = 0
    gas_income: int = 0
    workers: int = 0
    supply_used: float = 0
    supply_made: float = 0  # Goes on past 200.
    army: int = 0
    economy: int = 0
    technology: int = 0
    army_in_progress: int = 0
    economy_in_progress: int = 0
    technology_in_progress: int = 0
    killed: int = 0
    lost: int = 0  # Often negative, as the game counts refunds: `Life.lost` is the better guide.

    @property
    def bank(self) -> int:
        return self.minerals + self.gas

    @property
    def income(self) -> int:
        return self.mineral_income + self.gas_income


class Change(Struct, frozen=True, gc=False, array_like=True):
    """An upgrade that finished, or the form that a unit took."""

    loop: int
    kind: str


class Death(Struct, frozen=True, gc=False, array_like=True):
    loop: int
    pos: Point
    killer: int | None = None  # A player. None for a merge, or a Drone that became a building.
    by: str | None = None  # The kind of unit that dealt the blow.


class Life(Struct, frozen=True, gc=False, array_like=True):
    """One unit or structure. Structures and warp-ins appear when started, the rest when done."""

    tag: int
    owner: int
    kind: str  # As it appeared.
    pos: Point
    appeared: int
    finished: int | None
    morphs: tuple[Change, ...] = ()  # Every later form, sieged and burrowed ones too.
    death: Death | None = None
    producer: int | None = None  # A tag. Older builds name none.
    hallucination: bool = False
    version: str = DEFAULT_PATCH.version  # Of the game, which sets its price and build time.

    def type_at(self, loop: int) -> UnitType:
        kind = self.kind
        for morph in self.morphs:
            if morph.loop > loop:
                break
            kind = morph.kind
        return patch_of(self.version).units[kind]

    def alive_at(self, loop: int) -> bool:
        return self.appeared <= loop and (self.death is None or loop < self.death.loop)

    def ready_at(self, loop: int) -> bool:
        return self.finished is not None and self.finished <= loop and self.alive_at(loop)

    @property
    def cancelled(self) -> bool:
        return self.finished is None and self.death is not None and not self.lost

    @property
    def lost(self) -> bool:
        """Killed or spent in a fight, as opposed to merged, morphed, cancelled or salvaged."""
        if self.death is None or self.death.killer is None or self.hallucination:
            return False
        finished_unit = self.finished is not None and not UNITS[self.kind].is_structure
        return self.death.killer != self.owner or finished_unit

    def until(self, loop: int) -> Self:
        return replace(
            self,
            finished=None if self.finished is None or self.finished > loop else self.finished,
            morphs=tuple(morph for morph in self.morphs if morph.loop <= loop),
            death=self.death if self.death and self.death.loop <= loop else None,
        )


class Deposit(Struct, frozen=True, gc=False, array_like=True):
    """A mineral field or a geyser. A replay does not tell when a geyser runs dry."""

    tag: int
    pos: Point
    geyser: bool
    mined_out: int | None = None


class Player(Struct, frozen=True):
    """One side of a replay: its stats samples, its units and its upgrades."""

    id: int
    name: str  # Anyone's text: show it as text.
    race: Race
    result: Result
    samples: tuple[Sample, ...]
    lives: tuple[Life, ...]  # In the order of their appearance.
    upgrades: tuple[Change, ...] = ()
    account: str | None = None  # As the game names the account's folder: "2-S2-1-3141896".
    computer: bool = False
    apm: int | None = None
    mmr: int | None = None

    @property
    def patch(self) -> Patch:
        return patch_of(self.lives[0].version)

    @property
    def starting_workers(self) -> int:
        return self.samples[0].workers

    @property
    def home(self) -> Point:
        return next(life.pos for life in self.lives if UNITS[life.kind].is_structure)

    def until(self, loop: int) -> Self:
        return replace(
            self,
            result=Result.UNKNOWN,
            samples=tuple(sample for sample in self.samples if sample.loop <= loop),
            lives=tuple(life.until(loop) for life in self.lives if life.appeared <= loop),
            upgrades=tuple(upgrade for upgrade in self.upgrades if upgrade.loop <= loop),
        )


class Replay(Struct, frozen=True):
    """A decoded game between two players, who are numbered 1 and 2."""

    map: str  # Anyone's text, in the client's language.
    version: str
    played: datetime
    loops: int  # The header's length, which can run far past the last sample.
    players: tuple[Player, Player]
    deposits: tuple[Deposit, ...] = ()

    def player(self, number: int) -> Player:
        return next(player for player in self.players if player.id == number)

    def opponent(self, number: int) -> Player:
        return next(player for player in self.players if player.id != number)

    def until(self, loop: int) -> Self:
        """The replay that would have been saved had the game stopped at `loop`."""
        return replace(
            self,
            loops=min(loop, self.loops),
            players=tuple(player.until(loop) for player in self.players),
            deposits=tuple(
                each if (each.mined_out or 0) <= loop else replace(each, mined_out=None)
                for each in self.deposits
            ),
        )
