from collections import Counter
from functools import reduce
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from actors.advisors.advisor import subject_of
from actors.advisors.router import Router
from actors.testing import GAME, advice, moment, situation, started
from actors.trust.learning import aged, learn
from actors.trust.overview import row_of
from actors.trust.wins import Edge, edge
from protocol.catalogue import Race
from protocol.consultation import Answered, Question
from protocol.roles import ROLES
from protocol.trust import Dimension, Evidence, Standing, Standings, Tally
from tests.actors.advisors.samples import advisor

BOLD, MEASURED = advisor("bold", risk="bold"), advisor("measured")
REST = ROLES["strategic"].cooldown_loops


def qualified(file, **results):
    """`results` are wins and losses, by the enemy's race."""
    subject = subject_of(file)
    standing = Standing(subject, Tally(80, 80, 80), Tally(40, 80, 80))
    games = [(race, n < won) for race, (won, lost) in results.items() for n in range(won + lost)]
    Random(0).shuffle(games)
    evidence = (Evidence(subject, Dimension.OUTCOME, won, race, game=GAME) for race, won in games)
    return reduce(learn, evidence, standing)


def asked_in_a_game(spawn, standings, seed, race=Race.TERRAN):
    router = spawn(Router([BOLD, MEASURED], seed=seed))
    router.receive(started(), Standings(standings, game=GAME))
    for loop in range(0, 12 * REST, REST):
        now = situation(loop)
        router.receive(replace(now, intel=replace(now.intel, enemy_race=race)), moment(loop=loop))
        router.receive(Answered(router.sent(Question)[-1], advice(workers=1), game=GAME))
    return Counter(each.subject.name for each in router.sent(Question))


def test_meeting_the_harder_race_more_often_is_no_mark_against_an_advisor():
    rivals = qualified(BOLD, terran=(9, 21), zerg=(9, 1)), qualified(MEASURED, terran=(3, 7))

    assert edge(rivals[0], rivals, "terran").mean == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize(("race", "better"), [(Race.TERRAN, "bold"), (Race.ZERG, "measured")])
def test_whoever_wins_more_against_this_race_is_asked(spawn, race, better):
    standings = (
        qualified(BOLD, terran=(24, 6), zerg=(9, 21)),
        qualified(MEASURED, terran=(9, 21), zerg=(24, 6)),
    )

    asked = sum((asked_in_a_game(spawn, standings, seed, race) for seed in range(20)), Counter())

    assert asked[better] > 0.8 * asked.total()


def test_equals_take_turns_by_the_game_so_that_its_result_belongs_to_one(spawn):
    standings = qualified(BOLD, terran=(2, 2)), qualified(MEASURED, terran=(2, 2))

    leaders = [asked_in_a_game(spawn, standings, seed).most_common()[0] for seed in range(20)]

    assert {name for name, _ in leaders} == {"bold", "measured"}
    assert sum(times for _, times in leaders) > 0.85 * 20 * 12


def test_a_standing_stored_with_no_record_opens_and_has_no_edge():
    stored = msgspec.to_builtins(qualified(BOLD, terran=(5, 0)))
    del stored["record"]

    standing = msgspec.convert(stored, Standing)

    assert standing.outcome.count == 5
    assert edge(standing, [standing], "terran") == Edge()


def test_the_overview_gives_the_record_against_each_race_met_often_enough():
    reason = row_of(qualified(BOLD, terran=(0, 8), zerg=(8, 0), protoss=(2, 0))).reason

    assert reason.endswith("we win 0% against terran, 100% against zerg.")


def test_a_record_fades_with_age():
    fresh = qualified(BOLD, zerg=(5, 5))

    assert aged(fresh, 90).record["zerg"].weight == pytest.approx(fresh.record["zerg"].weight / 2)
