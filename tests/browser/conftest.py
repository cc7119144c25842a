import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.outside import START_WARM
from tests.browser.player import SHARE_SHEET, Player
from tools.browsing import PHONE, launch_options, serving, wait_for_snapshot

DOWNLOAD_MEMORY = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
  const href = URL.createObjectURL(await (await cache.matchAll())[0].blob());
  Object.assign(document.createElement("a"), { href, download: "memory" }).click();
}"""


@pytest.fixture(scope="package")
def warm_site(built, launched, tmp_path_factory):
    """With Python's memory, which is made once for all the workers of a run."""
    own = tmp_path_factory.getbasetemp()
    path = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "memory"
    if not path.exists():
        with serving(built) as address, launched(None).new_context() as context:
            page = context.new_page()
            page.goto(address)
            wait_for_snapshot(page)
            with page.expect_download() as saving:
                page.evaluate(DOWNLOAD_MEMORY)
            saving.value.path().replace(path)
    return {**built, "memory.pack": path.read_bytes()}


@pytest.fixture(scope="module")
def is_cold(request):
    """A module that is about starting up, or changes the site, is marked so."""
    return bool(request.node.get_closest_marker("cold"))


@pytest.fixture(scope="module")
def site(request, is_cold):
    return request.getfixturevalue("built" if is_cold else "warm_site")


@pytest.fixture(scope="module")
def url(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="package")
def playwright():
    """Not for the whole session: its event loop would be in the way of the store's tests."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def launched(playwright):
    """Gives the browser that runs a program, or the usual Chromium for None."""
    # table.test is this machine under a name that browsers do not count as secure.
    flags = ("--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server")
    # Optimising the interpreter doubles the cost of a page that lives for a few seconds.
    brief = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
    options = launch_options(playwright, *flags, brief)

    @cache
    def launch(program):
        path = program or options["executable_path"]
        return playwright.chromium.launch(**options | {"executable_path": path})

    return launch


@pytest.fixture(scope="module")
def browser(launched, is_cold):
    """The headless shell is the same engine with no window to keep up, but it installs no app."""
    return launched(None if is_cold else shutil.which("chromium-headless-shell"))


@pytest.fixture
def problems():
    """Console errors, and requests to another origin. A test that expects some clears them."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_player(browser, url, problems, is_cold):
    contexts = []

    def make(at=url, device=PHONE, script="", snapshots=False, **options):
        """An offline copy costs half a start, and a snapshot a whole one. Few tests need them."""
        workers = "allow" if snapshots else "block"
        options = {"reduced_motion": "reduce", "service_workers": workers, **device, **options}
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        context.add_init_script(f"{SHARE_SHEET};{script}")
        if not snapshots:
            context.add_init_script("window.Worker = class { postMessage() {} }")
        if not is_cold:
            context.add_init_script(START_WARM)
        contexts.append(context)
        return Player(context.new_page(), at, problems)

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def player(new_player):
    return new_player().open()
