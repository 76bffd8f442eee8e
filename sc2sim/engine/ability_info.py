"""What is known of an ability without running it."""

from collections.abc import Callable
from enum import IntEnum

from sc2.ids.ability_id import AbilityId

from protocol.catalogue import UnitType
from protocol.copying import shared


class Aim(IntEnum):
    """What an ability is aimed at. Numbered as in the API."""

    NOTHING = 1
    POINT = 2
    UNIT = 3
    POINT_OR_UNIT = 4
    POINT_OR_NOTHING = 5


@shared
class AbilityInfo:
    aim = Aim.NOTHING
    reach: float = 0
    becomes: UnitType | None = None  # What the unit is afterwards.
    places: UnitType | None = None  # What it puts down at its target.
    exclusive = False  # Whether only one unit of a group takes it.
    channelled = False  # Whether the unit stands still for it, and loses it if it is moved.
    fights = False  # Whether a unit at it picks targets of its own.
    harvests = False  # Whether it is part of mining, at which a unit passes through others.
    holds = False  # Whether a unit at it cannot be pushed aside.

    # Given by `Ability`, which knows the world, units and orders that these take.
    run: Callable[..., float | None]
    abandon: Callable[..., None]

    def __init__(self, name: str) -> None:
        self.name = name
        self.id: int = AbilityId[name].value

    def binds(self, *, begun: bool) -> bool:
        """Whether an order to use it outlasts a new one."""
        return False
