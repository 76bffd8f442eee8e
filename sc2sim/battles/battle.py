"""One battle, and the average of several."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from protocol.catalogue import DEFAULT_PATCH, Category, Patch
from protocol.clock import TICK_LOOPS, loops, seconds
from protocol.copying import Copyable
from sc2sim.battles.army import Army
from sc2sim.battles.meeting import MEETING, WIDTHS, Meeting, meet
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.stats import NOVA
from sc2sim.engine.step import advance
from sc2sim.handling import HABITS, Habits, Handler, is_provoked
from sc2sim.handling.handler import lost_share

TRANSIENT = Category.TRANSIENT
RUNS = len(WIDTHS)
STALEMATE = loops(12)  # With nobody hurt.
LONGEST = loops(90)


class Outcome(Struct, frozen=True):
    """Each is a pair, for the two sides, and an average over the runs."""

    lost_share: tuple[float, ...]  # Of the army's price.
    lost: tuple[dict[str, float], ...]  # How many of each kind.
    wins: tuple[int, ...]  # The runs in which it lost the smaller share.
    seconds: float


class Battle(Copyable):
    """One meeting of two armies. The seed decides who defends, and on how wide a field.

    Both sides see the whole field, and are handled alike. It ends soon after one of them runs.

    Example::

        battle = Battle((stalkers, marines), seed=1)
        while not battle.over:
            battle.step()
        print(battle.lost_share)
    """

    def __init__(
        self,
        armies: Sequence[Army],
        *,
        patch: Patch = DEFAULT_PATCH,
        seed: int = 0,
        habits: Habits = HABITS,
        meeting: Meeting = MEETING,
    ) -> None:
        self.world, self._defender = meet(armies, patch, seed, meeting)
        players = self.world.players
        self.prices = [{unit: unit.kind.value for unit in each.units.values()} for each in players]
        self._handlers = [Handler(self.world, player, habits) for player in players]
        self._chase = loops(meeting.chase_s)
        self._ends_at, self._runner = LONGEST, -1
        self._provoked = False

    @property
    def over(self) -> bool:
        world = self.world
        last_hurt = max(unit.hurt_at for side in self.prices for unit in side)
        return world.loop >= min(self._ends_at, max(last_hurt, 0) + STALEMATE) or not all(
            player.units for player in world.players
        )

    @property
    def lost_share(self) -> tuple[float, ...]:
        return tuple(map(lost_share, self.prices))

    def prepare(self) -> None:
        """For a `Seat`. Both sides are handled as the slice begins, so nothing comes before."""

    def step(self, loops: int = TICK_LOOPS) -> None:
        world = self.world
        for side, player in enumerate(world.players):
            handler, units = self._handlers[side], list(filter(_handled, player.units.values()))
            foes = [u for u in player.in_sight if u.exposed and u.kind.category is not TRANSIENT]
            if self._runner < 0 and handler.beaten:
                self._runner, self._ends_at = side, world.loop + self._chase
            if side == self._defender and not self._provoked:
                self._provoked = is_provoked(units, foes, world.loop)
            if side == self._runner:
                handler.run(units, player.start)
            elif foes and (side != self._defender or self._provoked):
                handler.fight(units, foes)
                handler.advance([u for u in units if not handler.engages(u)], foes[0].pos)
        advance(world, loops, world.players)


def _handled(unit: SimUnit) -> bool:
    """Broodlings, Locusts and Interceptors look after themselves."""
    return unit.kind.category is not TRANSIENT or unit.kind.name == NOVA


def fight(
    armies: Sequence[Army], *, patch: Patch = DEFAULT_PATCH, runs: int = RUNS, seed: int = 0
) -> Outcome:
    """The runs differ in who defends, the ground, the formations and the casters' energy.

    Example::

        stalkers = Army(Race.PROTOSS, {"STALKER": 8})
        marines = Army(Race.TERRAN, {"MARINE": 20}, ("STIMPACK",))
        print(fight((stalkers, marines)).lost_share)
    """
    shares, lengths, dead = [], [], (Counter[str](), Counter[str]())
    for run in range(runs):
        battle = Battle(armies, patch=patch, seed=seed * RUNS + run)
        while not battle.over:
            battle.step()
        shares.append(battle.lost_share)
        lengths.append(seconds(battle.world.loop))
        for side, units in enumerate(battle.prices):
            dead[side].update(unit.kind.base for unit in units if not unit.alive)
    return Outcome(
        lost_share=tuple(round(fmean(side), 4) for side in zip(*shares, strict=True)),
        lost=tuple({kind: round(count / runs, 2) for kind, count in side.items()} for side in dead),
        wins=(sum(a < b for a, b in shares), sum(b < a for a, b in shares)),
        seconds=round(fmean(lengths), 1),
    )
