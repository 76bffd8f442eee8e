"""The spells that are modelled. Times are seconds on the game's clock."""

from collections.abc import Callable
from math import inf

from protocol.catalogue import UNITS
from protocol.clock import LOOPS_PER_SECOND, loops
from sc2sim.abilities.harvest import GATHER
from sc2sim.abilities.prices import pay
from sc2sim.abilities.spell import ANYWHERE, Cast, Spell, friendly, hostile
from sc2sim.engine.damage import restore, strike, wound
from sc2sim.engine.orders import Aim
from sc2sim.engine.placement import snap
from sc2sim.engine.unit import Unit
from sc2sim.engine.upkeep import (
    BATTERY_RANGE,
    CHRONO,
    CLOAKS,
    HATCHERIES,
    HEAL_RANGE,
    INJECT,
    INJECT_LOOPS,
    healable,
    rechargeable,
    switch_off,
)
from sc2sim.engine.vision import SCAN
from sc2sim.engine.world import World, Zone
from sc2sim.maps.layout import rectangle

Effect = Callable[[Cast], object]
BLINK_RANGE = 8
LOCK_ON_SHOTS, LOCK_ON_RANGE = 20, 15


def buffing(name: str, seconds: float) -> Effect:
    return lambda cast: cast.buff(cast.target, name, seconds)


def hurting(amount: float) -> Effect:
    return lambda cast: wound(cast.world, cast.target, amount, cast.caster.player)


def blasting(
    damage: float,
    radius: float,
    delay_s: float,
    *,
    shown_as: str | None = None,
    repeats: int = 1,
    hits: Callable[[Unit], bool] = lambda _: True,
) -> Effect:
    def blast(cast: Cast) -> None:
        def hurt(world: World, zone: Zone) -> None:
            for unit in filter(hits, world.near(*zone.pos, zone.radius)):
                wound(world, unit, damage, cast.caster.player)

        period = loops(delay_s)
        due, player = cast.world.loop + period, cast.caster.player
        cast.world.zones.append(
            Zone(player, cast.place, radius, due, shown_as, hurt, repeats, period)
        )

    return blast


def stimming(buff: str, price: float) -> Effect:
    def stim(cast: Cast) -> None:
        cast.caster.health -= price
        cast.buff(cast.caster, buff, 11)

    return stim


def switch(on: str, off: str, buff: str, caster: str, requires: str | None) -> tuple[Spell, Spell]:
    def start(cast: Cast) -> None:
        cast.caster.buffs[buff] = inf
        cast.caster.cloaked = buff in CLOAKS

    return (
        Spell(name=on, casters=(caster,), effect=start, energy=25, requires=requires,
              ready_if=lambda unit: buff not in unit.buffs),
        Spell(name=off, casters=(caster,), effect=lambda cast: switch_off(cast.caster, buff),
              ready_if=lambda unit: buff in unit.buffs),
    )  # fmt: skip


def blink(cast: Cast) -> None:
    unit, world = cast.caster, cast.world
    landing = unit.pos.towards(cast.place, min(BLINK_RANGE, unit.distance(cast.place)))
    unit.x, unit.y = world.ground.nearest_open(*landing)
    unit.route = None


def jump(cast: Cast) -> None:
    cast.caster.x, cast.caster.y = cast.place


def call_down_mule(cast: Cast) -> None:
    world = cast.world
    hall = min(cast.caster.player.halls, key=lambda hall: hall.distance(cast.place))
    place = world.ground.nearest_open(*cast.place.towards(hall.pos, 1.5))
    mule = world.spawn("MULE", cast.caster.player, place)
    mule.expires = world.loop + loops(64)
    if cast.target in world.minerals:
        GATHER["MULE"].issue(world, mule, cast.target, queue=False)


def scan(cast: Cast) -> None:
    world = cast.world
    world.zones.append(Zone(cast.caster.player, cast.place, 13, world.loop + loops(8.6), SCAN))


def drop_supplies(cast: Cast) -> None:
    depot = cast.target
    depot.player.count(depot, -1)
    depot.buffs["SUPPLYDROP"] = inf
    depot.player.count(depot, +1)


