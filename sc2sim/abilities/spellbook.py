"""The spells that are modelled. Times are seconds on the game's clock."""

from protocol.catalogue import UNITS
from sc2sim.abilities.effects import (
    blasting,
    blink,
    buffing,
    call_down_mule,
    drop_supplies,
    emp,
    explode,
    feedback,
    force_field,
    fungal_growth,
    hurting,
    inject,
    jump,
    lock_on,
    planting,
    salvage,
    scan,
    shred_armor,
    stimming,
    switching_off,
    switching_on,
    tend,
    transfuse,
)
from sc2sim.abilities.spell import ANYWHERE, Spell, friendly, hostile
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.healing import BATTERY_RANGE, HEAL_RANGE, healable, rechargeable
from sc2sim.engine.larvae import HATCHERIES
from sc2sim.engine.upkeep import CHRONO


def _switch(on: str, off: str, buff: str, caster: str, requires: str | None) -> tuple[Spell, Spell]:
    return (
        Spell(name=on, casters=(caster,), effect=switching_on(buff), energy=25, requires=requires,
              ready_if=lambda unit: buff not in unit.buffs),
        Spell(name=off, casters=(caster,), effect=switching_off(buff),
              ready_if=lambda unit: buff in unit.buffs),
    )  # fmt: skip


def _on_foot(unit: SimUnit) -> bool:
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
    *_switch("BEHAVIOR_PULSARBEAMON", "BEHAVIOR_PULSARBEAMOFF", "ORACLEWEAPON", "ORACLE", None),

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
    *_switch("BEHAVIOR_CLOAKON_GHOST", "BEHAVIOR_CLOAKOFF_GHOST", "GHOSTCLOAK", "GHOST",
             "PERSONALCLOAKING"),
    *_switch("BEHAVIOR_CLOAKON_BANSHEE", "BEHAVIOR_CLOAKOFF_BANSHEE", "BANSHEECLOAK", "BANSHEE",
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
