"""What the tests of hosting and loading share. None of it depends on how a screen looks."""

from playwright.sync_api import expect

from dicecall.server import SiteHandler, SiteServer
from tools.browsing import under_sub_path

# A page takes Python's memory from the test's server, as a returning one does from its cache.
START_WARM = """if (window.caches) {
  const match = caches.match.bind(caches);
  caches.match = (key, options) => options?.cacheName?.includes("snapshot") && navigator.onLine
    ? fetch("memory.pack", { cache: "no-store" }) : match(key, options);
}"""
# Timers of ten seconds or more run on a clock that only `elapse(ms)` moves.
HELD_CLOCK = """{
  const { setTimeout: set, clearTimeout: clear } = window;
  const held = new Map();
  let now = 0;
  window.timersHeld = 0;
  window.setTimeout = (action, delay, ...rest) => {
    if (!(delay >= 10_000)) return set(action, delay, ...rest);
    held.set(-++timersHeld, { action, due: now + delay });
    return -timersHeld;
  };
  window.clearTimeout = (id) => held.delete(id) || clear(id);
  window.elapse = (ms) => {
    const end = now + ms;
    for (const [id, { action, due }] of held) {
      if (due > end) continue;
      held.delete(id);
      now = due;
      action();
    }
    now = end;
  };
}"""


class Host(SiteServer):
    """`faults` maps a file's name to a function that answers for it, given the handler."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), under_sub_path(files))
        self.RequestHandlerClass = _Handler
        self.faults = {}

    def content(self, name):
        return next(content for path, content in self.files.items() if path.endswith(f"/{name}"))


class _Handler(SiteHandler):
    def do_GET(self):
        name = self.path.partition("?")[0].rpartition("/")[2]
        self.server.faults.get(name, SiteHandler.do_GET)(self)

    def begin(self, status, length, content_type):
        """Hosts let browsers keep even an error."""
        self.send_response(status)
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(length))
        self.end_headers()


def content_type(name):
    known = {"js": "text/javascript", "wasm": "application/wasm", "css": "text/css"}
    return known.get(name.rpartition(".")[2], "application/octet-stream")


def spoil(host, name, harm):
    """`harm` is an HTTP status, or "half" for a file that is still being uploaded."""
    content = host.content(name)
    status, body = (200, content[: len(content) // 2]) if harm == "half" else (harm, b"No")

    def answer(handler):
        handler.begin(status, len(body), content_type(name))
        handler.wfile.write(body)

    host.faults[name] = answer


def body_has(page, attribute, value):
    expect(page.locator("body")).to_have_attribute(f"data-{attribute}", value, timeout=90_000)


def rolls(page):
    body_has(page, "state", "ready")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("[data-total]").first).to_be_visible()
