"""Losing life, and getting it back."""

from math import inf

from protocol.clock import loops
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.world import World

LEAST_DAMAGE = 0.5
HALLUCINATION_FRAILTY = 2
ALERT_PAUSE = loops(15)
BARRIER, BARRIER_LOOPS, BARRIER_COOLDOWN = "TAKENDAMAGE", loops(2), loops(32)


def wound(
    world: World,
    target: SimUnit,
    amount: float,
    by: SimPlayer | None,
    hits: int = 1,
    armor: float | None = None,
    at: float = -inf,
) -> None:
    """`armor` is added to the target's own. Spells pass None, and ignore armour altogether."""
    health, shields, owner = target.health, target.shields, target.player
    if health <= 0 or "god" in owner.cheats or target.invulnerable:
        return
    if target.hallucination:
        amount *= HALLUCINATION_FRAILTY
    least = 0 if armor is None else LEAST_DAMAGE
    shield_armor = 0 if armor is None else armor + target.stats.shield_level
    armor = 0 if armor is None else armor + target.stats.armor
    for _ in range(hits):
        left = _past_barrier(world, target, amount) if target.kind.name == "IMMORTAL" else amount
        if left and target.shields > 0:
            target.shields -= max(least, left - shield_armor)
            if target.shields >= 0:
                continue
            left, target.shields = -target.shields, 0
        if left:
            target.health -= max(least, left - armor)
    if not target.hallucination:
        owner.score.record_damage("taken", health - target.health, shields - target.shields)
        if by:
            by.score.record_damage("dealt", health - target.health, shields - target.shields)
    if world.loop - target.hurt_at > ALERT_PAUSE and owner is not world.neutral:
        owner.alerts.append("BuildingUnderAttack" if target.rooted else "UnitUnderAttack")
    target.hurt_at = world.loop
    if target.health <= 0:
        target.dies_at = at
        world.dying.setdefault(target, by)


def restore(unit: SimUnit, *, health: float = 0, shields: float = 0) -> float:
    """Returns how much of it was needed."""
    if unit.health <= 0:
        return 0
    health = min(health, unit.stats.health - unit.health)
    shields = min(shields, unit.kind.shields - unit.shields)
    unit.health, unit.shields = round(unit.health + health, 6), round(unit.shields + shields, 6)
    unit.player.score.by_heading["total_healed", "life" if health else "shields"] += (
        health + shields
    )
    return health + shields


def _past_barrier(world: World, immortal: SimUnit, amount: float) -> float:
    """The first hit raises an Immortal's barrier, which takes those that follow."""
    if BARRIER in immortal.buffs:
        absorbed = min(amount, immortal.barrier)
        immortal.barrier -= absorbed
        return amount - absorbed
    if immortal.cooldowns.get(BARRIER, 0) <= world.loop:
        immortal.barrier = world.patch.mechanics.barrier_absorbs
        immortal.buffs[BARRIER] = world.loop + BARRIER_LOOPS
        immortal.cooldowns[BARRIER] = world.loop + BARRIER_COOLDOWN
        if world.patch.mechanics.barrier_blocks_first_hit:
            return _past_barrier(world, immortal, amount)
    return amount
