"""The tables and notes of a review, in the words that the terminal and the page share."""

from bot.pages.table import TextTable
from bot.review.report import Review
from bot.review.standings import at
from bot.review.tournament import MEASURES, pace_note, peers
from bot.review.words import day, span
from protocol.clock import loops, timestamp
from protocol.game import Result
from protocol.wording import duration

RESULTS = {
    Result.VICTORY: "Victory",
    Result.DEFEAT: "Defeat",
    Result.TIE: "Tie",
    Result.UNKNOWN: "Result unknown",
}
CHECKPOINT_MINUTES = (3, 5, 7, 10, 14, 18, 25, 35)
ESTIMATE = "~"
HINDSIGHT = "*"


def setting(review: Review) -> str:
    parts = (review.map, timestamp(review.end), day(review.played), f"patch {review.version}")
    return " · ".join(filter(None, (*parts, _ratings(review))))


def _ratings(review: Review) -> str:
    """APM and MMR, where the replay has them."""
    pairs = {"APM": (review.apm, review.opponent_apm), "MMR": (review.mmr, review.opponent_mmr)}
    return " · ".join(
        f"{name} " + " v ".join("?" if each is None else f"{each:,}" for each in pair)
        for name, pair in pairs.items()
        if pair != (None, None)
    )


def verdict(review: Review) -> tuple[str, str]:
    """The heading of the mistakes, and its note."""
    if not review.mistakes:
        note = "Nothing cost you much in this game." if review.goal else "It is too short to judge."
        return "What cost you most", note
    costs = "Costs are estimates, in minerals plus gas."
    if review.result is not Result.DEFEAT:
        return "What cost you most", costs
    slipped = f"It began to slip at {timestamp(review.slipped_loop)}" if review.slipped_loop else ""
    if slipped and review.decided_loop:
        slipped += f", and was decided by {timestamp(review.decided_loop)}"
    return "Why you lost", ". ".join(filter(None, (slipped, "The cause comes first", costs)))


def episodes(review: Review) -> TextTable:
    return TextTable(
        "What happened",
        "",
        ("time", "episode", "in the replay"),
        [(timestamp(each.loop), each.title, each.text) for each in review.episodes],
    )


def supply(review: Review) -> str:
    if not review.supply_blocks:
        return "You were never supply blocked."
    long = [
        f"{timestamp(block.loop)} at {block.supply} for {duration(block.end - block.loop)}"
        for block in review.supply_blocks
        if block.samples > 1
    ]
    which = f"Longer than a moment: {'; '.join(long)}." if long else "None lasted."
    return f"Blocked for about {review.supply_blocked_s:.0f} s in all. {which}"


def comparison(review: Review) -> TextTable:
    others = peers(review.matchup, review.starting_workers)
    rows = []
    for loop in (loops(60 * m) for m in CHECKPOINT_MINUTES if loops(60 * m) <= review.end):
        ours, theirs = at(review.economy, loop), at(review.opponent_economy, loop)
        cells = [timestamp(loop)]
        for measure in MEASURES:
            value, band = getattr(ours, measure), others and others.band(measure, ours.loop)
            rank = f" {band.percentile(value)}" if band else ""
            cells.append(f"{value:,} v {getattr(theirs, measure):,}{rank}")
        rows.append(cells)
    against = others and f"Last is your percentile (p50 is the median) among {others}."
    sides = "Yours, then your opponent's, which is hindsight."
    note = " ".join(filter(None, (sides, against, pace_note(review.starting_workers))))
    return TextTable("Economy and army", note, ("time", *MEASURES), rows)


def battles(review: Review) -> TextTable:
    return TextTable(
        "Battles",
        "Pieced together from where and when things died. Values are minerals plus gas.",
        ("time", "trade", "where", "you lost", "you killed"),
        [
            (
                span(each.loop, each.end),
                f"{each.killed - each.lost:+,}",
                each.place,
                each.lost_units,
                each.killed_units,
            )
            for each in review.battles
        ],
    )


def turning_points(review: Review) -> TextTable:
    return TextTable(
        "Turning points",
        "Your chance of winning, estimated from the game so far. Their figures are hindsight.",
        ("time", "chance", "what happened"),
        [
            (span(each.loop, each.end), f"{each.before:.0%} to {each.after:.0%}", each.text)
            for each in review.turning_points
        ],
    )


def openings(review: Review) -> str:
    """As in "Hatch first v Reaper expand", if either is named."""
    sides = ((review.opening, review.builds), (review.opponent_opening, review.opponent_builds))
    titles = [builds[0].title if name else "An unnamed opening" for name, builds in sides]
    return " v ".join(titles) if review.opening or review.opponent_opening else ""


def reads(review: Review) -> TextTable:
    sides = (("You", review.builds), ("They", review.opponent_builds))
    return TextTable(
        "What each of you played",
        "Named for what was really made, from when that was plain. Theirs is hindsight.",
        ("time", "who", "build"),
        [(timestamp(each.loop), who, str(each)) for who, builds in sides for each in builds],
    )


def advice(review: Review) -> TextTable:
    return TextTable(
        "What the coach would have said",
        f"You never heard it, and when you started things is estimated. Advice marked {HINDSIGHT} "
        "uses enemy units that you may not have seen.",
        ("time", "advice", "what you did next"),
        [
            (timestamp(each.loop), f"{each.text}{HINDSIGHT if each.hindsight else ''}", each.then)
            for each in review.advice
        ],
    )
