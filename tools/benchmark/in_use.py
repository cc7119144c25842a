"""How the page responds, how its memory holds, and how it copes with a full store."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, Playwright

from ui.state.formats.ids import log_id, random_id
from ui.state.storage.backup import VERSIONS
from ui.state.storage.collections import COLLECTIONS, LOG, SHEETS

from ..browsing import run_python, running, wait_for_snapshot
from .probes import ROLL, SAMPLES, STORE_ROWS, Answer, answer_table, memory_of, memory_table, tap
from .visits import CountingServer, profile, visit

TEN_TARGETS = "#foglands.skill?die=12&attribute=3&dl=5,6,7,8,9,10,11,12,13,14"
LOADS = 13
ROLLS_A_LOAD = 5
LONG_LOG = 200_000
# What a long log is made of: ten real rolls of each, copied under new ids.
MIXTURE = (
    ROLL,
    "#foglands.attack?die=6&attribute=2&dl=9",
    "#pathways.challenge?skill=6&rating=9&edge=advantage",
    "#pathways.attack?base=5&defense=8",
    "#dice?notation=4d6dl1",
)

_ROLL_MANY = """async (count) => {
  for (let done = 0; done < count; done++) {
    document.querySelector(".dock .main").click();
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
_SEARCH = r"""async () => {
  const until = async (holds) => {
    while (!holds()) await new Promise((done) => setTimeout(done, 10));
    return performance.now() - start;
  };
  const read = () => +(document.querySelector(".working")?.textContent.replace(/\D/g, "") ?? 0);
  const box = document.querySelector("#search"), start = performance.now();
  box.value = "zebra";
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  return [
    await until(() => read() >= 5000),
    await until(() => document.querySelector("main").textContent.includes("No roll matches")),
  ];
}"""
_STORED = """(name) => new Promise((done) => {
  indexedDB.open("dicecall").onsuccess = ({ target: { result } }) => {
    result.transaction(name).objectStore(name).getAll().onsuccess = (e) => done(e.target.result);
  };
})"""
# A timer that is due every 4 ms runs late by as long as the page was held.
_WATCH_STALLS = """() => {
  let last = performance.now();
  window.stalls = [];
  setInterval(() => {
    const now = performance.now();
    if (now - last > 20) stalls.push(now - last);
    last = now;
  }, 4);
}"""


def _roll(page: Page) -> Answer:
    return tap(page, ".dock .main", "[data-tumbling] .solid")


def _step(page: Page, up: bool) -> Answer:
    button = f"[aria-label='{'Increase' if up else 'Decrease'} Attribute']"
    return tap(page, button, ".odds-line strong")


def _samples(page: Page, url: str) -> tuple[list[Any], Any]:
    """Rolls and a sheet, as the page itself stores them."""
    page.emulate_media(reduced_motion="reduce")
    for fragment in MIXTURE:
        page.goto(url + fragment)
        page.wait_for_timeout(500)
        page.evaluate(_ROLL_MANY, 10)
    page.goto(f"{url}#sheets/foglands")
    page.get_by_role("button", name="Try an example").click()
    page.wait_for_timeout(500)
    rolls, (sheet,) = (
        [json.loads(text)["record"] for text in page.evaluate(_STORED, collection.name)]
        for collection in (LOG, SHEETS)
    )
    return rolls, sheet


def _copies(rolls: list[Any], count: int) -> Iterator[Any]:
    for number, entry in enumerate(islice(cycle(rolls), count)):
        roll, when = entry["roll"] | {"id": random_id(6)}, 1_700_000_000_000 + number * 60_000
        yield entry | {"id": log_id(when, "", roll["id"]), "time": when, "roll": roll}


def _fill(page: Page, samples: tuple[list[Any], Any], rolls: int, sheets: int) -> None:
    records = [samples[1] | {"id": random_id()} for _ in range(sheets)]
    rows = [(LOG.name, entry["id"], LOG.encode(entry)) for entry in _copies(samples[0], rolls)]
    rows += [(SHEETS.name, record["id"], SHEETS.encode(record)) for record in records]
    for start in range(0, len(rows), 20_000):
        page.evaluate(STORE_ROWS, json.dumps(rows[start : start + 20_000]))


def _write_backup(path: Path, rolls: Iterator[Any]) -> None:
    empty = {name: list[Any]() for name in COLLECTIONS if name != LOG.name}
    head = json.dumps({"app": "dicecall", "format": VERSIONS.current, **empty})
    with path.open("w", encoding="utf-8") as file:
        file.write(f'{head[:-1]}, "{LOG.name}": [')
        for number, entry in enumerate(rolls):
            line = {"format": LOG.versions.current, **entry}
            file.write(("\n", ",\n")[number > 0] + json.dumps(line, separators=(",", ":")))
        file.write("\n]}\n")


def _cost(page: Page, *stages: tuple[Callable[[], object], str]) -> str:
    """Each stage is what to do, and the text that shows when it is done."""
    session = page.context.new_cdp_session(page)

    def heaps() -> tuple[int, int]:
        used = session.send("Runtime.getHeapUsage")
        wasm = page.evaluate("python._module.HEAPU8.length")
        return wasm, used["usedSize"] + used["backingStorageSize"]

    run_python(page, "None")
    session.send("HeapProfiler.collectGarbage")
    seen, began = [heaps()], time.monotonic()
    page.evaluate(_WATCH_STALLS)
    for act, sign in stages:
        act()
        while sign not in (text := page.evaluate("document.querySelector('main').textContent")):
            if page.locator("[role=alert]:not(:empty)").count():
                raise RuntimeError(text)
            page.wait_for_timeout(250)
            seen.append(heaps())
    wasm, script = ((max(each) - each[0]) / 1e6 for each in zip(*seen, heaps(), strict=True))
    stall, taken = max(page.evaluate("stalls"), default=0), time.monotonic() - began
    return f"{wasm:.0f} | {script:.0f} | {wasm + script:.0f} | {stall:.0f} | {taken:.0f}"


def responsiveness(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as context:
        first_rolls = []
        for _ in range(LOADS):
            with visit(context, server, url + ROLL).page as page:
                first_rolls.append(_roll(page))
        times = {"Roll, the first": first_rolls}
        page = visit(context, server, url + ROLL).page
        times["Roll"] = [_roll(page) for _ in range(SAMPLES)]
        times["Odds, one target"] = [_step(page, n % 2 == 0) for n in range(SAMPLES)]
        page.goto(url + TEN_TARGETS)
        times["Odds, ten targets"] = [_step(page, n % 2 == 0) for n in range(SAMPLES)]
    yield from answer_table("Response", times)


def memory(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as context:
        page = visit(context, server, url + ROLL).page
        page.emulate_media(reduced_motion="reduce")  # no roll is taken while dice still move
        page.evaluate(_ROLL_MANY, 200)
        early = memory_of(page)
        page.evaluate(_ROLL_MANY, 1800)
        late = memory_of(page)
    yield from memory_table("Memory | After 200 rolls", early, late)


def scale(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as light, profile(playwright) as full:
        times: dict[str, tuple[list[float], list[float]]] = {
            label: ([], []) for label in ("Start-up", "A roll", "Opening the log")
        }
        with profile(playwright) as scratch:
            samples = _samples(visit(scratch, server, url + ROLL).page, url)
        for context, rolls, sheets in ((light, 0, 0), (full, LONG_LOG, 200)):
            page = visit(context, server, url).page
            _fill(page, samples, rolls, sheets)
            wait_for_snapshot(page)
            page.close()
        for _ in range(LOADS):
            for side, context in enumerate((light, full)):
                opened = visit(context, server, url + ROLL)
                times["Start-up"][side].append(opened.milliseconds)
                times["A roll"][side].extend(_roll(opened.page).whole for _ in range(ROLLS_A_LOAD))
                opened.page.close()
        pages = [visit(context, server, url).page for context in (light, full)]
        _fill(pages[0], samples, 200 - LOADS * ROLLS_A_LOAD, 0)
        for _ in range(15):
            for side, page in enumerate(pages):
                times["Opening the log"][side].append(page.evaluate(_OPEN_LOG))
        searched = pages[1].evaluate(_SEARCH)
    yield "| Scale | Light store, ms | Full store, ms | Ratio |\n|---|---|---|---|"
    for label, (few, many) in times.items():
        less, more = median(few), median(many)
        yield f"| {label} | {less:.0f} | {more:.0f} | {more / less:.2f} |"
    yield f"\nA search with no match reads 5,000 rolls in {searched[0]:.0f} ms,"
    yield f"and all {LONG_LOG:,} in {searched[1] / 1000:.1f} s."


def transfer(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    """Imports a long log into an empty browser, then backs it up from a fresh page."""
    server = CountingServer(site)
    with running(server) as url, tempfile.TemporaryDirectory() as folder:
        with profile(playwright) as scratch:
            rolls, _ = _samples(visit(scratch, server, url).page, url)
        given = Path(folder, "backup.json")
        _write_backup(given, _copies(rolls, LONG_LOG))
        with profile(playwright) as context:
            with visit(context, server, f"{url}#settings").page as page:
                choose = partial(page.locator("input[type=file]").set_input_files, given)
                confirm = page.get_by_role("button", name="Import", exact=True).click
                importing = _cost(page, (choose, "It adds"), (confirm, "Imported"))
            page = visit(context, server, f"{url}#settings").page
            with page.expect_download(timeout=0) as saving:
                back_up = page.get_by_role("button", name="Back up", exact=True).click
                backing_up = _cost(page, (back_up, "is ready"))
            made = saving.value.path()
            if (count := len(json.loads(made.read_bytes())[LOG.name])) != LONG_LOG:
                raise RuntimeError(f"The backup holds {count:,} rolls.")
            sizes = [f"{file.stat().st_size / 1e6:.0f}" for file in (given, made)]
    yield (
        f"| {LONG_LOG:,} rolls | File, MB | WebAssembly added, MB | JavaScript added, MB"
        " | Heap added, MB | Longest stall, ms | Time, s |\n|---|---|---|---|---|---|---|"
    )
    yield f"| Import | {sizes[0]} | {importing} |"
    yield f"| Backup | {sizes[1]} | {backing_up} |"
