"""A drill's reports on disk: JSON, two CSV files and one self-contained page."""

from collections.abc import Iterator
from pathlib import Path

from actors.storage.outputs import write_file
from bot.drill import tables
from bot.drill.folder import games_of
from bot.drill.summary import SITUATIONS, AdvisorGain, Case, DrillSummary, Gain, cases_in
from bot.league.files import write_json
from bot.league.reports import PAGE, TABLE, Row, check_reports, row_of, write_csv
from bot.league.run import Results
from bot.pages.rendering import render
from protocol.wording import describe

BEGINNINGS = {
    PAGE: r"<!doctype html>.*Warroom drill</title>",
    "report.json": r'\{.*"gain_ci"',
    **dict.fromkeys(("advisors.csv", "answers.csv"), TABLE),
}


def check_drill_reports(path: Path) -> None:
    check_reports(path, BEGINNINGS, "drill")


def write_reports(path: Path, results: Results, summary: DrillSummary) -> None:
    check_drill_reports(path)
    write_json(path / "report.json", summary.flat())
    advisors = ((arm.name, each) for arm in summary.arms for each in arm.advisors)
    write_csv(path / "advisors.csv", (row for each in advisors for row in _gains(*each)))
    cases = cases_in(games_of(results).values())
    write_csv(path / "answers.csv", (row for case in cases for row in _answers(case)))
    write_file(
        path / PAGE, render("bot.drill", "drill.html", summary=summary, tables=tables).encode()
    )


def _gains(arm: str, advisor: AdvisorGain) -> Iterator[Row]:
    """A row for all its positions, and then one for each situation."""
    whole = Gain(positions=advisor.positions, gain=advisor.gain, gain_ci=advisor.gain_ci)
    who = {"arm": arm, "name": advisor.name, "role": advisor.role, "source": advisor.source}
    work = {key: getattr(advisor, key) for key in ("advised", "failures", "latency_s", "cost_usd")}
    yield {**who, "by": "all", "value": "all", **row_of(arm, whole), **work}
    for by, gains in advisor.by.items():
        for value, gain in gains.items():
            yield {**who, "by": by, "value": value, **row_of(arm, gain), **dict.fromkeys(work)}


def _answers(case: Case) -> Iterator[Row]:
    position, report = case.position, case.game.report
    for number, answer in enumerate(position.answers):
        yield {
            "arm": answer.arm,
            "id": case.id_of(number),
            "game": case.game.number,
            "seed": report.seed,
            "opponent": report.opponent,
            "loop": position.loop,
            "role": position.role,
            "moment": position.features.moment,
            **{name: key(case) for name, key in SITUATIONS.items()},
            "chance": position.chance,
            "advisor": answer.subject.name,
            "advice": answer.directive and describe(answer.directive),
            "why": answer.why,
            "status": answer.rollouts[0].status if answer.advises else None,
            "fault": answer.fault,
            "latency_s": answer.latency_s,
            "cost_usd": answer.cost_usd,
            "gain": answer.gain,
        }
