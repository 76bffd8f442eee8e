"""Sets of the catalogue's names, for loops in which `unit.type.category` would be too slow."""

from protocol.catalogue import UNITS, Category


def kinds_in(*categories: Category) -> frozenset[str]:
    return frozenset(name for name, kind in UNITS.items() if kind.category in categories)


STRUCTURE_KINDS = frozenset(name for name, kind in UNITS.items() if kind.is_structure)
ARMY_KINDS = kinds_in(Category.ARMY)
FIGHTING_KINDS = kinds_in(Category.ARMY, Category.DEFENCE)
HALL_KINDS = kinds_in(Category.TOWNHALL)
TRANSIENT_KINDS = kinds_in(Category.TRANSIENT)
USUAL_FORM = {name: kind.base for name, kind in UNITS.items()}
