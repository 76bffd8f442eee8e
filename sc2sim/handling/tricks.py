"""When each kind of unit uses its abilities. A trick returns whether the unit is now busy."""

from collections.abc import Callable

from sc2sim.abilities import area_effects as area
from sc2sim.engine.combat import is_stimmed
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.stats import NOVA
from sc2sim.handling.hands import CASTING, Hands
from sc2sim.handling.stances import EMPLACED, emplace, thor, viking

Trick = Callable[[Hands, SimUnit, SimUnit], bool]  # With the unit and its nearest foe.

WORTH_A_SPELL = 250  # In minerals and gas caught.
WORTH_SINGLING_OUT = 200
IN_THE_FIGHT = 12


def _price(unit: SimUnit) -> float:
    return 0 if unit.kind.footprint else unit.kind.value


def _price_on_foot(unit: SimUnit) -> float:
    return 0 if unit.kind.flying else _price(unit)


def _price_without(buff: str) -> Callable[[SimUnit], float]:
    return lambda unit: 0 if buff in unit.buffs else _price(unit)


def _marine(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    fit = not is_stimmed(unit) and unit.health > 0.5 * unit.stats.health
    if fit and hands.player.has("STIMPACK") and unit.gap(foe) < unit.stats.reach + 4:
        hands.order(unit, f"EFFECT_STIM_{unit.kind.name}")
    return False


def _ghost(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    def drained(each: SimUnit) -> float:
        return 0 if each.rooted else min(each.shields, 100) + min(each.energy, 100)

    def sniped(each: SimUnit) -> float:
        return each.kind.value * (each.health >= 80)

    radius = hands.world.patch.mechanics.emp_radius
    safe = unit.hurt_at < hands.world.loop - 22
    return hands.cast_over(unit, "EMP_EMP", radius, drained, 200) or (
        safe and hands.cast_on(unit, "EFFECT_GHOSTSNIPE", sniped, 100)
    )


def _cyclone(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    """It locks on by itself, so this takes no click."""
    ready = hands.can_cast(unit, "LOCKON_LOCKON") and unit.gap(foe) < 8
    return ready and hands.order(unit, "LOCKON_LOCKON", foe)


def _raven(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    def threat(each: SimUnit) -> float:
        return each.kind.value * (
            each.stats.reach > 0 and "RAVENSCRAMBLERMISSILE" not in each.buffs
        )

    fresh = _price_without("RAVENSHREDDERMISSILETINT")
    missile, turret = "EFFECT_ANTIARMORMISSILE", "BUILDAUTOTURRET_AUTOTURRET"
    return (
        hands.cast_on(unit, "EFFECT_INTERFERENCEMATRIX", threat, 275)
        or hands.cast_over(unit, missile, area.ANTI_ARMOR_RADIUS, fresh, 3 * WORTH_A_SPELL)
        or (
            unit.distance(foe) < 9
            and hands.gets_to(unit, turret)
            and hands.order(unit, turret, foe.pos.towards(unit.pos, 5))
        )
    )


def _battlecruiser(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    def worth(each: SimUnit) -> float:
        return each.kind.value * (each.health + each.shields >= 120)

    return hands.cast_on(unit, "YAMATO_YAMATOGUN", worth, WORTH_SINGLING_OUT)


def _stalker(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    hurt = unit.shields < 10 and unit.hurt_at > hands.world.loop - 22
    return (
        hurt
        and hands.can_cast(unit, "EFFECT_BLINK_STALKER")
        and hands.world.random.random() < CASTING  # One click blinks several.
        and hands.order(unit, "EFFECT_BLINK_STALKER", unit.pos.towards(foe.pos, -6))
    )


def _sentry(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    """A Force Field goes between it and those that must come close to hurt."""
    if unit.distance(foe) > 9:
        return False
    shield = "GUARDIANSHIELD_GUARDIANSHIELD"
    if foe.stats.reach > 2 and "GUARDIANSHIELD" not in unit.buffs and hands.gets_to(unit, shield):
        hands.order(unit, shield)
    place = foe.pos.towards(unit.pos, 1)
    return (
        0 < foe.stats.reach < 5
        and not foe.kind.flying
        and unit.distance(foe) > 3
        and not any(zone.pos.distance(place) < 2.5 for zone in hands.world.zones)
        and hands.gets_to(unit, "FORCEFIELD_FORCEFIELD")
        and hands.order(unit, "FORCEFIELD_FORCEFIELD", place)
    )


def _templar(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    storms = [zone for zone in hands.world.zones if zone.effect == "PSISTORMPERSISTENT"]

    def worth(each: SimUnit) -> float:
        return _price(each) * all(each.distance(zone.pos) > zone.radius + 1 for zone in storms)

    def energy(each: SimUnit) -> float:
        return each.energy * (each.kind.base != "MEDIVAC")

    radius = hands.world.patch.mechanics.storm_radius
    return hands.cast_over(unit, "PSISTORM_PSISTORM", radius, worth, WORTH_A_SPELL) or (
        hands.cast_on(unit, "FEEDBACK_FEEDBACK", energy, 75)
    )


def _disruptor(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    radius = hands.world.patch.mechanics.nova_radius
    return hands.cast_over(unit, "EFFECT_PURIFICATIONNOVA", radius, _price_on_foot, 150)


def _nova(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    radius = hands.world.patch.mechanics.nova_radius
    if unit.distance(foe) < 4 and (best := hands.thickest(unit, 3, radius, _price_on_foot, 1)):
        hands.order(unit, "MOVE_MOVE", best.pos)
    return True


def _phoenix(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    """A few lift, and the rest shoot."""
    spell = "GRAVITONBEAM_GRAVITONBEAM"
    if not hands.can_cast(unit, spell):
        return False

    def worth(each: SimUnit) -> float:
        return each.kind.value * (2 if each.stats.air else 1)

    flock = [each for each in hands.player.units.values() if each.kind is unit.kind]
    lifting = sum(bool(each.orders) and each.orders[0].ability.name == spell for each in flock)
    free = not (unit.engaged and "GRAVITONBEAM" not in unit.engaged.buffs)
    return free and lifting <= len(flock) // 3 and hands.cast_on(unit, spell, worth, 25)


def _switching_on(spell: str, buff: str) -> Trick:
    def switch_on(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
        if unit.gap(foe) < 8 and buff not in unit.buffs and hands.can_cast(unit, spell):
            hands.order(unit, spell)
        return False

    return switch_on


def _void_ray(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    spell, target = "EFFECT_VOIDRAYPRISMATICALIGNMENT", unit.engaged
    if target and "armored" in target.kind.attributes and hands.can_cast(unit, spell):
        hands.order(unit, spell)
    return False


def _queen(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    if unit.distance(foe) > IN_THE_FIGHT or not hands.gets_to(unit, "TRANSFUSION_TRANSFUSION"):
        return False
    hurt = [
        each
        for each in hands.world.near(unit.x, unit.y, 7)
        if each.player is unit.player and each is not unit and each.stats.health - each.health > 75
    ]
    return bool(hurt) and hands.order(unit, "TRANSFUSION_TRANSFUSION", max(hurt, key=_price))


def _ravager(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    def worth(each: SimUnit) -> float:
        return each.kind.value * (1 if each.stats.speed else 3)

    return hands.cast_over(unit, "EFFECT_CORROSIVEBILE", area.BILE_RADIUS, worth, 50)


def _infestor(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    fresh = _price_without("FUNGALGROWTH")
    spell = "FUNGALGROWTH_FUNGALGROWTH"
    return hands.cast_over(unit, spell, area.FUNGAL_RADIUS, fresh, WORTH_A_SPELL)


def _viper(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    def flyer(each: SimUnit) -> float:
        return _price(each) * (each.kind.flying and "PARASITICBOMB" not in each.buffs)

    def shooter(each: SimUnit) -> float:
        return _price_on_foot(each) * (each.stats.reach > 4 and "BLINDINGCLOUD" not in each.buffs)

    return (
        hands.cast_over(unit, "PARASITICBOMB_PARASITICBOMB", area.BOMB_RADIUS, flyer, 600)
        or hands.cast_over(unit, "BLINDINGCLOUD_BLINDINGCLOUD", area.CLOUD_RADIUS, shooter, 500)
        or hands.cast_on(unit, "EFFECT_ABDUCT", _price, 275)
    )


def _swarm_host(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    ready = hands.foes_walk and hands.can_cast(unit, "EFFECT_SPAWNLOCUSTS")
    return ready and unit.distance(foe) < 15 and hands.order(unit, "EFFECT_SPAWNLOCUSTS", foe.pos)


# By the unit's usual form. Any player uses the first table's; the second's take skill.
BASIC_TRICKS: dict[str, Trick] = {
    **dict.fromkeys(EMPLACED, emplace),
    "MARINE": _marine,
    "MARAUDER": _marine,
    "CYCLONE": _cyclone,
}
TRICKS: dict[str, Trick] = BASIC_TRICKS | {
    "GHOST": _ghost,
    "RAVEN": _raven,
    "BATTLECRUISER": _battlecruiser,
    "VIKINGFIGHTER": viking,
    "THOR": thor,
    "BANSHEE": _switching_on("BEHAVIOR_CLOAKON_BANSHEE", "BANSHEECLOAK"),
    "STALKER": _stalker,
    "SENTRY": _sentry,
    "HIGHTEMPLAR": _templar,
    "DISRUPTOR": _disruptor,
    NOVA: _nova,
    "PHOENIX": _phoenix,
    "ORACLE": _switching_on("BEHAVIOR_PULSARBEAMON", "ORACLEWEAPON"),
    "VOIDRAY": _void_ray,
    "QUEEN": _queen,
    "RAVAGER": _ravager,
    "INFESTOR": _infestor,
    "VIPER": _viper,
    "SWARMHOSTMP": _swarm_host,
}
