"""Spells, and the merging of High Templar that have none left to cast."""

from typing import NamedTuple

import numpy as np

from actors.analysis.kinds import STRUCTURE_KINDS
from actors.plugins.dispatch import ORDER_LAG, Dispatch
from actors.plugins.tactics.battlefield import Battlefield, distances, within
from protocol.clock import loops
from protocol.geometry import Point
from protocol.snapshot import Unit

STORM_TECH = "PSISTORMTECH"
STORMERS = 4  # Any more templar become Archons.
SPENT = 45  # A templar with less energy than this is of more use merged.
BLAST_RADIUS = 1.8
BLAST_LASTS = loops(2.5)
WORTHWHILE = 300  # The value under a blast: theirs, less ours.


class Blast(NamedTuple):
    ability: str
    reach: float
    energy: float
    cooldown: int
    hits_air: bool


class Boost(NamedTuple):
    """Cast on itself, when an enemy of the right sort is near."""

    ability: str
    reach: float
    energy: float
    cooldown: int
    against: str | None = None


BLASTS = {
    "HIGHTEMPLAR": Blast("PSISTORM_PSISTORM", 10, 75, loops(1.5), hits_air=True),
    "DISRUPTOR": Blast("EFFECT_PURIFICATIONNOVA", 11, 0, loops(22), hits_air=False),
}
BOOSTS = {
    "SENTRY": Boost("GUARDIANSHIELD_GUARDIANSHIELD", 9, 75, loops(13.5)),
    "VOIDRAY": Boost("EFFECT_VOIDRAYPRISMATICALIGNMENT", 7, 0, loops(43.5), "armored"),
    "ORACLE": Boost("BEHAVIOR_PULSARBEAMON", 6, 50, loops(15), "light"),
}


class Spells:
    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._cast_at: dict[int, int] = {}  # Only a query shows a cooldown.
        self._blasted: dict[Point, int] = {}

    def cast(self, field: Battlefield) -> set[int]:
        """Returns the tags of the units that are not to be given another order."""
        busy = self._merge(field)
        foes = [foe for foe in field.foes if foe.kind not in STRUCTURE_KINDS]
        self._blasted = {place: end for place, end in self._blasted.items() if field.loop < end}
        for unit in field.army if foes else ():
            spell = BLASTS.get(unit.kind) or BOOSTS.get(unit.kind)
            if spell is None or unit.tag in busy:
                continue
            since = field.loop - self._cast_at.get(unit.tag, -spell.cooldown)
            if since < ORDER_LAG and isinstance(spell, Blast):
                busy.add(unit.tag)
            elif since >= spell.cooldown and unit.energy >= spell.energy:
                near = within(spell.reach, unit.pos, foes)
                if near and self._cast(unit, spell, near, field):
                    self._cast_at[unit.tag] = field.loop
                    busy.add(unit.tag)
        return busy

    def _cast(self, unit: Unit, spell: Blast | Boost, foes: list[Unit], field: Battlefield) -> bool:
        if isinstance(spell, Boost):
            if not any(spell.against in (None, *foe.type.attributes) for foe in foes):
                return False
            self._dispatch.insist(unit, spell.ability)
            return True
        if unit.kind == "HIGHTEMPLAR" and STORM_TECH not in field.snapshot.upgrades:
            return False
        place = self._aim(spell, foes, field)
        if place:
            self._dispatch.insist(unit, spell.ability, place)
            self._blasted[place] = field.loop + BLAST_LASTS
        return place is not None

    def _aim(self, spell: Blast, foes: list[Unit], field: Battlefield) -> Point | None:
        aims = [
            foe
            for foe in foes
            if all(foe.pos.distance(place) > 1.5 * BLAST_RADIUS for place in self._blasted)
        ]
        if not aims:
            return None
        values = [
            sign * unit.type.value * (spell.hits_air or not unit.type.flying)
            for sign, side in ((1, foes), (-1, field.army))
            for unit in side
        ]
        gains = (distances(aims, [*foes, *field.army]) < BLAST_RADIUS) @ np.array(values)
        return aims[int(gains.argmax())].pos if gains.max() >= WORTHWHILE else None

    def _merge(self, field: Battlefield) -> set[int]:
        templar = sorted(
            [unit for unit in field.army if unit.kind == "HIGHTEMPLAR"], key=lambda u: -u.energy
        )
        kept = STORMERS if STORM_TECH in field.snapshot.upgrades else 0
        spare = [u for rank, u in enumerate(templar) if rank >= kept or u.energy < SPENT]
        paired = spare[len(spare) % 2 :]
        for unit in paired:
            self._dispatch.order(unit, "MORPH_ARCHON")
        return {unit.tag for unit in paired}
