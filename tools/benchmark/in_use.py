"""How the page responds, how its memory holds, and how it copes with a full store."""

import json
from collections.abc import Iterator, Mapping
from statistics import median

from playwright.sync_api import Page, Playwright

from rules.catalog import KINDS
from ui.state.entries import new_entry
from ui.state.games import sheet_rules
from ui.state.sheets import new_sheet
from ui.state.tables import LOG, SHEETS

from ..browsing import run_python, running
from .visits import CountingServer, profile, visit

FRAME = 1000 / 60
ROLL = "#foglands.skill?die=8&attribute=3&dl=9"
TEN_TARGETS = "#foglands.skill?die=12&attribute=3&dl=5,6,7,8,9,10,11,12,13,14"
SAMPLES = 30
LOADS = 7
ROLLS_A_LOAD = 5

# From the tap until the change is styled and laid out, which leaves only the painting.
_TAP = """async ([selector, sign]) => {
  await new Promise((done) => setTimeout(done, 120));
  const start = performance.now();
  document.querySelector(selector).click();
  document.body.offsetHeight;
  const taken = performance.now() - start;
  if (!document.querySelector(sign)) throw new Error(`no ${sign}`);
  await new Promise(requestAnimationFrame);
  document.querySelector(".tray").click();
  return taken;
}"""
_ROLL_MANY = """async (count) => {
  for (let done = 0; done < count; done++) {
    document.querySelector(".actions .primary").click();
    document.querySelector(".tray").click();
    await new Promise((next) => setTimeout(next, 5));
  }
}"""
_OPEN_LOG = """async () => {
  location.hash = "settings";
  await new Promise((done) => setTimeout(done, 200));
  const start = performance.now();
  location.hash = "log";
  await new Promise((done) => new MutationObserver((_, self) => {
    if (document.querySelector("[data-log-entry]")) done(self.disconnect());
  }).observe(document.body, { childList: true, subtree: true }));
  return performance.now() - start;
}"""
_STORE = """(text) => new Promise((done, failed) => {
  indexedDB.open("dicecall").onsuccess = ({ target: { result } }) => {
    const writing = result.transaction(["log", "sheets"], "readwrite");
    for (const [table, key, row] of JSON.parse(text)) writing.objectStore(table).put(row, key);
    writing.oncomplete = done;
    writing.onabort = failed;
  };
})"""
# Pyodide is built without pymalloc, so sys.getallocatedblocks() is always 0 there.
_COUNT_OBJECTS = """import gc
gc.collect()
len(gc.get_objects()) + gc.get_freeze_count()"""
_BYTES_IN_USE = """() => {
  const runtime = python._module, info = runtime._malloc(40);
  runtime._mallinfo(info);
  const uordblks = runtime.HEAPU32[info / 4 + 7];
  runtime._free(info);
  return uordblks;
}"""


def _roll(page: Page) -> float:
    return float(page.evaluate(_TAP, [".actions .primary", "[data-tumbling] .solid"]))


def _step(page: Page, up: bool) -> float:
    button = f"[aria-label='{'Increase' if up else 'Decrease'} Attribute']"
    return float(page.evaluate(_TAP, [button, "[data-chance]"]))


def _memory(page: Page) -> dict[str, float]:
    page.wait_for_timeout(2000)  # for the last throw's timers
    session = page.context.new_cdp_session(page)
    for _ in range(3):
        objects = run_python(page, _COUNT_OBJECTS)
        session.send("HeapProfiler.collectGarbage")
    return {
        "JavaScript heap": session.send("Runtime.getHeapUsage")["usedSize"],
        "DOM nodes": session.send("Memory.getDOMCounters")["nodes"],
        "Python objects": objects,
        "Python heap": page.evaluate(_BYTES_IN_USE),
        "WebAssembly memory": page.evaluate("python._module.HEAPU8.length"),
    }


def _fill(page: Page, rolls: int, sheets: int) -> None:
    roll = KINDS["foglands.skill"].check([("die", 8), ("attribute", 3), ("dl", 9)])
    entries = [
        new_entry(roll, roll.resolve(), 1_700_000_000_000 + n, who="Mira") for n in range(rolls)
    ]
    records = [new_sheet("foglands", sheet_rules("foglands").example()) for _ in range(sheets)]
    rows = [(LOG.name, entry["id"], LOG.encode(entry)) for entry in entries]
    rows += [(SHEETS.name, record["id"], SHEETS.encode(record)) for record in records]
    page.evaluate(_STORE, json.dumps(rows))


def responsiveness(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as context:
        first_rolls = []
        for _ in range(LOADS):
            with visit(context, server, url + ROLL).page as page:
                first_rolls.append(_roll(page))
        times = {"Tap → dice moving, first roll": median(first_rolls)}
        page = visit(context, server, url + ROLL).page
        times["Tap → dice moving"] = median(_roll(page) for _ in range(SAMPLES))
        times["Change → odds, one target"] = median(_step(page, n % 2 == 0) for n in range(SAMPLES))
        page.goto(url + TEN_TARGETS)
        times["Change → odds, ten targets"] = median(
            _step(page, n % 2 == 0) for n in range(SAMPLES)
        )
    yield "| Response | ms | Frames at 60 Hz |\n|---|---|---|"
    yield from (f"| {label} | {ms:.0f} | {ms / FRAME:.1f} |" for label, ms in times.items())


def memory(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as context:
        page = visit(context, server, url + ROLL).page
        page.evaluate(_ROLL_MANY, 200)
        early = _memory(page)
        page.evaluate(_ROLL_MANY, 1800)
        late = _memory(page)
    yield "| Memory | After 200 rolls | After 2,000 | Ratio |\n|---|---|---|---|"
    yield from (f"| {k} | {early[k]:,} | {late[k]:,} | {late[k] / early[k]:.2f} |" for k in early)


def scale(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as light, profile(playwright) as full:
        times: dict[str, tuple[list[float], list[float]]] = {
            label: ([], []) for label in ("Start-up", "A roll", "Opening the log")
        }
        for context, rolls, sheets in ((light, 0, 0), (full, 20_000, 200)):
            page = visit(context, server, url).page
            _fill(page, rolls, sheets)
            page.close()
        for _ in range(LOADS):
            for side, context in enumerate((light, full)):
                opened = visit(context, server, url + ROLL)
                times["Start-up"][side].append(opened.milliseconds)
                times["A roll"][side].extend(_roll(opened.page) for _ in range(ROLLS_A_LOAD))
                opened.page.close()
        pages = [visit(context, server, url).page for context in (light, full)]
        _fill(pages[0], 200 - LOADS * ROLLS_A_LOAD, 0)
        for _ in range(15):
            for side, page in enumerate(pages):
                times["Opening the log"][side].append(page.evaluate(_OPEN_LOG))
    yield "| Scale | Light store, ms | Full store, ms | Ratio |\n|---|---|---|---|"
    for label, (few, many) in times.items():
        less, more = median(few), median(many)
        yield f"| {label} | {less:.0f} | {more:.0f} | {more / less:.2f} |"
