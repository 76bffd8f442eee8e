"""Structures that were built far from home: to attack from, or to block an expansion."""

from typing import NamedTuple

from bot.replay import Life
from bot.review.game import ReviewedGame
from bot.review.words import SUBJECT, WHOSE
from protocol.catalogue import UNITS, Category, staple
from protocol.clock import loops
from protocol.facts import (
    Proxy,
    Sentence,
    Side,
    say,
)
from protocol.wording import several

PROXIES_END = loops(270)
RUSHES_START_BY = loops(200)
AWAY_FROM_HOME = 0.4  # Of the way to the other main.
AT_THE_DOOR = 45  # From a main: as far as the front of its natural.
ON_A_SITE = 8.5  # A town hall's site is about this near to all of its mineral fields.
FIELDS_OF_A_SITE = 6
RUSHES = {
    "PHOTONCANNON": "cannon rush",
    "BUNKER": "Bunker rush",
    "SPINECRAWLER": "Spine rush",
}
BLOCKERS = ("PYLON", "ENGINEERINGBAY", "HATCHERY", "EVOLUTIONCHAMBER")


class Rush(NamedTuple):
    """Structures that were put up far from home, to attack from."""

    name: str
    first: Proxy

    def told(self) -> Sentence:
        near = self.first.distance < AT_THE_DOOR
        return say(
            "{who} started {what} {where} at {first.time}.",
            who=SUBJECT[self.first.side],
            what=several(1, UNITS[self.first.kind]),
            where=f"near {WHOSE[self.first.side.other]} base" if near else "far from home",
            first=self.first,
        )


def rush(game: ReviewedGame, side: Side) -> Rush | None:
    proxies = _proxies(game, side)
    for life, proxy in proxies:
        at_the_door = proxy.distance < AT_THE_DOOR and proxy.loop <= RUSHES_START_BY
        if life.kind in RUSHES and at_the_door and _none_produce(proxies):
            return Rush(RUSHES[life.kind], proxy)
    for life, proxy in proxies:
        if _produces(life):
            return Rush(f"proxy {UNITS[life.kind].title}", proxy)
    return None


def block(game: ReviewedGame, side: Side) -> Proxy | None:
    """A structure on the site of one of the other player's nearest bases."""
    fields = [each.pos for each in game.replay.deposits if not each.geyser]
    for life, proxy in _proxies(game, side):
        near = sum(life.pos.distance(field) < ON_A_SITE + 2 for field in fields)
        clear = all(life.pos.distance(field) > ON_A_SITE / 2 for field in fields)
        if (
            life.kind in BLOCKERS
            and 15 < proxy.distance < AT_THE_DOOR
            and near >= FIELDS_OF_A_SITE
            and clear
        ):
            return proxy
    return None


def block_told(game: ReviewedGame, block: Proxy) -> Sentence:
    victim = game.facts(block.side.other)
    later = victim.made((staple(victim.player.race, Category.TOWNHALL).name,), block.loop, game.end)
    return say(
        "{who} put {what} on the site at {block.time}.",
        who=SUBJECT[block.side],
        what=several(1, UNITS[block.kind]),
        block=block,
    ) + (
        say(
            "{whose} next town hall started at {later.first_time}.",
            whose=WHOSE[victim.side].title(),
            later=later,
        )
        if later.count
        else None
    )


def _proxies(game: ReviewedGame, side: Side) -> list[tuple[Life, Proxy]]:
    builder, target = game.facts(side).player, game.facts(side.other).player.home
    home, found = builder.home, []
    for life in builder.lives:
        if life.appeared > PROXIES_END:
            break
        unit, distance = UNITS[life.kind], life.pos.distance(target)
        # A third base can be far from home, but is never nearer to the other main.
        least = (
            distance
            if unit.category is Category.TOWNHALL
            else home.distance(target) * AWAY_FROM_HOME
        )
        built = unit.is_structure and unit.category is not Category.TRANSIENT
        if built and life.pos.distance(home) > max(least, AT_THE_DOOR):
            found.append((life, Proxy(side, life.appeared, life.kind, int(distance))))
    return found


def _produces(life: Life) -> bool:
    makes_units = UNITS[life.kind].category is Category.PRODUCTION or life.kind == "HATCHERY"
    return makes_units and life.finished is not None


def _none_produce(proxies: list[tuple[Life, Proxy]]) -> bool:
    """A Bunker goes with a proxy Barracks, but Gateways only follow up a cannon rush."""
    return not any(life.kind == "BARRACKS" for life, _ in proxies)
