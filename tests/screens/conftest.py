import pytest

from tests.screens.night import Night
from tests.screens.visitor import Visitor


@pytest.fixture
async def new_visitor(monkeypatch):
    made = []

    async def make(**options):
        made.append(Visitor(monkeypatch, **options))
        return await made[-1].start()

    yield make
    assert not [report for visitor in made for report in visitor.device.reports]


@pytest.fixture
async def visitor(new_visitor):
    return await new_visitor()


@pytest.fixture
def night(monkeypatch):
    return Night(monkeypatch)
