import csv

import pytest
from msgspec.structs import replace

from bot.drill.folder import DrillFolder, games_of
from bot.drill.reports import write_reports
from bot.drill.run import DrillRun
from bot.drill.summary import summarise
from bot.league.design import DrillPlan, LeagueError
from bot.league.folder import Folder
from tests.bot.drill.samples import drilled, position, write_advisors
from tests.bot.league.fakes import FIXTURES, bundle, league_run, threads

PLAN = DrillPlan(rollout_minutes=1, repeats=1, judge="a")
A, B, OTHER = ("main", "a"), ("main", "=b"), ("baseline", "a")


@pytest.fixture(scope="module")
def arms(tmp_path_factory):
    root = tmp_path_factory.mktemp("advisors")
    main = write_advisors(root / "main", **{"a": {"workers": 9}, "=b": None})
    return [
        bundle(advisors=main),
        bundle(name="baseline", advisors=write_advisors(root / "other", a=None)),
    ]


@pytest.fixture
def drill(tmp_path, arms):
    def run(positions, play, plan=PLAN, jobs=1):
        fixtures = replace(FIXTURES, drill=plan)
        with threads(play, jobs) as workers, DrillFolder.open(tmp_path, fixtures, arms) as folder:
            return folder, DrillRun(folder, positions).play(workers)

    return run


def giving(gains=lambda number: {A: 1, B: 1, OTHER: 1}, most=lambda number: 99):
    def play(job):
        number = min(job.bundle.positions, most(job.number))
        return drilled(job, [position("economic", gains(job.number))] * number)

    return play


def sizes(results):
    return {number: len(game.positions) for number, game in games_of(results).items()}


@pytest.mark.parametrize("jobs", [1, 3])
def test_further_games_make_up_for_short_ones(drill, jobs):
    _, results = drill(10, giving(most=lambda number: 1 if number in (0, 3) else 9), jobs=jobs)

    assert sizes(results) == {0: 1, 1: 4, 2: 2, 3: 1, 4: 2}


def test_a_resume_plays_only_what_crashed_or_is_added(drill):
    def crashing(job):
        return giving()(job) if job.number != 1 else 1 / 0

    played = []
    _, first = drill(10, crashing)
    _, fewer = drill(7, lambda job: played.append(job.number) or giving()(job))
    _, more = drill(12, lambda job: played.append(job.number) or giving()(job))

    assert (sizes(first), len(first.crashed)) == ({0: 4, 2: 2}, 1)
    assert sizes(fewer) == {0: 4, 1: 1, 2: 2}
    assert (sizes(more), played) == ({0: 4, 1: 1, 2: 2, 3: 4, 4: 1}, [1, 3, 4])
    with pytest.raises(LeagueError, match="give --positions 12"):
        drill(11, giving())


def test_games_with_no_question_do_not_go_on_for_ever(drill):
    _, results = drill(2, giving(most=lambda _: 0))

    assert "5 games in a row had no question" in results.stopped


def test_another_plan_or_a_league_is_refused(drill, tmp_path, arms):
    drill(1, giving())
    league_run(tmp_path / "league", 1)

    with pytest.raises(LeagueError, match="holds another drill: it has repeats: 1"):
        drill(2, giving(), replace(PLAN, repeats=2))
    with pytest.raises(LeagueError, match="holds a drill: use `warroom drill`"):
        league_run(tmp_path, 2, bundles=arms)
    with pytest.raises(LeagueError, match="holds a drill"):
        Folder.read(tmp_path)
    with pytest.raises(LeagueError, match="holds a league: use `warroom league`"):
        DrillFolder.read(tmp_path / "league")


def test_the_interval_takes_games_as_its_samples_and_differences_are_paired(drill):
    luck = [20, -20, 10, -10, 0].__getitem__
    gains = giving(lambda n: {A: luck(n) + 4, B: luck(n), OTHER: None})

    summary = summarise(*drill(20, gains))

    b, a = summary.arms[0].advisors
    assert (a.positions, a.gain, b.gain) == (20, 4, 0)
    # Student's for five games is ±19.6, and twenty positions taken apart would give ±6.8.
    assert 19.6 < a.gain_ci[1] - a.gain < 26
    (rivalry,) = summary.arms[0].rivalries
    assert (rivalry.name, rivalry.gain) == ("=b", -4)
    assert rivalry.gain_ci[1] < -3
    assert (summary.difference, summary.arms[1].gain) == (2, 0)
    assert [each.gain for each in summary.best + summary.worst] == [24] * 3 + [-20] * 3
    assert [each.id for each in summary.worst] == ["1.0.1", "1.1.1", "1.2.1"]


def test_an_advisor_with_nothing_to_say_passes_the_question_on(drill):
    summary = summarise(*drill(4, giving(lambda _: {A: 6, B: None, OTHER: None})))

    assert (summary.arms[0].gain, summary.arms[0].gain_ci) == (6, (-100, 100))
    assert [(each.gain, each.advised) for each in summary.arms[0].advisors] == [(0, 0), (6, 4)]


def test_the_csv_files_give_each_situation_and_keep_names_as_text(drill, tmp_path):
    def play(job):
        gains = ({A: 2, B: 0, OTHER: 0}, 0.2), ({A: -4, B: 0, OTHER: 0}, 0.8)
        return drilled(job, [position("economic", *each) for each in gains * 2])

    folder, results = drill(8, play)
    write_reports(tmp_path, results, summarise(folder, results))

    def rows(name):
        return [*csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines())]

    gains = {(r["arm"], r["name"], r["value"]): float(r["gain"]) for r in rows("advisors.csv")}
    assert [gains[*A, value] for value in ("all", "behind", "ahead", "protoss")] == [-1, 2, -4, -1]
    assert [(r["id"], r["advisor"]) for r in rows("answers.csv")[-2:]] == [
        ("1.3.1", "'=b"),
        ("1.3.2", "a"),
    ]
    assert "By standing" in (tmp_path / "report.html").read_text("utf-8")
