"""The jobs that only one of them has."""

from msgspec.structs import replace

from actors.plugins.inventory import addon_place
from actors.testing import HOME, MIDFIELD, unit, units
from protocol.advice import Stance
from protocol.catalogue import UNITS, Race
from protocol.clock import loops
from protocol.geometry import Point
from protocol.plan import Goal, Plan
from protocol.snapshot import Order
from tests.actors.plugins.player import FIELDS, Player, base_of, built

ATTACK = Plan(stance=Stance.ATTACK)
RICH = {"minerals": 2000, "gas": 1000}
YARD = Point(20.5, 44.5)


def near(place, dx):
    return Point(place.x + dx, place.y)


def terran(*more, player=None, loop=0, plan=Plan(), **scene):  # noqa: B008
    own = [*base_of(Race.TERRAN), *more]
    return (player or Player(race=Race.TERRAN)).play(loop, own=own, plan=plan, **scene)


def zerg(*more, plan=Plan(), **scene):  # noqa: B008
    return Player(race=Race.ZERG).play(own=[*base_of(Race.ZERG), *more], plan=plan, **scene)


def barracks(addon, at=YARD, **fields):
    return unit("BARRACKS", at, **fields), unit(f"BARRACKS{addon}", addon_place(at))


def test_only_a_barracks_with_a_tech_lab_makes_marauders():
    with_lab, plain = barracks("TECHLAB"), unit("BARRACKS", near(YARD, 8))
    player = terran(*with_lab, plain, plan=Plan(mix={"MARAUDER": 1}), **RICH)
    assert [each.unit for each in player.using("BARRACKSTRAIN_MARAUDER")] == [with_lab[0].tag]


def test_a_reactor_makes_a_second_marine_at_once():
    busy = {"orders": (Order(UNITS["MARINE"].ability, progress=0.2),)}
    scene = RICH | {"plan": Plan(mix={"MARINE": 1})}
    assert terran(*barracks("REACTOR", **busy), **scene).made == ["MARINE"]
    assert terran(*barracks("TECHLAB", **busy), **scene).made == []


def test_a_barracks_is_kept_idle_for_its_add_on():
    plan = Plan(goals=(Goal("BARRACKSREACTOR"),), mix={"MARINE": 1})
    ending = unit("BARRACKS", YARD, orders=(Order(UNITS["MARINE"].ability, progress=0.99),))
    assert terran(ending, plan=plan, **RICH).made == []
    assert terran(unit("BARRACKS", YARD), plan=plan, **RICH).made == ["BARRACKSREACTOR"]


def test_a_mule_is_called_unless_its_energy_is_kept_for_a_scan():
    orbital = unit("ORBITALCOMMAND", HOME, energy=60)
    assert terran(orbital).to(orbital).target in [field.tag for field in FIELDS]
    assert terran(orbital, enemy=[unit("DARKSHRINE", MIDFIELD)]).to(orbital) is None


def test_a_scan_goes_on_what_hides_near_the_army():
    orbital, lurker = unit("ORBITALCOMMAND", energy=60), near(MIDFIELD, 6)
    enemy = [unit("LURKERMPBURROWED", lurker, hidden=True)]
    order = terran(orbital, unit("MARINE", MIDFIELD), enemy=enemy).to(orbital)
    assert (order.ability, order.target) == ("SCANNERSWEEP_SCAN", lurker)


def test_scvs_repair_a_bunker_and_finish_what_has_no_builder():
    bunker, site = unit("BUNKER", YARD, health=300), unit("FACTORY", near(YARD, 8), progress=0.5)
    player = terran(bunker, site, minerals=50)
    assert [each.target for each in player.using("EFFECT_REPAIR")] == [bunker.tag] * 4
    assert [each.target for each in player.using("SMART")] == [site.tag]
    builder = unit("SCV", site.pos, orders=(Order("TERRANBUILD_FACTORY", site.pos),))
    assert terran(site, builder).commands == ()


