"""A made-up patch, in which everything has another number."""

from collections import defaultdict
from random import Random

from sc2.ids.ability_id import AbilityId


class Renumbering:
    """Shuffles the numbers in `data`, some to where burnysc2 has none, and in frames to match."""

    def __init__(self, data, seed=0):
        random = Random(seed)
        self.units = _shuffle(data.units, "unit_id", random)
        self.upgrades = _shuffle(data.upgrades, "upgrade_id", random)
        self.buffs = _shuffle(data.buffs, "buff_id", random)
        self.abilities = _shuffle(data.abilities, "ability_id", random)
        self.old_abilities = {new: old for old, new in self.abilities.items()}
        for product in (*data.units, *data.upgrades):
            product.ability_id = self.abilities[product.ability_id]

    def apply(self, observation):
        raw = observation.raw_data
        raw.player.upgrade_ids[:] = [self.upgrades[each] for each in raw.player.upgrade_ids]
        for unit in raw.units:
            unit.unit_type = self.units[unit.unit_type]
            unit.buff_ids[:] = [self.buffs[each] for each in unit.buff_ids]
            for order in unit.orders:
                order.ability_id = self.abilities[order.ability_id]


def _shuffle(entries, field, random):
    numbered = [each for each in entries if getattr(each, field)]
    fresh = random.sample(range(1, 2 * max(each.value for each in AbilityId)), len(numbered))
    moved = defaultdict(int)
    for entry, number in zip(numbered, fresh, strict=True):
        moved[getattr(entry, field)] = number
        setattr(entry, field, number)
    return moved
