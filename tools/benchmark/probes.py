"""What the benchmark's parts read from a running page."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page

from ..browsing import run_python

_FRAME = 1000 / 60
ROLL = "#foglands.skill?die=8&attribute=3&dl=9"
SAMPLES = 30
APP = """import gc, ui.app
if "app" not in globals():
    gc.unfreeze()
    app = next(o for o in gc.get_objects() if isinstance(o, ui.app.App) and o.visits)
    gc.freeze()"""

# From the tap until its answer is styled and laid out, which leaves only the painting, and then
# until `sign` is. They differ for a throw, whose first frame holds only its dice, flat.
_TAP = """async ([selector, sign]) => {
  await new Promise((done) => setTimeout(done, 120));
  const start = performance.now();
  const laidOut = () => (document.body.offsetHeight, performance.now() - start);
  document.querySelector(selector).click();
  const answered = laidOut();
  const isFlat = () => document.querySelector("[data-flat]"), flat = isFlat();
  if (flat) await new Promise((done) => new MutationObserver((_, self) => {
    if (!isFlat()) done(self.disconnect());
  }).observe(document.body, { childList: true, subtree: true }));
  const whole = flat ? laidOut() : answered;
  if (!document.querySelector(sign)) throw new Error(`no ${sign}`);
  while (document.querySelector("[data-tumbling]"))
    await new Promise((done) => setTimeout(done, 50));
  return [answered, whole];
}"""
STORE_ROWS = """(text) => new Promise((done, failed) => {
  indexedDB.open("dicecall").onsuccess = ({ target: { result } }) => {
    const writing = result.transaction([...result.objectStoreNames], "readwrite");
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


class Answer(NamedTuple):
    """In milliseconds from the tap."""

    begun: float
    whole: float


def tap(page: Page, selector: str, sign: str) -> Answer:
    """`sign` selects what the tap must bring about."""
    return Answer(*page.evaluate(_TAP, [selector, sign]))


def answer_table(head: str, answers: Mapping[str, Sequence[Answer]]) -> Iterator[str]:
    yield f"| {head} | Answered, ms | Frames at 60 Hz | Whole, ms |\n|---|---|---|---|"
    for label, each in answers.items():
        begun, whole = map(median, zip(*each, strict=True))
        yield f"| {label} | {begun:.0f} | {begun / _FRAME:.1f} | {whole:.0f} |"


def memory_of(page: Page) -> dict[str, float]:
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


def memory_table(head: str, early: Mapping[str, float], late: Mapping[str, float]) -> Iterator[str]:
    yield f"| {head} | After 2,000 | Ratio |\n|---|---|---|---|"
    yield from (f"| {k} | {early[k]:,} | {late[k]:,} | {late[k] / early[k]:.2f} |" for k in early)
