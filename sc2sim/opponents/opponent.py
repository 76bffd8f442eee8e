"""One built-in opponent: its parts, and how often each has its turn."""

from random import Random

from protocol.clock import TICK_LOOPS, loops
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.world import World
from sc2sim.opponents.army import OpponentArmy
from sc2sim.opponents.builds import race_builds_of
from sc2sim.opponents.chores import Chores
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.militia import OpponentMilitia
from sc2sim.opponents.mining import OpponentMining
from sc2sim.opponents.planner import Planner
from sc2sim.opponents.scouting import Scout
from sc2sim.opponents.side import Side
from sc2sim.opponents.sites import OpponentSites
from sc2sim.opponents.skill import SKILLS
from sc2sim.opponents.workshop import Workshop


class Opponent:
    """A built-in player for one side of a `Game`, with a build and a difficulty.

    Example::

        player = game.world.players[1]
        game.minds.append(Opponent(game.world, player, "timing", "hard", seed=1))
    """

    def __init__(
        self, world: World, player: SimPlayer, build: str, difficulty: str, *, seed: int
    ) -> None:
        random = Random(f"{seed} {player.id}")
        race_builds, skill = race_builds_of(player.race), SKILLS[difficulty].playing(build)
        chosen = race_builds.builds[build].varied(random)
        self._side = side = Side(world, player)
        self._intel = intel = OpponentIntel(side)
        sites = OpponentSites(side)
        self._workshop = Workshop(side, sites, random)
        self._planner = Planner(side, self._workshop, intel, race_builds, chosen, skill)
        self._mining = OpponentMining(side)
        self._chores = Chores(side, random, boosts=skill.boosts)
        self._militia = OpponentMilitia(side, intel, skill)
        self._scout = Scout(side)
        self._army = OpponentArmy(
            side, intel, skill, attack_at=chosen.attack_at, natural=sites.bases[:2][-1]
        )
        self._turns = {
            self._look: loops(0.9),
            self._run_economy: skill.chores_every,
            self._balance_workers: loops(3),
            self._army.fight: TICK_LOOPS if skill.micro else loops(1.9),
        }
        self._due = dict.fromkeys(self._turns, 0)
        self._counted_at = world.loop

    def think(self) -> None:
        loop = self._side.world.loop
        for turn, period in self._turns.items():
            if loop >= self._due[turn]:
                self._due[turn] = loop + period
                turn()

    def _look(self) -> None:
        self._side.count_units()
        self._counted_at = self._side.world.loop
        self._intel.update()
        self._militia.muster()
        self._scout.look()
        self._army.command()
        self._mining.assign_idle()

    def _run_economy(self) -> None:
        if self._counted_at != self._side.world.loop:
            self._side.count_units()
        self._planner.committed &= not self._army.attacks
        self._workshop.front = self._army.front
        self._chores.keep_a_scan = self._intel.fears_cloak
        self._planner.spend()
        self._chores.do()

    def _balance_workers(self) -> None:
        self._mining.balance(self._planner.on_gas())
