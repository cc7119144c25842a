import pytest

from tests.state.fights.arena import Arena


@pytest.fixture
async def fog(device):
    return Arena(device, "foglands")


@pytest.fixture
async def path(device):
    return Arena(device, "pathways")
