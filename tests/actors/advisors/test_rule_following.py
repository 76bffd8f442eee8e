"""A strict advisor keeps to the strategy in play, and a flexible one may leave it."""

import json
from dataclasses import replace

import pytest

from actors.advisors.advisor import Advisor, subject_of
from actors.advisors.dry_run import Cause, dry_run
from actors.advisors.router import Router
from actors.directives.repertoire import keep_to_strategy, repertoire_of
from actors.plugins.strategy.schema import STRATEGIES, load_strategies
from actors.testing import GAME, moment, question, situation, started
from actors.wiring import RoomConfig
from bot.game.direct import DirectMatch
from bot.game.options import Match
from protocol.advice import Directive, Ruling, Stance, Status
from protocol.cases import StrategyChosen
from protocol.catalogue import MADE_WITH, Race
from protocol.clock import loops
from protocol.consultation import Answered, Question
from protocol.features import Features, Repertoire
from protocol.llm import Completion, Prompt
from protocol.moments import Moment, MomentKind
from protocol.plan import Plan
from protocol.tick import Intents
from tests.actors.advisors.samples import HOLD, advisor
from tests.actors.advisors.test_advisor import MODEL, NOTHING

FILES = load_strategies(STRATEGIES)
ZEALOTS = Repertoire("zealots", ("ZEALOT",))
TO_THE_AIR = {"then": {"units": "air"}, "why": "Fly."}
FORGE = {"then": {"build": "forge"}, "why": "Forge."}


def play(following):
    """The first minute of a strategy that has no Forge, with one rule that asks for one."""
    strategy = FILES["gateway-robo"]
    steps = tuple(each for each in strategy.steps if each.supply < 50)
    config = replace(
        RoomConfig.load(),
        advisors=(advisor(following=following, rules=[FORGE]),),
        advisor_folder=None,
        strategies=(type(strategy)("plain", steps, strategy.mix),),
    )
    rulings, ticks = [], []
    with DirectMatch(Match(seed=1), config) as match:
        match.room.subscribe(Ruling, rulings.append)
        match.room.subscribe(Intents, ticks.append)
        match.run(loops(2))
        match.room.send(Moment(MomentKind.LULL, match.loop, "Quiet.", game=match.room.game))
        match.run(loops(60))
    return rulings[0], {MADE_WITH.get(each.ability) for tick in ticks for each in tick.commands}


def test_the_same_rule_gives_other_orders_in_a_strict_advisor_and_a_flexible_one():
    (strict, made_if_strict), (flexible, made_if_flexible) = play("strict"), play("flexible")

    assert "FORGE" in made_if_flexible - made_if_strict
    assert (flexible.status, flexible.reason) == (Status.APPLIED, "")
    assert (strict.status, strict.blameless) == (Status.REJECTED, True)
    assert strict.reason == "Forge is outside plain, and the advisor is strict"


@pytest.mark.parametrize(
    ("wanted", "position", "is_kept"),
    [
        (
            Directive(units=("ZEALOT",), build="GATEWAY", upgrade="PROTOSSGROUNDARMORSLEVEL2"),
            {},
            True,
        ),
        (Directive(Stance.ATTACK, build="PHOTONCANNON", workers=70), {}, True),
        (Directive(build="WARPGATE"), {}, True),
        (Directive(units=("MARINE",), build="MOON"), {}, True),  # For the ruling to refuse.
        (Directive(units=("VOIDRAY",)), {"strategy": None}, True),
        (Directive(units=("VOIDRAY",)), {}, False),
        (Directive(build="STARGATE"), {}, False),
        (Directive(upgrade="CHARGE"), {}, False),
        (Directive(upgrade="CHARGE"), {"strategy": Repertoire("x", ("BLINKTECH",))}, True),
        (Directive(units=("OBSERVER",)), {}, False),
        (Directive(units=("OBSERVER",), build="ROBOTICSFACILITY"), {"enemy_cloak": True}, True),
        (Directive(units=("PHOENIX",)), {"enemy_air_share": 0.2}, True),
        (Directive(units=("IMMORTAL",)), {"enemy_air_share": 0.2}, False),
        (
            Directive(units=("PHOENIX",)),
            {"enemy_air_share": 0.2, "strategy": Repertoire("x", ("STALKER",))},
            False,
        ),
        (Directive(units=("PHOENIX",)), {"under_attack": True}, False),
        (Directive(units=("PHOENIX",)), {"under_attack": True, "have": ("STARGATE",)}, True),
    ],
)
def test_what_lies_within_a_strategy_and_what_a_threat_excuses(wanted, position, is_kept):
    features = Features(moment="lull", **{"strategy": ZEALOTS} | position)

    kept, left_out = keep_to_strategy(wanted, Race.PROTOSS, features)

    assert (kept, len(left_out)) == ((wanted, 0) if is_kept else (Directive(), 1))