def lock_on(cast: Cast) -> None:
    """The Cyclone fires on the move, so the shots come from a zone that follows it."""
    cyclone, target = cast.caster, cast.target
    upgraded = "CYCLONELOCKONDAMAGEUPGRADE" in cyclone.player.upgrades

    def shoot(world: World, zone: Zone) -> None:
        if (
            cyclone.alive
            and target.alive
            and target.exposed
            and cyclone.gap(target) <= LOCK_ON_RANGE
        ):
            wound(world, target, 30 if upgraded else 20, cyclone.player)
            cyclone.fires_at = cyclone.cooldowns["LOCKON_LOCKON"] = zone.due + 2 * zone.period
            target.buffs["LOCKON"] = cyclone.fires_at
        else:
            zone.repeats = 1

    cast.world.zones.append(
        Zone(cyclone.player, cast.place, 0, cast.world.loop, None, shoot, LOCK_ON_SHOTS, 16)
    )


def emp(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, 1.5):
        unit.shields, unit.energy = max(0, unit.shields - 100), max(0, unit.energy - 100)
        unit.hurt_at = cast.world.loop
        cast.buff(unit, "EMPDECLOAK", 7)


def feedback(cast: Cast) -> None:
    drained, cast.target.energy = cast.target.energy, 0
    wound(cast.world, cast.target, drained / 2, cast.caster.player)


def fungal_growth(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, 2.25):
        if hostile(cast.caster, unit) and not unit.rooted:
            cast.buff(unit, "FUNGALGROWTH", 3)
            wound(cast.world, unit, 25, cast.caster.player)


def transfuse(cast: Cast) -> None:
    restore(cast.target, health=125)


def explode(cast: Cast) -> None:
    world, baneling = cast.world, cast.caster
    world.transform(baneling, "BANELING")
    victims = (
        u for u in world.near(*cast.place, 2.2) if hostile(baneling, u) and not u.kind.flying
    )
    victim, arms = min(victims, key=baneling.distance, default=None), baneling.stats.ground
    if victim and arms:
        strike(world, baneling, arms, victim)
    world.dying.setdefault(baneling, None)


def planting(kind: str, life_s: float = inf) -> Effect:
    def plant(cast: Cast) -> None:
        world, product = cast.world, UNITS[kind]
        planted = world.spawn(product, cast.caster.player, snap(product, cast.place), ready=False)
        planted.growth = 1 / product.build_loops
        planted.expires = world.loop + life_s * LOOPS_PER_SECOND
        if cast.caster.rooted:  # A tumour spreads only once.
            cast.caster.cooldowns["BUILD_CREEPTUMOR_TUMOR"] = inf

    return plant


def inject(cast: Cast) -> None:
    cast.target.injects += 1
    cast.target.buffs.setdefault(INJECT, cast.world.loop + INJECT_LOOPS)


def force_field(cast: Cast) -> None:
    world, ground, place = cast.world, cast.world.ground, cast.place
    square = ground.number(rectangle(ground.clamp(*place, margin=2), 3, 3))
    cells = tuple(cell for cell in square if not ground.blocked[cell])
    ground.occupy(cells, solid=True)
    due = world.loop + loops(11)
    world.zones.append(
        Zone(cast.caster.player, place, 1.7, due, "FORCEFIELD", lambda *_: ground.vacate(cells))
    )


def shred_armor(cast: Cast) -> None:
    for unit in cast.world.near(*cast.place, 2.9):
        cast.buff(unit, "RAVENSHREDDERMISSILETINT", 21)
        cast.buff(unit, "RAVENSHREDDERMISSILEARMORREDUCTION", 21)


def tend(cast: Cast) -> None:
    cast.caster.engaged = cast.target


def salvage(cast: Cast) -> None:
    pay(cast.caster.player, cast.caster.kind, -0.75)
    cast.world.dying.setdefault(cast.caster, None)


def _on_foot(unit: Unit) -> bool:
    return not unit.kind.flying


