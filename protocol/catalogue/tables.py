"""The catalogue's tables, which `scripts/derive_catalogue.py` writes, and ways to search them."""

from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from typing import TypeVar

from msgspec.json import Decoder

from protocol.catalogue.entries import Category, Product, Race, UnitType, Upgrade

P = TypeVar("P", bound=Product)


def _load(table: str, entry: type[P]) -> dict[str, P]:
    rows = Decoder(entry).decode_lines(files(__package__).joinpath(table).read_bytes())
    return {row.name: row for row in rows}


def spelling(name: str) -> str:
    """The same for "Void Ray", "void_ray" and "VOIDRAY"."""
    return "".join(filter(str.isalnum, name.upper()))


# Stands for any id that a later patch adds.
UNKNOWN = UnitType(
    id=0,
    name="UNKNOWN",
    base="UNKNOWN",
    title="unknown unit",
    race=Race.UNKNOWN,
    category=Category.TRANSIENT,
)

UNITS: Mapping[str, UnitType] = _load("units.jsonl", UnitType) | {UNKNOWN.name: UNKNOWN}
UPGRADES: Mapping[str, Upgrade] = _load("upgrades.jsonl", Upgrade)
PRODUCTS: Mapping[str, UnitType | Upgrade] = {**UNITS, **UPGRADES}
UNITS_BY_ID: Mapping[int, UnitType] = {unit.id: unit for unit in UNITS.values()}
UPGRADES_BY_ID: Mapping[int, Upgrade] = {upgrade.id: upgrade for upgrade in UPGRADES.values()}

# The name of what each ability makes.
MADE_WITH: Mapping[str, str] = {
    **{product.ability: name for name, product in PRODUCTS.items() if product.ability},
    **{unit.warp_ability: name for name, unit in UNITS.items() if unit.warp_ability},
}


def find(name: str, among: Mapping[str, P]) -> P | None:
    """The entry that a person means by "Void Ray", "void_ray" or "VOIDRAY"."""
    wanted = spelling(name)
    if wanted in among:
        return among[wanted]
    titled = [entry for entry in among.values() if spelling(entry.title) == wanted]
    return max(titled, key=lambda entry: entry.ability is not None, default=None)


@cache
def staple(race: Race, category: Category) -> UnitType:
    """The race's plainest entry of a category: its worker, town hall, supply or gas building."""
    return next(
        unit
        for unit in UNITS.values()
        if unit.race is race and unit.category is category and unit.ability and not unit.morph
    )


def missing_for(name: str, owned: Collection[str]) -> tuple[str, ...]:
    """The structures and upgrades to get before `name` can be ordered, earliest first."""
    product = PRODUCTS[name]
    needs = [product.requires, product.follows if isinstance(product, Upgrade) else None]
    if product.made_by and not any(maker in owned for maker in product.made_by):
        maker = UNITS[product.made_by[0]]
        if maker.category not in (Category.WORKER, Category.TRANSIENT):
            needs.insert(0, maker.name)
    if isinstance(product, UnitType) and product.needs_techlab:
        needs.append(f"{product.made_by[0]}TECHLAB")
    chain = [
        step
        for need in needs
        if need and need not in owned
        for step in (*missing_for(need, owned), need)
    ]
    return tuple(dict.fromkeys(chain))
