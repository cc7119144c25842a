"""Start-up and lists in a campaign's fifth year, against its first."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from playwright.sync_api import Page, Playwright

from ui.state.storage.switches import DEVICE as DEVICE_PREFERENCE

from ..browsing import running, wait_for_snapshot
from .campaign import DEVICE, played
from .probes import ROLL, STORE_ROWS
from .visits import CountingServer, profile, visit

_SIZES = ((20, 4, 50), (200, 12, 500))  # nights, players and creatures
_VISITS = 7
# Each list: the names to tap from the GM's screen, and what shows that it is there.
_LISTS = {
    "Earlier calls": (["Your game", "Earlier calls"], "dialog .item .what"),
    "Nights": (["Earlier nights"], "dialog .item .what"),
    "Ask for a roll": (["Ask for a roll"], "dialog .chip"),
    "Start a fight": (["Start a fight"], "dialog .chip"),
    "Prepare": (["Prepare"], "[data-sheet]"),
    "Past fights": (["Prepare", "Past fights"], "a[href^='#fight/']"),
    "Log": (["Log"], "[data-log-entry]"),
}
_NOTE_DRAWN = """new MutationObserver((_, self) => {
  if (!document.querySelector("#app main > *")) return;
  window.drawn = performance.now();
  self.disconnect();
}).observe(document, { childList: true, subtree: true })"""
_OPEN = """async ([names, sign]) => {
  const pause = (wait) => new Promise((done) => setTimeout(done, wait));
  const named = (name) => [...document.querySelectorAll("#app :is(a, button)")].findLast(
    (each) => (each.ariaLabel || each.textContent).trim() === name);
  document.querySelector("dialog .dialog-head button")?.click();
  let start;
  for (const name of ["Table", ...names]) {
    await pause(250);
    start = performance.now();
    named(name).click();
  }
  if (!document.querySelector(sign)) await new Promise((done) => new MutationObserver((_, self) => {
    if (document.querySelector(sign)) done(self.disconnect());
  }).observe(document.body, { childList: true, subtree: true }));
  document.body.offsetHeight;
  return performance.now() - start;
}"""


def _rows(nights: int, players: int, creatures: int) -> list[tuple[str, str, str]]:
    playing = played(nights, players, creatures, int(time.time() * 1000))
    with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop
        database = thread.submit(asyncio.run, playing).result()
    return [(name, *row) for name, rows in database.collections.items() for row in rows.items()]


def _fill(page: Page, rows: list[tuple[str, str, str]]) -> None:
    for start in range(0, len(rows), 10_000):
        page.evaluate(STORE_ROWS, json.dumps(rows[start : start + 10_000]))
    stored = [DEVICE_PREFERENCE.key(1), json.dumps(DEVICE)]
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", stored)


def measure(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    with running(server) as url, profile(playwright) as usual, profile(playwright) as long:
        for context, size in zip((usual, long), _SIZES, strict=True):
            context.add_init_script(_NOTE_DRAWN)
            with visit(context, server, url + ROLL).page as page:
                _fill(page, rows := _rows(*size))
                wait_for_snapshot(page)
            yield f"{size[0]} nights: {len(rows):,} records."
        for _ in range(_VISITS):
            for side, context in enumerate((usual, long)):
                for label, fragment in (("the roll screen", ROLL), ("the GM’s screen", "#table")):
                    page = visit(context, server, url + fragment, lingers=False).page
                    drawn = page.wait_for_function("window.drawn").json_value()
                    times[f"Start-up, on {label}"][side].append(drawn)
                    if fragment == ROLL:
                        page.close()
                page.wait_for_timeout(1000)
                for label, opening in _LISTS.items():
                    times[label][side].append(page.evaluate(_OPEN, opening))
                page.close()
    yield "\n| A campaign | Usual, ms | Ten times that, ms | Ratio |\n|---|---|---|---|"
    for label, (few, many) in times.items():
        less, more = median(few), median(many)
        yield f"| {label} | {less:.0f} | {more:.0f} | {more / less:.2f} |"
