"""Workers that were lost to harassment."""

from bot.review.battles import ReviewedFight
from bot.review.episodes import raid_told
from bot.review.game import ReviewedGame
from bot.review.mistakes import tips
from bot.review.mistakes.finding import Finding
from bot.review.mistakes.workers import MINUTE, WORKER_INCOME
from bot.review.mistakes.wrong_units import hides
from bot.review.report import Aim, Habit
from bot.review.words import deadliest
from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops
from protocol.facts import WORKERS, Sentence, Side, say
from protocol.wording import plural, several

REPLACED_WITHIN = loops(120)


def raids_on_us(game: ReviewedGame) -> list[ReviewedFight]:
    return [fight for fight in game.counted_fights if fight.is_raid_on(Side.US)]


def harassment(game: ReviewedGame) -> Finding | None:
    raids = raids_on_us(game)
    if not raids:
        return None
    worst = max(raids, key=lambda raid: raid.lost(Side.US, WORKERS).count)
    workers = worst.lost(Side.US, WORKERS)
    killer, _ = deadliest(workers)
    in_all = game.us.lost(WORKERS, 0, raids[-1].end)
    instead, aim = _against(game, killer, worst.loop)
    return Finding(
        Habit.RAIDS,
        sum(max(0, raid_cost(game, raid)) for raid in raids),
        worst.loop,
        worst.end,
        title=f"Harassed by {plural(killer)}" if killer else "Harassed",
        evidence=raid_told(worst, Side.US)
        + say("They lost {trade.theirs} there.", trade=worst.trade)
        + (
            say("In the game up to {lost.until}, you lost {lost.count} workers.", lost=in_all)
            if raids[1:]
            else None
        ),
        instead=instead,
        aim=aim or Aim("raided"),
    )


def _against(game: ReviewedGame, killer: UnitType | None, loop: int) -> tuple[Sentence, Aim | None]:
    anti_air = UNITS[tips.ANTI_AIR_STRUCTURE[game.me.race]]
    parts = {
        "anti_air": several(1, anti_air),
        "guard": several(1, UNITS[tips.GUARD_STRUCTURE[game.me.race]]),
    }
    if killer and killer.name in tips.AT_HOME:
        return say(tips.AT_HOME[killer.name], **parts), None
    unseen = killer is not None and hides(killer, game.them, loop)
    if killer is None or not (unseen or killer.flying):
        return say(tips.ANY_RAID), None
    built, halls = (game.us.had((kind,), loop) for kind in (anti_air.name, Category.TOWNHALL))
    if built.count >= halls.count:
        return say(tips.PAST_THE_DEFENCE, built=built), None
    aim = Aim("made", loop, (anti_air.name,), min(3, halls.count - built.count), killer.name)
    return say(tips.UNSEEN if unseen else tips.FROM_THE_AIR, built, halls, **parts), aim


def raid_cost(game: ReviewedGame, raid: ReviewedFight) -> float:
    """The trade, and what the workers would have mined until they were replaced."""
    before = game.us.sample(raid.loop - 1).workers
    regained = (now.loop for now in game.ours if now.loop > raid.end and now.workers >= before)
    until = min(next(regained, game.end), raid.loop + REPLACED_WITHIN)
    # They are replaced one by one, so on average half are missing.
    missing = raid.lost(Side.US, WORKERS).count / 2
    return raid.deficit + missing * WORKER_INCOME * (until - raid.loop) / MINUTE
