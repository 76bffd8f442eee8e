"""The spells that are modelled. Times are seconds on the game's clock."""

from protocol.catalogue import UNITS
from sc2sim.abilities import area_effects as area
from sc2sim.abilities import effects
from sc2sim.abilities.spell import ANYWHERE, Channel, Spell, friendly, hostile
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.healing import BATTERY_RANGE, HEAL_RANGE, healable, rechargeable
from sc2sim.engine.larvae import HATCHERIES
from sc2sim.engine.upkeep import CHRONO


def _switch(on: str, off: str, buff: str, caster: str, requires: str | None) -> tuple[Spell, Spell]:
    return (
        Spell(name=on, casters=(caster,), effect=effects.switching_on(buff), energy=25,
              requires=requires, ready_if=lambda unit: buff not in unit.buffs),
        Spell(name=off, casters=(caster,), effect=effects.switching_off(buff),
              ready_if=lambda unit: buff in unit.buffs),
    )  # fmt: skip


def _unrooted(unit: SimUnit) -> bool:
    return "FUNGALGROWTH" not in unit.buffs


def _liftable(phoenix: SimUnit, unit: SimUnit) -> bool:
    kind = unit.kind
    return not (kind.flying or kind.footprint or "massive" in kind.attributes or unit.hatchery)


def _knows_matrix(raven: SimUnit) -> bool:
    """In most patches it needs no research."""
    player = raven.player
    return player.patch.upgrades["INTERFERENCEMATRIX"].absent or player.has("INTERFERENCEMATRIX")


def _scramblable(raven: SimUnit, unit: SimUnit) -> bool:
    return not unit.rooted and not {"mechanical", "psionic"}.isdisjoint(unit.kind.attributes)


