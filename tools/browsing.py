"""A served site and a Chromium to open it in, for the tests and the other tools."""

import os
import shutil
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, Playwright

from dicecall import relay
from dicecall.relayed import with_relays
from dicecall.server import SiteServer

SUB_PATH = "games/dicecall/"
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}}
# Each window would load the address bar's own pages, which costs more than loading ours. The
# flag replaces Playwright's, so the rest are those of its list that matter here.
_UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "LensOverlay", "MediaRouter"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "OptimizationHints"),
    *("DestroyProfileOnBrowserClose", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
]
QUIET_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    f"--disable-features={','.join(_UNWANTED)}",
]


def chromium_path(playwright: Playwright) -> str | None:
    """From DICECALL_CHROMIUM, PATH, or Playwright's own download."""
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("DICECALL_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    own = playwright.chromium.executable_path
    return found or (own if Path(own).exists() else None)


def launch_options(playwright: Playwright, *flags: str) -> dict[str, Any]:
    return {"executable_path": chromium_path(playwright), "args": [*QUIET_FLAGS, *flags]}


def heap_profiler(on: bool) -> str:
    """The flag for a sampler that Chromium otherwise turns on for a share of its launches."""
    odds = f"stable-probability/{on:d}/nonstable-probability/{on:d}/renderer-prob-pct/100"
    return f"--enable-features=HeapProfilerReporting:{odds}/renderer-sampling-rate-bytes/100000"


def under_sub_path(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {SUB_PATH + name: content for name, content in files.items()}


@contextmanager
def running(server: SiteServer) -> Iterator[str]:
    """Serves in the background, and gives the site's address."""
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}"
    finally:
        server.shutdown()
        server.server_close()


def serving(files: Mapping[str, bytes]) -> AbstractContextManager[str]:
    return running(SiteServer(("127.0.0.1", 0), under_sub_path(files)))


def relaying(files: Mapping[str, bytes], port: int = 0) -> AbstractContextManager[str]:
    """Serves with the built-in relay, as `dicecall serve` does."""
    server = SiteServer(("127.0.0.1", port), under_sub_path(with_relays(files, [relay.PATH])))
    server.relay = relay.Relay()
    return running(server)


def wait_until_ready(page: Page) -> None:
    page.wait_for_selector("body[data-state=ready]", timeout=90_000)


def wait_for_snapshot(page: Page) -> None:
    status = """async () => {
      const name = (await caches.keys()).find((each) => each.startsWith("dicecall-snapshot"));
      return name && (await (await caches.open(name)).matchAll())[0]?.status;
    }"""
    deadline = time.monotonic() + 90
    while not (found := page.evaluate(status)) and time.monotonic() < deadline:
        page.wait_for_timeout(100)
    if found != HTTPStatus.OK:  # a failure leaves an empty answer
        raise RuntimeError("The page made no snapshot.")


def run_python(page: Page, code: str) -> Any:
    """In the page's own interpreter, which PyScript hands to any new script."""
    return page.evaluate(
        """async (code) => {
          if (!window.python) {
            const { hooks } = await import(document.querySelector("link[href$='/core.js']").href);
            window.python = await new Promise((done) => {
              hooks.main.onReady.add((wrap) => done(wrap.interpreter));
              document.body.append(Object.assign(document.createElement("script"), { type: "py" }));
            });
          }
          return python.runPython(code);
        }""",
        code,
    )


def load_dice(page: Page, faces: Sequence[int]) -> None:
    """Make the page's next dice show these faces. Those after them are fair."""
    draw = f"lambda sides, rest=iter({list(faces)}): next(rest, 0) or rules.faces.draw(sides)"
    run_python(page, f"import rules.faces, rules.kind; rules.kind.draw = {draw}")
