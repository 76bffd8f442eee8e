"""Spells, and the merging of High Templar that have none left to cast."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from actors.plugins.behaviour import Behaviour
from actors.plugins.dispatch import ORDER_LAG
from actors.plugins.tactics.battlefield import Battlefield, distances, within
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.geometry import Point, is_near
from protocol.snapshot import Unit

STORMERS = 4  # Any more templar become Archons.
SPENT = 45  # A templar with less energy than this is of more use merged.
BLAST_RADIUS = 1.6
BLAST_LASTS = loops(2.5)
AIMED_A_TURN = 2  # Aiming is slow.
HEALS = 75


class Aim(Enum):
    ITSELF = auto()
    CLUMP = auto()  # Where the most of theirs stands, less ours.
    DEAREST = auto()
    WOUNDED = auto()  # One of ours.


class Spell(NamedTuple):
    ability: str
    aim: Aim
    reach: float
    energy: float = 0
    cooldown_s: float = 1.5
    upgrade: str | None = None
    against: str | None = None  # An attribute, or "ground".
    worth: int = 0  # The least value that it must hit.
    health: int = 0  # The least that its caster must have.


STIM = Spell("EFFECT_STIM", Aim.ITSELF, 10, 0, 11, "STIMPACK", health=25)
SPELLS = {
    "HIGHTEMPLAR": Spell("PSISTORM_PSISTORM", Aim.CLUMP, 10, 75, upgrade="PSISTORMTECH", worth=300),
    "DISRUPTOR": Spell(
        "EFFECT_PURIFICATIONNOVA", Aim.CLUMP, 11, 0, 22, against="ground", worth=300
    ),
    "SENTRY": Spell("GUARDIANSHIELD_GUARDIANSHIELD", Aim.ITSELF, 9, 75, 13.5),
    "VOIDRAY": Spell("EFFECT_VOIDRAYPRISMATICALIGNMENT", Aim.ITSELF, 7, 0, 43.5, against="armored"),
    "ORACLE": Spell("BEHAVIOR_PULSARBEAMON", Aim.ITSELF, 6, 50, 15, against="light"),
    "MARINE": STIM,
    "MARAUDER": STIM._replace(health=50),
    "GHOST": Spell("EMP_EMP", Aim.CLUMP, 11, 75, against="mechanical", worth=400),
    "RAVEN": Spell("EFFECT_ANTIARMORMISSILE", Aim.DEAREST, 10, 75, 20, worth=100),
    "CYCLONE": Spell("LOCKON_LOCKON", Aim.DEAREST, 7, 0, 19),
    "BANSHEE": Spell("BEHAVIOR_CLOAKON_BANSHEE", Aim.ITSELF, 9, 50, 40, "BANSHEECLOAK"),
    "BATTLECRUISER": Spell(
        "YAMATO_YAMATOGUN", Aim.DEAREST, 10, 0, 72, "BATTLECRUISERENABLESPECIALIZATIONS", worth=250
    ),
    "QUEEN": Spell("TRANSFUSION_TRANSFUSION", Aim.WOUNDED, 7, 50),
    "RAVAGER": Spell("EFFECT_CORROSIVEBILE", Aim.CLUMP, 9, 0, 7.5, worth=100),
    "INFESTOR": Spell("FUNGALGROWTH_FUNGALGROWTH", Aim.CLUMP, 11, 75, worth=300),
    "VIPER": Spell("BLINDINGCLOUD_BLINDINGCLOUD", Aim.CLUMP, 11, 100, against="ground", worth=200),
}


class Spells(Behaviour[Battlefield]):
    def begin(self) -> None:
        self._cast_at: dict[int, int] = {}  # Only a query shows a cooldown.
        self._blasted: dict[Point, int] = {}

    def act(self, field: Battlefield) -> None:
        self._blasted = {place: end for place, end in self._blasted.items() if field.loop < end}
        known, aimed = (None, *field.snapshot.upgrades), 0
        for unit in field.contact.ours:
            spell = SPELLS.get(unit.kind)
            if spell is None or unit.tag not in field.free or spell.upgrade not in known:
                continue
            since = field.loop - self._cast_at.get(unit.tag, -loops(spell.cooldown_s))
            if since < ORDER_LAG and spell.aim is not Aim.ITSELF:
                del field.free[unit.tag]  # Another order would break it off.
            elif (
                since >= loops(spell.cooldown_s)
                and field.contact.gaps[unit.tag] < spell.reach
                and unit.energy >= spell.energy
                and unit.health > spell.health
            ):
                aimed += spell.aim is Aim.CLUMP
                if (spell.aim is not Aim.CLUMP or aimed <= AIMED_A_TURN) and self._cast(
                    unit, spell, field
                ):
                    self._cast_at[unit.tag] = field.loop

    def _cast(self, unit: Unit, spell: Spell, field: Battlefield) -> bool:
        target: Point | int | None = None
        if spell.aim is Aim.WOUNDED:
            near = within(spell.reach, unit.pos, field.contact.ours + field.defences)
            hurt = (u.tag for u in near if u is not unit and u.health + HEALS < u.type.health)
            target = next(hurt, None)
        elif spell.aim is not Aim.ITSELF or spell.against:
            near = within(spell.reach, unit.pos, field.contact.theirs)
            if not (foes := [foe for foe in near if _suits(spell, foe)]):
                return False
            if spell.aim is Aim.CLUMP:
                target = self._clump(spell, foes, field)
            elif spell.aim is Aim.DEAREST:
                best = max(foes, key=lambda foe: foe.type.value * (not foe.type.is_structure))
                target = best.tag if best.type.value >= spell.worth else None
        if target or spell.aim is Aim.ITSELF:
            field.order(unit, spell.ability, target)
        return unit.tag not in field.free

    def _clump(self, spell: Spell, foes: list[Unit], field: Battlefield) -> Point | None:
        aims = [foe for foe in foes if not is_near(foe.pos, self._blasted, 1.5 * BLAST_RADIUS)]
        if not aims:
            return None
        ours = within(spell.reach + BLAST_RADIUS, aims[0].pos, field.contact.ours)
        values = [foe.type.value for foe in foes] + [-u.type.value * _suits(spell, u) for u in ours]
        gains = (distances(aims, foes + ours) < BLAST_RADIUS) @ np.array(values)
        if gains.max() < spell.worth:
            return None
        place = aims[int(gains.argmax())].pos
        self._blasted[place] = field.loop + BLAST_LASTS
        return place


class MergeArchons(Behaviour[Battlefield]):
    race = Race.PROTOSS

    def act(self, field: Battlefield) -> None:
        templar = [unit for unit in field.army if unit.kind == "HIGHTEMPLAR"]
        templar.sort(key=lambda unit: -unit.energy)
        kept = STORMERS if "PSISTORMTECH" in field.snapshot.upgrades else 0
        spare = [u for rank, u in enumerate(templar) if rank >= kept or u.energy < SPENT]
        for unit in spare[len(spare) % 2 :]:
            field.order(unit, "MORPH_ARCHON")


def _suits(spell: Spell, unit: Unit) -> bool:
    if spell.against == "ground":
        return not unit.type.flying
    return spell.against in (None, *unit.type.attributes)
