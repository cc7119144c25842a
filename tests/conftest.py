import shutil

import pytest
from hypothesis import HealthCheck, settings

from dicecall.builder.runtime import CACHE, ROOT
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


@pytest.fixture(scope="module")
def source_copy(tmp_path_factory):
    """What the site is built from, for a module's tests to change, with its compiled Python."""
    root = tmp_path_factory.mktemp("source")
    for folder in (ROOT / "rules", ROOT / "ui", ROOT / "static", *CACHE.glob("bundles-*")):
        shutil.copytree(folder, root / folder.relative_to(ROOT))
    for name in ("index.html", "pyscript.toml"):
        shutil.copy(ROOT / name, root)
    return root
