import pytest

from protocol.catalogue import Race, patch_of
from sc2sim.game import Game
from tests.sc2sim.arena import FIELD, at, layout, life


def caster(arena, kind):
    unit = arena.add(kind)
    unit.energy = unit.kind.energy
    return unit


def test_two_storms_on_one_place_hurt_no_more_than_one(protoss):
    protoss.us.learn("PSISTORMTECH")
    overlord = protoss.enemy("OVERLORD", at(8))
    for _ in range(2):
        protoss.order(caster(protoss, "HIGHTEMPLAR"), "PSISTORM_PSISTORM", overlord.pos)
    protoss.run(4)

    assert overlord.health == pytest.approx(120, abs=2)


def test_a_lifted_unit_is_helpless_and_open_to_anti_air_until_the_phoenix_leaves(protoss):
    phoenix, marine = caster(protoss, "PHOENIX"), protoss.enemy("MARINE", at(4))
    marine.health = 200
    protoss.order(phoenix, "GRAVITONBEAM_GRAVITONBEAM", marine)
    protoss.run(1)
    before = life(phoenix)
    protoss.add("PHOENIX", at(0, 2))
    protoss.run(2)
    assert life(phoenix) == before
    assert marine.health < 200

    protoss.order(phoenix, "MOVE", at(1))
    assert not marine.kind.flying


@pytest.mark.parametrize("killed", [False, True])
def test_a_nova_is_steered_and_dies_with_its_disruptor(protoss, killed):
    disruptor, depot = protoss.add("DISRUPTOR"), protoss.enemy("SUPPLYDEPOT", at(0, 6))
    supply = protoss.us.supply_used
    protoss.order(disruptor, "EFFECT_PURIFICATIONNOVA", at(3))
    protoss.run(0.5)
    (nova,) = protoss.find("DISRUPTORPHASED")
    assert protoss.us.supply_used == supply
    protoss.order(nova, "MOVE", depot.pos)
    if killed:
        protoss.world.remove(disruptor)
    protoss.run(2)

    assert (nova.alive, depot.health) == (False, 400 if killed else 255)


@pytest.mark.parametrize(("distance", "lands"), [(9, True), (4, False)])
def test_a_snipe_is_spoilt_by_a_hit_on_the_ghost(terran, distance, lands):
    ghost, roach = caster(terran, "GHOST"), terran.enemy("ROACH", at(distance))
    terran.order(roach, "HOLDPOSITION")
    terran.order(ghost, "EFFECT_GHOSTSNIPE", roach)
    terran.run(2)

    assert roach.alive != lands


def test_a_liberator_covers_only_its_circle(terran):
    inside, behind = terran.enemy("DRONE", at(8)), terran.enemy("DRONE", at(-3))
    terran.order(terran.add("LIBERATOR"), "MORPH_LIBERATORAGMODE", at(5))
    terran.run(7)

    assert (inside.alive, behind.alive) == (False, True)


@pytest.mark.parametrize(
    ("kind", "spell"),
    [("VIPER", "BLINDINGCLOUD_BLINDINGCLOUD"), ("RAVEN", "EFFECT_INTERFERENCEMATRIX")],
)
def test_a_blinded_or_scrambled_tank_cannot_fire(zerg, kind, spell):
    tank = zerg.enemy("SIEGETANKSIEGED", at(8))
    zerg.order(caster(zerg, kind), spell, tank)
    zerg.run(0.5)
    depot = zerg.add("SUPPLYDEPOT", at(0, 4))
    zerg.run(4)
    assert depot.health == 400

    zerg.run(8)
    assert depot.health < 400


def test_a_viper_pulls_its_victim_in_and_its_bomb_spreads(zerg):
    viper = caster(zerg, "VIPER")
    first, second = (zerg.enemy("OVERLORD", at(8, dy)) for dy in (0, 2))
    zerg.order(viper, "PARASITICBOMB_PARASITICBOMB", first)
    zerg.run(8)
    zerg.order(viper, "EFFECT_ABDUCT", first)
    zerg.run(0.5)

    assert second.health == pytest.approx(80, abs=4)
    assert first.distance(viper) < 2


def test_locusts_walk_to_their_target_and_do_not_last(zerg):
    depot = zerg.enemy("SUPPLYDEPOT", at(15))
    zerg.order(zerg.add("SWARMHOSTMP"), "EFFECT_SPAWNLOCUSTS", at(12))
    zerg.run(19)

    assert depot.health < 100
    assert not zerg.find("LOCUSTMP")


def test_units_have_the_figures_of_the_games_patch():
    def queen_range(version):
        world = Game(layout(), (Race.ZERG, Race.ZERG), patch=patch_of(version)).world
        return world.spawn("QUEEN", world.players[0], FIELD).stats.air.range

    assert (queen_range("4.10.2"), queen_range("5.0.11")) == (8, 7)


def test_a_lock_ends_when_the_cyclone_is_loaded(terran):
    cyclone, depot = terran.add("CYCLONE"), terran.enemy("SUPPLYDEPOT", at(7))
    terran.order(cyclone, "LOCKON_LOCKON", depot)
    terran.run(1)
    terran.order(terran.add("MEDIVAC", cyclone.pos), "LOAD", cyclone)
    terran.run(1)
    before = depot.health
    terran.run(3)

    assert depot.health == before < 400


def test_a_tank_cannot_be_loaded_while_it_sieges(terran):
    tank = terran.add("SIEGETANK")
    terran.order(tank, "SIEGEMODE_SIEGEMODE")
    terran.run(1)

    assert terran.refusal(terran.add("MEDIVAC"), "LOAD", tank) == "CantLoadThatUnit"


def test_lifting_a_disruptor_ends_its_nova(protoss):
    disruptor = protoss.enemy("DISRUPTOR", at(3))
    protoss.order(disruptor, "EFFECT_PURIFICATIONNOVA", at(20))
    protoss.run(0.5)
    protoss.order(caster(protoss, "PHOENIX"), "GRAVITONBEAM_GRAVITONBEAM", disruptor)
    protoss.run(0.5)

    assert not protoss.find("DISRUPTORPHASED", player=protoss.them)


def test_a_bunker_is_refunded_once_however_often_it_is_salvaged(terran):
    bunker, before = terran.add("BUNKER"), terran.us.minerals
    for _ in range(3):
        terran.order(bunker, "SALVAGEEFFECT_SALVAGE", queue=True)
    terran.run(12)

    assert terran.us.minerals - before == 75