@pytest.mark.parametrize(
    ("race", "named", "within", "outside"),
    [
        (Race.PROTOSS, "ARCHON", "TEMPLARARCHIVE", "DARKSHRINE"),
        (Race.TERRAN, "MARINE", "BARRACKSREACTOR", "STARPORTREACTOR"),
        (Race.TERRAN, "MARINE", "ORBITALCOMMAND", "FACTORY"),
        (Race.ZERG, "LURKERMP", "LAIR", "HIVE"),
        (Race.ZERG, "ZERGLING", "OVERLORD", "ROACHWARREN"),
    ],
)
def test_a_strategy_takes_in_what_its_units_need(race, named, within, outside):
    features = Features(moment="lull", strategy=Repertoire("x", (named,)))

    kept = [
        keep_to_strategy(Directive(build=n), race, features)[0].build for n in (within, outside)
    ]

    assert kept == [within, None]


def test_a_rule_outside_the_strategy_is_passed_over_and_named(spawn):
    file = advisor(rules=[TO_THE_AIR, HOLD])
    sage = spawn(Advisor(file))

    sage.receive(started(), asked := question(subject_of(file), strategy=ZEALOTS))

    given = sage.only(Answered).advice
    assert (given.directive, given.why) == (Directive(Stance.HOLD), "Wait.")
    assert [each.field for each in given.left_out] == ["units"]
    first, second = dry_run(file.rules, Race.PROTOSS, [asked.features], strict=True)
    assert (first.stops[0].cause, second.fired) == (Cause.OFF_STRATEGY, 1)


@pytest.mark.parametrize(
    ("following", "units"), [("strict", ("ZEALOT",)), ("flexible", ("VOIDRAY", "ZEALOT"))]
)
def test_a_model_is_held_to_it_too_and_is_told_so(spawn, following, units):
    file = advisor(following=following)
    sage = spawn(Advisor(file, MODEL))
    reply = json.dumps(NOTHING | {"units": ["air", "zealot"], "workers": -1, "why": "Mix."})

    sage.receive(started(), question(subject_of(file, "m"), strategy=ZEALOTS))
    sage.receive(Completion(sage.only(Prompt).id, reply, game=GAME))

    given = sage.only(Answered).advice
    assert (given.directive.units, len(given.left_out)) == (units, 2 - len(units))
    assert ("Within the strategy" in sage.only(Prompt).system) == file.is_strict


def asked_under(spawn, plan, *advisors):
    router = spawn(Router(advisors))
    chosen = (StrategyChosen(0, FILES[name], "", game=GAME) for name in ("four-gate", "skytoss"))
    router.receive(started(), *chosen, situation(plan=Plan(name=plan)), moment())
    return router


def test_the_strategy_is_the_last_one_chosen_unless_the_plugin_plays_its_own(spawn):
    pivoting = asked_under(spawn, "four-gate: opening", advisor()).only(Question)
    foreign = asked_under(spawn, "mine", advisor()).only(Question)

    assert pivoting.features.strategy == repertoire_of(FILES["skytoss"])
    assert "VOIDRAY" in pivoting.summary.partition("Within the strategy: ")[2]
    assert foreign.features.strategy is None
    assert "Within the strategy" not in foreign.summary


def test_when_all_is_withheld_the_next_advisor_is_asked(spawn):
    rules = [{"then": {"build": "dark_shrine"}, "why": "Hide."}]
    files = {name: advisor(name, rules=rules) for name in ("one", "two")}
    router = asked_under(spawn, "skytoss: opening", *files.values())
    first = router.only(Question)
    sage = spawn(Advisor(files[first.subject.name]))

    sage.receive(started(), first)
    router.receive(sage.only(Answered))

    assert {each.subject.name for each in router.sent(Question)} == {"one", "two"}
