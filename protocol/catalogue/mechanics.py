"""The figures of spells and upgrades that have moved between patches."""

from msgspec import Struct, field

WARP_COOLDOWN_S: dict[str, float] = {
    "ZEALOT": 20,
    "ADEPT": 20,
    "STALKER": 23,
    "SENTRY": 23,
    "HIGHTEMPLAR": 32,
    "DARKTEMPLAR": 32,
}


class Mechanics(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One patch's spells and upgrades. Times are seconds on the game's clock.

    The defaults are those of the catalogue's own patch.

    >>> Mechanics().emp_radius
    1.75
    """

    # Protoss
    charge_damage: float = 0  # On impact.
    charge_speed: float = 1.5  # The Zealot's speed with Charge, as a factor.
    storm_damage: float = 80  # In all, to a unit that stays in it.
    storm_radius: float = 1.5
    storm_s: float = 2.86
    storm_range: float = 9
    feedback_range: float = 10
    nova_radius: float = 1.375
    nova_damage: float = 145
    nova_shield_bonus: float = 55
    guardian_radius: float = 4.5
    guardian_s: float = 10.71
    sentry_shield_bonus: float = 0
    barrier_absorbs: float = 100
    barrier_blocks_first_hit: bool = False
    gateway_time: float = 1  # A Gateway's build times once Warp Gate is researched, as a factor.
    warp_in_s: float = 3.6  # At a Warp Prism, or a Pylon near a Nexus or a Warp Gate.
    warp_cooldown_s: dict[str, float] = field(default_factory=WARP_COOLDOWN_S.copy)
    overcharge_rate: float = 1.5  # A Battery's, as a factor. 0 where there is no Overcharge.
    energy_recharge: float = 0  # What it gives. 0 where there is no Energy Recharge.
    energy_recharge_cooldown_s: float = 60
    revelation_energy: float = 25
    revelation_s: float = 20
    # The Mothership's.
    cloak_field_s: float = 0  # 0 where it is always on.
    recall_radius: float = 6.5
    recall_energy: float = 50
    recall_cooldown_s: float = 0
    time_warp_energy: float = 100
    time_warp_cooldown_s: float = 0
    time_warp_delay_s: float = 1.79

    # Terran
    emp_radius: float = 1.75
    emp_upgrade_radius: float = 1.75  # With Enhanced Shockwaves, in the patches that have it.
    snipe_damage: float = 170
    snipe_psionic_bonus: float = 0
    # Each of Lock On's 20 shots. The upgrade's figures replace the plain ones.
    lock_on_damage: float = 20
    lock_on_armored_bonus: float = 0
    lock_on_upgrade_damage: float = 30
    lock_on_upgrade_armored_bonus: float = 0
    lock_on_fires_weapon: bool = False  # Its shots are the Cyclone's usual ones, and never run out.
    lock_on_range: float = 7
    lock_on_leash: float = 15
    mine_splash_radius: float = 1.75
    mine_splash_shield_bonus: float = 25
    mine_hidden_by: str = "ARMORY"  # Without it, a Widow Mine is seen while it reloads.
    towers_salvage: bool = False
    anti_armor_reduction: float = 2
    matrix_energy: float = 75
    matrix_s: float = 11
    auto_turret_s: float = 7.9
    liberator_upgrade_range: float = 3  # Added by Advanced Ballistics.

    # Zerg
    hooks_health: float = 5  # Added to a Baneling by Centrifugal Hooks.
    baneling_light_per_level: float = 2  # Added to its bonus against light by an attack upgrade.
    fungal_damage: float = 30
    fungal_range: float = 10
    shroud_s: float = 11  # 0 where there is no Microbial Shroud.
    consume_damage: float = 200
    transfusion_at_once: float = 75
    transfusion_over_time: float = 50
    broodling_life_s: float = 3.57  # Of those that a Brood Lord throws.
    hydralisk_speed: float = 1.25  # With Muscular Augments and off creep, as a factor.
