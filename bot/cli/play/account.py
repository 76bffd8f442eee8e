"""What `warroom play` says when the game is over: who won, why, and what to try next."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from rich.console import Console
from rich.text import Text

from actors.analysis.measures import value
from actors.analysis.watchers import BATTLE_VALUE
from bot.cli.play.view import GAME_NAMES, time_limit
from bot.cli.terminal import RESULT_STYLES, hanging, plain, table
from bot.game.options import Difficulty, GameKind, Match
from bot.game.report import GameReport
from bot.game.story import Size, Story
from protocol.advice import Status
from protocol.clock import loops, seconds, timestamp
from protocol.game import Result
from protocol.snapshot import Snapshot
from protocol.wording import count_of

DECISIVE_SHARE = 0.2  # Of all the army that the loser lost. A smaller margin is no cause.
LONG_BLOCK = loops(30)
LAST_LOOK = loops(3)  # The last snapshot comes a little before the game's end.
HARDER = {Difficulty.EASY: Difficulty.MEDIUM, Difficulty.MEDIUM: Difficulty.HARD}
EASIER = {harder: easier for easier, harder in HARDER.items()}

Options = Mapping[str, object]  # By name without the dashes. None is an option that was not given.


def print_account(
    out: Console, report: GameReport, match: Match, story: Story, given: Options, *, verbose: bool
) -> None:
    """`given` holds the user's own options, which a suggested command must keep."""
    headline = plain(outcome(report, match), RESULT_STYLES.get(report.result, "bold"))
    playing = "" if match.race == Match.race else f" as {report.race.title()}"
    where = f"{playing} on {report.map} ({GAME_NAMES[report.game]}, seed {report.seed})"
    out.print(Text("\n") + headline + plain(where), soft_wrap=True)
    out.print(hanging((plain(" -"), plain(each)) for each in reasons(report, match, story)))
    if report.game is GameKind.SC2:
        out.print(plain(f"Replay: {report.replay or 'it could not be saved'}"), soft_wrap=True)
    if verbose:
        _print_workings(out, report)
    out.print()
    for purpose, command in next_steps(report, match, given):
        out.print(plain(f"{purpose}:") + "\n" + plain(f"  {command}", "bold"), soft_wrap=True)


def outcome(report: GameReport, match: Match) -> str:
    if report.result is Result.UNKNOWN:
        return f"No result at {timestamp(report.loops)}"
    end = time_limit(match) if _timed_out(report, match) else report.loops
    return f"{report.result.title()} at {timestamp(end)}"


def reasons(report: GameReport, match: Match, story: Story) -> Iterator[str]:
    """Only what was measured in this game, and no guess at what the fog hid."""
    result = report.result
    if _timed_out(report, match):
        yield "Neither side had won when the time limit came."
    elif result is Result.TIE:
        yield "The game was called a draw before the time limit."
    elif result is Result.UNKNOWN:
        yield "The game ended without saying who won."
    if (end := story.latest) is None:
        return
    yield _trades(end)
    if result in (Result.VICTORY, Result.DEFEAT):
        yield from _deciding_fight(story, result)
    if result is Result.DEFEAT:
        yield f"It never had more than {_size(story.peak)}."
    else:
        yield f"Just before the end it had {_size(Size.of(end))}."
    if result is not Result.VICTORY and story.blocked_loops >= LONG_BLOCK:
        yield f"It was supply blocked for at least {int(seconds(story.blocked_loops))} s in all."
    answers = (each for each in report.advice if each.status is not Status.FAILED)
    if given := [each for each in answers if not each.carries_on]:
        applied = sum(each.status is Status.APPLIED for each in given)
        yield f"It took {applied} of {_counted(len(given), 'piece')} of advice."


