"""What carries units, and how many. All of a player's Nydus structures share one hold."""

from sc2sim.engine.entities import SimUnit

NYDUS = ("NYDUSNETWORK", "NYDUSCANAL")
HALLS = ("COMMANDCENTER", "PLANETARYFORTRESS")
CAPACITY = {
    "BUNKER": 4,
    **dict.fromkeys(HALLS, 5),
    **dict.fromkeys(("MEDIVAC", "WARPPRISM", "OVERLORDTRANSPORT"), 8),
    **dict.fromkeys(NYDUS, 1020),
}
NEOSTEEL_ROOM = {"BUNKER": 2, **dict.fromkeys(HALLS, 5)}


def capacity(carrier: SimUnit) -> int:
    base, neosteel = carrier.kind.base, "TERRANBUILDINGARMOR" in carrier.player.upgrades
    return CAPACITY.get(base, 0) + neosteel * NEOSTEEL_ROOM.get(base, 0)


def cargo_of(carrier: SimUnit) -> tuple[SimUnit, ...]:
    """All that could come out of it. A passenger is `inside` the one that it went in by."""
    if carrier.kind.name not in NYDUS or not carrier.ready:
        return carrier.passengers
    return tuple(unit for mouth in nydus_mouths(carrier) for unit in mouth.passengers)


def space_taken(carrier: SimUnit) -> int:
    return sum(passenger.kind.cargo_size for passenger in cargo_of(carrier))


def nydus_mouths(nydus: SimUnit) -> list[SimUnit]:
    return [u for u in nydus.player.units.values() if u.kind.name in NYDUS and u.ready]


def stow(passenger: SimUnit, carrier: SimUnit | None) -> None:
    """Move it from the hold that it is in, if any, to another or to none."""
    if hold := passenger.inside:
        hold.passengers = tuple(each for each in hold.passengers if each is not passenger)
    passenger.inside, passenger.route = carrier, None
    if carrier:
        passenger.x, passenger.y = carrier.x, carrier.y
        carrier.passengers += (passenger,)