def test_a_falling_barracks_lifts_from_zerglings_but_not_from_hydralisks_and_lands_again():
    falling = unit("BARRACKS", YARD, health=300)
    assert terran(falling, enemy=units(6, "ZERGLING", YARD)).to(falling).ability == "LIFT_BARRACKS"
    assert terran(falling, enemy=units(6, "HYDRALISK", YARD)).to(falling) is None
    flying = unit("BARRACKSFLYING", YARD)
    assert terran(flying).to(flying).ability == "LAND_BARRACKS"


def test_marines_stim_once_when_it_is_researched_and_they_can_bear_it():
    fit, hurt = unit("MARINE", MIDFIELD), unit("MARINE", MIDFIELD, health=15)
    scene = {"enemy": [unit("ZEALOT", near(MIDFIELD, 7))], "plan": ATTACK}
    assert terran(fit, hurt, **scene).using("EFFECT_STIM") == []
    player = terran(fit, hurt, **scene, upgrades=["STIMPACK"])
    assert [each.unit for each in player.using("EFFECT_STIM")] == [fit.tag]
    again = terran(fit, hurt, **scene, upgrades=["STIMPACK"], player=player, loop=loops(3))
    assert again.using("EFFECT_STIM") == []


def test_a_tank_sieges_for_a_fight_and_packs_up_after_it():
    tank, enemy = unit("SIEGETANK", MIDFIELD), [unit("ZEALOT", near(MIDFIELD, 13))]
    player = terran(tank, enemy=enemy, plan=ATTACK, loop=1000)
    assert player.to(tank).ability == "SIEGEMODE_SIEGEMODE"
    sieged, scene = replace(tank, kind="SIEGETANKSIEGED"), {"player": player, "plan": ATTACK}
    assert terran(sieged, loop=1020, **scene).to(tank) is None
    assert terran(sieged, loop=1100, **scene).to(tank).ability == "UNSIEGE_UNSIEGE"


def test_a_bunker_is_manned_until_the_army_leaves():
    bunker, marine = unit("BUNKER", near(HOME, 7)), unit("MARINE", near(HOME, 5))
    player = terran(bunker, marine)
    assert (player.to(marine).ability, player.to(marine).target) == ("SMART", bunker.tag)
    left = terran(bunker, player=player, loop=100, plan=ATTACK)
    assert left.to(bunker).ability == "UNLOADALL_BUNKER"


def test_a_queen_injects_and_stays_out_of_an_attack():
    queen = unit("QUEEN", HOME, energy=30)
    assert zerg(queen, plan=ATTACK).to(queen).ability == "EFFECT_INJECTLARVA"
    assert zerg(tired := replace(queen, energy=0), plan=ATTACK).to(tired) is None


def test_a_queen_fights_a_raid_in_place_of_injecting():
    queen, oracle = unit("QUEEN", HOME, energy=30), unit("ORACLE", near(HOME, 12))
    orders = [each for each in zerg(queen, enemy=[oracle]).commands if each.unit == queen.tag]
    assert [(each.ability, each.target) for each in orders] == [("ATTACK", oracle.pos)]


def test_zerglings_are_paid_for_in_pairs():
    scene = {"plan": Plan(mix={"ZERGLING": 1}), "minerals": 125}
    assert zerg(unit("SPAWNINGPOOL", YARD), **scene).made == ["ZERGLING"] * 2


def test_a_lurker_is_morphed_from_a_hydralisk_for_one_more_supply():
    hydralisk, tech = unit("HYDRALISK", near(HOME, 5)), unit("LURKERDENMP", YARD)
    scene = RICH | {"plan": Plan(mix={"LURKERMP": 1}), "supply_used": 199, "supply_cap": 200}
    assert [each.unit for each in zerg(hydralisk, tech, **scene).using("MORPH_LURKER")] == [
        hydralisk.tag
    ]


def test_a_zerg_structure_stands_on_creep():
    plan = Plan(goals=(Goal("SPAWNINGPOOL"),))
    site = built(base_of(Race.ZERG), Race.ZERG, minerals=200, plan=plan)["SPAWNINGPOOL"]
    assert site.distance(HOME) < 11
