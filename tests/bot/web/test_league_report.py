"""A full league report, with long names, on a phone."""

import json

import pytest
from msgspec.structs import replace

from bot.league.reports import PAGE, write_reports
from bot.league.summary import summarise
from bot.league.workers import play_game
from tests.bot.league.bots import pretend
from tests.bot.league.fakes import bundle, league_run, threads
from tests.bot.web.test_reports import LONG_NAME, PHONE, TEXT_THAT_IS_CUT, run


def test_three_arms_with_the_longest_names_can_be_read_on_a_phone(page, tmp_path):
    first, *rest = bundle().advisors
    staffed = bundle()._replace(advisors=(replace(first, name="W" * 60), *rest))
    bundles = [staffed._replace(arm=replace(staffed.arm, name=n)) for n in (LONG_NAME, "b", "c")]
    folder, results = league_run(tmp_path, 6, bundles=bundles)
    write_reports(tmp_path, bundles, results, summarise(folder, results))

    page.set_viewport_size(PHONE)
    page.goto((tmp_path / PAGE).as_uri())

    assert page.get_by_role("heading", name="Who did best").count() == 3
    assert page.evaluate(TEXT_THAT_IS_CUT) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("width", [390, 1400])
def test_a_league_of_bots_shows_its_crashes_and_a_click_selects_a_command(
    page, tmp_path, monkeypatch, width
):
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda jobs: threads(play_game))
    monkeypatch.setattr("bot.league.bots.job.play_bot", pretend.play_bot)
    bot = pretend.write(tmp_path / f"bot/{LONG_NAME}.py", pretend.FLAWED)
    run("league", "--bot", bot, "--compare-bot", bot, "--games", 4, "--out", tmp_path / "out")

    page.set_viewport_size({"width": width, "height": 844})
    page.goto((tmp_path / "out" / PAGE).as_uri())
    page.get_by_text("<b>Ω</b>").first.click()
    page.locator(".losses code").first.click()

    lost = json.loads((tmp_path / "out/report.json").read_bytes())["bot"]["lost"]
    assert page.evaluate("getSelection().toString().trim()") == lost[0]["watch"]
    assert page.locator("pre").nth(1).is_visible()
    assert page.evaluate(TEXT_THAT_IS_CUT) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
