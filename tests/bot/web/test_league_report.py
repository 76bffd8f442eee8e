"""A full league report, with long names, on a phone."""

from msgspec.structs import replace

from bot.league.reports import PAGE, write_reports
from bot.league.summary import summarise
from tests.bot.league.fakes import bundle, league_run
from tests.bot.web.test_reports import LONG_NAME, PHONE, TEXT_THAT_IS_CUT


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
