"""What single units do in a fight: siege and stim and, with skill, spells, focus and kiting."""

from collections.abc import Callable

from protocol.odds import hit
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill

NOTICE = 14
# The ability that digs it in, the one that packs it up, and how near an enemy must be.
EMPLACED = {
    "SIEGETANK": ("SIEGEMODE_SIEGEMODE", "UNSIEGE_UNSIEGE", 13.5),
    "LURKERMP": ("BURROWDOWN_LURKER", "BURROWUP_LURKER", 9),
}
STEP_BACK = 2.5
SHORT_RANGE = 1.5


class OpponentMicro:
    def __init__(self, side: Side, intel: OpponentIntel, skill: Skill) -> None:
        self._side, self._intel, self._skill = side, intel, skill
        self._held_until: dict[SimUnit, int] = {}
        self._scanned_at = 0
        self._tricks: dict[str, Callable[[SimUnit, SimUnit], object]] = {
            "MARINE": self._stim,
            "MARAUDER": self._stim,
            **dict.fromkeys(EMPLACED, self._entrench),
        }
        if skill.micro:
            self._tricks |= {
                "STALKER": self._blink,
                "SENTRY": self._casting("GUARDIANSHIELD_GUARDIANSHIELD", energy=75),
                "VOIDRAY": self._align,
                "BANSHEE": self._casting("BEHAVIOR_CLOAKON_BANSHEE", energy=50),
                "BATTLECRUISER": self._yamato,
                "RAVAGER": self._bile,
                "QUEEN": self._transfuse,
            }

    def occupies(self, unit: SimUnit) -> bool:
        """Whether it is in the middle of something that a new order would spoil."""
        return bool(unit.orders) and self._held_until.get(unit, 0) > self._side.world.loop

    def fight(self) -> None:
        side, foes = self._side, self._intel.fighters
        self._scan()
        foes = [foe for foe in foes if foe.alive and foe.exposed]
        if not foes:
            self._held_until.clear()
            return
        left = {foe: foe.health + foe.shields for foe in foes}
        for unit in side.army:
            if not unit.alive or not unit.ready:
                continue
            foe = unit.engaged
            if foe is None and unit.kind.base in EMPLACED:
                foe = min(foes, key=lambda foe: unit.distance(foe) + 99 * foe.kind.flying)
            if foe not in left or foe is None or unit.distance(foe) > NOTICE + 3:
                continue
            trick = self._tricks.get(unit.kind.base)
            if not (trick and trick(unit, foe)) and self._skill.micro and unit.stats.reach > 2:
                self._shoot(unit, foe, left)

    def dig_in(self, unit: SimUnit) -> None:
        if unit.kind.name in EMPLACED:
            self._side.order(unit, EMPLACED[unit.kind.name][0])

    def pack_up(self, units: list[SimUnit]) -> None:
        for unit in units:
            if unit.kind.base in EMPLACED and unit.kind.name not in EMPLACED:
                _, ability, reach = EMPLACED[unit.kind.base]
                near = (f for f in self._intel.fighters if unit.distance(f) < reach + 2)
                if all(foe.kind.flying for foe in near):
                    self._side.order(unit, ability)

    def _shoot(self, unit: SimUnit, foe: SimUnit, left: dict[SimUnit, float]) -> None:
        """At the weakest in range that is not as good as dead, or step back from a shorter arm."""
        side, loop = self._side, self._side.world.loop
        if unit.fires_at > loop + 11:
            close = (
                foe.stats.reach < SHORT_RANGE
                and unit.gap(foe) < 2
                and foe.weapon_stats_against(unit)
            )
            if close and unit.stats.speed >= foe.stats.speed:
                side.order(unit, "MOVE_MOVE", unit.pos.towards(foe.pos, -STEP_BACK))
                side.order(unit, "ATTACK_ATTACK", foe.pos, queue=True)
                self._hold(unit, 22)
            return
        best, least, x, y = None, 1e9, unit.x, unit.y
        reach = unit.stats.reach + unit.extent + 0.4
        for other, life in left.items():
            if life > 0 and (other.x - x) ** 2 + (other.y - y) ** 2 <= reach * reach:
                damage = hit(unit.kind.name, other.kind.name)
                worth = other.kind.value or 1  # Broodlings and their like are free.
                if damage and life / damage / worth < least:
                    best, least = other, life / damage / worth
        if best:
            left[best] -= hit(unit.kind.name, best.kind.name)
            if best is not foe and side.order(unit, "ATTACK_ATTACK", best):
                self._hold(unit, 22)

    def _hold(self, unit: SimUnit, loops: int) -> bool:
        self._held_until[unit] = self._side.world.loop + loops
        return True

    def _scan(self) -> None:
        side, loop = self._side, self._side.world.loop
        if not self._intel.hidden or loop < self._scanned_at + 200:
            return
        orbital = next((u for u in side.units["ORBITALCOMMAND"] if u.energy >= 50), None)
        for hidden in self._intel.hidden if orbital else ():
            hunters = (
                u for u in side.army if u.distance(hidden) < 8 and u.weapon_stats_against(hidden)
            )
            if orbital and hidden.stats.reach and any(hunters):
                side.order(orbital, "SCANNERSWEEP_SCAN", hidden.pos)
                self._scanned_at = loop
                return

    def _stim(self, unit: SimUnit, foe: SimUnit) -> None:
        fit = not unit.buffs and unit.health > 0.6 * unit.stats.health
        if fit and self._side.player.has("STIMPACK") and unit.gap(foe) < unit.stats.reach + 2:
            self._side.order(unit, f"EFFECT_STIM_{unit.kind.name}")

    def _entrench(self, unit: SimUnit, foe: SimUnit) -> bool:
        if unit.kind.name not in EMPLACED or foe.kind.flying:
            return False
        if 3 < unit.distance(foe) < EMPLACED[unit.kind.name][2]:
            self.dig_in(unit)
            return self._hold(unit, 80)
        return False

    def _blink(self, unit: SimUnit, foe: SimUnit) -> bool:
        side = self._side
        hurt = unit.shields < 10 and unit.hurt_at > side.world.loop - 22
        return (
            hurt
            and side.player.has("BLINKTECH")
            and side.order(unit, "EFFECT_BLINK_STALKER", unit.pos.towards(foe.pos, -6))
        )

    def _casting(self, spell: str, *, energy: int) -> Callable[[SimUnit, SimUnit], None]:
        def cast(unit: SimUnit, foe: SimUnit) -> None:
            if unit.energy >= energy and not unit.buffs:
                self._side.order(unit, spell)

        return cast

    def _align(self, unit: SimUnit, foe: SimUnit) -> None:
        if "armored" in foe.kind.attributes and not unit.buffs:
            self._side.order(unit, "EFFECT_VOIDRAYPRISMATICALIGNMENT")

    def _yamato(self, unit: SimUnit, foe: SimUnit) -> bool:
        return foe.health + foe.shields >= 150 and self._side.order(unit, "YAMATO_YAMATOGUN", foe)

    def _bile(self, unit: SimUnit, foe: SimUnit) -> bool:
        ready = unit.cooldowns.get("EFFECT_CORROSIVEBILE", 0) <= self._side.world.loop
        return (
            ready and unit.gap(foe) > 3 and self._side.order(unit, "EFFECT_CORROSIVEBILE", foe.pos)
        )

    def _transfuse(self, unit: SimUnit, foe: SimUnit) -> bool:
        hurt = (u for u in self._side.army if u.stats.health - u.health > 90 and u is not unit)
        patient = unit.energy >= 50 and next((u for u in hurt if unit.distance(u) < 7), None)
        return bool(patient and self._side.order(unit, "TRANSFUSION_TRANSFUSION", patient))
