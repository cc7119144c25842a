import asyncio
import inspect

import pytest

from ui.state.database import MemoryDatabase
from ui.state.store import Store


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """The store saves in the background, so its tests run in an event loop."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True


@pytest.fixture
def database():
    return MemoryDatabase()


@pytest.fixture
def store(database):
    return Store(database)
