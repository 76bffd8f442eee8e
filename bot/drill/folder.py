"""A drill's folder is a league's, with its games under the first arm, and with no ledger."""

from typing import cast

from bot.drill.bundle import DrillBundle
from bot.drill.results import DrilledGame
from bot.league.design import DrillPlan
from bot.league.folder import Folder
from bot.league.run import Results


class DrillFolder(Folder):
    kind = "drill"
    game_shape = DrilledGame

    @property
    def plan(self) -> DrillPlan:
        return cast(DrillPlan, self.manifest.fixtures.drill)  # Or it would not have opened.

    def bundle(self, positions: int) -> DrillBundle:
        return DrillBundle(tuple(self.bundles), self.plan, positions)

    def _furnish_ledgers(self) -> None:
        pass


def games_of(results: Results) -> dict[int, DrilledGame]:
    """In order of number."""
    games = (game for arm in results.games.values() for game in arm.values())
    return {
        g.number: g for g in sorted(games, key=lambda g: g.number) if isinstance(g, DrilledGame)
    }
