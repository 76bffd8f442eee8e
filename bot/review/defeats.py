"""Fights that went badly and workers that were killed, and what each cost."""

from collections.abc import Iterable, Iterator

from bot.review.battles import WORKER_RAID, Fight, listed, place_of, worth
from bot.review.economy import MINUTE, WORKER_INCOME
from bot.review.fight_causes import against_raids, cause_of, killers
from bot.review.game import ReviewedGame
from bot.review.report import Habit, Mistake
from bot.review.standings import at
from bot.review.words import sentences
from protocol.catalogue import Category
from protocol.clock import loops, timestamp
from protocol.wording import counted, plural, several

BAD_TRADE = 1.3
SMALLEST_DEFEAT = 500
TO_GET_AWAY = loops(30)  # The fight that decides a game is counted for this much longer.
REPLACED_WITHIN = loops(120)


def lost_fights(game: ReviewedGame, fights: Iterable[Fight]) -> Iterator[Mistake]:
    for fight in fights:
        lost, killed = worth(fight.ours), worth(fight.theirs)
        if fight.loop > game.cutoff or _is_raid(fight) or not _went_badly(lost, killed):
            continue
        in_time = Fight([loss for loss in fight.losses if loss.loop <= game.cutoff + TO_GET_AWAY])
        cost = min(lost - killed, worth(in_time.ours) - worth(in_time.theirs))
        place, for_what = place_of(game, fight), f"{killed:,}" if killed else "nothing"
        cause, instead, hindsight = cause_of(game, fight, at_home="your" in place)
        yield Mistake(
            Habit.FIGHTS,
            cost,
            fight.loop,
            fight.end,
            title=f"A fight lost {place}",
            evidence=sentences(
                f"You lost {lost:,} ({listed(fight.ours)}) and killed {for_what}.",
                cause,
                "The end of it, with the game already decided, is not counted."
                if cost < lost - killed
                else None,
            ),
            instead=instead,
            hindsight=hindsight,
        )


def lost_workers(game: ReviewedGame, fights: Iterable[Fight]) -> Iterator[Mistake]:
    raids = [fight for fight in fights if fight.loop <= game.cutoff and _is_raid(fight)]
    if not raids:
        return
    worst, worker = (
        max(raids, key=lambda raid: _raid_cost(game, raid)),
        game.staple(Category.WORKER),
    )
    killer = next((kind for kind, _ in killers(worst.workers)), None)
    to_what = f", mainly to {plural(killer)}" if killer else ""
    total = sum(len(raid.workers) for raid in raids)
    yield Mistake(
        Habit.RAIDS,
        round(sum(max(0, _raid_cost(game, raid)) for raid in raids)),
        worst.loop,
        worst.end,
        title=f"Lost {several(total, worker)} in {counted(len(raids), 'attack')}",
        evidence=sentences(
            f"At {timestamp(worst.loop)} you lost {len(worst.workers)} {place_of(game, worst)}"
            f"{to_what}, and killed {listed(worst.theirs)}.",
            "The cost includes what they would have mined until they were replaced.",
        ),
        instead=against_raids(game, killer, worst.loop),
    )


def _went_badly(lost: int, killed: int) -> bool:
    return lost > BAD_TRADE * killed and lost - killed >= SMALLEST_DEFEAT


def _is_raid(fight: Fight) -> bool:
    return len(fight.workers) >= WORKER_RAID and worth(fight.workers) >= worth(fight.ours) / 2


def _raid_cost(game: ReviewedGame, raid: Fight) -> float:
    before = at(game.ours, raid.loop - 1).workers
    regained = (now.loop for now in game.ours if now.loop > raid.end and now.workers >= before)
    until = min(next(regained, game.cutoff), raid.loop + REPLACED_WITHIN, game.cutoff)
    # They are replaced one by one, so on average half are missing.
    unmined = len(raid.workers) / 2 * WORKER_INCOME * (until - raid.loop) / MINUTE
    return worth(raid.ours) - worth(raid.theirs) + unmined
