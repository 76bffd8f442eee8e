"""One way to play: a build order, an army and timings."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from protocol.catalogue import PRODUCTS, UNITS, Category, Product, Race, find

DEFAULT_STRATEGIES = {
    Race.PROTOSS: "gateway-robo",
    Race.TERRAN: "bio",
    Race.ZERG: "zergling-flood",
}
ARMY = {name: unit for name, unit in UNITS.items() if unit.category is Category.ARMY}
# Nothing makes these directly: two templar merge, and gateways turn by themselves.
MADE_AS = {"ARCHON": "HIGHTEMPLAR", "WARPGATE": "GATEWAY"}

Supply = Annotated[int, Meta(ge=0, le=200)]
Positive = Annotated[float, Meta(gt=0, le=1000)]
Mix = Annotated[dict[str, Positive], Meta(min_length=1)]
Trait = Literal["air", "armored", "light"]


class Step(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """From this much supply, have this many of a product. Earlier steps are paid first."""

    supply: Supply
    name: str
    number: Annotated[int, Meta(ge=1, le=200)] = 1

    def __post_init__(self) -> None:
        force_setattr(self, "name", _makeable(self.name, PRODUCTS, "unit, structure or upgrade"))


class StrategyFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]
    steps: tuple[Step, ...]
    mix: Mix  # Shares of the army's supply, against an enemy that we have not seen.
    about: str = ""
    phases: dict[str, Supply] = {}  # The supply at which each begins. None is ever taken back.
    workers: Supply = 66  # The most that are ever made.
    answers: dict[Trait, Mix] = {}  # The mix against each sort of enemy.
    guard: dict[int, Supply] = {}  # By this second, this much army before anything else.
    attack_supply: Supply = 60  # The army that attacks, if the odds are good.
    attack_odds: Positive = 1.3
    retreat_odds: Positive = 0.85
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        if self.retreat_odds > self.attack_odds:
            raise ValueError("retreat_odds: must not be above attack_odds")
        force_setattr(self, "mix", _shares(self.mix, "mix"))
        answers = {trait: _shares(mix, "answers") for trait, mix in self.answers.items()}
        force_setattr(self, "answers", answers)
        named = {
            "mix": list(self.mix),
            "steps": [step.name for step in self.steps],
            "answers": [name for mix in answers.values() for name in mix],
        }
        for key, names in named.items():
            for product in (PRODUCTS[name] for name in names):
                if product.race is not self.race:
                    whose = f"{product.title} is {product.race}, and the mix is {self.race}"
                    raise ValueError(f"{key}: {whose}. A strategy is for one race")

    @property
    def race(self) -> Race:
        return UNITS[next(iter(self.mix))].race


def _makeable(name: str, among: Mapping[str, Product], sort: str, key: str = "steps") -> str:
    product = find(name, among)
    if product is None or not product.ability:
        raise ValueError(f"{key}: '{name}' is no {sort} that can be made")
    return product.name


def _shares(mix: dict[str, float], key: str) -> dict[str, float]:
    total = sum(mix.values())
    shares: dict[str, float] = {}
    for written, share in mix.items():
        if (name := _makeable(written, ARMY, "army unit", key)) in shares:
            raise ValueError(f"{key}: '{written}' is a duplicate of an earlier key")
        shares[name] = share / total
    return shares