POINT, UNIT = Aim.POINT, Aim.UNIT
TUMOUR = UNITS["CREEPTUMOR"]
# fmt: off
SPELLS = (
    Spell(name="EFFECT_CHRONOBOOSTENERGYCOST", casters=("NEXUS",),
          effect=effects.buffing(CHRONO, 20),
          aim=UNIT, reach=ANYWHERE, energy=50, suits=lambda c, t: friendly(c, t) and t.rooted),
    Spell(name="EFFECT_BLINK_STALKER", casters=("STALKER",), effect=effects.blink,
          aim=POINT, reach=ANYWHERE, cooldown_s=7, requires="BLINKTECH", ready_if=_unrooted),
    Spell(name="EFFECT_SHADOWSTRIDE", casters=("DARKTEMPLAR",), effect=effects.blink,
          aim=POINT, reach=ANYWHERE, cooldown_s=14, requires="DARKTEMPLARBLINKUPGRADE",
          ready_if=_unrooted),
    Spell(name="GUARDIANSHIELD_GUARDIANSHIELD", casters=("SENTRY",),
          effect=effects.guardian_shield, energy=75, cooldown_s=13),
    Spell(name="FORCEFIELD_FORCEFIELD", casters=("SENTRY",), effect=area.force_field,
          aim=POINT, reach=9, energy=50),
    Spell(name="SHIELDBATTERYRECHARGEEX5_SHIELDBATTERYRECHARGE", casters=("SHIELDBATTERY",),
          effect=effects.tend, aim=UNIT, reach=BATTERY_RANGE, suits=rechargeable),
    Spell(name="PSISTORM_PSISTORM", casters=("HIGHTEMPLAR",), effect=area.storm,
          aim=POINT, reach=9, energy=75, cooldown_s=1.4, requires="PSISTORMTECH",
          by_patch={"reach": "storm_range"}),
    Spell(name="FEEDBACK_FEEDBACK", casters=("HIGHTEMPLAR",), effect=effects.feedback,
          aim=UNIT, reach=10, energy=50, suits=lambda c, t: t.kind.energy and not t.rooted,
          by_patch={"reach": "feedback_range"}),
    Channel(name="EFFECT_PURIFICATIONNOVA", casters=("DISRUPTOR",), effect=area.send_nova,
            aim=POINT, reach=ANYWHERE, cooldown_s=21.4, lasts_s=2.1, release=area.end_nova),
    Channel(name="GRAVITONBEAM_GRAVITONBEAM", casters=("PHOENIX",), effect=effects.lift,
            aim=UNIT, reach=4, energy=50, suits=_liftable, lasts_s=7, release=effects.set_down),
    Spell(name="EFFECT_VOIDRAYPRISMATICALIGNMENT", casters=("VOIDRAY",),
          effect=effects.buffing("VOIDRAYSWARMDAMAGEBOOST", 14), cooldown_s=43),
    *_switch("BEHAVIOR_PULSARBEAMON", "BEHAVIOR_PULSARBEAMOFF", "ORACLEWEAPON", "ORACLE", None),

    Spell(name="CALLDOWNMULE_CALLDOWNMULE", casters=("ORBITALCOMMAND",),
          effect=effects.call_down_mule, aim=Aim.POINT_OR_UNIT, reach=ANYWHERE, energy=50),
    Spell(name="SCANNERSWEEP_SCAN", casters=("ORBITALCOMMAND",), effect=effects.scan,
          aim=POINT, reach=ANYWHERE, energy=50),
    Spell(name="SUPPLYDROP_SUPPLYDROP", casters=("ORBITALCOMMAND",), effect=effects.drop_supplies,
          aim=UNIT, reach=ANYWHERE, energy=50,
          suits=lambda c, t: friendly(c, t) and t.kind.base == "SUPPLYDEPOT" and not t.buffs),
    Spell(name="EFFECT_STIM_MARINE", casters=("MARINE",), effect=effects.stimming("STIMPACK", 10),
          cooldown_s=0.7, requires="STIMPACK", ready_if=lambda unit: unit.health > 10),
    Spell(name="EFFECT_STIM_MARAUDER", casters=("MARAUDER",),
          effect=effects.stimming("STIMPACKMARAUDER", 20),
          cooldown_s=0.7, requires="STIMPACK", ready_if=lambda unit: unit.health > 20),
    Spell(name="KD8CHARGE_KD8CHARGE", casters=("REAPER",), effect=area.kd8_charge,
          aim=Aim.POINT_OR_UNIT, reach=5, cooldown_s=14),
    Spell(name="EMP_EMP", casters=("GHOST",), effect=area.emp, aim=POINT, reach=10, energy=75),
    Spell(name="EFFECT_GHOSTSNIPE", casters=("GHOST",), effect=effects.snipe,
          aim=UNIT, reach=10, energy=50, takes_s=1.43, fragile=True,
          suits=lambda c, t: "biological" in t.kind.attributes and not t.rooted),
    *_switch("BEHAVIOR_CLOAKON_GHOST", "BEHAVIOR_CLOAKOFF_GHOST", "GHOSTCLOAK", "GHOST",
             "PERSONALCLOAKING"),
    *_switch("BEHAVIOR_CLOAKON_BANSHEE", "BEHAVIOR_CLOAKOFF_BANSHEE", "BANSHEECLOAK", "BANSHEE",
             "BANSHEECLOAK"),
    Spell(name="LOCKON_LOCKON", casters=("CYCLONE",), effect=area.lock_on,
          aim=UNIT, reach=7, cooldown_s=4, suits=hostile, by_patch={"reach": "lock_on_range"}),
    Spell(name="EFFECT_MEDIVACIGNITEAFTERBURNERS", casters=("MEDIVAC",),
          effect=effects.buffing("MEDIVACSPEEDBOOST", 5.7), cooldown_s=14),
    Spell(name="BUILDAUTOTURRET_AUTOTURRET", casters=("RAVEN",), effect=effects.auto_turret,
          aim=POINT, reach=2, energy=50, places=UNITS["AUTOTURRET"]),
    Spell(name="EFFECT_ANTIARMORMISSILE", casters=("RAVEN",), effect=area.shred_armor,
          aim=UNIT, reach=10, energy=75),
    Spell(name="EFFECT_INTERFERENCEMATRIX", casters=("RAVEN",), effect=effects.scramble,
          aim=UNIT, reach=9, energy=75, suits=_scramblable, ready_if=_knows_matrix,
          by_patch={"energy": "matrix_energy"}),
    Spell(name="MEDIVACHEAL_HEAL", casters=("MEDIVAC",), effect=effects.tend,
          aim=UNIT, reach=HEAL_RANGE, suits=healable),
    Spell(name="SALVAGEEFFECT_SALVAGE", casters=("BUNKER",), effect=effects.salvage),
    Spell(name="YAMATO_YAMATOGUN", casters=("BATTLECRUISER",), effect=effects.yamato,
          aim=UNIT, reach=10, cooldown_s=71, takes_s=2.14,
          requires="BATTLECRUISERENABLESPECIALIZATIONS"),
    Spell(name="EFFECT_TACTICALJUMP", casters=("BATTLECRUISER",), effect=effects.jump,
          aim=POINT, reach=ANYWHERE, cooldown_s=71),

    Spell(name="EFFECT_INJECTLARVA", casters=("QUEEN",), effect=effects.inject,
          aim=UNIT, reach=0.1, energy=25,
          suits=lambda c, t: friendly(c, t) and t.kind.name in HATCHERIES),
    Spell(name="TRANSFUSION_TRANSFUSION", casters=("QUEEN",), effect=effects.transfuse,
          aim=UNIT, reach=7, energy=50, cooldown_s=0.7,
          suits=lambda c, t: friendly(c, t) and t is not c and t.health < t.stats.health),
    Spell(name="BUILD_CREEPTUMOR_QUEEN", casters=("QUEEN",),
          effect=effects.planting("CREEPTUMORQUEEN"), aim=POINT, reach=1, energy=25, places=TUMOUR),
    Spell(name="BUILD_CREEPTUMOR_TUMOR", casters=("CREEPTUMORBURROWED",),
          effect=effects.planting("CREEPTUMOR"), aim=POINT, reach=10, places=TUMOUR),
    Spell(name="EXPLODE_EXPLODE", casters=("BANELING", "BANELINGBURROWED"), effect=effects.explode),
    Spell(name="EFFECT_CORROSIVEBILE", casters=("RAVAGER",), effect=area.corrosive_bile,
          aim=POINT, reach=9, cooldown_s=7),
    Spell(name="FUNGALGROWTH_FUNGALGROWTH", casters=("INFESTOR",), effect=area.fungal_growth,
          aim=POINT, reach=10, energy=75, by_patch={"reach": "fungal_range"}),
    Spell(name="EFFECT_SPAWNLOCUSTS", casters=("SWARMHOSTMP",), effect=effects.spawn_locusts,
          aim=POINT, reach=ANYWHERE, cooldown_s=43),
    Spell(name="BLINDINGCLOUD_BLINDINGCLOUD", casters=("VIPER",), effect=area.blinding_cloud,
          aim=POINT, reach=10, energy=100),
    Spell(name="PARASITICBOMB_PARASITICBOMB", casters=("VIPER",), effect=area.parasitic_bomb,
          aim=UNIT, reach=8, energy=125, suits=lambda c, t: hostile(c, t) and t.kind.flying),
    Spell(name="EFFECT_ABDUCT", casters=("VIPER",), effect=effects.abduct,
          aim=UNIT, reach=9, energy=75,
          suits=lambda c, t: not t.kind.footprint and t.kind.base != "ULTRALISK" and t is not c),
)
# fmt: on
