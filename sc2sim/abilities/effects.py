"""What spells do once they are cast. Times are seconds on the game's clock."""

from math import inf

from protocol.clock import loops
from sc2sim.abilities.prices import pay
from sc2sim.abilities.spell import Cast, Effect
from sc2sim.engine.buffs import put_on, take_off
from sc2sim.engine.damage import restore, wound
from sc2sim.engine.larvae import INJECT, INJECT_LOOPS
from sc2sim.engine.shots import detonate
from sc2sim.engine.upkeep import TRANSFUSION_LOOPS
from sc2sim.engine.vision import SCAN

CONTAMINATE_S = 21.4


def buffing(name: str, seconds: float) -> Effect:
    return lambda cast: cast.buff(cast.target, name, seconds)


def stimming(buff: str, price: float) -> Effect:
    def stim(cast: Cast) -> None:
        cast.caster.health -= price
        cast.buff(cast.caster, buff, 11)

    return stim


def switching_on(buff: str) -> Effect:
    return lambda cast: cast.buff(cast.caster, buff, inf)


def switching_off(buff: str) -> Effect:
    return lambda cast: take_off(cast.caster, buff)


def scan(cast: Cast) -> None:
    cast.hang(13, 8.6, None, SCAN)


def drop_supplies(cast: Cast) -> None:
    depot = cast.target
    depot.player.count(depot, -1)
    depot.buffs["SUPPLYDROP"] = inf
    depot.player.count(depot, +1)


def feedback(cast: Cast) -> None:
    drained, cast.target.energy = cast.target.energy, 0
    wound(cast.world, cast.target, drained / 2, cast.caster.player)


def snipe(cast: Cast) -> None:
    bonus = cast.mechanics.snipe_psionic_bonus * ("psionic" in cast.target.kind.attributes)
    wound(cast.world, cast.target, cast.mechanics.snipe_damage + bonus, cast.caster.player)


def yamato(cast: Cast) -> None:
    wound(cast.world, cast.target, 240, cast.caster.player)


def guardian_shield(cast: Cast) -> None:
    cast.buff(cast.caster, "GUARDIANSHIELD", cast.mechanics.guardian_s)


def scramble(cast: Cast) -> None:
    cast.buff(cast.target, "RAVENSCRAMBLERMISSILE", cast.mechanics.matrix_s)


def transfuse(cast: Cast) -> None:
    restore(cast.target, health=cast.mechanics.transfusion_at_once)
    cast.target.buffs["TRANSFUSION"] = cast.world.loop + TRANSFUSION_LOOPS


def explode(cast: Cast) -> None:
    detonate(cast.world, cast.caster)


def inject(cast: Cast) -> None:
    cast.target.injects += 1
    if INJECT not in cast.target.buffs:
        put_on(cast.target, INJECT, cast.world.loop, INJECT_LOOPS)


def contaminate(cast: Cast) -> None:
    """A hatchery's larvae are put off by as long."""
    structure, delay = cast.target, loops(CONTAMINATE_S)
    cast.buff(structure, "CONTAMINATED", CONTAMINATE_S)
    structure.larva_due += delay * bool(structure.larva_due)
    if INJECT in structure.buffs:
        structure.buffs[INJECT] += delay


def cloak_field(cast: Cast) -> None:
    cast.buff(cast.caster, "CLOAKFIELD", cast.mechanics.cloak_field_s)


def recharge_energy(cast: Cast) -> None:
    unit = cast.target
    unit.energy = min(unit.kind.energy, unit.energy + cast.mechanics.energy_recharge)


def spray(cast: Cast) -> None:
    """Paint on the ground, which no observation shows."""


def aim_passengers(cast: Cast) -> None:
    for passenger in cast.caster.passengers:
        if cast.target is not cast.caster and passenger.weapon_stats_against(cast.target):
            passenger.engaged = cast.target


def tend(cast: Cast) -> None:
    cast.caster.engaged = cast.target


def salvage(cast: Cast) -> None:
    if cast.caster not in cast.world.dying:
        pay(cast.caster.player, cast.caster.kind, -0.75)
        cast.world.dying[cast.caster] = None
