"""One built-in opponent: its parts, and how often each has its turn."""

from random import Random

from protocol.clock import TICK_LOOPS, loops
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.world import World
from sc2sim.handling import Handler
from sc2sim.opponents.army import OpponentArmy
from sc2sim.opponents.builds import race_builds_of
from sc2sim.opponents.buyer import Buyer
from sc2sim.opponents.chores import Chores
from sc2sim.opponents.composition import Composition
from sc2sim.opponents.hazards import Hazards
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.militia import OpponentMilitia
from sc2sim.opponents.mining import OpponentMining
from sc2sim.opponents.omens import Omens
from sc2sim.opponents.planner import Planner
from sc2sim.opponents.scouting import Scout
from sc2sim.opponents.side import Side
from sc2sim.opponents.sites import OpponentSites
from sc2sim.opponents.skill import SHARP, SKILLS
from sc2sim.opponents.wall import Wall
from sc2sim.opponents.wall_plans import plan_wall
from sc2sim.opponents.workshop import Workshop

LARGE, UNHURRIED = 80, loops(1.9)  # From this supply, looking at its bases so often is enough.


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
        variants = race_builds.builds[build]
        chosen = (random.choice(variants) if skill.adapts else variants[0]).varied(random)
        self._side = side = Side(world, player)
        self._skill = skill
        self._intel = intel = OpponentIntel(side)
        self._omens = omens = Omens(side, rushing=build == "rush")
        plan = plan_wall(world.layout, player.start, race_builds.walls) if skill.adapts else None
        self._wall = Wall(side, plan) if plan else None
        inside = plan.inside if plan else player.start.towards(side.natural_of(player.start), 7)
        self._keep = keep = world.ground.nearest_open(*inside)
        self._sites = OpponentSites(side, plan)
        self._workshop = Workshop(side, self._sites, random)
        self._composition = Composition(side, intel, omens, race_builds, chosen, skill, random)
        buyer = Buyer(side, self._workshop, skill.orders_at_once)
        self._planner = Planner(
            side, buyer, intel, omens, self._composition, race_builds, chosen, skill, keep
        )
        self._mining = OpponentMining(side)
        self._chores = Chores(side, random, skill)
        self._militia = OpponentMilitia(side, intel, skill)
        self._scout = Scout(side, intel, skill)
        handler = Handler(world, player, SHARP if skill.micro else None)
        self._hazards = Hazards(side, handler)
        self._army = OpponentArmy(
            side, intel, skill, handler, random, attack_at=chosen.attack_at, keep=keep
        )
        self._turns = {
            self._look: loops(0.9),
            self._run_economy: skill.chores_every,
            self._review: loops(3.5),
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
        side = self._side
        side.count_units()
        self._counted_at = side.world.loop
        self._intel.update()
        if self._skill.micro:
            self._hazards.avoid()
        if self._wall:
            self._wall.tend()
            self._chores.wall = self._wall.pieces
        self._militia.muster()
        self._mining.evacuate(self._militia.given_up)
        self._scout.look()
        self._army.command()
        self._mining.assign_idle()

    def _run_economy(self) -> None:
        side = self._side
        if side.player.supply_used > LARGE:
            self._due[self._run_economy] = side.world.loop + max(
                self._skill.chores_every, UNHURRIED
            )
        if self._counted_at != side.world.loop:
            side.count_units()
        self._planner.committed &= not self._army.has_attacked
        self._workshop.front = self._army.front
        self._sites.dangers = [foe.pos for foe in self._intel.fighters if foe.stats.ground]
        self._chores.keep_a_scan = self._intel.fears_cloak
        self._planner.spend(hunting=self._army.hunting)
        self._chores.do()

    def _review(self) -> None:
        if self._skill.adapts:
            self._omens.read()
            outnumbered = self._side.army_value < 0.8 * self._omens.rush_value()
            walled_in = bool(self._wall) and outnumbered
            self._side.shut_in = walled_in or self._omens.besieged(self._keep)
        self._composition.choose(committed=self._planner.committed, wary=self._planner.wary)
        self._mining.balance(self._planner.on_gas())
