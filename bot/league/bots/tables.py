"""A bot's summary as text, for the terminal and the page alike."""

from collections.abc import Iterator, Mapping

from bot.league.bots.summary import BotSummary, CrashGroup, LostGame, Refusals, Steps
from bot.pages.table import TextTable
from protocol.clock import timestamp

LONGEST_TABLE = 10
SEEDS_SHOWN = 8


def bots(by_arm: Mapping[str, BotSummary]) -> Iterator[TextTable]:
    note = "Every game began from a fresh copy of the bot's files as they were at its first."
    rows = [[arm, bot.code, bot.path] for arm, bot in by_arm.items()]
    yield TextTable("Bots", note, ("arm", "code fingerprint", "script"), rows)
    if rows := [[arm, *_steps(bot.steps)] for arm, bot in by_arm.items() if bot.steps]:
        note = "Wall time, so other games at once add to it. Median and p99 are the median game's."
        yield TextTable("Step times", note, ("arm", "steps", "median", "p99", "worst"), rows)


def shortfalls(bot: BotSummary, suffix: str) -> Iterator[TextTable]:
    if rows := [[each.kind, str(each.games), ", ".join(each.abilities)] for each in bot.withheld]:
        note = "In the game, but never offered to the bot here."
        yield TextTable(f"Withheld abilities{suffix}", note, ("unit", "games", "abilities"), rows)
    if rows := [[each.what, f"{each.count:,}", str(each.games)] for each in bot.unmodelled]:
        note = "What the game would have done, and the simulator cannot."
        yield _commonest(TextTable(f"Not modelled{suffix}", note, ("what", "times", "games"), rows))
    if rows := [*map(_refusals, bot.refusals)]:
        headings = ("order", "times", "games", "reason, and the first")
        yield _commonest(TextTable(f"Refused orders{suffix}", "", headings, rows))


def crash_line(group: CrashGroup, games: int) -> str:
    who = f"The opponent {group.bot}" if group.rival else group.bot
    seeds = [*map(str, dict.fromkeys(group.seeds))]
    shown = ", ".join(seeds[:SEEDS_SHOWN]) + (", ..." if len(seeds) > SEEDS_SHOWN else "")
    where = f"{len(group.games)} of {games} games (seed{'s' * (len(seeds) > 1)} {shown})"
    return f"{who} {group.how} in {where}" + (f": {group.cause}" if group.cause else ".")


def loss_line(game: LostGame) -> str:
    ending = f"{game.result} at {timestamp(game.loops)}"
    line = f"Seed {game.seed}, against {game.opponent} on {game.map}: {ending}"
    return f"{line} ({game.cause})" if game.cause else line


def _steps(steps: Steps) -> list[str]:
    median, p99, worst = (f"{ms:,.1f} ms" for ms in (steps.median_ms, steps.p99_ms, steps.worst_ms))
    when = f"at {timestamp(steps.worst_loop)} of seed {steps.worst_seed}"
    return [f"{steps.count:,}", median, p99, f"{worst}, {when}"]


def _refusals(each: Refusals) -> list[str]:
    order = f"{each.ability} by {each.kind}" if each.kind else each.ability
    first = f"{each.reason}: seed {each.first_seed}, {each.first}"
    return [order, f"{each.count:,}", str(each.games), first]


def _commonest(table: TextTable) -> TextTable:
    if (others := len(table.rows) - LONGEST_TABLE) <= 0:
        return table
    note = f"{table.note} The JSON has {others} more.".strip()
    return table._replace(note=note, rows=table.rows[:LONGEST_TABLE])