def next_steps(report: GameReport, match: Match, given: Options) -> Iterator[tuple[str, str]]:
    """What each command is for, and the command."""
    game = None if match.game is GameKind.SIM else match.game
    opponent = str(match.opponent).removesuffix(":random")
    chosen = {"opponent": opponent, "difficulty": match.difficulty, "game": game, "map": match.map}
    race = {"race": None if match.race == Match.race else match.race}
    same = {**race, **chosen, **given}
    if _timed_out(report, match) and match.max_minutes < Match.max_minutes:
        yield "Give it time to finish", _command("play", same | {"seed": match.seed})
    elif report.result is Result.VICTORY and match.difficulty in HARDER:
        harder = {"difficulty": HARDER[match.difficulty]}
        yield "Try a harder opponent", _command("play", same | harder)
    elif report.result is Result.VICTORY and report.advice:
        files = {name: given.get(name) for name in ("advisors", "config")}
        options = race | {"difficulty": match.difficulty, "compare": "none"} | files
        yield "Measure on the simulator whether the advisors help", _command("league", options)
    elif report.result is Result.DEFEAT and match.difficulty in EASIER:
        easier = {"difficulty": EASIER[match.difficulty]}
        yield "Try an easier opponent", _command("play", same | easier)
    yield "Watch this game in your browser", _command("watch", {"data": given.get("data")})


def _timed_out(report: GameReport, match: Match) -> bool:
    return report.result is Result.TIE and report.loops + LAST_LOOK >= time_limit(match)


def _trades(end: Snapshot) -> str:
    """Rounded, as the last snapshot comes before the last blow."""
    killed, lost = (
        f"about {float(f'{each:.2g}'):,.0f}" if each > 0 else "nothing"
        for each in (end.score.killed, end.score.lost)
    )
    unit = " (minerals plus gas)" if end.score.killed or end.score.lost else ""
    return f"The bot destroyed {killed} and lost {lost}{unit}."


def _deciding_fight(story: Story, result: Result) -> Iterator[str]:
    """The fight that went furthest the winner's way, if it went far enough to matter."""
    won = result is Result.VICTORY
    sign = 1 if won else -1
    losses = sum(value(each.killed if won else each.lost) for each in story.fights)
    fight = max(story.fights, key=lambda each: sign * each.margin, default=None)
    if fight is None or sign * fight.margin < max(BATTLE_VALUE, DECISIVE_SHARE * losses):
        return
    when = " to ".join(dict.fromkeys(map(timestamp, (fight.began, fight.ended))))
    killed, lost = (count_of(unit.type for unit in side) for side in (fight.killed, fight.lost))
    yield (
        f"In its {'best' if won else 'worst'} fight ({when}) the enemy's army lost {killed}; "
        f"the bot's lost {lost}."
    )
    if not won and fight.their_army > fight.our_army:
        yield (
            f"It began that fight with {fight.our_army:g} supply of army, "
            f"and met at least {fight.their_army:g}."
        )


def _size(size: Size) -> str:
    workers, bases = _counted(size.workers, "worker"), _counted(size.bases, "base")
    return f"{workers}, {bases} and {size.army:g} supply of army"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _command(name: str, options: Options) -> str:
    given = (f"--{key} {_quoted(str(each))}" for key, each in options.items() if each is not None)
    return " ".join(["warroom", name, *given])


def _quoted(text: str) -> str:
    """In double quotes, which cmd, PowerShell and POSIX shells all take."""
    return text if re.fullmatch(r"[\w./:-]+", text) else f'"{text}"'


def _print_workings(out: Console, report: GameReport) -> None:
    speed, ticks = seconds(report.loops) / max(report.wall_s, 0.01), report.tick_ms
    out.print(f"\nPlayed in {report.wall_s:.1f} s, {speed:.0f} times real time.")
    out.print(
        f"{report.ticks} ticks, {report.late_ticks} late: p50 {ticks.p50} ms, p99 {ticks.p99} ms."
    )
    if report.advice:
        counts = Counter((each.advisor, each.source, each.status) for each in report.advice)
        voices = sorted({(advisor, source) for advisor, source, _ in counts})
        seen = [status for status in Status if any(each.status is status for each in report.advice)]
        rows = ([*voice, *(counts[*voice, status] for status in seen)] for voice in voices)
        out.print()
        out.print(table(["advisor", "source", *seen], rows))
