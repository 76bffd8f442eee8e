"""What the catalogue says of each thing. Times are in game loops, distances in map cells."""

from enum import StrEnum

from msgspec import Struct


class Race(StrEnum):
    PROTOSS = "Protoss"
    TERRAN = "Terran"
    ZERG = "Zerg"
    UNKNOWN = "Unknown"


class Category(StrEnum):
    WORKER = "worker"
    ARMY = "army"
    SUPPORT = "support"
    TOWNHALL = "townhall"
    SUPPLY = "supply"
    GAS = "gas"
    PRODUCTION = "production"
    TECH = "tech"
    DEFENCE = "defence"
    ADDON = "addon"
    TRANSIENT = "transient"  # Larvae, cocoons, MULEs, tumours: nothing a player counts as theirs.


class Weapon(Struct, frozen=True):
    ground: bool
    air: bool
    damage: float
    attacks: int
    range: float
    cooldown: float
    bonus: dict[str, float]  # Extra damage a hit, by the target's attribute.

    def damage_to(self, target: "UnitType") -> float:
        """Damage a hit, before armour."""
        return self.damage + sum(self.bonus.get(name, 0) for name in target.attributes)


class Product(Struct, frozen=True, kw_only=True):
    """Something that a player can order. A morph is priced without what it is made from."""

    id: int
    name: str
    title: str
    race: Race
    minerals: int = 0
    gas: int = 0
    build_loops: int = 0
    made_by: tuple[str, ...] = ()
    ability: str | None = None
    requires: str | None = None


class Upgrade(Product, frozen=True, kw_only=True):
    follows: str | None = None
    absent: bool = False  # From this patch. Its other figures are those of one that has it.


class UnitType(Product, frozen=True, kw_only=True):
    base: str  # The usual form: SIEGETANK for SIEGETANKSIEGED.
    category: Category
    api_name: str = ""  # As the game spells it: "SiegeTankSieged".
    value: int = 0  # Minerals plus gas, with whatever it was made from.
    gas_value: int = 0  # The gas in `value`.
    cargo_size: int = 0
    supply: float = 0
    supply_provided: int = 0
    health: float = 1
    shields: float = 0
    energy: float = 0
    start_energy: float = 0
    armor: float = 0
    radius: float = 0.5
    sight: float = 0
    speed: float = 0
    footprint: int = 0  # The side of a structure's square; 0 for a unit.
    attributes: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    flying: bool = False
    tall: bool = False  # Walks, but anti-air weapons reach it.
    detector: bool = False
    can_hide: bool = False  # Cloaks or fights burrowed.
    needs_power: bool = False
    needs_creep: bool = False
    needs_techlab: bool = False
    morph: bool = False
    counts_as: tuple[str, ...] = ()  # A Hive unlocks what a Lair and a Hatchery do.
    warp_ability: str | None = None

    @property
    def is_structure(self) -> bool:
        return self.footprint > 0

    @property
    def hits_air(self) -> bool:
        return any(weapon.air for weapon in self.weapons)

    @property
    def hits_ground(self) -> bool:
        return any(weapon.ground for weapon in self.weapons)

    def weapon_against(self, target: "UnitType") -> Weapon | None:
        for weapon in self.weapons:
            if weapon.air if target.flying else weapon.ground or (target.tall and weapon.air):
                return weapon
        return None
