"""The spells that are modelled. Times are seconds on the game's clock."""

from math import inf

from protocol.catalogue import UNITS
from sc2sim.abilities import area_effects as area
from sc2sim.abilities import channels, effects, nukes, suitability, summoning, teleports
from sc2sim.abilities.spell import ANYWHERE, Cast, Channel, Spell, friendly, hostile
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.healing import BATTERY_RANGE, HEAL_RANGE, healable, rechargeable
from sc2sim.engine.larvae import HATCHERIES
from sc2sim.engine.stats import SHADE
from sc2sim.engine.summons import SWOOP_RANGE
from sc2sim.engine.upkeep import CHRONO


def _switch(
    names: str, buff: str, *casters: str, energy: float = 0, requires: str | None = None
) -> tuple[Spell, Spell]:
    """The two abilities are `names` with ON, and with OFF, in place of its braces."""
    on = Spell(name=names.format("ON"), casters=casters, effect=effects.switching_on(buff),
               energy=energy, requires=requires,
               ready_if=lambda unit: buff not in unit.buffs)  # fmt: skip
    return on, _ending(names.format("OFF"), buff, *casters)


def _ending(name: str, buff: str, *casters: str) -> Spell:
    effect = effects.switching_off(buff)
    return Spell(name=name, casters=casters, effect=effect, ready_if=lambda u: buff in u.buffs)


def _stim_inside(cast: Cast) -> None:
    for passenger in cast.caster.passengers:
        if stim := STIMS.get(passenger.kind.name):
            stim.try_at_once(cast.world, passenger)


