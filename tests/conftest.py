import fcntl
import gc
import re
import shutil
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings

from dicecall.builder.assemble import assemble
from dicecall.builder.runtime import CACHE, ROOT
from dicecall.site import site_files
from ui.state.storage.store import Store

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
def built():
    return site_files()


@pytest.fixture(scope="session")
def site(built):
    return built


@pytest.fixture
def built_already(site, monkeypatch):
    """For a test of what becomes of a build."""
    monkeypatch.setattr("dicecall.site.site_files", site.copy)


@contextmanager
def one_worker_at_a_time(name):
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _copy_source(root):
    for folder in ("rules", "ui", "static"):
        shutil.copytree(ROOT / folder, root / folder)
    for name in ("index.html", "pyscript.toml"):
        shutil.copy(ROOT / name, root)
    return root


def lend_build(root, *patterns):
    """Each is named for all that goes into it, so a copy that lacks a file cannot use it."""
    for folder in (each for pattern in patterns for each in CACHE.glob(pattern)):
        shutil.copytree(folder, root / folder.relative_to(ROOT))


@pytest.fixture
def source_copy(site, tmp_path):
    """What the site is built from, for a test to change, with its compiled Python."""
    lend_build(tmp_path, "bundles-*")
    return _copy_source(tmp_path)


@pytest.fixture(scope="session")
def next_build(tmp_path_factory):
    """The site with one more game: Limbo, the example in the architecture doc."""
    root = _copy_source(tmp_path_factory.mktemp("next"))
    doc = (ROOT / "docs/architecture.md").read_text("utf-8")
    (root / "rules/limbo").mkdir()
    (root / "rules/limbo/__init__.py").write_text(re.search("```python\n(.*?)```", doc, re.S)[1])
    (CACHE / "next").mkdir(parents=True, exist_ok=True)
    (root / CACHE.name).symlink_to(CACHE / "next")
    with one_worker_at_a_time("next"):  # so that it is compiled once
        return assemble(root)


@pytest.fixture
def unrehearsed(monkeypatch):
    """For a test that repeats, by the thousand, actions which the simulation checks."""
    monkeypatch.setattr("tests.state.device.CheckedStore.do", Store.do)


def pytest_collection_finish():
    """Screens are drawn by the thousand, and each collection would walk every imported module."""
    gc.freeze()
    gc.set_threshold(50_000)
