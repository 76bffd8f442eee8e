"""What players would name in a game: proxies, blocks, all-ins, harassment, base races."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.replay import Life
from bot.review.battles import ReviewedFight
from bot.review.game import ReviewedGame
from bot.review.report import Episode, EpisodeKind
from bot.review.words import mainly
from protocol.catalogue import UNITS, Category, Race, staple
from protocol.clock import loops
from protocol.facts import (
    ARMY,
    STRUCTURES,
    WORKERS,
    Figure,
    Had,
    Lost,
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

ALL_INS_END = loops(8 * 60)
WORKERS_CUT_FOR = loops(75)
FEW_WORKERS_MADE = 4  # One town hall makes six in that time.
MOST_WORKERS = (0, 25, 46, 50)  # By the number of town halls. Only Zerg go all-in from three.
ARMY_PER_WORKER = 7  # For each minute of the game.
MOST_ARMY_PER_WORKER = 30

NOTABLE_RAID = 6
MOST_RAIDS = 2  # On each side.
RACE_WITHIN = loops(60)
RAZED = 5

SUBJECT = {Side.US: "You", Side.THEM: "They"}
WHOSE = {Side.US: "your", Side.THEM: "their"}


class AllIn(NamedTuple):
    side: Side
    fight: ReviewedFight
    workers: Figure
    halls: Had
    army: Had

    def told(self) -> Sentence:
        return say(
            "{who} stopped at {workers} workers on {halls}, and attacked at {army.time} "
            "with an army of {army}.",
            self.fight.trade,
            who=SUBJECT[self.side],
            workers=self.workers,
            halls=self.halls,
            army=self.army,
        )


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


class BaseRace(NamedTuple):
    ours: Lost
    theirs: Lost

    def told(self) -> Sentence:
        return say(
            "From {ours.time} to {ours.until} you lost {ours.count} structures, and they lost "
            "{theirs.count}.",
            ours=self.ours,
            theirs=self.theirs,
        )


def episodes(game: ReviewedGame) -> tuple[Episode, ...]:
    found = (
        Episode(kind, loop, title[0].upper() + title[1:], told.text, told.facts)
        for kind, loop, title, told in _episodes(game)
    )
    return tuple(sorted(found, key=lambda each: each.loop))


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


def all_in(game: ReviewedGame, side: Side) -> AllIn | None:
    """An early attack with most of an army, for which the making of workers had been stopped."""
    facts = game.facts(side)
    for fight in game.fights:
        if fight.joined > ALL_INS_END or fight.defender is side:
            continue
        loop, army = fight.joined, fight.army(side).value
        workers = facts.figure("workers", loop)
        per_worker = min(MOST_ARMY_PER_WORKER, ARMY_PER_WORKER * loop / loops(60))
        halls = facts.had((Category.TOWNHALL,), loop, unfinished=True)
        if (
            0 < halls.count <= (3 if facts.player.race is Race.ZERG else 2)
            and workers.value <= MOST_WORKERS[halls.count]
            and workers.value <= game.facts(side.other).sample(loop).workers
            and facts.made(WORKERS, max(0, loop - WORKERS_CUT_FOR), loop).count <= FEW_WORKERS_MADE
            and per_worker * workers.value <= army <= 2 * fight.value
            and facts.lost(WORKERS, max(0, loop - 2 * WORKERS_CUT_FOR), loop).count < NOTABLE_RAID
            and (attackers := facts.had(ARMY, loop)).value - facts.had(("QUEEN",), loop).value
            >= 200
        ):
            return AllIn(side, fight, workers, halls, attackers)
    return None


def base_race(game: ReviewedGame) -> BaseRace | None:
    """Both lost a town hall and several structures at once, while the armies hardly met."""
    for hall in game.us.losses:
        if hall.type.category is Category.TOWNHALL:
            span = max(0, hall.loop - RACE_WITHIN), min(game.end, hall.loop + RACE_WITHIN)
            ours, theirs = (facts.lost(STRUCTURES, *span) for facts in (game.us, game.they))
            armies = game.us.lost(ARMY, *span).value + game.they.lost(ARMY, *span).value
            if (
                min(ours.count, theirs.count) >= RAZED
                and game.they.lost((Category.TOWNHALL,), *span).count
                and ours.value + theirs.value >= armies
            ):
                return BaseRace(ours, theirs)
    return None


def _episodes(game: ReviewedGame) -> Iterator[tuple[EpisodeKind, int, str, Sentence]]:
    for side in Side:
        whose = WHOSE[side]
        if rushed := rush(game, side):
            yield "proxy", rushed.first.loop, f"{whose} {rushed.name}", rushed.told()
        elif block := _block(game, side):
            yield "block", block.loop, f"{WHOSE[side.other]} expansion blocked", _told(game, block)
        if attack := all_in(game, side):
            yield "all_in", attack.fight.joined, f"{whose} all-in", attack.told()
        for raid in _notable_raids(game, side.other, attack):
            yield "harassment", raid.loop, f"{whose} harassment", raid_told(raid, side.other)
    if race := base_race(game):
        yield "base_race", race.ours.loop, "a base race", race.told()


def raid_told(raid: ReviewedFight, victim: Side) -> Sentence:
    workers = raid.lost(victim, WORKERS)
    return say(
        "At {trade.time} {who} lost {workers} {trade.place}{to_what}.",
        trade=raid.trade,
        who=SUBJECT[victim].lower(),
        workers=workers,
        to_what=mainly(workers),
    )


def _notable_raids(game: ReviewedGame, victim: Side, attack: AllIn | None) -> list[ReviewedFight]:
    sizes = {
        fight: fight.lost(victim, WORKERS).count
        for fight in game.fights
        if fight.end <= game.cutoff and fight.is_raid_on(victim)
        if not (attack and fight is attack.fight)
    }
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:MOST_RAIDS]
    return [raid for raid in largest if sizes[raid] >= NOTABLE_RAID]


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


def _block(game: ReviewedGame, side: Side) -> Proxy | None:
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


def _told(game: ReviewedGame, block: Proxy) -> Sentence:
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
