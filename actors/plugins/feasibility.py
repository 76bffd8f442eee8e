"""Which parts of a directive can be carried out. A missing prerequisite can be built."""

from collections.abc import Iterator

from msgspec.structs import replace

from actors.analysis.bases import free_bases
from actors.directives.vocabulary import STRUCTURES
from protocol.advice import Advice, Directive, Expansion, LeftOut, Stance
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Category, Race, staple
from protocol.game import GameStarted
from protocol.tick import Turn


def feasible_part(advice: Advice, start: GameStarted, turn: Turn) -> Advice:
    """The same advice, with whatever cannot be carried out moved to `left_out`."""
    directive, race = _town_hall_as_expansion(advice.directive, start.race), start.race
    bad_units = {name: why for name in directive.units if (why := _unit_obstacle(name, race))}
    bad_fields = dict(_field_obstacles(directive, start, turn))
    return replace(
        advice,
        directive=replace(
            directive,
            units=tuple(name for name in directive.units if name not in bad_units),
            **dict.fromkeys(bad_fields),
        ),
        left_out=(
            *advice.left_out,
            *(LeftOut("units", why) for why in bad_units.values()),
            *(LeftOut(field, why) for field, why in bad_fields.items()),
        ),
    )


def _town_hall_as_expansion(directive: Directive, race: Race) -> Directive:
    """So that it is weighed against advice not to expand. A Hatchery is Zerg's production."""
    if race is not Race.ZERG and directive.build == staple(race, Category.TOWNHALL).name:
        return replace(directive, build=None, expand=Expansion.NOW)
    return directive


def _field_obstacles(
    directive: Directive, start: GameStarted, turn: Turn
) -> Iterator[tuple[str, str]]:
    snapshot, build, upgrade = turn.snapshot, directive.build, directive.upgrade
    if directive.stance is Stance.ATTACK and not snapshot.ours(Category.ARMY):
        yield "stance", "there is no army to attack with"
    if build is not None:
        if why := _unmakeable(build, start.race):
            yield "build", why
        elif build not in STRUCTURES.catalogue:
            yield "build", f"{PRODUCTS[build].title} is not a structure"
    if upgrade is not None:
        if why := _unmakeable(upgrade, start.race):
            yield "upgrade", why
        elif upgrade not in UPGRADES:
            yield "upgrade", f"{PRODUCTS[upgrade].title} is not an upgrade"
        elif upgrade in snapshot.upgrades:
            yield "upgrade", f"{PRODUCTS[upgrade].title} is already researched"
    if directive.expand is Expansion.NOW and not free_bases(start.map, snapshot, turn.intel):
        yield "expand", "there is no free base to expand to"
    if directive.workers is not None and directive.workers < 0:
        yield "workers", "the number of workers cannot be negative"


def _unit_obstacle(name: str, race: Race) -> str | None:
    if why := _unmakeable(name, race):
        return why
    if name not in UNITS or UNITS[name].is_structure:
        return f"{PRODUCTS[name].title} is not a unit"
    if UNITS[name].category is Category.WORKER:
        return f"{PRODUCTS[name].title} is a worker, not part of an army"
    return None


def _unmakeable(name: str, race: Race) -> str | None:
    product = PRODUCTS.get(name)
    if product is None or product.race is Race.UNKNOWN:
        return f"there is no such thing as {name!r}"
    if product.race is not race:
        return f"{product.title} is {product.race}, and we are {race}"
    return None if product.ability else f"{product.title} cannot be made"
