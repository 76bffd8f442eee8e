"""The fifteen builds and their variants, which `builds.yaml` holds."""

from collections import Counter
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

import msgspec
from ruamel.yaml import YAML

from protocol.catalogue import Category, Race, staple


class OpponentBuildStep(NamedTuple):
    supply: int
    product: str
    number: int  # How many there are once it is done, so that what is lost is made again.


class OpponentBuild(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    opening: str
    mix: dict[str, float]
    workers: int
    attack_at: int
    keeps_mix: bool = False

    def varied(self, random: Random) -> "OpponentBuild":
        """A copy with small random changes, so that games differ."""
        return msgspec.structs.replace(
            self,
            mix={name: share * random.uniform(0.75, 1.25) for name, share in self.mix.items()},
            workers=round(self.workers * random.uniform(0.92, 1.08)),
            attack_at=round(self.attack_at * random.uniform(0.8, 1.25)),
        )

    def steps(self, race: Race) -> list[OpponentBuildStep]:
        owned = Counter([staple(race, Category.TOWNHALL).name])
        steps = []
        for entry in self.opening.split(","):
            supply, product = entry.split()
            owned[product] += 1
            steps.append(OpponentBuildStep(int(supply), product, owned[product]))
        return steps


class Answer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What to make against some kinds of enemy."""

    against: str
    make: list[str]  # The seed chooses one.
    meanwhile: str  # Until it has the tech for that.


class RaceBuilds(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What all the builds of a race have in common."""

    late_mixes: list[dict[str, float]]
    holding_mix: dict[str, float]
    answers: list[Answer]
    most: dict[str, int]
    anti_air: str
    hunters: list[str]  # Flyers, for structures that have lifted off or stand on islands.
    detector: str
    tower: str  # A structure that detects, and shoots at flyers.
    guard: str  # A structure that helps to hold off an early attack.
    forge: str  # The structure for levels of weapons and armour.
    walls: tuple[str, ...]  # The structures for one: the first of these that fits.
    upgrades: dict[str, str]
    builds: dict[str, list[OpponentBuild]]


@cache
def race_builds_of(race: Race) -> RaceBuilds:
    text = files(__package__).joinpath("builds.yaml").read_bytes()
    return msgspec.convert(YAML(typ="safe", pure=True).load(text), dict[Race, RaceBuilds])[race]
