import csv
from random import Random

import pytest
from msgspec.structs import replace

from bot.league.intervals import paired, smallest_detectable
from bot.league.reports import write_reports
from bot.league.summary import summarise
from protocol.win_rate import wilson
from tests.bot.league.fakes import bundle, league_run

NAME = "=1+<b>Ω</b>"


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    first, *rest = bundle().advisors
    bundles = [
        bundle()._replace(advisors=(replace(first, name=NAME), *rest)),
        bundle(name="bare", advisors="none"),
    ]
    folder, results = league_run(tmp_path_factory.mktemp("league"), 12, bundles=bundles)
    summary = summarise(folder, results)
    write_reports(folder.path, bundles, results, summary)
    return folder.path, summary


def test_the_json_has_the_first_arm_on_top_and_the_last_as_its_baseline(league):
    flat = league[1].flat()

    assert (flat["games"], flat["wins"], flat["win_rate"]) == (12, 8, 8 / 12)
    assert (flat["baseline"]["wins"], flat["baseline"]["win_rate_ci"]) == (6, (0.2538, 0.7462))
    assert (flat["difference"], flat["difference_ci"]) == (2 / 12, (-0.0878, 0.3735))


def test_an_advisors_share_is_of_its_role(league):
    rows = league[1].arms[0].advisors

    assert [(row.requests, row.share) for row in rows[:3]] == [(36, 0.75), (12, 0.25), (0, None)]


def test_a_name_stays_text_in_the_spreadsheet_and_on_the_page(league):
    with (league[0] / "advisors.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["name"] == f"'{NAME}"
    page = (league[0] / "report.html").read_text("utf-8")

    assert NAME not in page
    assert "=1+&lt;b&gt;Ω" in page


def test_the_page_says_that_the_games_were_simulated_and_draws_each_share(league):
    page = (league[0] / "report.html").read_text("utf-8")

    assert "Simulated games against medium opponents" in page
    assert 'class="series-0" points="8.33,25.0 16.67,25.0' in page


def test_wilsons_interval_matches_newcombes_example():
    assert wilson(81, 263) == pytest.approx((0.255289, 0.366210), abs=1e-6)


@pytest.mark.parametrize(("better", "worse"), [(0.3, 0.1), (0.02, 0.02)])
def test_the_paired_interval_covers_the_truth(better, worse):
    random, odds = Random(1), (better, worse, 1 - better - worse)
    intervals = [paired(random.choices((1, -1, 0), odds, k=40)) for _ in range(1000)]

    assert sum(low <= better - worse <= high for low, high in intervals) >= 930


def test_the_smallest_detectable_difference_is_found_four_times_in_five():
    random, gap = Random(1), smallest_detectable(200)
    odds = (0.25 + gap / 2, 0.25 - gap / 2, 0.5)
    found = sum(paired(random.choices((1, -1, 0), odds, k=200))[0] > 0 for _ in range(1000))

    assert 760 <= found <= 850
