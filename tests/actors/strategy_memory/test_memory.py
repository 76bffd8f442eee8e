from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from actors.config.folder import locate
from actors.plugins.schema import load_plugins
from actors.plugins.strategy.schema import load_strategies
from actors.room import Room
from actors.runtime import InlineHost
from actors.strategy_memory.memory import PIVOT_UNTIL, StrategyMemory
from actors.strategy_memory.recall import identity, value_of
from actors.testing import Harness
from actors.testing.samples import GAME, situation, snapshot, started, unit, units
from actors.trust.strategies import strategy_subject
from actors.wiring import RoomConfig
from protocol.cases import Case, Cases, StrategyChosen
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.game import GameEnded, Result
from protocol.plan import Plan
from protocol.playbook import OpponentRead, Read, Style
from protocol.strategy import DEFAULT_STRATEGIES
from protocol.tick import Situation
from protocol.trust import Standing, Standings, Tally

STRATEGIES = load_strategies(locate("strategies"))
ROACHES = Read("zerg_roach_rush", "Roach rush", confidence=0.8, style=Style.RUSH)


def case(name, value, *, opponent="rival", race=Race.ZERG, read=None):
    reads = ((read.archetype,), (read.style,)) if read else ((), ())
    subject = identity(STRATEGIES[name])
    return Case(opponent, race, *reads, subject, subject, value, game=GAME)


def only_one_wins(winner, games=6, **where):
    return [case(name, float(name == winner), **where) for name in STRATEGIES] * games


def remembering(cases, *, seed=0, standings=(), opponent="rival"):
    memory = Harness(StrategyMemory(list(STRATEGIES.values()), opponent, seed=seed))
    memory.receive(started(), Standings(standings, game=GAME), Cases(tuple(cases), game=GAME))
    return memory


def chosen(memory):
    return [each.strategy.name for each in memory.sent(StrategyChosen)]


def openings(cases, **options):
    return Counter(chosen(remembering(cases, seed=seed, **options))[0] for seed in range(40))


def finish(memory, result, plan):
    memory.receive(situation(plan=Plan(f"{plan}: opening")))
    memory.receive(GameEnded(result, loops(600), game=GAME))


def test_with_nothing_remembered_the_default_is_played():
    assert openings([]) == {DEFAULT_STRATEGIES[Race.PROTOSS]: 40}


def test_each_opponent_gets_what_beat_it():
    cases = only_one_wins("skytoss") + only_one_wins("four-gate", opponent="other")

    assert openings(cases).most_common(1)[0][0] == "skytoss"
    assert openings(cases, opponent="other").most_common(1)[0][0] == "four-gate"


def test_a_new_opponent_gets_what_beat_its_race():
    cases = only_one_wins("skytoss", 20) + only_one_wins("four-gate", 20, race=Race.TERRAN)

    assert openings(cases, opponent="stranger")["skytoss"] >= 36


def test_one_perfect_game_counts_for_less_than_twenty_good_ones():
    assert openings([case("skytoss", 1)] + [case("four-gate", 0.85)] * 20)["four-gate"] >= 36


def test_trust_decides_where_the_cases_do_not():
    record = Standing(strategy_subject("four-gate"), outcome=Tally(50, 50, 50))
    even = [case(name, 0.5) for name in STRATEGIES]

    assert openings(even, standings=(record,))["four-gate"] > 2 * openings(even)["four-gate"]


def test_an_edited_strategy_loses_its_cases_and_a_reworded_one_does_not():
    sky = STRATEGIES["skytoss"]

    assert identity(replace(sky, about="Other words.")).fingerprint == identity(sky).fingerprint
    assert identity(replace(sky, workers=sky.workers - 1)) != identity(sky)


def test_it_finds_the_best_of_its_strategies_by_playing():
    found = 0
    for run in range(20):
        luck, cases = Random(run), []
        for game in range(21):
            memory = remembering(cases, seed=100 * run + game)
            (name,) = chosen(memory)
            won = luck.random() < (0.85 if name == "skytoss" else 0.25)
            finish(memory, Result.VICTORY if won else Result.DEFEAT, name)
            cases.append(memory.only(Case))
        found += name == "skytoss"

    assert found >= 16


