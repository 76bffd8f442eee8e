"""A league's reports on disk: JSON, three CSV files and one self-contained page."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import asdict

from bot.league import curves, sheets
from bot.league.files import write, write_json
from bot.league.job import Played
from bot.league.kit import Kit
from bot.league.season import Results
from bot.league.summary import Record, Summary, in_order, opening
from bot.pages.rendering import render

PAGE = "report.html"
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")

Row = Mapping[str, object]


def write_reports(path: Path, kits: Sequence[Kit], results: Results, summary: Summary) -> None:
    games = {arm: in_order(played) for arm, played in results.games.items()}
    arms = summary.arms
    write_json(path / "report.json", summary.flat())
    _write_csv(path / "games.csv", (_game(game) for played in games.values() for game in played))
    _write_csv(path / "opponents.csv", (_opponent(a.name, r) for a in arms for r in a.opponents))
    _write_csv(
        path / "advisors.csv", ({"arm": a.name} | asdict(r) for a in arms for r in a.advisors)
    )
    text = render(
        "bot.league",
        "league.html",
        summary=summary,
        sheets=sheets,
        win_rates=curves.win_rates(results.games),
        choices={kit.arm.name: [*curves.choices(kit, games[kit.arm.name])] for kit in kits},
        window=curves.window(max(map(len, games.values()))),
    )
    write(path / PAGE, text.encode())


def _game(game: Played) -> Row:
    report = game.report
    return {
        "arm": game.arm,
        "number": game.number,
        "seed": report.seed,
        "game": report.game,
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


def _opponent(arm: str, record: Record) -> Row:
    row = {"arm": arm} | asdict(record)
    row["win_rate_low"], row["win_rate_high"] = record.win_rate_ci
    return {key: value for key, value in row.items() if key != "win_rate_ci"}


def _write_csv(path: Path, rows: Iterable[Row]) -> None:
    text = io.StringIO()
    sheet = csv.writer(text)
    for place, row in enumerate(rows):
        if not place:
            sheet.writerow(row)
        sheet.writerow(map(_inert, row.values()))
    write(path, text.getvalue().encode("utf-8-sig"))  # Without the mark, Excel guesses wrong.


def _inert(cell: object) -> object:
    """A name must not become a spreadsheet's formula."""
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_SIGNS) else cell
    )
