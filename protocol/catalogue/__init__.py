"""Every unit, structure and upgrade of the three races, by burnysc2's name for it."""

from protocol.catalogue.entries import Category, Product, Race, UnitType, Upgrade, Weapon
from protocol.catalogue.mechanics import Mechanics
from protocol.catalogue.patches import DEFAULT_PATCH, Patch, patch_of
from protocol.catalogue.tables import (
    MADE_WITH,
    PRODUCTS,
    UNITS,
    UNITS_BY_ID,
    UNKNOWN,
    UPGRADES,
    UPGRADES_BY_ID,
    find,
    missing_for,
    spelling,
    staple,
)

__all__ = [
    "DEFAULT_PATCH",
    "MADE_WITH",
    "PRODUCTS",
    "UNITS",
    "UNITS_BY_ID",
    "UNKNOWN",
    "UPGRADES",
    "UPGRADES_BY_ID",
    "Category",
    "Mechanics",
    "Patch",
    "Product",
    "Race",
    "UnitType",
    "Upgrade",
    "Weapon",
    "find",
    "missing_for",
    "patch_of",
    "spelling",
    "staple",
]
