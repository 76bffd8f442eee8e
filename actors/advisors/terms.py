"""What a model is told once a game: what each field does for our race, and the names and prices."""

from collections.abc import Callable

from actors.directives.vocabulary import ARMY, RESEARCH, STRUCTURES, Vocabulary
from protocol.catalogue import PRODUCTS, UNITS, Race
from protocol.game import Figures, GameStarted, Price

EFFECTS = """\
Your stance replaces the strategy's, so hold and defend also put off its own attack. attack goes \
on even into a lost fight. Only a large raid on our bases, with the army near, turns it round.
The units share 60% of the army's supply equally, and the strategy's mix has the rest. \
Production and gas for them are added.
build, upgrade, expand: now and the first of each of the units, with the tech that they need, are \
paid for before workers, and workers before the army. Supply is added without asking."""
RACE_NOTES = {
    Race.PROTOSS: "Only one observer, warpprism or mothership is made, if we have none. archon "
    "makes hightemplar, which merge. build: nexus is expand: now, and build: warpgate is its "
    "research, and a gateway if all of ours have turned.",
    Race.TERRAN: "one raven is made, and medivac takes a full share, with no weapon. build: "
    "commandcenter is expand: now, orbitalcommand and planetaryfortress convert one that we have, "
    "and an add-on brings a structure to hold it if none is bare.",
    Race.ZERG: "Only one overseer is made, if we have none, and a queen stays at home. A unit that "
    "is morphed brings its source with it. workers takes every larva until it is reached. build: "
    "hatchery takes the next free base, even under expand: hold.",
}
LEGEND = """\
In the position, saturation is workers over places for them. army_ratio is our army's value over \
what we have seen of theirs, each plus 200, and fight_ratio the same for those in contact. A share \
is of an army's value, and weak_share what their build beats. odds above 1 favour our army over \
theirs. trade is the value killed less that lost in the last minute. enemy_army_age is in seconds. \
enemy_next is what usually follows their archetype. seen_main and \
seen_natural say whether we have looked there. (20 s) is the time since a sighting, and its place \
is where it was then. Making is all that is ordered or unfinished."""


def names_and_prices(race: Race, game: GameStarted | None = None) -> str:
    """At the game's own prices, or with no game the catalogue's."""

    def price(name: str) -> str:
        usual = Price(PRODUCTS[name].minerals, PRODUCTS[name].gas)
        return "{}/{}".format(*(game.price(name) if game else usual))

    def with_supply(name: str) -> str:
        figures = game.figures(name) if game else Figures.usual(UNITS[name])
        return f"{price(name)}/{figures.supply:g}"

    return (
        "Use only these names. Prices are minerals/gas, and then a unit's supply. A morph's price "
        "comes on top of its source's.\n"
        f"units: {_listed(ARMY, race, with_supply)}\n"
        f"build: {_listed(STRUCTURES, race, price)}\n"
        f"upgrade: {_listed(RESEARCH, race, price)}"
    )


def _listed(vocabulary: Vocabulary, race: Race, price: Callable[[str], str]) -> str:
    def entry(name: str) -> str:
        meant = str(vocabulary.resolve(name, race))
        if name not in vocabulary.words:
            return f"{name} {price(meant)}"
        line = meant.removesuffix("LEVEL1")
        return f"{name} (= {meant.lower() if line == meant else f'the next {line.lower()}'})"

    return ", ".join(map(entry, vocabulary.names(race)))
