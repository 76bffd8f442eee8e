"""All that a player has, added up with no fog. It is for judging a game, and never for playing."""

from collections import Counter
from typing import Self

from msgspec import Struct

from protocol.catalogue import Category
from sc2sim.engine.entities import SimPlayer


class Assets(Struct, frozen=True, kw_only=True):
    """Values are minerals plus gas. A damaged fighter counts for the life that it has left."""

    race: str
    force: dict[str, float]  # The army, as `protocol.odds` takes it.
    army: float
    defence: float
    workers: int
    bases: float  # One that is being built counts for as much as is done.
    tech: float  # Production, tech and add-ons, with the upgrades that are finished.
    worth: float  # All that was mined, less all that was lost.

    @classmethod
    def of(cls, player: SimPlayer) -> Self:
        force: dict[str, float] = {}
        values: dict[Category, float] = dict.fromkeys(Category, 0)
        numbers: Counter[Category] = Counter()
        bases = 0.0
        for unit in player.units.values():
            if not unit.counts:
                continue
            kind, share = unit.kind, 1.0
            if kind.category in (Category.ARMY, Category.DEFENCE):
                share = (unit.health + unit.shields) / (unit.stats.health + kind.shields)
            if kind.category is Category.ARMY:
                force[kind.name] = force.get(kind.name, 0) + share
            elif kind.category is Category.TOWNHALL:
                bases += min(1, unit.progress)
            values[kind.category] += share * kind.value
            numbers[kind.category] += 1
        upgrades = (player.patch.upgrades[name] for name in player.upgrades)
        built = (values[each] for each in (Category.PRODUCTION, Category.TECH, Category.ADDON))
        score = player.score
        mined = sum(each for key, each in score.totals.items() if key.startswith("collected_"))
        lost = sum(each for (key, _), each in score.by_heading.items() if key.startswith("lost_"))
        return cls(
            race=player.race.lower(),
            force=force,
            army=values[Category.ARMY] + values[Category.SUPPORT],
            defence=values[Category.DEFENCE],
            workers=numbers[Category.WORKER],
            bases=bases,
            tech=sum(built) + sum(each.minerals + each.gas for each in upgrades),
            worth=max(0, mined - lost),
        )
