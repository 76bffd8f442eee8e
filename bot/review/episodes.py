"""What players would name in a game: proxies, blocks, all-ins, harassment, base races."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.review.battles import ReviewedFight
from bot.review.game import ReviewedGame
from bot.review.proxies import block, block_told, rush
from bot.review.report import Episode, EpisodeKind
from bot.review.words import SUBJECT, WHOSE, mainly
from protocol.catalogue import Category, Race
from protocol.clock import loops
from protocol.facts import (
    ARMY,
    STRUCTURES,
    WORKERS,
    Figure,
    Had,
    Lost,
    Sentence,
    Side,
    say,
)

ALL_INS_END = loops(8 * 60)
WORKERS_CUT_FOR = loops(75)
FEW_WORKERS_MADE = 4  # One town hall makes six in that time.
MOST_WORKERS = (0, 25, 46, 50)  # By the number of town halls. Only Zerg go all-in from three.
ARMY_PER_WORKER = 7  # For each minute of the game.
MOST_ARMY_PER_WORKER = 30

PULLED = 8
PULLS_END = loops(11 * 60)  # Later, workers who die abroad are mining or fleeing.

NOTABLE_RAID = 6
MOST_RAIDS = 2  # On each side.
RACE_WITHIN = loops(60)
RAZED = 5


class AllIn(NamedTuple):
    side: Side
    fight: ReviewedFight
    workers: Figure
    halls: Had
    army: Had

    def told(self) -> Sentence:
        if pulled := _pulled(self.fight, self.side):
            return say(
                "{who} brought workers to an attack at {army.time}, and lost {pulled} in it.",
                self.fight.trade,
                pulled=pulled,
                who=SUBJECT[self.side],
                army=self.army,
            )
        return say(
            "{who} stopped at {workers} workers on {halls}, and attacked at {army.time} with an "
            "army of {army}.",
            self.fight.trade,
            who=SUBJECT[self.side],
            workers=self.workers,
            halls=self.halls,
            army=self.army,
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


def all_in(game: ReviewedGame, side: Side) -> AllIn | None:
    """An attack that workers were brought to, or an early one that they were cut for."""
    facts = game.facts(side)
    for fight in game.fights:
        if fight.defender is side or (fight.joined > ALL_INS_END and not _pulled(fight, side)):
            continue
        loop, army = fight.joined, fight.army(side).value
        workers = facts.figure("workers", loop)
        per_worker = min(MOST_ARMY_PER_WORKER, ARMY_PER_WORKER * loop / loops(60))
        halls = facts.had((Category.TOWNHALL,), loop, unfinished=True)
        if _pulled(fight, side):
            return AllIn(side, fight, workers, halls, facts.had(ARMY, loop))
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


def _pulled(fight: ReviewedFight, side: Side) -> Lost | None:
    """The workers that died in an attack, if there were enough of them to be a pull."""
    workers = fight.lost(side, WORKERS)
    with_the_army = fight.loop < PULLS_END and fight.lost(side, ARMY).value >= workers.value
    return (
        workers
        if workers.count >= PULLED and with_the_army and fight.workers_died_abroad(side)
        else None
    )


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
        elif blocker := block(game, side):
            yield (
                "block",
                blocker.loop,
                f"{WHOSE[side.other]} expansion blocked",
                block_told(game, blocker),
            )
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
