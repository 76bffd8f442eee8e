"""The four plugins in a row, and a base to play from."""

from msgspec.structs import replace

from actors.plugins.economics import Economics
from actors.plugins.races import RACES
from actors.plugins.scouting import Scouting
from actors.plugins.strategy import Strategy
from actors.plugins.tactics import Tactics
from actors.testing import GAME, HOME, samples, unit, units
from protocol.catalogue import MADE_WITH, Race
from protocol.geometry import Point
from protocol.playbook import Read
from protocol.snapshot import Order, Resource
from protocol.tick import Turn

NATURAL = Point(55.5, 30.5)
RESOURCES = tuple(
    Resource(10_000 + 100 * site + number, Point(base.x + dx, base.y + dy), number >= 8, 1500)
    for site, base in enumerate(samples.started().map.bases)
    for number, (dx, dy) in enumerate([*((-7.5, dy) for dy in range(-4, 4)), (0, -7), (3, -7)])
)
FIELDS, GEYSERS = RESOURCES[:8], RESOURCES[8:10]


def miners(number, fields=FIELDS, kind="PROBE"):
    return [
        unit(kind, field.pos, orders=(Order("HARVEST_GATHER", field.tag),))
        for field in (list(fields) * number)[:number]
    ]


def base(*kinds, probes=16):
    """A main base with supply to spare, and these structures under power."""
    pylons = [unit("PYLON", Point(38 + 8 * (n % 2), 38 + 7 * (n // 2))) for n in range(4)]
    extras = [unit(kind, Point(20.5 + 3 * n, 14.5)) for n, kind in enumerate(kinds)]
    return [unit("NEXUS", HOME), *pylons, *extras, *miners(probes)]


def base_of(race, *kinds, workers=16):
    """The same for any race. A Zerg base has larvae."""
    if race is Race.PROTOSS:
        return base(*kinds, probes=workers)
    data = RACES[race]
    form = "SUPPLYDEPOTLOWERED" if race is Race.TERRAN else data.supply
    supply = [unit(form, Point(60 + 2 * n, 60)) for n in range(6)]
    extras = [unit(kind, Point(20.5 + 7 * n, 8.5)) for n, kind in enumerate(kinds)]
    larvae = units(3 * (race is Race.ZERG), "LARVA")
    return [
        unit(data.townhall, HOME),
        *supply,
        *extras,
        *larvae,
        *miners(workers, kind=data.worker),
    ]


class Player:
    def __init__(self, start=None, *, race=Race.PROTOSS):
        start = start or samples.started(race)
        self.scouting, self.strategy = Scouting(start), Strategy(start)
        self.tactics, self.economics = Tactics(start), Economics(start)

    def play(self, loop=0, *, advice=(), plan=None, read=None, strategy=None, **fields):
        """A `plan` takes the place of the strategy's."""
        snapshot = samples.snapshot(loop, **{"resources": RESOURCES} | fields)
        return self.see(snapshot, advice, plan, read, strategy)

    def see(self, snapshot, advice=(), plan=None, read=None, strategy=None):
        intel = replace(self.scouting.play(Turn(snapshot, game=GAME)), read=read or Read())
        self.plan = plan or self.strategy.play(
            Turn(snapshot, intel, advice=advice, strategy=strategy, game=GAME)
        )
        army = self.tactics.play(Turn(snapshot, intel, self.plan, game=GAME))
        self.claimed = army.claimed
        economy = self.economics.play(
            Turn(snapshot, intel, self.plan, claimed=army.claimed, game=GAME)
        )
        self.commands = army.commands + economy.commands
        return self

    def to(self, receiver):
        return next((each for each in self.commands if each.unit == receiver.tag), None)

    def using(self, ability):
        return [each for each in self.commands if each.ability == ability]

    @property
    def made(self):
        return [MADE_WITH[each.ability] for each in self.commands if each.ability in MADE_WITH]


def arrive(own, commands):
    """The same units, once those that were told to move have got there."""
    moves = {each.unit: each.target for each in commands if each.ability == "MOVE"}
    return [
        unit(each.kind, moves[each.tag], tag=each.tag) if each.tag in moves else each
        for each in own
    ]


def built(own, race=Race.PROTOSS, **fields):
    """The orders to build that follow once the builders have walked to their sites."""
    player = Player(race=race)
    first = player.play(0, own=own, **fields).commands
    second = player.play(100, own=arrive(own, first), **fields | {"advice": ()}).commands
    orders = [
        each for each in first + second if "BUILD" in each.ability and each.ability in MADE_WITH
    ]
    return {MADE_WITH[each.ability]: each.target for each in orders}
