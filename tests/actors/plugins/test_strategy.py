import msgspec

from actors.plugins.strategy.build import GATEWAY_ROBO, Build
from actors.testing import ENEMY_HOME, unit, units
from protocol.advice import Stance
from protocol.catalogue import PRODUCTS, Race
from protocol.clock import loops
from protocol.geometry import Point
from protocol.plan import Goal
from tests.actors.plugins.player import Player, base


def plan(loop=0, **fields):
    return Player().play(loop, **{"own": base()} | fields).plan


def test_the_build_is_plain_data_in_protoss_names():
    build = GATEWAY_ROBO
    assert msgspec.json.decode(msgspec.json.encode(build), type=Build) == build
    answers = [name for mix in build.answers.values() for name in mix]
    names = [*(step.name for step in build.steps), *build.mix, *answers]
    assert {PRODUCTS[name].race for name in names} == {Race.PROTOSS}


def test_the_mix_answers_what_was_seen():
    def favourite(kind):
        mix = plan(enemy=units(30, kind, ENEMY_HOME)).mix
        return max(mix, key=mix.get)

    assert favourite("ROACH") == "IMMORTAL"
    assert favourite("MUTALISK") == "STALKER"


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


def test_a_lifted_last_base_calls_for_air_units():
    urgent = plan(enemy=[unit("COMMANDCENTERFLYING", ENEMY_HOME)]).urgent
    assert urgent[-1].name == "VOIDRAY"


def test_the_name_moves_on_with_the_game_and_never_back():
    player = Player()
    names = [player.play(own=base(), supply_used=used).plan.name for used in (12, 50, 20)]
    assert names[0] != names[1] == names[2]
