"""The settings of the three difficulties. None of them cheats."""

from typing import NamedTuple

from protocol.clock import loops
from sc2sim.handling import Habits

SHARP = Habits(kiting=1, focus=1)  # The average of tournament fights is about half of each.
HASTE = {"rush": 0.5, "timing": 0.8}


class Skill(NamedTuple):
    chores_every: int  # Loops between looks at its bases.
    orders_at_once: int  # How many things it buys in one look.
    most_workers: int
    most_bases: int
    most_army: int  # In supply.
    upgrade_levels: int
    earliest_attack: int
    boosts: bool  # Chrono Boost, MULEs, injects and creep.
    judges: bool  # Answers flyers and attacks, and leaves a fight that it is losing.
    adapts: bool  # Varies its plan, reads what it scouts, counters, walls and saves its workers.
    micro: bool  # Handles its army as the sides of a battle do, but with `SHARP` habits.

    def playing(self, build: str) -> "Skill":
        """A rush or a timing comes sooner and, from an unskilled player, smaller."""
        haste = HASTE.get(build, 1)
        return self._replace(
            earliest_attack=round(self.earliest_attack * haste),
            most_army=self.most_army if self.judges else round(self.most_army * haste),
        )


SKILLS = {
    "easy": Skill(
        chores_every=loops(4),
        orders_at_once=1,
        most_workers=26,
        most_bases=2,
        most_army=28,
        upgrade_levels=0,
        earliest_attack=loops(600),
        boosts=False,
        judges=False,
        adapts=False,
        micro=False,
    ),
    "medium": Skill(
        chores_every=loops(2),
        orders_at_once=2,
        most_workers=44,
        most_bases=3,
        most_army=100,
        upgrade_levels=1,
        earliest_attack=loops(420),
        boosts=True,
        judges=True,
        adapts=False,
        micro=False,
    ),
    "hard": Skill(
        chores_every=loops(0.9),
        orders_at_once=20,
        most_workers=74,
        most_bases=7,
        most_army=200,
        upgrade_levels=3,
        earliest_attack=0,
        boosts=True,
        judges=True,
        adapts=True,
        micro=True,
    ),
}
