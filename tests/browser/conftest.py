import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import SHARE_SHEET, Player
from tools.browsing import PHONE, launch_options, serving, wait_for_snapshot

# A page takes Python's memory from the test's server, as a returning one does from its cache.
START_WARM = """if (window.caches) {
  const match = caches.match.bind(caches);
  caches.match = (key, options) => options?.cacheName?.includes("snapshot") && navigator.onLine
    ? fetch("memory.pack", { cache: "no-store" }) : match(key, options);
}"""
DOWNLOAD_MEMORY = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
  const href = URL.createObjectURL(await (await cache.matchAll())[0].blob());
  Object.assign(document.createElement("a"), { href, download: "memory" }).click();
}"""


@pytest.fixture(scope="session")
def memories():
    """Made once for each worker, by the first module that needs one."""
    return []


@pytest.fixture(scope="module")
def is_cold(request):
    """A module that is about starting up, or changes the site, is marked so."""
    return bool(request.node.get_closest_marker("cold"))


@pytest.fixture(scope="module")
def site(site, browser, memories, is_cold):
    if not (is_cold or memories):
        with serving(site) as address, browser.new_context() as context:
            page = context.new_page()
            page.goto(address)
            wait_for_snapshot(page)
            with page.expect_download() as saving:
                page.evaluate(DOWNLOAD_MEMORY)
            memories.append(saving.value.path().read_bytes())
    return site if is_cold else {**site, "memory.pack": memories[0]}


@pytest.fixture(scope="module")
def url(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="module")
def playwright():
    """Not for the whole session: its event loop would be in the way of the store's tests."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    # table.test is this machine under a name that browsers do not count as secure.
    flags = ("--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server")
    # Optimising the interpreter doubles the cost of a page that lives for a few seconds.
    brief = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
    return playwright.chromium.launch(**launch_options(playwright, *flags, brief))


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
        """Making a snapshot starts a second Python, which most tests can be spared."""
        options = {"reduced_motion": "reduce", **device, **options}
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
