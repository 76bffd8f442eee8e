"""One side of a battle."""

from msgspec import Struct

from protocol.catalogue import Race


class Army(Struct, frozen=True):
    """How many of each unit, and the upgrades, all by the catalogue's names.

    Example::

        Army(Race.TERRAN, {"MARINE": 20, "MEDIVAC": 2}, ("STIMPACK",))
    """

    race: Race
    units: dict[str, int]
    upgrades: tuple[str, ...] = ()
