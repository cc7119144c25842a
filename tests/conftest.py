import pytest
from hypothesis import HealthCheck, settings

from dicecall.site import site_files

pytest.register_assert_rewrite("tests.browser.player")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    return site_files()
