"""Opening a page in a real profile, and what that costs in time and bytes."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page, Playwright

from dicecall.server import SiteHandler, SiteServer

from ..browsing import PHONE, heap_profiler, launch_options, under_sub_path

# The "Fast 4G" preset of Chromium's developer tools.
FOUR_G = {
    "offline": False,
    "latency": 165,
    "downloadThroughput": 1_012_500,
    "uploadThroughput": 168_750,
}
_NOTE_READY = """new MutationObserver(() => {
  if (document.body.dataset.state === "ready") console.info("ready", performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""


class CountingServer(SiteServer):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), under_sub_path(files))
        self.RequestHandlerClass = _CountingHandler
        self.sent = 0
        self.bodies: Counter[str] = Counter()  # how often each file was sent


class _CountingHandler(SiteHandler):
    server: CountingServer

    def send_head(self) -> bytes:
        body = super().send_head()
        self.server.sent += len(body)
        self.server.bodies[self.path] += bool(body)
        return body


class Visit(NamedTuple):
    page: Page
    milliseconds: float
    before_ready: int  # bytes
    transferred: int


@contextmanager
def profile(playwright: Playwright) -> Iterator[BrowserContext]:
    """On disk, since a private window keeps no compiled code."""
    # dice-box needs WebGL, and the heap profiler can crash the stock page.
    options = launch_options(playwright, "--enable-unsafe-swiftshader", heap_profiler(False))
    with tempfile.TemporaryDirectory() as folder:
        context = playwright.chromium.launch_persistent_context(folder, **options, **PHONE)
        context.add_init_script(_NOTE_READY)
        context.pages[0].wait_for_timeout(1500)  # the browser's own start is not the page's
        yield context
        context.close()


def slow_down(page: Page) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})


def visit(
    context: BrowserContext,
    server: CountingServer,
    url: str,
    on_4g: bool = False,
    slowed: bool = False,
    lingers: bool = True,
) -> Visit:
    page, before = context.new_page(), server.sent
    if slowed:
        slow_down(page)
    if on_4g:
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", FOUR_G)
    # The page reports for itself, since polling it would slow it down.
    with page.expect_console_message(lambda m: m.text.startswith("ready"), timeout=90_000) as ready:
        page.goto(url, wait_until="commit")
    early = server.sent - before
    page.wait_for_timeout(2000 if lingers else 200)  # for what is cached in the background
    return Visit(page, float(ready.value.text.split()[1]), early, server.sent - before)
