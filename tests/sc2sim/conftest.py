import pytest

from tests.sc2sim.arena import Arena


@pytest.fixture
def protoss():
    return Arena("Protoss")


@pytest.fixture
def terran():
    return Arena("Terran")


@pytest.fixture
def zerg():
    return Arena("Zerg")
