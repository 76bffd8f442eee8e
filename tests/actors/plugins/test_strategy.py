from collections import Counter

import pytest

from actors.config.folder import locate
from actors.config.yaml_file import ConfigError
from actors.directives.vocabulary import ARMY, PLAYABLE
from actors.plugins.races import RACES
from actors.plugins.strategy.schema import choose_strategy, load_strategies
from actors.testing import ENEMY_HOME, advice, unit, units
from protocol.advice import Directive, Stance
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.geometry import Point
from protocol.plan import Goal
from protocol.playbook import Read, Style
from tests.actors.plugins.player import Player, base, base_of, built


def plan(loop=0, **fields):
    return Player().play(loop, **{"own": base()} | fields).plan


def test_the_mix_answers_what_was_seen():
    def share(name, against):
        return plan(enemy=units(30, against, ENEMY_HOME)).mix[name]

    assert share("IMMORTAL", "ROACH") > 2 * share("IMMORTAL", "ZERGLING")
    assert share("STALKER", "MUTALISK") > 0.8


def test_a_dark_shrine_calls_for_observers_and_what_they_need():
    urgent = plan(enemy=[unit("DARKSHRINE", ENEMY_HOME)]).urgent
    wanted = ["GATEWAY", "CYBERNETICSCORE", "ROBOTICSFACILITY", "OBSERVER"]
    assert [goal.name for goal in urgent] == wanted


def test_a_rush_puts_the_army_before_the_expansion():
    own = base("GATEWAY", probes=21)
    assert Goal("NEXUS", 2) in plan(loops(100), own=own).goals
    rushed = plan(loops(100), own=own, enemy=units(12, "ZERGLING", Point(90, 90)))
    assert rushed.army_first
    assert Goal("NEXUS", 2) not in rushed.goals


def test_a_large_army_attacks_unless_theirs_is_larger():
    own = base() + units(50, "STALKER")
    assert plan(own=own).stance is Stance.ATTACK
    assert plan(own=own, enemy=units(60, "IMMORTAL", ENEMY_HOME)).stance is Stance.DEFEND


def test_an_attack_ends_when_the_army_is_worn_down():
    player = Player().play(own=base() + units(50, "STALKER"))
    assert player.play(100, own=base() + units(20, "STALKER")).plan.stance is Stance.ATTACK
    assert player.play(200, own=base() + units(3, "STALKER")).plan.stance is Stance.HOLD


@pytest.mark.parametrize(("probes", "stargates"), [(20, 1), (60, 3)])
def test_advised_units_bring_the_production_and_gas_that_our_income_allows(probes, stargates):
    own = base("GATEWAY", "CYBERNETICSCORE", "STARGATE", "FLEETBEACON", probes=probes)

    urgent = dict(plan(own=own, advice=(advice(units=("TEMPEST",)),)).urgent)

    assert (urgent.get("STARGATE", 1), urgent["ASSIMILATOR"]) == (stargates, 2)
    assert not {"STARGATE", "ASSIMILATOR"} & dict(plan(own=own).urgent).keys()


def test_an_advised_unit_that_needs_a_tech_lab_brings_one_for_each_maker():
    own = base_of(Race.TERRAN, "BARRACKS", "FACTORY", workers=60)
    player = Player(race=Race.TERRAN).play(own=own, advice=(advice(units=("SIEGETANK",)),))

    assert dict(player.plan.urgent)["FACTORYTECHLAB"] == dict(player.plan.urgent)["FACTORY"] > 1


@pytest.mark.parametrize("race", PLAYABLE)
def test_any_unit_can_be_advised(race):
    own = base_of(race, RACES[race].production, workers=40)

    for name in {ARMY.resolve(word, race) for word in ARMY.names(race)}:
        planned = Player(race=race).play(own=own, advice=(advice(units=(name,)),)).plan

        assert planned.advised.units == (name,)


def test_a_lifted_last_base_calls_for_air_units():
    urgent = plan(enemy=[unit("COMMANDCENTERFLYING", ENEMY_HOME)]).urgent
    assert urgent[-1].name == "VOIDRAY"


