"""The right click, and rally points, which right-click for each new unit."""

from protocol.catalogue import Category, Race
from sc2sim.abilities.construction import REPAIR, RESUME, repairable
from sc2sim.abilities.harvest import GATHER, RETURN, harvestable
from sc2sim.abilities.moving import ATTACK, MOVE
from sc2sim.abilities.transport import BOARD, LOAD, fits
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimUnit, Target
from sc2sim.engine.orders import Ability
from sc2sim.engine.targeting import can_aim_at
from sc2sim.engine.world import World


class Rally(Ability):
    aim = Aim.POINT_OR_UNIT

    def __init__(self, name: str, *, workers: bool) -> None:
        super().__init__(name)
        self._workers = workers

    def check(self, world: World, unit: SimUnit) -> None:
        """It can be set before the structure is finished."""

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if self._workers:
            unit.worker_rally = target
        else:
            unit.rally = target


class Smart(Ability):
    aim = Aim.POINT_OR_UNIT

    def check(self, world: World, unit: SimUnit) -> None:
        """What it stands for is not known until there is a target."""

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        other = target if isinstance(target, SimUnit) else None
        if other and _hostile(world, unit, other):
            ATTACK.issue(world, unit, other, queue=queue)
        elif other and unit.kind.flying and fits(unit, other):
            LOAD[unit.kind.base].issue(world, unit, other, queue=queue)
        elif not unit.stats.speed or unit.kind.name == "LARVA":
            mines = other is not None and harvestable(world, unit, other)
            if unit.kind.category is Category.TOWNHALL and (
                mines or unit.kind.race is not Race.ZERG
            ):
                unit.worker_rally = target
            else:
                unit.rally = target
        elif other and unit.kind.name == "SCV" and _abandoned(unit, other):
            RESUME[other.kind.base].issue(world, unit, other, queue=queue)
        else:
            meaning = _meaning(world, unit, other) if other else MOVE
            meaning.issue(world, unit, target, queue=queue)


def send_to_rally(world: World, unit: SimUnit, rally: Target) -> None:
    if isinstance(rally, SimUnit) and not rally.alive:
        rally = min(world.fields_near(rally), key=rally.distance, default=None)
    if rally is not None:
        SMART.issue(world, unit, rally, queue=False)


def _hostile(world: World, unit: SimUnit, other: SimUnit) -> bool:
    """Rocks count as well as enemies."""
    rocks = other.player is world.neutral and not (other.contents or other in world.geysers)
    enemy = rocks or other.player is world.enemy_of(unit.player)
    return enemy and can_aim_at(unit, other) and unit.weapon_stats_against(other) is not None


def _abandoned(scv: SimUnit, site: SimUnit) -> bool:
    waiting = site.player is scv.player and not site.ready and not site.growth
    return (
        waiting
        and site.kind.base in RESUME
        and not any(
            unit is not scv and unit.orders and unit.orders[0].site is site
            for unit in scv.player.units.values()
        )
    )


def _meaning(world: World, unit: SimUnit, other: SimUnit) -> Ability:
    kind = unit.kind.name
    if kind in GATHER and harvestable(world, unit, other):
        return GATHER[kind]
    if kind in RETURN and unit.carried and other in unit.player.halls:
        return RETURN[kind]
    if kind in REPAIR and repairable(unit, other):
        return REPAIR[kind]
    return BOARD if fits(other, unit) else MOVE


SMART = Smart("SMART")
RALLY_UNITS = Rally("RALLY_BUILDING", workers=False)
RALLY_WORKERS = {
    "NEXUS": Rally("RALLY_NEXUS", workers=True),
    "COMMANDCENTER": Rally("RALLY_COMMANDCENTER", workers=True),
    "HATCHERY": Rally("RALLY_HATCHERY_WORKERS", workers=True),
}
