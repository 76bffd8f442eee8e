"""A league's reports on disk: JSON, four CSV files and one self-contained page."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from actors.storage.outputs import text_kind, write_file
from bot.league import curves, tables
from bot.league.bots import tables as bot_tables
from bot.league.bots.summary import failure_of
from bot.league.design import Bundle, LeagueError
from bot.league.files import explained, write_json
from bot.league.job import BotGame, PlayedGame
from bot.league.run import Results
from bot.league.summary import ArmSummary, LeagueSummary, in_order, opening
from bot.pages.rendering import render
from protocol.wording import printable

PAGE, RACES = "report.html", "races.csv"
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")
TABLE = r'"?arm"?[,;\t]|$'  # It may have no rows, or a spreadsheet may have saved it its own way.
# How each of our files begins, by which it is told from another of the same name.
BEGINNINGS = {
    PAGE: r"<!doctype html>.*Warroom league</title>",
    "report.json": r'\{.*"win_rate_ci"',
    **dict.fromkeys(("games.csv", RACES, "opponents.csv", "advisors.csv"), TABLE),
}

Row = Mapping[str, object]


def check_reports(
    folder: Path, beginnings: Mapping[str, str] = BEGINNINGS, kind: str = "league"
) -> None:
    """Refuse a folder in which a report would take the place of something else."""
    for name, beginning in beginnings.items():
        path, report = folder / name, text_kind(f"a {kind}'s report", beginning)
        with explained(path):
            if path.exists() and path.stat().st_size and not report.matches(path):
                raise LeagueError(
                    f"{path} is not {report.name}, and is left as it is. Move it away"
                )


def has_reports(folder: Path) -> bool:
    """Early leagues wrote no table of races."""
    return all((folder / name).is_file() for name in BEGINNINGS.keys() - {RACES})


def write_reports(
    path: Path, bundles: Sequence[Bundle], results: Results, summary: LeagueSummary
) -> None:
    games = {arm: in_order(played) for arm, played in results.games.items()}
    arms, window = summary.arms, curves.window(max(map(len, games.values())))
    check_reports(path)
    write_json(path / "report.json", summary.flat())
    write_csv(path / "games.csv", (row for arm in arms for row in _games(arm, games[arm.name])))
    write_csv(path / RACES, (row_of(a.name, r) for a in arms for r in a.races))
    write_csv(path / "opponents.csv", (row_of(a.name, r) for a in arms for r in a.opponents))
    write_csv(path / "advisors.csv", (row_of(a.name, r) for a in arms for r in a.advisors))
    text = render(
        "bot.league",
        "league.html",
        summary=summary,
        tables=tables,
        bot_tables=bot_tables,
        win_rates=curves.win_rates(results.games, window),
        choices={
            bundle.arm.name: [*curves.choices(bundle, games[bundle.arm.name], window)]
            for bundle in bundles
        },
        window=window,
    )
    write_file(path / PAGE, text.encode())


def _games(arm: ArmSummary, games: Sequence[PlayedGame]) -> Iterator[Row]:
    watch = {each.number: each.watch for each in arm.bot.lost} if arm.bot else {}
    for game in games:
        yield {**_game(game), **(_bot_game(game.bot, watch.get(game.number)) if game.bot else {})}


def _bot_game(game: BotGame, watch: str | None) -> Row:
    own, steps = game.own, game.own.steps
    return {
        "player": own.player,
        "failure": printable(failure_of(own) or ""),
        "opponent_failure": printable((game.rival and failure_of(game.rival)) or ""),
        "refused_orders": own.refused.total(),
        "median_step_ms": steps and steps.median_ms,
        "worst_step_ms": steps and steps.worst_ms,
        "watch": watch,
    }


def _game(game: PlayedGame) -> Row:
    report = game.report
    return {
        "arm": game.arm,
        "number": game.number,
        "seed": report.seed,
        "game": report.game,
        "race": game.race,
        "opponent": report.opponent,
        "difficulty": report.difficulty,
        "map": report.map,
        "result": report.result,
        "loops": report.loops,
        "opening": opening(game),
        "pivot": "".join(each.name for each in report.strategies[1:]),
        "advice": len(report.advice),
        **asdict(report.llm),
        "wall_s": report.wall_s,
    }


def row_of(arm: str, record: Struct) -> Row:
    """An interval takes two columns."""
    row: dict[str, object] = {"arm": arm}
    for key, value in asdict(record).items():
        if (name := key.removesuffix("_ci")) == key:
            row[key] = value
        else:
            row[f"{name}_low"], row[f"{name}_high"] = value or (None, None)
    return row


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    for place, row in enumerate(rows):
        if not place:
            writer.writerow(row)
        writer.writerow(map(_inert, row.values()))
    write_file(path, text.getvalue().encode("utf-8-sig"))  # Without the mark, Excel guesses wrong.


def _inert(cell: object) -> object:
    """A name must not become a spreadsheet's formula."""
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_SIGNS) else cell
    )
