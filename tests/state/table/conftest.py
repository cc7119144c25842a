import pytest

from tests.state.table.world import World


@pytest.fixture
async def world():
    made = World()
    made.ash, made.bree = made.seat("Ash"), made.seat("Bree")
    return made
