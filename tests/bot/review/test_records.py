from datetime import UTC, datetime, timedelta
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.review import folder_tables, trends
from bot.review.report import Habit
from bot.review.summary import BriefMistake, ReviewSummary
from bot.review.trends import Trend, chart_of
from protocol.game import Result

RESULTS = {"W": Result.VICTORY, "L": Result.DEFEAT, "?": Result.UNKNOWN}
USUAL = {
    **dict.fromkeys(("name", "account"), "Ada"),
    **dict.fromkeys(("opponent", "opponent_account"), "Bo"),
    **dict.fromkeys(("opening", "opponent_opening", "goal")),
    "matchup": "PvT",
    "map": "Acre",
    "end": 9000,
    "left_at_once": False,
    "mistakes": (),
    "figures": {},
}


def games(results, **columns):
    first = datetime(2024, 5, 1, 12, tzinfo=UTC)
    return [
        ReviewSummary(
            played=first + timedelta(days=n),
            result=RESULTS[result],
            **USUAL | {name: values[n] for name, values in columns.items()},
        )
        for n, result in enumerate(results)
    ]


def rows(games, heading, most=9):
    return next(t.rows for t in folder_tables.records(games, most=most) if t.headings[0] == heading)


def change(values, title="APM"):
    [trend] = trends.trends(games("W" * len(values), figures=[{title: v} for v in values]))
    return folder_tables.shift(trend)


def test_a_rate_needs_five_results_and_a_trend_ten():
    assert rows(games("WWWL?"), "map") == [("Acre", "3-1")]
    assert rows(games("WWWWL"), "map") == [("Acre", "4-1", "80%", "38-96%")]
    assert rows(games("WWLLL" + "WWWWL"), "map")[0][-1] == "40% to 80%"
    assert rows(games("WLLLL" * 4 + "WWWWL" * 4), "map")[0][-1] == "20% to 80% up"
    assert rows(games("WWWWL" * 4 + "WLLLL" * 4), "map")[0][-1] == "80% to 20% down"


def test_an_opponent_is_an_account_under_its_latest_name():
    played = games("WLW", opponent=["lIlI", "lIlI", "Bo"], opponent_account="121")

    assert rows(played, "opponent") == [("Bo", "2-0"), ("lIlI", "0-1")]
    assert rows(played[:2], "opponent") == [("lIlI (2)", "0-1"), ("lIlI (1)", "1-0")]


def test_openings_are_told_apart_by_match_up():
    played = games("WLL", matchup=["PvT", "PvZ", "PvZ"], opening=["Blink", "Blink", None])

    assert sorted(rows(played, "your opening")) == [
        ("PvT Blink", "1-0"),
        ("PvZ Blink", "0-1"),
        ("PvZ Not named", "0-1"),
    ]


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from("WL?"), st.sampled_from("abcdefg")), min_size=1))
def test_every_result_is_in_one_row_however_few_rows_there_are(played):
    results, maps = zip(*played, strict=True)
    records = [row[1].split("-") for row in rows(games(results, map=maps), "map", most=2)]

    assert len(records) <= 3
    assert [sum(int(each[n]) for each in records) for n in (0, 1)] == [*map(results.count, "WL")]


def test_a_figure_is_called_up_or_down_only_beyond_chance():
    assert change([100, 110, 190, 200]) == "105 to 195"
    assert change(range(100, 200, 10)) == "120 to 170 up"
    assert change(range(200, 100, -10)) == "180 to 130 down"
    random = Random(1)
    flukes = [change([random.gauss(150, 30) for _ in range(20)]) for _ in range(200)]
    assert sum(each.endswith(("up", "down")) for each in flukes) <= 15


def test_a_rating_is_first_and_latest_and_only_one_players():
    assert change([3000, 3400, 2950], "MMR as Zerg") == "3,000 to 2,950 down"
    assert not trends.trends(games("WW", account="ab", figures=[{"MMR as Zerg": 3000}] * 2))


def test_every_kind_of_mistake_can_recur():
    mistakes = tuple(BriefMistake(habit, 100, "", "") for habit in Habit)

    assert len(trends.recurring(games("LL", mistakes=[mistakes] * 2))) == len(Habit)


def test_a_trend_chart_numbers_its_games_from_the_first_full_window():
    chart = chart_of(Trend("APM", [100.0] * 40, 100, 100, 0))
    assert [each.text for each in chart.times] == ["game 4", "20", "30", "40"]
    assert (chart.times[0].x, chart.times[-1].x) == (0, 100)