def test_the_name_moves_on_with_the_game_and_never_back():
    player = Player()
    names = [player.play(own=base(), supply_used=used).plan.name for used in (12, 50, 20)]
    assert names[0] != names[1] == names[2]


def test_a_confident_read_changes_what_is_built_and_a_guess_does_not():
    def read(confidence):
        counter = Directive(build="SHIELDBATTERY", units=("COLOSSUS",))
        return Read("zerg_roach_rush", confidence=confidence, style=Style.RUSH, counter=counter)

    scene = {"own": base("GATEWAY", "CYBERNETICSCORE", probes=20), "minerals": 450}
    guessed, sure = built(**scene, read=read(0.3)), built(**scene, read=read(0.8))
    assert guessed == built(**scene)
    assert "GATEWAY" in sure
    assert "NEXUS" not in sure
    scene = {"own": base("ROBOTICSFACILITY", "ROBOTICSBAY")}
    shares = [plan(**scene, read=read(confidence)).mix["COLOSSUS"] for confidence in (0.3, 0.8)]
    assert shares[0] < shares[1]


@pytest.mark.parametrize(("progress", "rushed"), [(0.9, True), (0.15, False)])
def test_a_pool_is_early_by_when_it_must_have_been_begun(progress, rushed):
    pool = unit("SPAWNINGPOOL", ENEMY_HOME, progress=progress)
    assert (Goal("GATEWAY", 2) in plan(loops(80), enemy=[pool]).urgent) is rushed


@pytest.mark.parametrize("expanded", [True, False])
def test_an_empty_natural_is_a_rush(expanded):
    natural = Point(105.5, 130.5)
    enemy = [unit("NEXUS", ENEMY_HOME)] + [unit("NEXUS", natural)] * expanded
    seen = plan(loops(160), own=[*base(), unit("PROBE", natural)], enemy=enemy)
    assert (Goal("GATEWAY", 2) in seen.urgent) is not expanded


def test_when_outmatched_it_adds_gateways_and_no_tech_or_probes():
    scene = {"own": [*base("GATEWAY", "CYBERNETICSCORE", probes=40), unit("NEXUS", Point(55, 30))]}
    scene["supply_used"] = 75
    calm = plan(loops(330), **scene)
    pressed = plan(loops(330), **scene, enemy=units(20, "ROACH", ENEMY_HOME))
    assert {Goal("FORGE"), Goal("NEXUS", 3)} <= set(calm.goals) - set(pressed.goals)
    assert Goal("GATEWAY", 6) in pressed.goals
    assert pressed.workers <= 40 < calm.workers


def test_each_strategy_plays_in_its_own_way():
    strategies = load_strategies(locate("strategies"))
    plans = [
        Player(race=each.race).play(own=base_of(each.race), supply_used=40, strategy=each).plan
        for each in strategies.values()
    ]
    assert [each.strategy for each in plans] == list(strategies)
    assert len({each.goals for each in plans}) == len(plans)
    assert min(Counter(each.race for each in strategies.values())[race] for race in RACES) >= 3


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (
            "steps: [[14, barracks]]\nmix: {stalker: 1}",
            "Barracks is Terran, and the mix is Protoss",
        ),
        ("steps: []\nmix: {pylon: 1}", "'pylon' is no army unit"),
        ("steps: []\nmix: {stalker: 0}", "mix"),
        ("steps: []\nmix: {stalker: 1}\nretreat_odds: 2", "retreat_odds"),
        ("steps: []\nmix: {stalker: 1}\nworker: 20", "worker"),
    ],
)
def test_a_mistake_in_a_strategy_file_is_named(tmp_path, line, complaint):
    (tmp_path / "mine.yaml").write_text(f"name: mine\n{line}\n", encoding="utf-8")
    with pytest.raises(ConfigError, match=rf"mine\.yaml, line \d.*{complaint}"):
        load_strategies(tmp_path)


def test_an_unknown_strategy_lists_those_that_there_are():
    with pytest.raises(ConfigError, match=r"no strategy 'cannon-rush'.*skytoss"):
        choose_strategy(locate("strategies"), "cannon-rush")