POINT, UNIT = Aim.POINT, Aim.UNIT
TUMOUR = UNITS["CREEPTUMOR"]
# fmt: off
SPELLS = (
    Spell(name="EFFECT_CHRONOBOOSTENERGYCOST", casters=("NEXUS",), effect=buffing(CHRONO, 20),
          aim=UNIT, reach=ANYWHERE, energy=50, suits=lambda c, t: friendly(c, t) and t.rooted),
    Spell(name="EFFECT_BLINK_STALKER", casters=("STALKER",), effect=blink,
          aim=POINT, reach=ANYWHERE, cooldown_s=7, requires="BLINKTECH"),
    Spell(name="EFFECT_SHADOWSTRIDE", casters=("DARKTEMPLAR",), effect=blink,
          aim=POINT, reach=ANYWHERE, cooldown_s=14, requires="DARKTEMPLARBLINKUPGRADE"),
    Spell(name="GUARDIANSHIELD_GUARDIANSHIELD", casters=("SENTRY",),
          effect=buffing("GUARDIANSHIELD", 13), energy=75, cooldown_s=13),
    Spell(name="FORCEFIELD_FORCEFIELD", casters=("SENTRY",), effect=force_field,
          aim=POINT, reach=9, energy=50),
    Spell(name="SHIELDBATTERYRECHARGEEX5_SHIELDBATTERYRECHARGE", casters=("SHIELDBATTERY",),
          effect=tend, aim=UNIT, reach=BATTERY_RANGE, suits=rechargeable),
    Spell(name="PSISTORM_PSISTORM", casters=("HIGHTEMPLAR",),
          effect=blasting(10, 1.5, 0.36, shown_as="PSISTORMPERSISTENT", repeats=8,
                          hits=lambda unit: not unit.kind.footprint),
          aim=POINT, reach=9, energy=75, cooldown_s=1.4, requires="PSISTORMTECH"),
    Spell(name="FEEDBACK_FEEDBACK", casters=("HIGHTEMPLAR",), effect=feedback,
          aim=UNIT, reach=10, energy=50, suits=lambda c, t: t.kind.energy and not t.rooted),
    Spell(name="EFFECT_PURIFICATIONNOVA", casters=("DISRUPTOR",),
          effect=blasting(145, 1.5, 2.1, hits=_on_foot), aim=POINT, reach=11, cooldown_s=21.4),
    Spell(name="EFFECT_VOIDRAYPRISMATICALIGNMENT", casters=("VOIDRAY",),
          effect=buffing("VOIDRAYSWARMDAMAGEBOOST", 14), cooldown_s=43),
    *switch("BEHAVIOR_PULSARBEAMON", "BEHAVIOR_PULSARBEAMOFF", "ORACLEWEAPON", "ORACLE", None),

    Spell(name="CALLDOWNMULE_CALLDOWNMULE", casters=("ORBITALCOMMAND",), effect=call_down_mule,
          aim=Aim.POINT_OR_UNIT, reach=ANYWHERE, energy=50),
    Spell(name="SCANNERSWEEP_SCAN", casters=("ORBITALCOMMAND",), effect=scan,
          aim=POINT, reach=ANYWHERE, energy=50),
    Spell(name="SUPPLYDROP_SUPPLYDROP", casters=("ORBITALCOMMAND",), effect=drop_supplies,
          aim=UNIT, reach=ANYWHERE, energy=50,
          suits=lambda c, t: friendly(c, t) and t.kind.base == "SUPPLYDEPOT" and not t.buffs),
    Spell(name="EFFECT_STIM_MARINE", casters=("MARINE",), effect=stimming("STIMPACK", 10),
          cooldown_s=0.7, requires="STIMPACK", ready_if=lambda unit: unit.health > 10),
    Spell(name="EFFECT_STIM_MARAUDER", casters=("MARAUDER",),
          effect=stimming("STIMPACKMARAUDER", 20),
          cooldown_s=0.7, requires="STIMPACK", ready_if=lambda unit: unit.health > 20),
    Spell(name="KD8CHARGE_KD8CHARGE", casters=("REAPER",),
          effect=blasting(5, 1.25, 1, shown_as="KD8CHARGE", hits=_on_foot),
          aim=Aim.POINT_OR_UNIT, reach=5, cooldown_s=14),
    Spell(name="EMP_EMP", casters=("GHOST",), effect=emp, aim=POINT, reach=10, energy=75),
    Spell(name="EFFECT_GHOSTSNIPE", casters=("GHOST",), effect=hurting(170),
          aim=UNIT, reach=10, energy=50, cooldown_s=1.4,
          suits=lambda c, t: "biological" in t.kind.attributes and not t.rooted),
    *switch("BEHAVIOR_CLOAKON_GHOST", "BEHAVIOR_CLOAKOFF_GHOST", "GHOSTCLOAK", "GHOST",
            "PERSONALCLOAKING"),
    *switch("BEHAVIOR_CLOAKON_BANSHEE", "BEHAVIOR_CLOAKOFF_BANSHEE", "BANSHEECLOAK", "BANSHEE",
            "BANSHEECLOAK"),
    Spell(name="LOCKON_LOCKON", casters=("CYCLONE",), effect=lock_on,
          aim=UNIT, reach=7, cooldown_s=4, suits=hostile),
    Spell(name="EFFECT_MEDIVACIGNITEAFTERBURNERS", casters=("MEDIVAC",),
          effect=buffing("MEDIVACSPEEDBOOST", 5.7), cooldown_s=14),
    Spell(name="BUILDAUTOTURRET_AUTOTURRET", casters=("RAVEN",), effect=planting("AUTOTURRET", 8.6),
          aim=POINT, reach=2, energy=50, places=UNITS["AUTOTURRET"]),
    Spell(name="EFFECT_ANTIARMORMISSILE", casters=("RAVEN",), effect=shred_armor,
          aim=UNIT, reach=10, energy=75),
    Spell(name="MEDIVACHEAL_HEAL", casters=("MEDIVAC",), effect=tend,
          aim=UNIT, reach=HEAL_RANGE, suits=healable),
    Spell(name="SALVAGEEFFECT_SALVAGE", casters=("BUNKER",), effect=salvage),
    Spell(name="YAMATO_YAMATOGUN", casters=("BATTLECRUISER",), effect=hurting(240),
          aim=UNIT, reach=10, cooldown_s=71, requires="BATTLECRUISERENABLESPECIALIZATIONS"),
    Spell(name="EFFECT_TACTICALJUMP", casters=("BATTLECRUISER",), effect=jump,
          aim=POINT, reach=ANYWHERE, cooldown_s=71),

    Spell(name="EFFECT_INJECTLARVA", casters=("QUEEN",), effect=inject,
          aim=UNIT, reach=0.1, energy=25,
          suits=lambda c, t: friendly(c, t) and t.kind.name in HATCHERIES),
    Spell(name="TRANSFUSION_TRANSFUSION", casters=("QUEEN",), effect=transfuse,
          aim=UNIT, reach=7, energy=50, cooldown_s=0.7,
          suits=lambda c, t: friendly(c, t) and t is not c and t.health < t.stats.health),
    Spell(name="BUILD_CREEPTUMOR_QUEEN", casters=("QUEEN",), effect=planting("CREEPTUMORQUEEN"),
          aim=POINT, reach=1, energy=25, places=TUMOUR),
    Spell(name="BUILD_CREEPTUMOR_TUMOR", casters=("CREEPTUMORBURROWED",),
          effect=planting("CREEPTUMOR"), aim=POINT, reach=10, places=TUMOUR),
    Spell(name="EXPLODE_EXPLODE", casters=("BANELING", "BANELINGBURROWED"), effect=explode),
    Spell(name="EFFECT_CORROSIVEBILE", casters=("RAVAGER",),
          effect=blasting(60, 0.5, 2.5, shown_as="RAVAGERCORROSIVEBILECP"),
          aim=POINT, reach=9, cooldown_s=7),
    Spell(name="FUNGALGROWTH_FUNGALGROWTH", casters=("INFESTOR",), effect=fungal_growth,
          aim=POINT, reach=10, energy=75),
)
# fmt: on
