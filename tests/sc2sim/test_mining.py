import pytest

from sc2sim.abilities.harvest import staffing
from tests.sc2sim.arena import Arena, at


def income(arena, workers, *, step=11, source=None, resource="minerals"):
    """A minute's, once the workers have settled."""
    for number in range(workers):
        target = source or arena.world.fields_near(arena.hall)[number % 8]
        arena.order(arena.add("PROBE", at(-3, -3, arena.hall)), "HARVEST_GATHER", target)
    arena.run(20)
    before = getattr(arena.us, resource)
    for _ in range(2 * 1344 // step):
        arena.game.run(step)
    return (getattr(arena.us, resource) - before) / 2


def assimilator(arena):
    probe = arena.add("PROBE", at(3, -3, arena.hall))
    arena.order(probe, "PROTOSSBUILD_ASSIMILATOR", arena.geyser())
    arena.run(30)
    return arena.find("ASSIMILATOR")[0]


def test_a_base_saturates():
    sixteen, twenty_four, thirty_two = (income(Arena("Protoss"), n) for n in (16, 24, 32))

    assert 870 < sixteen < 990
    assert 1.1 * sixteen < twenty_four < 1.35 * sixteen
    assert thirty_two < 1.06 * twenty_four


def test_income_does_not_depend_on_the_length_of_a_step():
    fine, coarse = (income(Arena("Protoss"), 12, step=step) for step in (2, 11))

    assert coarse == pytest.approx(fine, rel=0.02)


def test_three_workers_fill_a_geyser(protoss):
    gas = income(protoss, 3, source=assimilator(protoss), resource="gas")

    assert gas == pytest.approx(157, abs=6)


def test_a_bare_geyser_cannot_be_harvested(protoss):
    probe = protoss.add("PROBE")

    assert protoss.refusal(probe, "HARVEST_GATHER", protoss.geyser()) == "MustBuildRefineryFirst"


def test_a_worker_moves_on_from_a_field_that_runs_out(protoss):
    field, probe = protoss.field(), protoss.add("PROBE", at(-3, -3, protoss.hall))
    field.contents = 7
    protoss.order(probe, "HARVEST_GATHER", field)
    protoss.run(30)

    assert not field.alive
    assert (protoss.us.minerals - 10_000) % 5 == 2
    assert staffing(protoss.world, protoss.us)[protoss.hall] == (1, 14)


def test_repeating_an_order_does_not_interrupt_the_mining(protoss):
    probe = protoss.add("PROBE", at(-3, -3, protoss.hall))
    while not probe.carried and protoss.world.loop < 200:
        protoss.order(probe, "HARVEST_GATHER", protoss.field())
        protoss.game.run(4)

    assert probe.carried == 5


def test_a_mule_brings_in_225_and_expires(terran):
    orbital = terran.add("ORBITALCOMMAND")
    terran.order(orbital, "CALLDOWNMULE_CALLDOWNMULE", terran.field())
    terran.run(70)

    assert terran.us.minerals == 10_225
    assert not terran.find("MULE")


@pytest.mark.parametrize(
    ("race", "workers", "supply"),
    [("Protoss", 12, 15), ("Zerg", 12, 14), ("Terran", 8, 13), ("Zerg", 8, 12)],
)
def test_both_starts_have_the_supply_that_they_have_in_the_game(race, workers, supply):
    player = Arena(race, workers, mining=True).us

    assert (player.supply_used, player.supply_cap, player.minerals) == (workers, supply, 50)


def test_a_worker_with_minerals_drops_them_for_gas(protoss):
    source, probe = assimilator(protoss), protoss.add("PROBE", at(3, -3, protoss.hall))
    probe.carried = 5
    protoss.order(probe, "HARVEST_GATHER", source)
    protoss.seconds_until(lambda: protoss.us.gas > 10_000)

    assert protoss.us.minerals == 10_000 - 75