POINT, UNIT = Aim.POINT, Aim.UNIT
TUMOUR = UNITS["CREEPTUMOR"]
OVERSEERS = ("OVERSEER", "OVERSEERSIEGEMODE")
# fmt: off
STIMS = {
    "MARINE": Spell(name="EFFECT_STIM_MARINE", casters=("MARINE",),
                    effect=effects.stimming("STIMPACK", 10),
                    cooldown_s=0.7, requires="STIMPACK", ready_if=lambda unit: unit.health > 10),
    "MARAUDER": Spell(name="EFFECT_STIM_MARAUDER", casters=("MARAUDER",),
                      effect=effects.stimming("STIMPACKMARAUDER", 20),
                      cooldown_s=0.7, requires="STIMPACK", ready_if=lambda unit: unit.health > 20),
}
SPELLS = (
    *(Spell(name=f"EFFECT_SPRAY_{UNITS[worker].race.name}", casters=(worker,), effect=effects.spray,
            aim=POINT, reach=1) for worker in ("PROBE", "SCV", "DRONE")),

    Spell(name="EFFECT_CHRONOBOOSTENERGYCOST", casters=("NEXUS",),
          effect=effects.buffing(CHRONO, 20),
          aim=UNIT, reach=ANYWHERE, energy=50, suits=lambda c, t: friendly(c, t) and t.rooted),
    Spell(name="EFFECT_MASSRECALL_NEXUS", casters=("NEXUS",), effect=teleports.recalling(3.6),
          aim=POINT, reach=ANYWHERE, energy=50, cooldown_s=130, shared=True),
    Spell(name="BATTERYOVERCHARGE_BATTERYOVERCHARGE", casters=("NEXUS",),
          effect=effects.buffing("BATTERYOVERCHARGE", 14),
          aim=UNIT, reach=ANYWHERE, energy=50, cooldown_s=60, shared=True,
          suits=suitability.overchargeable, in_patch=lambda patch: patch.overcharge_rate),
    Spell(name="ENERGYRECHARGE_ENERGYRECHARGE", casters=("NEXUS",), effect=effects.recharge_energy,
          aim=UNIT, reach=ANYWHERE, energy=50, shared=True, suits=suitability.short_of_energy,
          by_patch={"cooldown_s": "energy_recharge_cooldown_s"},
          in_patch=lambda patch: patch.energy_recharge),
    Spell(name="ADEPTPHASESHIFT_ADEPTPHASESHIFT", casters=("ADEPT",), effect=teleports.send_shade,
          aim=POINT, reach=ANYWHERE, cooldown_s=11.4, in_passing=True,
          ready_if=lambda adept: not teleports.shade_of(adept)),
    Spell(name="CANCEL_ADEPTPHASESHIFT", casters=("ADEPT",), effect=teleports.cancel_shade,
          ready_if=teleports.shade_of),
    Spell(name="CANCEL_ADEPTSHADEPHASESHIFT", casters=(SHADE,), effect=teleports.cancel_shade),
    Spell(name="EFFECT_BLINK_STALKER", casters=("STALKER",), effect=teleports.blink,
          aim=POINT, reach=ANYWHERE, cooldown_s=7, requires="BLINKTECH",
          ready_if=suitability.unrooted),
    Spell(name="EFFECT_SHADOWSTRIDE", casters=("DARKTEMPLAR",), effect=teleports.blink,
          aim=POINT, reach=ANYWHERE, cooldown_s=14, requires="DARKTEMPLARBLINKUPGRADE",
          ready_if=suitability.unrooted),
    Spell(name="GUARDIANSHIELD_GUARDIANSHIELD", casters=("SENTRY",),
          effect=effects.guardian_shield, energy=75, cooldown_s=13),
    Spell(name="FORCEFIELD_FORCEFIELD", casters=("SENTRY",), effect=area.force_field,
          aim=POINT, reach=9, energy=50),
    *(Spell(name=f"HALLUCINATION_{kind}", casters=("SENTRY",), effect=summoning.hallucinating(kind),
            energy=75, exclusive=True) for kind in summoning.HALLUCINATIONS),
    Spell(name="SHIELDBATTERYRECHARGEEX5_SHIELDBATTERYRECHARGE", casters=("SHIELDBATTERY",),
          effect=effects.tend, aim=UNIT, reach=BATTERY_RANGE, suits=rechargeable),
    Spell(name="PSISTORM_PSISTORM", casters=("HIGHTEMPLAR",), effect=area.storm,
          aim=POINT, reach=9, energy=75, cooldown_s=1.4, requires="PSISTORMTECH",
          by_patch={"reach": "storm_range"}),
    Spell(name="FEEDBACK_FEEDBACK", casters=("HIGHTEMPLAR",), effect=effects.feedback,
          aim=UNIT, reach=10, energy=50, suits=lambda c, t: t.kind.energy and not t.rooted,
          by_patch={"reach": "feedback_range"}),
    Channel(name="EFFECT_PURIFICATIONNOVA", casters=("DISRUPTOR",), effect=channels.send_nova,
            aim=POINT, reach=ANYWHERE, cooldown_s=21.4, lasts_s=channels.NOVA_S,
            release=channels.end_nova),
    Channel(name="GRAVITONBEAM_GRAVITONBEAM", casters=("PHOENIX",), effect=channels.lift,
            aim=UNIT, reach=4, energy=50, suits=suitability.liftable, lasts_s=7,
            release=channels.set_down, cancel="CANCEL_GRAVITONBEAM"),
    Spell(name="EFFECT_VOIDRAYPRISMATICALIGNMENT", casters=("VOIDRAY",),
          effect=effects.buffing("VOIDRAYSWARMDAMAGEBOOST", 14), cooldown_s=43),
    _ending("CANCEL_VOIDRAYPRISMATICALIGNMENT", "VOIDRAYSWARMDAMAGEBOOST", "VOIDRAY"),
    *_switch("BEHAVIOR_PULSARBEAM{}", "ORACLEWEAPON", "ORACLE", energy=25),
    Spell(name="ORACLEREVELATION_ORACLEREVELATION", casters=("ORACLE",), effect=area.revelation,
          aim=POINT, reach=12, energy=25, cooldown_s=10,
          by_patch={"energy": "revelation_energy"}),
    Spell(name="BUILD_STASISTRAP", casters=("ORACLE",),
          effect=summoning.planting("ORACLESTASISTRAP", 170),
          aim=POINT, reach=6, energy=50, places=UNITS["ORACLESTASISTRAP"]),
    Spell(name="EFFECT_MASSRECALL_STRATEGICRECALL", casters=("MOTHERSHIP",),
          effect=teleports.recalling(1.4), aim=POINT, reach=ANYWHERE, energy=50, in_passing=True,
          by_patch={"energy": "recall_energy", "cooldown_s": "recall_cooldown_s"}),
    Spell(name="EFFECT_TIMEWARP", casters=("MOTHERSHIP",), effect=area.time_warp,
          aim=POINT, reach=9, energy=100,
          by_patch={"energy": "time_warp_energy", "cooldown_s": "time_warp_cooldown_s"}),
    Spell(name="MOTHERSHIPCLOAK_ORACLECLOAKFIELD", casters=("MOTHERSHIP",),
          effect=effects.cloak_field, cooldown_s=50, in_patch=lambda patch: patch.cloak_field_s),

    Spell(name="CALLDOWNMULE_CALLDOWNMULE", casters=("ORBITALCOMMAND",),
          effect=summoning.call_down_mule, aim=Aim.POINT_OR_UNIT, reach=ANYWHERE, energy=50),
    Spell(name="SCANNERSWEEP_SCAN", casters=("ORBITALCOMMAND",), effect=effects.scan,
          aim=POINT, reach=ANYWHERE, energy=50),
    Spell(name="SUPPLYDROP_SUPPLYDROP", casters=("ORBITALCOMMAND",), effect=effects.drop_supplies,
          aim=UNIT, reach=ANYWHERE, energy=50,
          suits=lambda c, t: friendly(c, t) and t.kind.base == "SUPPLYDEPOT" and not t.buffs),
    *STIMS.values(),
    Spell(name="KD8CHARGE_KD8CHARGE", casters=("REAPER",), effect=area.kd8_charge,
          aim=Aim.POINT_OR_UNIT, reach=5, cooldown_s=14),
    Spell(name="EMP_EMP", casters=("GHOST",), effect=area.emp, aim=POINT, reach=10, energy=75),
    Spell(name="EFFECT_GHOSTSNIPE", casters=("GHOST",), effect=effects.snipe,
          aim=UNIT, reach=10, energy=50, takes_s=1.43, fragile=True,
          suits=lambda c, t: "biological" in t.kind.attributes and not t.rooted),
    Channel(name="TACNUKESTRIKE_NUKECALLDOWN", casters=("GHOST",), effect=nukes.call_down,
            aim=POINT, reach=12, exclusive=True, ready_if=nukes.armed_silo, lasts_s=nukes.AIMS_S,
            release=nukes.stop_aiming, cancel="CANCEL_NUKE"),
    *_switch("BEHAVIOR_HOLDFIRE{}_GHOST", "GHOSTHOLDFIREB", "GHOST"),
    *_switch("BEHAVIOR_CLOAK{}_GHOST", "GHOSTCLOAK", "GHOST", energy=25,
             requires="PERSONALCLOAKING"),
    *_switch("BEHAVIOR_CLOAK{}_BANSHEE", "BANSHEECLOAK", "BANSHEE", energy=25,
             requires="BANSHEECLOAK"),
    Spell(name="LOCKON_LOCKON", casters=("CYCLONE",), effect=area.lock_on,
          aim=UNIT, reach=7, cooldown_s=4, suits=hostile, by_patch={"reach": "lock_on_range"}),
    _ending("CANCEL_LOCKON", area.LOCKING, "CYCLONE"),
    Spell(name="EFFECT_MEDIVACIGNITEAFTERBURNERS", casters=("MEDIVAC",),
          effect=effects.buffing("MEDIVACSPEEDBOOST", 5.7), cooldown_s=14),
    Spell(name="BUILDAUTOTURRET_AUTOTURRET", casters=("RAVEN",), effect=summoning.auto_turret,
          aim=POINT, reach=2, energy=50, places=UNITS["AUTOTURRET"]),
    Spell(name="EFFECT_ANTIARMORMISSILE", casters=("RAVEN",), effect=area.shred_armor,
          aim=UNIT, reach=10, energy=75),
    Spell(name="EFFECT_INTERFERENCEMATRIX", casters=("RAVEN",), effect=effects.scramble,
          aim=UNIT, reach=9, energy=75, suits=suitability.scramblable,
          ready_if=suitability.knows_matrix, by_patch={"energy": "matrix_energy"}),
    Spell(name="MEDIVACHEAL_HEAL", casters=("MEDIVAC",), effect=effects.tend,
          aim=UNIT, reach=HEAL_RANGE, suits=healable),
    Spell(name="SALVAGEEFFECT_SALVAGE", casters=("BUNKER", "SENSORTOWER"), effect=effects.salvage,
          takes_s=3.6, ready_if=suitability.salvageable),
    Spell(name="ATTACK_REDIRECT", casters=("BUNKER",), effect=effects.aim_passengers,
          aim=Aim.POINT_OR_UNIT, reach=ANYWHERE, ready_if=lambda bunker: bunker.passengers),
    Spell(name="EFFECT_STIM_MARINE_REDIRECT", casters=("BUNKER",), effect=_stim_inside,
          requires="STIMPACK", ready_if=lambda bunker: bunker.passengers),
    Spell(name="YAMATO_YAMATOGUN", casters=("BATTLECRUISER",), effect=effects.yamato,
          aim=UNIT, reach=10, cooldown_s=71, takes_s=2.14,
          requires="BATTLECRUISERENABLESPECIALIZATIONS"),
    Spell(name="EFFECT_TACTICALJUMP", casters=("BATTLECRUISER",), effect=teleports.jump,
          aim=POINT, reach=ANYWHERE, cooldown_s=71, takes_s=1, binding=True,
          ready_if=suitability.unrooted),

    Spell(name="EFFECT_INJECTLARVA", casters=("QUEEN",), effect=effects.inject,
          aim=UNIT, reach=0.1, energy=25,
          suits=lambda c, t: friendly(c, t) and t.kind.name in HATCHERIES),
    Spell(name="TRANSFUSION_TRANSFUSION", casters=("QUEEN",), effect=effects.transfuse,
          aim=UNIT, reach=7, energy=50, cooldown_s=0.7,
          suits=lambda c, t: friendly(c, t) and t is not c and t.health < t.stats.health),
    Spell(name="BUILD_CREEPTUMOR_QUEEN", casters=("QUEEN",),
          effect=summoning.planting("CREEPTUMORQUEEN"),
          aim=POINT, reach=1, energy=25, places=TUMOUR),
    Spell(name="BUILD_CREEPTUMOR_TUMOR", casters=("CREEPTUMORBURROWED",),
          effect=summoning.spread_tumour, aim=POINT, reach=10, places=TUMOUR),
    summoning.SummonWorm(name="BUILD_NYDUSWORM", casters=("NYDUSNETWORK",),
                         effect=summoning.summon_worm, aim=POINT, reach=ANYWHERE, cooldown_s=14.3,
                         places=summoning.WORM, exclusive=True),
    *_switch("BEHAVIOR_GENERATECREEP{}", "CREEPING", "OVERLORD", "OVERLORDTRANSPORT",
             requires="LAIR"),
    Spell(name="SPAWNCHANGELING_SPAWNCHANGELING", casters=OVERSEERS,
          effect=summoning.spawn_changeling, energy=50, exclusive=True),
    Spell(name="CONTAMINATE_CONTAMINATE", casters=OVERSEERS, effect=effects.contaminate,
          aim=UNIT, reach=3, energy=125, suits=suitability.contaminable),
    Spell(name="HYDRALISKFRENZY_HYDRALISKFRENZY", casters=("HYDRALISK",),
          effect=effects.buffing("HYDRALISKFRENZY", 0.71), cooldown_s=10, requires="FRENZY"),
    *_switch("BEHAVIOR_HOLDFIRE{}_LURKER", "LURKERHOLDFIREB", "LURKERMPBURROWED"),
    Spell(name="EXPLODE_EXPLODE", casters=("BANELING", "BANELINGBURROWED"), effect=effects.explode),
    Spell(name="EFFECT_CORROSIVEBILE", casters=("RAVAGER",), effect=area.corrosive_bile,
          aim=POINT, reach=9, cooldown_s=7),
    Spell(name="FUNGALGROWTH_FUNGALGROWTH", casters=("INFESTOR",), effect=area.fungal_growth,
          aim=POINT, reach=10, energy=75, by_patch={"reach": "fungal_range"}),
    Spell(name="AMORPHOUSARMORCLOUD_AMORPHOUSARMORCLOUD", casters=("INFESTOR",),
          effect=area.microbial_shroud, aim=POINT, reach=9, energy=75,
          in_patch=lambda patch: patch.shroud_s),
    Channel(name="NEURALPARASITE_NEURALPARASITE", casters=("INFESTOR", "INFESTORBURROWED"),
            effect=channels.take_over, aim=UNIT, reach=8, energy=100, requires="NEURALPARASITE",
            suits=suitability.controllable, lasts_s=channels.PARASITE_S, leash=14,
            release=channels.give_back, cancel="CANCEL_NEURALPARASITE"),
    Spell(name="EFFECT_SPAWNLOCUSTS", casters=("SWARMHOSTMP", "SWARMHOSTBURROWEDMP"),
          effect=summoning.spawn_locusts, aim=POINT, reach=ANYWHERE, cooldown_s=43),
    Spell(name="EFFECT_LOCUSTSWOOP", casters=("LOCUSTMPFLYING",), effect=summoning.land_locust,
          aim=POINT, reach=SWOOP_RANGE),
    Channel(name="CAUSTICSPRAY_CAUSTICSPRAY", casters=("CORRUPTOR",), effect=channels.hold_target,
            aim=UNIT, reach=6, cooldown_s=32.1, lasts_s=inf, leash=8, drain=channels.spray,
            suits=lambda c, t: hostile(c, t) and t.kind.footprint),
    Channel(name="VIPERCONSUMESTRUCTURE_VIPERCONSUME", casters=("VIPER",),
            effect=channels.hold_target, aim=UNIT, reach=7, suits=suitability.consumable,
            lasts_s=channels.CONSUME_S, drain=channels.consume),
    Spell(name="BLINDINGCLOUD_BLINDINGCLOUD", casters=("VIPER",), effect=area.blinding_cloud,
          aim=POINT, reach=10, energy=100),
    Spell(name="PARASITICBOMB_PARASITICBOMB", casters=("VIPER",), effect=area.parasitic_bomb,
          aim=UNIT, reach=8, energy=125, suits=lambda c, t: hostile(c, t) and t.kind.flying),
    Spell(name="EFFECT_ABDUCT", casters=("VIPER",), effect=teleports.abduct,
          aim=UNIT, reach=9, energy=75,
          suits=lambda c, t: not t.kind.footprint and t.kind.base != "ULTRALISK" and t is not c),
)
# fmt: on