@pytest.fixture
def surprised():
    """This opponent used to lose to Skytoss. Against roach rushes, only Four-gate has worked."""
    rushes = only_one_wins("four-gate", opponent="other", read=ROACHES)
    return remembering(only_one_wins("skytoss", 30) + rushes)


def test_it_pivots_once_the_opponent_is_read_and_files_both_strategies(surprised):
    surprised.receive(OpponentRead(3000, ROACHES, game=GAME))
    finish(surprised, Result.VICTORY, "four-gate")

    assert chosen(surprised) == ["skytoss", "four-gate"]
    assert "Roach rush" in surprised.sent(StrategyChosen)[1].why
    filed = surprised.only(Case)
    assert (filed.opened.name, filed.played.name) == ("skytoss", "four-gate")
    assert filed.archetypes == (ROACHES.archetype,)


def test_it_pivots_at_most_once(surprised):
    greed = Read("zerg_greed", confidence=0.9, style=Style.STANDARD)
    surprised.receive(OpponentRead(3000, ROACHES, game=GAME), OpponentRead(4000, greed, game=GAME))

    assert chosen(surprised) == ["skytoss", "four-gate"]


@pytest.mark.parametrize(
    ("loop", "read"), [(3000, replace(ROACHES, confidence=0.4)), (PIVOT_UNTIL + 1, ROACHES)]
)
def test_a_doubtful_or_late_read_changes_nothing(surprised, loop, read):
    surprised.receive(OpponentRead(loop, read, game=GAME))

    assert chosen(surprised) == ["skytoss"]


@pytest.mark.parametrize(
    ("result", "plan"),
    [(Result.UNKNOWN, DEFAULT_STRATEGIES[Race.PROTOSS]), (Result.VICTORY, "my-own")],
)
def test_no_case_is_filed_without_a_result_or_for_a_plugin_that_went_its_own_way(result, plan):
    memory = remembering([])
    finish(memory, result, plan)

    assert memory.sent(Case) == []


def test_any_victory_is_worth_more_than_any_defeat_and_length_orders_the_rest():
    quick, slow = loops(240), loops(3600)
    endings = [
        (Result.DEFEAT, quick),
        (Result.DEFEAT, slow),
        (Result.TIE, slow),
        (Result.VICTORY, slow),
        (Result.VICTORY, quick),
    ]
    values = [value_of(*each) for each in endings]

    assert values == sorted(set(values))


def test_defeats_in_the_ledger_change_what_the_plugins_play(tmp_path):
    def plan_of_a_game(seed):
        room_config = RoomConfig(
            plugins=load_plugins(locate("plugins.yaml")),
            strategies=(STRATEGIES[DEFAULT_STRATEGIES[Race.PROTOSS]], STRATEGIES["skytoss"]),
            opponent="rival",
            ledger=tmp_path / "ledger.sqlite",
            seed=seed,
        )
        seen = []
        with Room(InlineHost(), room_config) as room:
            room.subscribe(Situation, seen.append)
            room.start(started())
            room.tick(snapshot(own=[unit("NEXUS"), *units(12, "PROBE")]))
            room.pace()
            plan = seen[-1].plan.strategy
            room.result = Result.VICTORY if plan == "skytoss" else Result.DEFEAT
        return plan

    plans = [plan_of_a_game(seed) for seed in range(6)]

    assert plans[0] == DEFAULT_STRATEGIES[Race.PROTOSS]
    assert plans[-3:] == ["skytoss"] * 3


def test_a_strategy_with_no_game_behind_it_is_not_called_promising():
    memory = remembering([case(DEFAULT_STRATEGIES[Race.PROTOSS], 0)] * 9)

    assert memory.only(StrategyChosen).why == "worth a try, as no game with it is remembered"
