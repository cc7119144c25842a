import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.bare_page import bare_page
from tests.browser.outside import START_WARM
from tests.browser.player import SHARE_SHEET, Player
from tests.browser.spare_phones import SparePhones
from tests.conftest import one_worker_at_a_time
from tools.browsing import PHONE, launch_options, relaying, serving, wait_for_snapshot

DOWNLOAD_MEMORY = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
  const href = URL.createObjectURL(await (await cache.matchAll())[0].blob());
  Object.assign(document.createElement("a"), { href, download: "memory" }).click();
}"""
MOBILE = PHONE | {"is_mobile": True}


def _save_memory(built, browser, path):
    with serving(built) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        wait_for_snapshot(page)
        with page.expect_download() as saving:
            page.evaluate(DOWNLOAD_MEMORY)
        saving.value.path().replace(path)


@pytest.fixture(scope="package")
def warm_site(built, browser, tmp_path_factory):
    """With Python's memory, which is made once for all the workers of a run."""
    own = tmp_path_factory.getbasetemp()
    path = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "memory"
    with one_worker_at_a_time("memory"):
        if not path.exists():
            _save_memory(built, browser, path)
    return {**built, "memory.pack": path.read_bytes()}


@pytest.fixture(scope="module")
def is_cold(request):
    """A module that is about starting up, or changes the site, is marked so."""
    return bool(request.node.get_closest_marker("cold"))


@pytest.fixture(scope="module")
def site(request, is_cold):
    return request.getfixturevalue("built" if is_cold else "warm_site")


@pytest.fixture(scope="package")
def url(warm_site):
    with relaying(warm_site) as address:
        yield address


@pytest.fixture(scope="package")
def playwright():
    """Not for the whole session: its event loop would be in the way of the store's tests."""
    with sync_playwright() as started:
        yield started


def _launch(playwright, js_flags):
    """The headless shell, if there is one, is Chromium with no window to keep up."""
    # table.test is this machine under a name that browsers do not count as secure.
    flags = ("--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server")
    one_process_less = "--enable-features=NetworkServiceInProcess2"
    options = launch_options(playwright, *flags, f"--js-flags={js_flags}", one_process_less)
    path = shutil.which("chromium-headless-shell") or options["executable_path"]
    return playwright.chromium.launch(**options | {"executable_path": path})


@pytest.fixture(scope="package")
def browser(playwright):
    """For pages that live a few seconds, which is too few to repay optimising their code."""
    return _launch(playwright, "--no-wasm-tier-up --no-wasm-dynamic-tiering --no-opt --no-maglev")


@pytest.fixture(scope="package")
def lasting_browser(playwright):
    """It optimises, but for the passes that cost more than they save."""
    return _launch(playwright, "--no-wasm-inlining --no-wasm-loop-unrolling --no-wasm-loop-peeling")


@pytest.fixture(scope="module")
def bare(browser, site):
    with bare_page(browser, site) as page:
        yield page


@pytest.fixture
def problems():
    """Console errors, and requests to another origin. A test that expects some clears them."""
    found = []
    yield found
    assert not found


def _new_page(browser, is_cold, device=PHONE, script="", snapshots=False, **options):
    """An offline copy costs half a start, and a snapshot a whole one. Few tests need them."""
    workers = "allow" if snapshots else "block"
    options = {"reduced_motion": "reduce", "service_workers": workers, **device, **options}
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
    context.add_init_script(f"{SHARE_SHEET};{script}")
    if not snapshots:
        context.add_init_script("window.Worker = class { postMessage() {} }")
    if not is_cold:
        context.add_init_script(START_WARM)
        context.set_extra_http_headers({"Accept-Encoding": "identity"})  # loopback is quicker so
    return context.new_page()


@pytest.fixture
def new_player(browser, url, problems, is_cold):
    """Makes a player with a browser profile of their own, which has opened nothing yet."""
    pages = []

    def make(at=url, browser=browser, **options):
        pages.append(_new_page(browser, is_cold, **options))
        return Player(pages[-1], at, problems)

    yield make
    for page in pages:
        page.context.close()


@pytest.fixture(scope="package")
def spare_phones(lasting_browser, url):
    return SparePhones(
        lambda script: Player(_new_page(lasting_browser, False, MOBILE, script), url, [])
    )


@pytest.fixture
def new_phone(spare_phones, problems):
    """Makes a player whose phone shows the roll screen for the first time. It is far quicker than
    `new_player`, which is for a test of the start, or one that changes what is never put back.
    """
    with ExitStack() as loans:
        yield lambda device=PHONE: loans.enter_context(spare_phones.lend(device, problems))


@pytest.fixture
def player(new_phone):
    return new_phone()


@pytest.fixture
def moving(player):
    """A player whose dice are animated."""
    player.page.emulate_media(reduced_motion="no-preference")
    return player
