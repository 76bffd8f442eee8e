"""A report's figures come from its own league's games, and claim no more than they show."""

from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from actors.trust.ledger import Ledger
from bot.game.options import GameKind
from bot.game.room_config import ledger_path, world_of
from bot.league import tables
from bot.league.intervals import GameScores, clustered, surely_above
from bot.league.job import AdvisorRequest
from bot.league.summary import subjects, summarise
from protocol.trust import Dimension, Evidence
from tests.bot.league.fakes import bundle, fake, league_run, threads


def quality(subject, value, weight=1):
    return Evidence(subject, Dimension.QUALITY, value, weight=weight, game="")


def summary(path, games, scores, **options):
    """`scores` gives a game's scores for the first advisors, in turn. The rest are not asked."""

    def play(job):
        scored = zip(subjects(job.bundle), scores(job.number), strict=False)
        entries = [quality(subject, value) for subject, values in scored for value in values]
        asked = [AdvisorRequest(each.subject) for each in entries]
        returned = fake(job)
        return returned._replace(played=replace(returned.played, entries=entries, requests=asked))

    return summarise(*league_run(path, games, workers=threads(play), **options))


def test_a_ledgers_past_is_no_part_of_quality_or_phase(tmp_path):
    with closing(Ledger(ledger_path(tmp_path), world_of(GameKind.SIM))) as ledger:
        ledger.record([quality(each, 0.9) for each in subjects(bundle()) * 40])

    report = summary(tmp_path / "out", 2, lambda _: [[0.25, 0.75, 0.2]], data=tmp_path)

    asked, *others = report.arms[0].advisors
    assert (asked.quality, asked.phase) == (0.4, "BOOTSTRAP")
    assert {(row.quality, row.quality_ci, row.phase) for row in others} == {
        (None, None, "BOOTSTRAP")
    }
    assert asked.starting_phase == "QUALIFIED"
    assert "earlier games" in "".join(tables.remarks(report))


def test_early_games_weigh_as_much_as_late_ones(tmp_path):
    report = summary(tmp_path, 4, lambda number: [[number // 2] * 40])

    assert report.arms[0].advisors[0].quality == 0.5


@pytest.mark.parametrize(
    ("games", "scores", "best"),
    [
        (8, lambda n: [[0.8, 0.7], [0.3, 0.2]], "crisis-aggressive"),
        (8, lambda n: [[0.3, 0.2], [0.8, 0.7]], "crisis-conservative"),
        (2, lambda n: [[0.9] * 50, [0.1] * 50], None),
        (8, lambda n: [[n % 2] * 50, [0.4] * 50], None),  # 400 answers, but only 8 throws.
        (8, lambda n: [[0.9] * 5], None),
    ],
)
def test_an_advisor_did_best_only_when_the_games_show_it(tmp_path, games, scores, best):
    arm = summary(tmp_path, games, scores).arms[0]

    assert arm.best == {"crisis": best, "strategic": None, "economic": None}
    verdicts = next(s for s in tables.details(arm, named=False) if s.title == "Who did best")
    assert (best or "Too early") in verdicts.rows[0][1]


@pytest.mark.parametrize("games", [5, 30])
def test_the_interval_covers_the_truth_though_a_games_answers_go_together(games):
    random = Random(1)

    def league():
        sizes = (random.choice((0, 1, 3, 20)) for _ in range(games))
        return [GameScores(size * random.betavariate(2, 2), size) for size in sizes]

    intervals = [clustered(league()) for _ in range(300)]
    false_wins = sum(surely_above(league(), league(), comparisons=1) for _ in range(300))

    assert sum(low <= 0.5 <= high for low, high in intervals) >= 280
    assert false_wins <= 12
